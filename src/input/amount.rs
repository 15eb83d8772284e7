//! An amount that may be rolled: "3", "2d4-1", "1d6 weeks".

use std::fmt;

use super::typed;
use crate::error::{Error, Result};
use crate::words::{self, quoted};

const MOST_DICE: u128 = 10;
const MOST_SIDES: u128 = 100;
const MOST_ADDED: i32 = 1000;

/// A campaign's award or downtime: a fixed amount, or dice. A roll under 0 counts as 0.
///
/// ```
/// use tutelage::Amount;
///
/// assert_eq!(Amount::award("2D4 - 1")?.to_string(), "2d4-1");
/// assert_eq!(Amount::downtime("d6w")?.to_string(), "1d6 weeks");
/// assert!(Amount::downtime("1d6").is_err());
/// # Ok::<(), tutelage::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Amount {
    pub(crate) dice: u8,
    pub(crate) sides: u8,
    added: i32,
    /// The days in one point of a downtime. An award has none.
    unit: Option<u16>,
}

impl Amount {
    /// Possibilities: a whole number, or dice such as `2d4-1`.
    pub fn award(text: &str) -> std::result::Result<Self, Error> {
        let wanted = "a whole number of possibilities, or dice as in \"1d4\" or \"2d4-1\"";
        match (Self::dice(text, wanted)?, typed::decimal(text)) {
            (Some((amount, unit)), _) if unit.is_empty() => Ok(amount),
            (None, Ok(number)) => Self::possibilities(number),
            _ => Err(unreadable(text, wanted)),
        }
    }

    /// A length such as `30d`, or dice and a unit such as `2d6-3 weeks`.
    pub fn downtime(text: &str) -> std::result::Result<Self, Error> {
        let wanted = "a length as in \"3 weeks\", or dice and a unit as in \"1d6 weeks\"";
        let Some((amount, unit)) = Self::dice(text, wanted)? else {
            return match typed::decimal(text) {
                Ok(0.0) => Ok(Self::days(0)),
                _ => typed::days(text).map(Self::days),
            };
        };
        if unit.is_empty() {
            return Err(Error::input(format!(
                "{amount} needs a unit, as in \"{amount} days\" or \"{amount} weeks\""
            )));
        }
        let unit = Some(unit).filter(|unit| unit.starts_with(char::is_alphabetic));
        let days = unit.and_then(|unit| typed::days(&format!("1 {unit}")).ok());
        let amount = Self {
            unit: Some(days.ok_or_else(|| unreadable(text, wanted))? as u16),
            ..amount
        };
        typed::whole_days(amount.most().into()).map(|_| amount)
    }

    pub(crate) fn possibilities(number: f64) -> Result<Self> {
        match number.fract() == 0.0 && (0.0..=MOST_ADDED.into()).contains(&number) {
            true => Ok(Self {
                dice: 0,
                sides: 0,
                added: number as i32,
                unit: None,
            }),
            false => Err(Error::input(format!(
                "{number} is no award; write a whole number from 0 to 1,000, or dice"
            ))),
        }
    }

    pub(crate) fn days(days: u32) -> Self {
        Self {
            dice: 0,
            sides: 0,
            added: days as i32,
            unit: Some(1),
        }
    }

    /// The dice that `text` starts with, and what follows them. None if it holds no dice.
    fn dice(text: &str, wanted: &str) -> Result<Option<(Self, String)>> {
        let plain = text.to_lowercase().replace(['−', '–'], "-");
        let starts_dice = |(_, sides): &(&str, &str)| {
            sides.trim_start().starts_with(|c: char| c.is_ascii_digit())
        };
        let Some((dice, rest)) = plain.split_once('d').filter(starts_dice) else {
            return Ok(None);
        };
        let (sides, rest) = digits(rest);
        let (added, unit) = match (rest.strip_prefix('+'), rest.strip_prefix('-')) {
            (Some(rest), _) => digits(rest),
            (_, Some(rest)) => (digits(rest).0.map(|less| -less), digits(rest).1),
            _ => (Some(0), rest),
        };
        let dice = if dice.trim().is_empty() {
            Some(1)
        } else {
            dice.trim().parse().ok()
        };
        let (Some(dice @ 1..), Some(sides @ 1..), Some(added)) = (dice, sides, added) else {
            return Err(unreadable(text, wanted));
        };
        let sizes = [
            ("dice", dice, MOST_DICE),
            ("sides", sides as u128, MOST_SIDES),
            (
                "points added or taken",
                added.unsigned_abs(),
                MOST_ADDED as u128,
            ),
        ];
        match sizes.into_iter().find(|(_, asked, limit)| asked > limit) {
            Some((what, asked, limit)) => Err(Error::past_limit(what, asked, limit)),
            None => Ok(Some((
                Self {
                    dice: dice as u8,
                    sides: sides as u8,
                    added: added as i32,
                    unit: None,
                },
                unit.to_owned(),
            ))),
        }
    }

