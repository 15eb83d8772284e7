//! Each row's worth where it applies: what changes if it is removed, or moved by a point.

use std::collections::BTreeMap;

use super::merge::{Merge, merge_by_fields};
use super::setup::{AuditedSetup, SuccessAndCost};
use crate::analysis::ranking::Ends;
use crate::engine::tolerance::{difference, equal};
use crate::frames::mean::Mean;
use crate::learning::training::commitment::Harder;
use crate::rules::chart::Row;

/// The edits tried on each row.
pub const EDITS: [&str; 3] = ["removed", "plus_one", "minus_one"];

#[derive(Debug, Clone, Default)]
pub struct RowWorth {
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

#[derive(Default)]
pub struct ChartWorth(pub BTreeMap<Row, RowWorth>);

merge_by_fields!(RowWorth: setups, applies, success, cost, by_value, by_row);

impl Merge for ChartWorth {
    fn merge(&mut self, later: Self) {
        Merge::merge(&mut self.0, later.0);
    }
}

impl RowWorth {
    /// How much the chance of success moves if the row is removed.
    pub fn size(&self) -> Option<f64> {
        self.success[0].get().map(f64::abs)
    }
}

impl ChartWorth {
    /// The rows that apply to some setup that carries weight, the weightiest first.
    pub fn ranked(&self) -> Vec<(Row, &RowWorth)> {
        let mut rows: Vec<_> = self
            .0
            .iter()
            .map(|(&row, worth)| (row, worth))
            .filter(|(_, worth)| worth.size().is_some())
            .collect();
        rows.sort_by(|a, b| {
            b.1.size()
                .partial_cmp(&a.1.size())
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        rows
    }

    /// The weightiest conditions and the lightest, several where they tie. The base is no condition.
    pub fn ends(&self) -> Option<[Vec<Row>; 2]> {
        let sizes = || {
            self.0
                .iter()
                .filter(|(row, _)| **row != Row::BASE)
                .map(|(&row, worth)| (row, worth.size()))
        };
        let ends = Ends::of(|| sizes().map(|(_, size)| size))?;
        Some([ends.highest, ends.lowest].map(|end| {
            sizes()
                .filter(|(_, size)| size.is_some_and(|size| equal(size, end.value)))
                .map(|(row, _)| row)
                .collect()
        }))
    }

    /// The rows that apply to no setup, and those that apply only to setups of weight 0.
    pub fn idle(&self) -> (Vec<Row>, Vec<Row>) {
        self.0
            .keys()
            .filter(|row| self.0[row].size().is_none())
            .partition(|row| self.0[row].setups == 0)
    }

    pub(super) fn add(&mut self, subject: &AuditedSetup<'_>) {
        let AuditedSetup {
            training,
            rules,
            weight,
            odds,
            ..
        } = *subject;
        let rows: Vec<(Row, i32)> = training.rows(rules).collect();
        for own in rules.chart.rows() {
            let worth = self.0.entry(own).or_default();
            let applied = rows.iter().find(|(row, _)| *row == own);
            worth.applies.count(weight, applied.is_some());
            let Some(&(row, times)) = applied else {
                continue;
            };
            worth.setups += 1;
            for (edit, change) in [-rules.chart[row], 1, -1].into_iter().enumerate() {
                let edited =
                    SuccessAndCost::harder(&subject.check, Harder::row(row, change, times));
                let gain = difference(edited.success, odds.success);
                worth.success[edit].add(weight, gain);
                if let (Some(after), Some(before)) = (edited.cost, odds.cost) {
                    worth.cost[edit].add(weight, difference(after, before));
                }
                if edit == 0 {
                    worth
                        .by_value
                        .entry(training.training_value)
                        .or_default()
                        .add(weight, gain);
                    for &(other, _) in rows.iter().filter(|(other, _)| *other != row) {
                        worth.by_row.entry(other).or_default().add(weight, gain);
                    }
                }
            }
        }
    }
}
