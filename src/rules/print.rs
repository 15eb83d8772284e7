//! Rules written back as TOML, whole or as differences.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Rules;
use super::default_file::{DEFAULT_FILE, default_entries};
use super::slot::FIT;
use crate::input::tree;

/// A key on which two rule sets differ, with its values as TOML. Only a house row can be absent
/// from one of them.
#[derive(Debug, Clone, Serialize)]
pub struct RuleChange {
    pub key: String,
    pub before: Option<String>,
    pub after: Option<String>,
    /// For a list, the entries that differ.
    pub entries: Vec<ChangedEntry>,
}

impl RuleChange {
    /// Whether the bonus chart comes to be worked out from the dice.
    pub fn is_to_fitted_chart(&self) -> bool {
        self.key == "dice.bonus" && self.after == Some(tree::string(FIT))
    }
}

/// An entry of a list on which two rule sets differ. It is absent where one list lacks it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ChangedEntry {
    /// The die total of a bonus, or the days that a time value lasts up to.
    pub at: u32,
    pub before: Option<i32>,
    pub after: Option<i32>,
}

impl Rules {
    /// Every key on which the rules `after` differ from these.
    pub(crate) fn changes(&self, after: &Self) -> Vec<RuleChange> {
        let mut changes = Vec::new();
        if self == after {
            return changes;
        }
        let mut dropped_keys = self.keys();
        dropped_keys.retain(|key| after.written(key).is_none());
        for key in after.keys().into_iter().chain(dropped_keys) {
            let change = RuleChange {
                before: self.written(&key),
                after: after.written(&key),
                entries: self.changed_entries(after, &key),
                key,
            };
            if change.before != change.after {
                changes.push(change);
            }
        }
        changes
    }

    fn changed_entries(&self, after: &Self, key: &str) -> Vec<ChangedEntry> {
        let before = self.list_entries(key);
        let after = after.list_entries(key);
        let places: BTreeSet<u32> = before.keys().chain(after.keys()).copied().collect();
        places
            .into_iter()
            .map(|at| ChangedEntry {
                at,
                before: before.get(&at).copied(),
                after: after.get(&at).copied(),
            })
            .filter(|entry| entry.before != entry.after)
            .collect()
    }

    /// One `key = value` line for each of `keys` that these rules have.
    pub(crate) fn lines(&self, keys: impl IntoIterator<Item = String>) -> String {
        let mut lines = String::new();
        for key in keys {
            if let Some(value) = self.written(&key) {
                lines += &format!("{} = {value}\n", tree::key(&key));
            }
        }
        lines
    }

    /// The commented built-in file, with these rules' values in it.
    pub(crate) fn commented(&self) -> String {
        const HOUSE_HEADING: &str = "[chart.house]";
        let built_in = Self::default();
        let mut text = DEFAULT_FILE.to_owned();
        // From the end, so that a longer value does not move the places still to be written.
        for entry in default_entries().into_iter().rev() {
            if let Some(mut value) = self.written(&entry.key)
                && built_in.written(&entry.key).as_ref() != Some(&value)
            {
                if entry.key == "dice.bonus" && self.dice.is_fitted {
                    value += &format!("\n# For these dice, that is {:?}", self.dice.bonus);
                }
                text.replace_range(entry.node.place.span, &value);
            }
        }
        let mut house_table = HOUSE_HEADING.to_owned();
        for name in self.chart.house() {
            if let Some(row) = self.chart.house_row(name) {
                house_table += &format!("\n{} = {}", tree::key(name), self.chart[row]);
            }
        }
        text.replacen(HOUSE_HEADING, &house_table, 1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_rules, seeded};

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn printed_rules_read_back(rules in any_rules()) {
            prop_assert_eq!(&Rules::from_toml(&rules.commented()).unwrap(), &rules);
            prop_assert_eq!(&Rules::from_toml(&rules.lines(rules.keys())).unwrap(), &rules);
        }
    }
}
