//! Lengths of game time, as role-players write them.
//!
//! A length is one or more terms, each a quantity and a unit: "11d", "a fortnight", "1½ weeks",
//! "1 week and 3 days". The terms are added up. Their units must get smaller, which is what tells
//! a sum from a list ("1 week, 2 weeks") and from dice ("1d6w").
//!
//! Hours are understood only to be refused, since they could be on the calendar or spent training.

use super::quantity::{number, quantity};
use crate::error::{Error, Result};
use crate::words::{self, quoted};

/// The limit on any length: 100 years.
pub const MOST_DAYS: u32 = 36_500;

/// A length as it was typed, before it is rounded to whole days.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TypedLength {
    pub days: f64,
    /// The days in its smallest unit, which a range steps by: 7 for "1 month 2 weeks".
    pub unit_days: f64,
}

/// A length in whole days. It must have a unit.
pub fn days(text: &str) -> Result<u32> {
    whole_days(read(text, None)?.days)
}

/// The whole days in a downtime. It must have a unit.
pub fn downtime_days(text: &str) -> Result<u32> {
    whole_days_within(read(text, None)?.days)
}

/// The whole days that fit in so many: no plan may take more time than there is.
pub fn whole_days_within(days: f64) -> Result<u32> {
    // 1.4 years is 511 days, though 1.4 * 365 is a hair under.
    whole_days((days * (1.0 + 1e-12)).floor())
}

/// The whole days that so many take: parts of a day round up.
pub fn whole_days(days: f64) -> Result<u32> {
    if days < 0.0 {
        return Err(Error::input("a length cannot be negative"));
    }
    // A tenth of a month is 3 days, though 0.1 * 30 is a hair over.
    let whole = (days * (1.0 - 1e-12)).ceil();
    if whole > f64::from(MOST_DAYS) {
        let asked = words::count(whole as u128);
        return Err(Error::input(format!(
            "{asked} days is past the limit of 100 years (36,500 days)"
        )));
    }
    Ok(whole as u32)
}

/// The days in a unit such as "w" or "fortnights", written in lower case.
pub fn unit_days(word: &str) -> Option<u32> {
    match word {
        "d" | "day" | "days" => Some(1),
        "w" | "wk" | "wks" | "week" | "weeks" => Some(7),
        "fortnight" | "fortnights" => Some(14),
        "mo" | "mos" | "month" | "months" => Some(30),
        "y" | "yr" | "yrs" | "year" | "years" => Some(365),
        _ => None,
    }
}

/// Reads a length. A bare number counts in units of `bare_unit_days`, and is refused without them.
pub fn read(text: &str, bare_unit_days: Option<f64>) -> Result<TypedLength> {
    let lower = text.trim().to_lowercase();
    if let Some(number) = number(&lower)? {
        let unit_days = bare_unit_days.ok_or_else(|| needs_a_unit(&lower, number))?;
        return Ok(TypedLength {
            days: number * unit_days,
            unit_days,
        });
    }
    if let Some(hours) = clock_hours(&lower) {
        return Err(hours_refused(text, 0.0, hours));
    }
    let terms = terms(&lower)?.ok_or_else(|| not_a_length(text))?;
    let mut length = TypedLength {
        days: 0.0,
        unit_days: 1.0,
    };
    for term in terms {
        let Unit::Days(unit_days) = term.unit else {
            return Err(hours_refused(text, length.days, term.quantity));
        };
        length.unit_days = f64::from(unit_days);
        length.days += term.quantity * length.unit_days;
    }
    Ok(length)
}

/// A quantity of one unit: the "3 days" of "1 week 3 days".
struct Term {
    quantity: f64,
    unit: Unit,
}

/// Units compare by size.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Unit {
    Hour,
    Days(u32),
}

impl Unit {
    fn named(word: &str) -> Option<Self> {
        match word {
            "h" | "hr" | "hrs" | "hour" | "hours" => Some(Self::Hour),
            _ => unit_days(word).map(Self::Days),
        }
    }
}

