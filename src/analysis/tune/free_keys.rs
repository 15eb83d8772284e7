//! What a tuning may change, and how far: `--free` and `--max-change`, checked against a scenario.

use super::edit::TunableKey;
use super::free_key::{FreeKey, MOST_CHANGE};
use crate::analysis::readings;
use crate::error::{Error, Result};
use crate::input::name;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;

/// In `--free`, this word stands for the rows that are free by default.
const DEFAULT_ROWS: &str = "chart";

#[derive(Debug, Clone, PartialEq)]
pub struct FreeKeys {
    /// In the keys' order, with none twice.
    pub keys: Vec<FreeKey>,
    /// How far a key without a range may move, up or down.
    pub max_change: i32,
}

impl FreeKeys {
    /// Reads the `entries` of `--free`. With none, the base and every condition's row are free,
    /// but for those that the scenario sets for itself.
    pub fn new(scenario: &Scenario, entries: &[String], max_change: i32) -> Result<Self> {
        let rules = &scenario.rules;
        let mut keys = Vec::new();
        let mut wants_default_rows = entries.is_empty();
        for entry in entries {
            if name::normal(entry) == DEFAULT_ROWS {
                wants_default_rows = true;
            } else {
                keys.push(FreeKey::read(entry, rules).map_err(|error| error.about_flag("--free"))?);
            }
        }
        if wants_default_rows {
            for row in rules.chart.rows().filter(|&row| row != Row::PER_TIME_VALUE) {
                let key = TunableKey::Row(row);
                // Only a row that the user names is refused, since they did not ask for this one.
                if refuse_overridden(scenario, &key).is_ok() {
                    keys.push(FreeKey::without_range(key));
                }
            }
        }
        let keys = each_once(keys, rules)?;
        for free in &keys {
            refuse_overridden(scenario, &free.key)?;
        }
        Ok(Self { keys, max_change })
    }

    pub fn has(&self, key: &TunableKey) -> bool {
        self.keys.iter().any(|free| free.key == *key)
    }

    /// The keys that are not free, but could be.
    pub fn locked(&self, scenario: &Scenario) -> Vec<TunableKey> {
        let mut keys = TunableKey::all(&scenario.rules);
        keys.retain(|key| !self.has(key) && refuse_overridden(scenario, key).is_ok());
        keys
    }

    /// With every locked row of the chart free too. None if no row is locked.
    pub fn with_every_row(&self, scenario: &Scenario) -> Option<Self> {
        let mut wider = self.clone();
        for key in self.locked(scenario) {
            if key.is_row() {
                wider.keys.push(FreeKey::without_range(key));
            }
        }
        wider.keys.sort_by(|a, b| a.key.cmp(&b.key));
        (wider != *self).then_some(wider)
    }

    /// With every key free to move about twice as far. None if no key can move any further.
    pub fn doubled(&self, rules: &Rules) -> Option<Self> {
        let wider = Self {
            keys: self.keys.iter().map(|free| free.doubled(rules)).collect(),
            max_change: (2 * self.max_change).clamp(1, MOST_CHANGE),
        };
        let has_grown = self.keys.iter().zip(&wider.keys).any(|(before, after)| {
            before.changes(self.max_change, rules) != after.changes(wider.max_change, rules)
        });
        has_grown.then_some(wider)
    }
}

/// Sorts the keys and drops repeats. A key that is named both with a range and without keeps the range.
fn each_once(mut keys: Vec<FreeKey>, rules: &Rules) -> Result<Vec<FreeKey>> {
    keys.sort_by_key(|free| (free.key.clone(), free.range.is_none()));
    let mut unique: Vec<FreeKey> = Vec::new();
    for free in keys {
        let Some(earlier) = unique.last().filter(|earlier| earlier.key == free.key) else {
            unique.push(free);
            continue;
        };
        if free.range.is_some() && free.range != earlier.range {
            let name = free.key.name(rules);
            let message = format!("{name} has two ranges; keep one");
            return Err(Error::input(message).about_flag("--free"));
        }
    }
    Ok(unique)
}

/// A study or a target that sets a key for itself would not feel a change to it.
fn refuse_overridden(scenario: &Scenario, key: &TunableKey) -> Result<()> {
    let key = key.full_key(&scenario.rules);
    let with_advice = |error: Error| error.ending("; leave it out of --free", "; untick it");
    scenario
        .refuse_swept(std::slice::from_ref(&key), "tuned")
        .map_err(with_advice)?;
    for listed in readings::measures(scenario) {
        if listed.measure.rule_keys().any(|named| named == key) {
            let why = format!("{key} is named by this target, so it cannot also be tuned");
            return Err(with_advice(listed.target.place.error(why)));
        }
    }
    Ok(())
}
