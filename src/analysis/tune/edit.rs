//! A change to some of the rules' numbers.

use crate::input::form::Value;
use crate::rules::Rules;
use crate::rules::chart::Row;

/// A number that a tuning can move.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum TunableKey {
    Row(Row),
    /// Any other rule key that holds a whole number.
    Key(String),
}

/// The knobs that an edit moves, each with how far, the chart's rows first.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit(pub Vec<(TunableKey, i32)>);

impl TunableKey {
    /// Every one that these rules have.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        let keys = rules
            .keys()
            .into_iter()
            .filter(|key| !key.starts_with("chart.") && rules.number(key).is_some());
        rules.chart.rows().map(Self::Row).chain(keys.map(Self::Key))
    }

    /// A row goes by its key under `chart`.
    pub fn name(&self, rules: &Rules) -> String {
        match self {
            Self::Row(row) => rules.chart.key(*row),
            Self::Key(key) => key.clone(),
        }
    }

    pub fn key(&self, rules: &Rules) -> String {
        if let Self::Key(key) = self {
            key.clone()
        } else {
            format!("chart.{}", self.name(rules))
        }
    }

    pub fn value(&self, rules: &Rules) -> i32 {
        rules.number(&self.key(rules)).map_or(0, |(value, _)| value)
    }
}

impl Edit {
    pub fn distance(&self) -> i32 {
        self.0.iter().map(|(_, change)| change.abs()).sum()
    }

    /// This edit, and then the `other`.
    pub fn and(&self, other: &Self) -> Self {
        let mut both = [&self.0[..], &other.0].concat();
        both.sort();
        let sums = both
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0.clone(), same.iter().map(|own| own.1).sum()));
        Self(sums.filter(|(_, change)| *change != 0).collect())
    }

    pub fn applied_to(&self, rules: &Rules) -> Rules {
        let mut edited = rules.clone();
        self.0.iter().for_each(|(knob, change)| {
            edited.set_number(&knob.key(rules), Value::Whole(knob.value(rules) + change))
        });
        edited
    }
}