/// The terms of a length in lower case, or `None` if the text is no length.
fn terms(text: &str) -> Result<Option<Vec<Term>>> {
    let mut terms: Vec<Term> = Vec::new();
    let mut rest = text;
    while let Some((before, unit, after)) = split_at_unit(rest) {
        let previous = terms.last();
        let typed_quantity = match previous {
            Some(_) => without_joint(before),
            None => before,
        };
        let Some(quantity) = quantity(typed_quantity)? else {
            return Ok(None);
        };
        if let Some(previous) = previous {
            // "1w-3d" could be a difference or a range, so a sum has no minus in it.
            let has_minus = quantity.is_sign_negative() || previous.quantity.is_sign_negative();
            if has_minus || unit >= previous.unit {
                return Ok(None);
            }
        }
        terms.push(Term { quantity, unit });
        rest = after;
    }
    let Some(last) = terms.last_mut() else {
        return Ok(None);
    };
    match rest.split_whitespace().collect::<Vec<_>>()[..] {
        [] | ["."] => {}
        ["and", "a", "half"] if last.quantity > 0.0 => last.quantity += 0.5,
        _ => return Ok(None),
    }
    Ok(Some(terms))
}

/// The first word of `text` that is a unit, with what comes before and after it.
fn split_at_unit(text: &str) -> Option<(&str, Unit, &str)> {
    let mut searched = 0;
    loop {
        let start = searched + text[searched..].find(char::is_alphabetic)?;
        let end = text[start..]
            .find(|c: char| !c.is_alphabetic())
            .map_or(text.len(), |letters| start + letters);
        if let Some(unit) = Unit::named(&text[start..end]) {
            return Some((&text[..start], unit, &text[end..]));
        }
        searched = end;
    }
}

/// `text` without the comma, "and" or "+" that joins it to the term before.
fn without_joint(text: &str) -> &str {
    let mut rest = text.strip_prefix(". ").unwrap_or(text).trim_start();
    for joint in [",", "and", "&", "+"] {
        rest = rest.strip_prefix(joint).unwrap_or(rest).trim_start();
    }
    rest
}

/// The hours in a spreadsheet's duration: "72:00" or "72:00:00".
fn clock_hours(text: &str) -> Option<f64> {
    let parts: Option<Vec<u32>> = text.split(':').map(|part| part.parse().ok()).collect();
    match parts?[..] {
        [hours, minutes @ 0..60] | [hours, minutes @ 0..60, 0..60] => {
            Some(f64::from(hours) + f64::from(minutes) / 60.0)
        }
        _ => None,
    }
}

/// The error for so many `days` and `hours`, which names the days to write for each reading.
fn hours_refused(text: &str, days: f64, hours: f64) -> Error {
    const TRAINING_HOURS_A_DAY: f64 = 8.0;
    let to_write = |hours_a_day: f64| match whole_days(days + hours / hours_a_day) {
        Ok(1) => Some("\"1 day\"".to_owned()),
        Ok(days @ 2..) => Some(format!("\"{days} days\"")),
        _ => None,
    };
    let (Some(calendar), Some(training)) = (to_write(24.0), to_write(TRAINING_HOURS_A_DAY)) else {
        return not_a_length(text);
    };
    let text = quoted(text);
    if calendar == training {
        return Error::input(format!(
            "{text} is in hours, and lengths are in days; write {calendar}"
        ));
    }
    Error::input(format!(
        "{text} is ambiguous: write {calendar} for time on the calendar, \
         or {training} for training at {TRAINING_HOURS_A_DAY} hours a day"
    ))
}

fn needs_a_unit(digits: &str, number: f64) -> Error {
    let digits = words::shortened(digits, 20);
    let makes_an_example = number > 0.0 && whole_days(7.0 * number).is_ok();
    let example = if makes_an_example { &digits } else { "2" };
    Error::input(format!(
        "{digits} needs a unit, as in \"{example} days\" or \"{example} weeks\""
    ))
}

