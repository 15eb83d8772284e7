//! "1-3" and "1-6 weeks", which could be a roll or a setup for each value.

use crate::error::{Error, Result};
use crate::input::typed;
use crate::words::quoted;

/// A whole number and the word after it, if any.
struct End<'a> {
    number: u32,
    unit: &'a str,
}

impl<'a> End<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let digits = text.trim_end_matches(char::is_alphabetic);
        Some(Self {
            number: digits.trim().parse().ok()?,
            unit: &text[digits.len()..],
        })
    }

    fn days(&self) -> Option<u32> {
        typed::days(&self.text()).ok()
    }

    fn unit_days(&self) -> Option<u32> {
        typed::days(&format!("1 {}", self.unit)).ok()
    }

    fn text(&self) -> String {
        match (self.number, self.unit) {
            (number, "") => number.to_string(),
            (1, unit) => format!("1 {}", unit.trim_end_matches('s')),
            (number, unit) => format!("{number} {unit}"),
        }
    }
}

/// Refuses a normalised `text` that is two values with a dash or "to" between them, and says how to
/// write each reading.
pub fn refuse_range(text: &str, is_length: bool) -> Result<()> {
    match readings(text, is_length) {
        Some(readings) => Err(Error::input(format!(
            "{} is ambiguous; {readings}",
            quoted(text)
        ))),
        None => Ok(()),
    }
}

fn readings(text: &str, is_length: bool) -> Option<String> {
    let (low, high) = text.split_once('-').or_else(|| text.split_once(" to "))?;
    let mut low = End::read(low)?;
    let mut high = End::read(high)?;
    if is_length && high.unit.is_empty() {
        high.unit = if low.unit.is_empty() {
            "weeks"
        } else {
            low.unit
        };
    }
    if low.unit.is_empty() {
        low.unit = high.unit;
    }

    let rolls = if !is_length {
        if !high.unit.is_empty() || !low.unit.is_empty() {
            return None;
        }
        rolls(low.number, high.number, "")?
    } else if low.unit_days()? == high.unit_days()? {
        rolls(low.number, high.number, &format!(" {}", high.unit))?
    } else {
        rolls(low.days()?, high.days()?, " days")?
    };
    let sweep = format!("\"{}..{}\"", low.text(), high.text());
    Some(format!(
        "to roll it each time, write {rolls}; for a setup with each value, {sweep}"
    ))
}

/// Dice that run from `low` to `high`. None unless `high` is the higher.
fn rolls(low: u32, high: u32, unit: &str) -> Option<String> {
    let values = high
        .checked_sub(low)
        .filter(|&gap| gap > 0)?
        .checked_add(1)?;
    let mut dice = Vec::new();
    // Older rulebooks write 2d6 as "2-12".
    if (2..=10).contains(&low) && high.is_multiple_of(low) && high / low <= 100 {
        dice.push(format!("{low}d{}", high / low));
    }
    // One die if there is one so large, and otherwise as few d100 as reach, and a smaller die.
    let hundreds = (values - 2) / 99;
    let last_sides = values - 99 * hundreds;
    let mut sum = format!("1d{last_sides}");
    if hundreds > 0 {
        sum = format!("{hundreds}d100+{sum}");
    }
    match i64::from(low) - i64::from(hundreds) - 1 {
        0 => dice.push(sum),
        added => dice.push(format!("{sum}{added:+}")),
    }
    let quoted: Vec<String> = dice
        .iter()
        .map(|dice| format!("\"{dice}{unit}\""))
        .collect();
    Some(quoted.join(" or "))
}
