//! Rules written back as TOML, whole or as differences.

use std::collections::BTreeSet;
use std::fmt::Write;

use serde::Serialize;

use super::Rules;
use super::default_file::{DEFAULT_FILE, default_entries};
use crate::input::tree;

/// A key on which two rule sets differ, with its values as TOML. Only a house row can be absent.
#[derive(Debug, Clone, Serialize)]
pub struct Change {
    pub key: String,
    pub before: Option<String>,
    pub after: Option<String>,
    /// For a list, the entries that differ.
    pub entries: Vec<ChangedEntry>,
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
    pub(crate) fn changes(&self, after: &Self) -> Vec<Change> {
        if self == after {
            return Vec::new();
        }
        let dropped = self
            .keys()
            .into_iter()
            .filter(|key| after.written(key).is_none());
        let keys = after.keys().into_iter().chain(dropped);
        keys.map(|key| Change {
            before: self.written(&key),
            after: after.written(&key),
            entries: self.changed_entries(after, &key),
            key,
        })
        .filter(|change| change.before != change.after)
        .collect()
    }

    fn changed_entries(&self, after: &Self, key: &str) -> Vec<ChangedEntry> {
        let [before, after] = [self, after].map(|rules| rules.numbered(key));
        let places: BTreeSet<u32> = before.keys().chain(after.keys()).copied().collect();
        let entry = |at| ChangedEntry {
            at,
            before: before.get(&at).copied(),
            after: after.get(&at).copied(),
        };
        places
            .into_iter()
            .map(entry)
            .filter(|entry| entry.before != entry.after)
            .collect()
    }

    /// One `key = value` line for each of `keys`.
    pub(crate) fn lines(&self, keys: impl IntoIterator<Item = String>) -> String {
        let line = |key: String| Some(format!("{} = {}\n", tree::key(&key), self.written(&key)?));
        keys.into_iter().filter_map(line).collect()
    }

    /// The commented built-in file, with these rules' values in it.
    pub(crate) fn commented(&self) -> String {
        const HOUSE: &str = "[chart.house]";
        let built_in = Self::default();
        let mut text = DEFAULT_FILE.to_owned();
        for entry in default_entries().into_iter().rev() {
            if let Some(value) = self
                .written(&entry.key)
                .filter(|value| Some(value) != built_in.written(&entry.key).as_ref())
            {
                text.replace_range(entry.node.place.span, &value);
            }
        }
        let mut house = HOUSE.to_owned();
        for (name, row) in self
            .chart
            .house()
            .iter()
            .filter_map(|name| Some((name, self.chart.house_row(name)?)))
        {
            let _ = write!(house, "\n{} = {}", tree::key(name), self.chart[row]);
        }
        text.replacen(HOUSE, &house, 1)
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
