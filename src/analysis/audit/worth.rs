//! Each row's worth where it applies: what changes if it is removed, or moved by a point.

use std::collections::BTreeMap;

use super::{Odds, Subject};
use crate::frames::mean::Mean;
use crate::learning::training::commitment::Harder;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::tolerance::difference;

/// The edits tried on each row.
pub const EDITS: [&str; 3] = ["removed", "plus_one", "minus_one"];

#[derive(Debug, Clone, Default)]
pub struct Worth {
    pub setups: usize,
    /// The share of setups, by weight, that the row applies to.
    pub applies: Mean,
    /// The change in the success rate, by [`EDITS`].
    pub success: [Mean; 3],
    /// The change in the eventual cost, by [`EDITS`].
    pub cost: [Mean; 3],
    /// The change in success on removal, by the teacher's Training value.
    pub by_value: BTreeMap<i32, Mean>,
    /// The same, by another row that applies too.
    pub by_row: BTreeMap<Row, Mean>,
}

/// By row.
#[derive(Default)]
pub struct Worths(pub Vec<Worth>);

impl Worths {
    pub(super) fn new(rules: &Rules) -> Self {
        Self(vec![Worth::default(); rules.chart.rows().len()])
    }

    pub(super) fn add(&mut self, subject: &Subject<'_>) {
        let Subject { training, rules, weight, odds, .. } = *subject;
        let rows: Vec<(Row, i32)> = training.rows(rules).collect();
        for (index, worth) in self.0.iter_mut().enumerate() {
            let applied = rows.iter().find(|(row, _)| row.0 == index);
            worth.applies.count(weight, applied.is_some());
            let Some(&(row, times)) = applied else { continue };
            worth.setups += 1;
            for (edit, change) in [-rules.chart[row], 1, -1].into_iter().enumerate() {
                let edited = Odds::harder(&subject.check, Harder::row(row, change, times));
                let gain = difference(edited.success, odds.success);
                worth.success[edit].add(weight, gain);
                if let (Some(after), Some(before)) = (edited.cost, odds.cost) {
                    worth.cost[edit].add(weight, difference(after, before));
                }
                if edit == 0 {
                    worth.by_value.entry(training.training_value).or_default().add(weight, gain);
                    for &(other, _) in rows.iter().filter(|(other, _)| *other != row) {
                        worth.by_row.entry(other).or_default().add(weight, gain);
                    }
                }
            }
        }
    }
}
