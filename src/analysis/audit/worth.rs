//! What each row of the chart is worth: how the setups that it applies to fare if it is removed, or
//! moved by a point.

use std::collections::BTreeMap;

use crate::analysis::ranking::Extremes;
use crate::engine::tolerance;
use crate::frames::mean::Mean;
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
}

/// The worth of every row, the unused ones included.
pub struct ChartWorth {
    pub rows: BTreeMap<Row, RowWorth>,
    /// `chart.per_failure`, which applies where it is not 0 and there are several attempts.
    pub per_failure: RowWorth,
}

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
}
