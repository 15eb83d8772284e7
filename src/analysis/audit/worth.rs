//! What each row of the chart is worth: how the setups that it applies to fare if it is removed, or
//! moved by a point.

use std::collections::BTreeMap;

use super::merge::merge_by_fields;
use super::setup::{AuditedSetup, SuccessAndCost};
use crate::analysis::ranking::Extremes;
use crate::engine::tolerance;
use crate::frames::mean::Mean;
use crate::learning::training::check::AppliedRow;
use crate::learning::training::commitment::DifficultyChange;
use crate::rules::chart::Row;

/// An edit that is tried on every row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RowEdit {
    /// Its value becomes 0.
    Removed,
    PlusOne,
    MinusOne,
}

impl RowEdit {
    pub const ALL: [Self; 3] = [Self::Removed, Self::PlusOne, Self::MinusOne];
}

/// What an edit to a row does on average: each figure after it, less the figure before.
#[derive(Debug, Clone, Copy, Default)]
pub struct EditEffect {
    /// On the chance of success.
    pub success: Mean,
    /// On the expected cost, in possibilities.
    pub cost: Mean,
}

merge_by_fields!(EditEffect: success, cost);

impl EditEffect {
    fn add(&mut self, setup: &AuditedSetup<'_>, after: SuccessAndCost) {
        let before = setup.odds;
        let gain = tolerance::difference(after.success, before.success);
        self.success.add(setup.weight, gain);
        if let (Some(after), Some(before)) = (after.cost, before.cost) {
            self.cost
                .add(setup.weight, tolerance::difference(after, before));
        }
    }
}

/// One row's worth. The effects are over only the setups that it applies to.
#[derive(Debug, Clone, Default)]
pub struct RowWorth {
    /// How many setups it applies to, whatever their weight.
    pub setups: usize,
    /// The share of all setups that it applies to, by weight.
    pub applies: Mean,
    pub removed: EditEffect,
    pub plus_one: EditEffect,
    pub minus_one: EditEffect,
    /// What removing it does to the chance of success, by the teacher's Training value.
    pub removed_by_teacher: BTreeMap<i32, Mean>,
    /// What removing it does to the chance of success, where this other row applies too.
    pub removed_by_other_row: BTreeMap<Row, Mean>,
}

merge_by_fields!(RowWorth:
    setups, applies, removed, plus_one, minus_one, removed_by_teacher, removed_by_other_row);

impl RowWorth {
    pub fn effect(&self, edit: RowEdit) -> &EditEffect {
        match edit {
            RowEdit::Removed => &self.removed,
            RowEdit::PlusOne => &self.plus_one,
            RowEdit::MinusOne => &self.minus_one,
        }
    }

    /// How far the chance of success moves, up or down, if the row is removed. None if the row
    /// applies to no setup that carries weight.
    pub fn strength(&self) -> Option<f64> {
        self.removed.success.get().map(f64::abs)
    }

    /// Adds a setup to which this row is `applied`, as one of `all_applied`.
    fn add(&mut self, setup: &AuditedSetup<'_>, applied: AppliedRow, all_applied: &[AppliedRow]) {
        let AppliedRow { row, times } = applied;
        let odds_after =
            |change: i32| setup.odds_if_harder(DifficultyChange::row(row, change, times));
        let without_row = odds_after(-setup.rules.chart[row]);
        self.setups += 1;
        self.removed.add(setup, without_row);
        self.plus_one.add(setup, odds_after(1));
        self.minus_one.add(setup, odds_after(-1));

        let gain = tolerance::difference(without_row.success, setup.odds.success);
        let of_teacher = self.removed_by_teacher.entry(setup.training.training_value);
        of_teacher.or_default().add(setup.weight, gain);
        for other in all_applied.iter().filter(|other| other.row != row) {
            let with_other = self.removed_by_other_row.entry(other.row);
            with_other.or_default().add(setup.weight, gain);
        }
    }
}

/// The worth of every row, the unused ones included.
#[derive(Default)]
pub struct ChartWorth {
    pub rows: BTreeMap<Row, RowWorth>,
}

merge_by_fields!(ChartWorth: rows);

/// The conditions whose removal moves the chance of success most and least. Each list has several
/// rows where they tie, and the lists are equal if all do.
pub struct ExtremeConditions {
    pub strongest: Vec<Row>,
    pub weakest: Vec<Row>,
}

impl ChartWorth {
    /// The rows that apply to some setup that carries weight, the strongest first.
    pub fn ranked(&self) -> Vec<Row> {
        let strength = |row: &Row| self.rows[row].strength().unwrap_or(0.0);
        let mut rows = self.rows_where(|worth| worth.strength().is_some());
        rows.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
        rows
    }

    /// A condition is any row but the base. None if none applies to a setup that carries weight.
    pub fn extreme_conditions(&self) -> Option<ExtremeConditions> {
        let mut conditions = self.rows_where(|worth| worth.strength().is_some());
        conditions.retain(|&row| row != Row::BASE);
        let strength = |row: &Row| self.rows[row].strength();
        let ends = Extremes::of(|| conditions.iter().map(strength))?;
        let tied_with = |end: f64| {
            let is_tied =
                |row: &Row| strength(row).is_some_and(|strength| tolerance::equal(strength, end));
            conditions.iter().copied().filter(is_tied).collect()
        };
        Some(ExtremeConditions {
            strongest: tied_with(ends.highest.value),
            weakest: tied_with(ends.lowest.value),
        })
    }

    /// The rows that apply to no setup.
    pub fn unused(&self) -> Vec<Row> {
        self.rows_where(|worth| worth.setups == 0)
    }

    /// The rows that apply only to setups of weight 0.
    pub fn weightless(&self) -> Vec<Row> {
        self.rows_where(|worth| worth.setups > 0 && worth.strength().is_none())
    }

    fn rows_where(&self, holds: impl Fn(&RowWorth) -> bool) -> Vec<Row> {
        let rows = self.rows.iter().filter(|(_, worth)| holds(worth));
        rows.map(|(&row, _)| row).collect()
    }

    pub(super) fn add(&mut self, setup: &AuditedSetup<'_>) {
        let rows = setup.training.rows(setup.rules);
        let all_applied: Vec<_> = rows.collect();
        for row in setup.rules.chart.rows() {
            let worth = self.rows.entry(row).or_default();
            let applied = all_applied.iter().find(|applied| applied.row == row);
            worth.applies.count(setup.weight, applied.is_some());
            if let Some(&applied) = applied {
                worth.add(setup, applied, &all_applied);
            }
        }
    }
}