fn not_a_length(text: &str) -> Error {
    Error::input(format!(
        "{} is not a length; write a number of days, weeks, months or years, \
         as in \"11d\", \"2w\" or \"1 week 3 days\"",
        quoted(text)
    ))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn assert_all_read_as(expected: u32, texts: &[&str]) {
        for text in texts {
            assert_eq!(days(text).ok(), Some(expected), "{text}");
        }
    }

    fn refusal(text: &str) -> String {
        days(text).expect_err(text).to_string()
    }

    #[test]
    fn terms_are_added_up() {
        assert_all_read_as(
            10,
            &["1 week 3 days", "1w3d", "1W 3D", "1w+3d", "1 wk. 3 days"],
        );
        assert_all_read_as(
            10,
            &["1 week and 3 days", "1 week, 3 days", "a week & three days"],
        );
        assert_all_read_as(
            440,
            &["1y2mo2w1d", "a year, two months, a fortnight, and a day"],
        );
    }

    #[test]
    fn quantities_may_be_words_or_fractions() {
        assert_all_read_as(7, &["a week", "One Week", "half a fortnight"]);
        assert_all_read_as(
            14,
            &["a fortnight", "two weeks", "2 Weeks", "2-weeks", "two-week"],
        );
        assert_all_read_as(15, &["half a month", "½ month", "1/2 mo", "one half month"]);
        assert_all_read_as(28, &["2 fortnights", "twenty-eight days"]);
        assert_all_read_as(45, &["1½ months", "1 1/2 months", "one and a half months"]);
        assert_all_read_as(45, &["a month and a half", "forty five days"]);
        assert_all_read_as(92, &["a quarter of a year"]);
    }

    #[test]
    fn parts_of_a_day_round_up_once() {
        assert_all_read_as(11, &["1.5w", "1½ weeks", "1.5 weeks and half a day"]);
        assert_all_read_as(3, &["0.1mo"]);
        assert_all_read_as(36_500, &["100 years"]);
    }

    #[test]
    fn a_downtime_has_no_more_days_than_were_given() {
        for (text, days) in [
            ("2.5 days", 2),
            ("1½ weeks", 10),
            ("0.1mo", 3),
            ("1.4y", 511),
        ] {
            assert_eq!(downtime_days(text).unwrap(), days, "{text}");
        }
        assert!(downtime_days("-0.5 days").is_err());
    }

    #[test]
    fn lists_ranges_dice_and_guesses_are_no_lengths() {
        let lists = [
            "1 week, 2 weeks",
            "3 days, 1 week",
            "1 or 2 weeks",
            "2/3 weeks",
        ];
        let ranges = ["1w-3d", "1-2 weeks", "one-two weeks", "1-1/2 weeks"];
        let dice = ["1d6", "1d6w", "2d6d", "1d6 weeks"];
        let guesses = ["a few days", "1 week 3", "two half weeks", "2m", "w", ""];
        for text in [&lists[..], &ranges, &dice, &guesses].concat() {
            assert!(refusal(text).contains("is not a length"), "{text}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        assert!(refusal("14").contains("\"14 days\" or \"14 weeks\""));
        assert!(refusal("-1w").contains("negative"));
        assert!(refusal("100y 1d").contains("past the limit"));
        assert!(refusal("1,500 days").contains("1500 or 1,5"));
    }

    #[test]
    fn hours_are_refused_with_the_days_to_write() {
        for text in ["72 hours", "72h", "72:00", "72:00:00"] {
            let message = refusal(text);
            assert!(
                message.contains("\"3 days\" for time on the calendar"),
                "{message}"
            );
            assert!(message.contains("\"9 days\" for training"), "{message}");
        }
        assert!(refusal("1 week 48 hours").contains("\"9 days\" for time"));
        assert!(refusal("an hour").ends_with("write \"1 day\""));
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_text_is_refused_or_read_within_the_limit(
            text in "([-−+0-9.,_ :/½eEdwhyİ]|mo|a |and |half ){0,8}|\\PC{0,6}",
        ) {
            prop_assert!(days(&text).map_or(true, |days| days <= MOST_DAYS));
        }

        #[test]
        fn a_printed_length_reads_back(length in 0..=MOST_DAYS) {
            prop_assert_eq!(days(&words::length(length)).unwrap(), length);
        }

        #[test]
        fn any_joint_adds(
            weeks in 0..500_u32,
            more in 0..500_u32,
            joint in "| |,|, | and |, and | ?[+&] ?",
        ) {
            prop_assert_eq!(days(&format!("{weeks}w{joint}{more}d")).unwrap(), 7 * weeks + more);
        }
    }
}
