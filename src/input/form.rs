//! The forms that a key's value can take, and the values themselves.

use std::fmt;

use super::amount::Amount;
use super::{length, name, typed};
use crate::error::{Error, Result};
use crate::words::{self, quoted};

/// The limit on any value, level or modifier, either side of zero.
pub const MOST: i32 = 1000;

/// The value of one key, whatever the type of its field.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value {
    /// An optional key that is not given.
    Empty,
    Flag(bool),
    Whole(i32),
    Decimal(f64),
    Days(u32),
    /// A fraction: 2 is 1/4.
    Eighths(u8),
    /// One of the words of a [`Form::Choice`].
    Word(&'static str),
    Amount(Amount),
}

/// What a key accepts: how its text is read, and within what limits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    /// Yes or no.
    Flag,
    /// A whole number, from the first limit to the second.
    Whole(i32, i32),
    /// A whole number from 0, or a word that stands for [`Value::Empty`].
    WholeOr(&'static str),
    /// The same, but it need not be whole.
    DecimalOr(&'static str),
    /// Any number, from the first limit to the second.
    Decimal(f64, f64),
    /// A length with its unit.
    Length,
    /// A length that may be a bare number of days.
    Days,
    /// None, an eighth, a quarter or a half.
    Fraction,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A number of possibilities, or dice.
    Award,
    /// A length, or dice and a unit.
    Downtime,
}

impl Form {
    /// A value, level or modifier in either game.
    pub const LEVEL: Self = Self::Whole(-MOST, MOST);

    pub fn read(self, text: &str) -> Result<Value> {
        match self {
            Self::Flag => typed::yes_no(text).map(Value::Flag),
            Self::Choice(words) => match name::position(text, words) {
                Some(index) => Ok(Value::Word(words[index])),
                None => Err(name::unknown("value", text, words)),
            },
            Self::WholeOr(word) | Self::DecimalOr(word) => {
                if name::normal(text) == word {
                    return Ok(Value::Empty);
                }
                let number = typed::decimal(text).map_err(|_| {
                    Error::input(format!(
                        "{} is neither a number nor \"{word}\"",
                        quoted(text)
                    ))
                })?;
                self.value(number)
            }
            Self::Fraction => fraction(text),
            Self::Award => Amount::award(text).map(Value::Amount),
            Self::Downtime => Amount::downtime(text).map(Value::Amount),
            _ => self.value(self.number(text)?),
        }
    }

    /// The number that `text` stands for, not yet checked against the limits. A length is in days.
    pub fn number(self, text: &str) -> Result<f64> {
        match self {
            Self::Length | Self::Downtime => Ok(length::read(text, None)?.days),
            Self::Days => Ok(length::read(text, Some(1.0))?.days),
            _ => typed::decimal(text),
        }
    }

    /// The value for `number`, if it is within this form's limits.
    pub fn value(self, number: f64) -> Result<Value> {
        match self {
            Self::WholeOr(_) => Self::Whole(0, MOST).value(number),
            Self::DecimalOr(_) => Self::Decimal(0.0, MOST.into()).value(number),
            Self::Whole(least, most) => {
                if number.fract() != 0.0 {
                    return Err(Error::input(format!(
                        "{} is not a whole number",
                        shown(number)
                    )));
                }
                check_limits(number, least.into(), most.into())?;
                Ok(Value::Whole(number as i32))
            }
            Self::Decimal(least, most) => {
                check_limits(number, least, most)?;
                Ok(Value::Decimal(number))
            }
            Self::Length | Self::Days => match length::whole_days(number)? {
                0 => Err(Error::input("a length must be more than 0")),
                days => Ok(Value::Days(days)),
            },
            Self::Award => Amount::possibilities(number).map(Value::Amount),
            Self::Downtime => {
                let days = length::whole_days_within(number)?;
                Ok(Value::Amount(Amount::days(days)))
            }
            Self::Flag | Self::Fraction | Self::Choice(_) => {
                Err(Error::input("this key takes no number"))
            }
        }
    }

    /// Whether values of this form lie on a scale, so that ranges make sense.
    pub fn is_scale(self) -> bool {
        !matches!(self, Self::Flag | Self::Fraction | Self::Choice(_))
    }

    /// Whether its numbers are days.
    pub fn is_length(self) -> bool {
        matches!(self, Self::Length | Self::Days | Self::Downtime)
    }

    /// A value as people say it.
    pub fn say(self, value: Value) -> String {
        match (self, value) {
            (Self::WholeOr(word) | Self::DecimalOr(word), Value::Empty) => word.to_owned(),
            _ => value.to_string(),
        }
    }
}

fn check_limits(number: f64, least: f64, most: f64) -> Result<()> {
    if (least..=most).contains(&number) {
        return Ok(());
    }
    Err(Error::input(format!(
        "{} is past the limit; write a number from {} to {}",
        shown(number),
        with_thousands(least),
        with_thousands(most)
    )))
}

/// A user's number in a message. A huge one keeps its exponent, in place of hundreds of digits.
fn shown(number: f64) -> String {
    if number.abs() < 1e18 {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

/// A limit in a message: "0.5", "-1,000".
fn with_thousands(limit: f64) -> String {
    if limit.abs() < 1000.0 {
        return limit.to_string();
    }
    let minus = if limit < 0.0 { "-" } else { "" };
    format!("{minus}{}", words::count(limit.abs() as u128))
}

fn fraction(text: &str) -> Result<Value> {
    let plain = text.to_lowercase().replace(char::is_whitespace, "");
    let share = match plain.as_str() {
        "none" => Some(0.0),
        "1/8" | "⅛" => Some(0.125),
        "1/4" | "¼" => Some(0.25),
        "1/2" | "½" => Some(0.5),
        _ => typed::share(&plain).ok(),
    };
    if let Some(share @ (0.0 | 0.125 | 0.25 | 0.5)) = share {
        return Ok(Value::Eighths((share * 8.0) as u8));
    }
    // A spreadsheet takes 1/8, 1/4 and 1/2 for days in these months. It may then show the date
    // with a month's name, in three parts, or as a count of days since 1900.
    let names_a_month = ["jan", "feb", "apr", "aug"]
        .iter()
        .any(|month| plain.contains(month));
    let has_three_parts = plain.matches(['/', '-', '.']).count() >= 2;
    let counts_days = share.is_some_and(|days| (30_000.0..70_000.0).contains(&days));
    let text = quoted(text);
    if names_a_month || has_three_parts || counts_days {
        return Err(Error::input(format!(
            "{text} looks like a fraction that a spreadsheet turned into a date; \
             write 0.125, 0.25 or 0.5"
        )));
    }
    Err(Error::input(format!(
        "{text} is not a usable fraction; write \"1/8\", \"1/4\", \"1/2\" or \"none\""
    )))
}

impl Value {
    /// The value as a number, if it is one. Words and dice are not.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Whole(number) => Some(number.into()),
            Self::Decimal(number) => Some(number),
            Self::Days(days) => Some(days.into()),
            Self::Eighths(eighths) => Some(f64::from(eighths) / 8.0),
            Self::Amount(amount) => amount.fixed().map(f64::from),
            Self::Empty | Self::Flag(_) | Self::Word(_) => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty | Self::Eighths(0) => f.write_str("none"),
            Self::Flag(flag) => f.write_str(if flag { "yes" } else { "no" }),
            Self::Whole(number) => number.fmt(f),
            Self::Decimal(number) => number.fmt(f),
            Self::Days(days) => f.write_str(&words::length(days)),
            Self::Eighths(8) => f.write_str("1"),
            Self::Eighths(eighths) => write!(f, "1/{}", 8 / eighths),
            Self::Word(word) => f.write_str(word),
            Self::Amount(amount) => amount.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_downtime_may_be_a_sum_of_lengths() {
        for text in ["1 week and 3 days", "1w3d", "a week, three days"] {
            let downtime = Form::Downtime.read(text).unwrap();
            assert_eq!(downtime.number(), Some(10.0), "{text}");
        }
    }

    #[test]
    fn dice_never_multiply_a_sum_of_lengths() {
        assert!(Form::Downtime.read("1d6 weeks 3 days").is_err());
    }
}
