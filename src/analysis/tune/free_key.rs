//! One key that a tuning may change: how `--free` names it, and what values it may take.

use std::ops::RangeInclusive;

use super::edit::TunableKey;
use crate::error::{Error, Result};
use crate::input::form::Form;
use crate::input::name;
use crate::rules::Rules;
use crate::rules::chart::Row;

/// The most that `--max-change` may be. A range may be twice as wide.
pub const MOST_CHANGE: i32 = 100;

#[derive(Debug, Clone, PartialEq)]
pub struct FreeKey {
    pub key: TunableKey,
    /// The values that the user allows it. Without a range, it may move by `--max-change`.
    pub range: Option<RangeInclusive<i32>>,
}

impl FreeKey {
    pub fn without_range(key: TunableKey) -> Self {
        Self { key, range: None }
    }

    /// Reads one entry of `--free`, such as `base` or `cost.failed_commitment=0..8`.
    pub fn read(typed: &str, rules: &Rules) -> Result<Self> {
        let Some((typed_name, typed_range)) = typed.split_once('=') else {
            return Ok(Self::without_range(find_key(typed, rules)?));
        };
        let key = find_key(typed_name, rules)?;
        let range = read_range(typed_range, &name::normal(typed_name), &key, rules)?;
        Ok(Self {
            key,
            range: Some(range),
        })
    }

    /// What may be added to the key's value. A range that leaves out that value leaves out 0.
    pub fn changes(&self, max_change: i32, rules: &Rules) -> RangeInclusive<i32> {
        let value = self.key.value(rules);
        let values = match &self.range {
            Some(range) => range.clone(),
            None => sensible_values_near(&self.key, max_change, rules),
        };
        values.start() - value..=values.end() - value
    }

    /// With its range, if it has one, about twice as wide, as far as that is sensible.
    pub fn doubled(&self, rules: &Rules) -> Self {
        let Some(range) = &self.range else {
            return self.clone();
        };
        let widest = sensible_values_near(&self.key, MOST_CHANGE, rules);
        let growth = ((range.end() - range.start()) / 2).max(1);
        let start = (range.start() - growth).max(*widest.start());
        let end = (range.end() + growth).min(*widest.end());
        Self {
            key: self.key.clone(),
            // What the user allowed stays allowed, sensible or not.
            range: Some(start.min(*range.start())..=end.max(*range.end())),
        }
    }
}

/// The values that the rules accept for a key.
fn valid_values(key: &TunableKey, rules: &Rules) -> RangeInclusive<i32> {
    match rules.number(&key.full_key(rules)).map(|rule| rule.form) {
        Some(Form::Whole(least, most)) => least..=most,
        _ => 0..=0,
    }
}

/// The valid values that are within `max_change` of a key's own, and that turn no penalty into a
/// bonus or the other way round.
pub fn sensible_values_near(
    key: &TunableKey,
    max_change: i32,
    rules: &Rules,
) -> RangeInclusive<i32> {
    let valid = valid_values(key, rules);
    let sign = sign_to_keep(key, rules);
    let least = if sign > 0 { 0 } else { *valid.start() };
    let most = if sign < 0 { 0 } else { *valid.end() };
    let value = key.value(rules);
    least.max(value - max_change)..=most.min(value + max_change)
}

/// 1 or -1 for a modifier, and 0 for a key that may take either sign.
fn sign_to_keep(key: &TunableKey, rules: &Rules) -> i32 {
    let book = Rules::default().chart;
    match *key {
        TunableKey::Other(ref key) if key == "chart.per_failure" => rules.per_failure.signum(),
        TunableKey::Other(_) | TunableKey::Row(Row::BASE) => 0,
        // A row of the book's that is now at 0 keeps the book's sign. A house row at 0 has none.
        TunableKey::Row(row) if rules.chart[row] == 0 && row.0 < book.rows().len() => {
            book[row].signum()
        }
        TunableKey::Row(row) => rules.chart[row].signum(),
    }
}

/// A row may be named without `chart.`, and a house row without `chart.house.`.
fn find_key(typed: &str, rules: &Rules) -> Result<TunableKey> {
    let name = name::normal(typed);
    let all = TunableKey::all(rules);
    for prefix in ["", "chart.", "chart.house."] {
        let full_key = format!("{prefix}{name}");
        if let Some(key) = all.iter().find(|key| key.full_key(rules) == full_key) {
            return Ok(key.clone());
        }
    }
    if rules.written(&name).is_some() {
        let message = format!("{name} is not one whole number, so it cannot be tuned");
        return Err(Error::input(message));
    }
    let names = all.iter().map(|key| key.name(rules));
    Err(name::unknown("row or rule", typed, names))
}

/// Reads the `0..8` of an entry that calls its key by this `name`.
fn read_range(
    typed: &str,
    name: &str,
    key: &TunableKey,
    rules: &Rules,
) -> Result<RangeInclusive<i32>> {
    let valid = valid_values(key, rules);
    let Some((first, last)) = typed.split_once("..") else {
        let value = key.value(rules);
        let range = format!("{value}..{}", (value + 4).min(*valid.end()));
        let error = Error::input("write a range with two dots, as in ");
        return Err(error.ending(&format!("{name}={range}"), &range));
    };
    let read_end = |text: &str| -> Result<i32> {
        let form = Form::Whole(*valid.start(), *valid.end());
        let value = form.read(text).map_err(|error| error.about(name))?;
        Ok(value.number().unwrap_or(0.0) as i32)
    };
    let first = read_end(first)?;
    let last = read_end(last)?;
    if first > last {
        let message = format!("{name}={typed} runs backwards; write the smaller end first");
        return Err(Error::input(message));
    }
    let values = (last - first + 1) as u128;
    let most_values = 2 * MOST_CHANGE as u128 + 1;
    if values > most_values {
        return Err(Error::past_limit("values in a range", values, most_values));
    }
    Ok(first..=last)
}