    pub(crate) fn is_length(self) -> bool {
        self.unit.is_some()
    }

    /// The possibilities or the days, where nothing is rolled.
    pub(crate) fn fixed(self) -> Option<u32> {
        (self.dice == 0).then(|| self.of(0))
    }

    /// What it comes to when its dice show this `total`.
    #[inline(always)]
    pub(crate) fn of(self, total: u32) -> u32 {
        (total as i32 + self.added).max(0) as u32 * u32::from(self.unit.unwrap_or(1))
    }

    pub(crate) fn most(self) -> u32 {
        self.of(u32::from(self.dice) * u32::from(self.sides))
    }

    /// Each amount that can come up, rising, with its chance.
    pub(crate) fn chances(self) -> Vec<(u32, f64)> {
        let sides = usize::from(self.sides);
        // By how far the total lies above the least.
        let totals = (0..self.dice).fold(vec![1.0], |before: Vec<f64>, _| {
            let chance = |total: usize| {
                let from = &before[total.saturating_sub(sides - 1)..before.len().min(total + 1)];
                from.iter().sum::<f64>() / sides as f64
            };
            (0..before.len() + sides - 1).map(chance).collect()
        });
        let amounts: Vec<(u32, f64)> = (self.dice.into()..)
            .map(|total| self.of(total))
            .zip(totals)
            .collect();
        amounts
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|own| own.1).sum()))
            .collect()
    }
}

/// The number that `text` starts with, and the rest.
fn digits(text: &str) -> (Option<i128>, &str) {
    let text = text.trim_start();
    let (digits, rest) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(text.len()),
    );
    (digits.parse().ok(), rest.trim())
}

fn unreadable(text: &str, wanted: &str) -> Error {
    Error::input(format!("cannot read {}; write {wanted}", quoted(text)))
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            dice,
            sides,
            added,
            unit,
        } = *self;
        let added = if added == 0 {
            String::new()
        } else {
            format!("{added:+}")
        };
        f.pad(&match (self.fixed(), unit) {
            (Some(award), None) => award.to_string(),
            (Some(days), Some(_)) => words::length(days),
            (None, None) => format!("{dice}d{sides}{added}"),
            (None, Some(unit)) => {
                format!("{dice}d{sides}{added}{}s", &words::length(unit.into())[1..])
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_under_0_counts_as_0() {
        let chances = Amount::downtime("2d3 − 3 Weeks").unwrap().chances();
        let ninths: Vec<_> = chances
            .iter()
            .map(|&(days, chance)| (days, (chance * 9.0).round()))
            .collect();
        assert_eq!(ninths, [(0, 3.0), (7, 3.0), (14, 2.0), (21, 1.0)]);
    }

    #[test]
    fn days_are_not_taken_for_dice() {
        let read = ["30d", "1d", "1d6d", "2 days", "0", "0w"]
            .map(|text| Amount::downtime(text).unwrap().to_string());
        assert_eq!(
            read,
            ["1 month", "1 day", "1d6 days", "2 days", "0 days", "0 days"]
        );
    }

    #[test]
    fn what_is_malformed_or_too_large_is_refused() {
        for text in [
            "1d",
            "d",
            "0d6",
            "1d0",
            "1d4+",
            "1d4+1d6",
            "1.5d4",
            "11d6",
            "1d101",
            "1d4 weeks",
            "-1",
            "2.5",
            "1d4x2",
            "1d4+1001",
        ] {
            assert!(Amount::award(text).is_err(), "{text}");
        }
        for text in [
            "3",
            "1d6",
            "1d6 fortnights",
            "10d100 years",
            "1d6 2 weeks",
            "1d6.5 weeks",
        ] {
            assert!(Amount::downtime(text).is_err(), "{text}");
        }
    }
}
