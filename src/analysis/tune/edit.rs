//! An edit: changes to some of the rules' whole numbers.

use std::cmp::Ordering;

use crate::input::form::Value;
use crate::rules::Rules;
use crate::rules::chart::Row;

/// A number in the rules that a tuning can change. The chart's rows sort first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TunableKey {
    Row(Row),
    /// Any other key that holds one whole number, such as `dice.count`.
    Other(String),
}

impl TunableKey {
    /// Every one that these rules have, the chart's rows first.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let mut all: Vec<Self> = rules.chart.rows().map(Self::Row).collect();
        for key in rules.keys() {
            if !rules.is_row_key(&key) && rules.number(&key).is_some() {
                all.push(Self::Other(key));
            }
        }
        all
    }

    pub fn is_row(&self) -> bool {
        matches!(self, Self::Row(_))
    }

    /// What the user is shown: `one_add` or `dice.count`.
    pub fn name(&self, rules: &Rules) -> String {
        match self {
            Self::Row(row) => rules.chart.key(*row),
            Self::Other(key) => key.clone(),
        }
    }

    /// The key in a rules file: `chart.one_add` or `dice.count`.
    pub fn full_key(&self, rules: &Rules) -> String {
        match self {
            Self::Row(row) => format!("chart.{}", rules.chart.key(*row)),
            Self::Other(key) => key.clone(),
        }
    }

    pub fn value(&self, rules: &Rules) -> i32 {
        let number = rules.number(&self.full_key(rules));
        number.map_or(0, |rule| rule.value)
    }
}

/// One key, and what is added to its value.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeyChange {
    pub key: TunableKey,
    pub by: i32,
}

impl KeyChange {
    /// The key's value once this change is made to the `rules`.
    pub fn new_value(&self, rules: &Rules) -> i32 {
        self.key.value(rules) + self.by
    }
}

/// Changes to the rules. The default changes nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    /// In the keys' order, with no key twice and no change of 0.
    changes: Vec<KeyChange>,
}

impl Edit {
    /// Changes to the same key are added up.
    pub fn new(mut changes: Vec<KeyChange>) -> Self {
        changes.sort();
        changes.dedup_by(|later, earlier| {
            let is_same_key = later.key == earlier.key;
            if is_same_key {
                earlier.by += later.by;
            }
            is_same_key
        });
        changes.retain(|change| change.by != 0);
        Self { changes }
    }

    pub fn of_one_key(key: &TunableKey, by: i32) -> Self {
        let key = key.clone();
        Self::new(vec![KeyChange { key, by }])
    }

    pub fn changes(&self) -> &[KeyChange] {
        &self.changes
    }

    /// What it adds to this key, which is 0 if it leaves the key alone.
    pub fn change_to(&self, key: &TunableKey) -> i32 {
        let change = self.changes.iter().find(|change| change.key == *key);
        change.map_or(0, |change| change.by)
    }

    /// How large it is: the sum of the sizes of its changes. One row up by 2 and one down by 1 make 3.
    pub fn distance(&self) -> i32 {
        self.changes.iter().map(|change| change.by.abs()).sum()
    }

    /// The order among edits of one distance: the fewest keys first, and then by the keys' order.
    pub fn cmp_by_preference(&self, other: &Self) -> Ordering {
        let by_keys_changed = self.changes.len().cmp(&other.changes.len());
        by_keys_changed.then_with(|| self.cmp(other))
    }

    /// This edit, and then the `other`.
    pub fn and(&self, other: &Self) -> Self {
        Self::new([self.changes(), other.changes()].concat())
    }

    pub fn applied_to(&self, rules: &Rules) -> Rules {
        let mut edited = rules.clone();
        for change in &self.changes {
            let value = Value::Whole(change.new_value(rules));
            edited.set_number(&change.key.full_key(rules), value);
        }
        edited
    }
}
