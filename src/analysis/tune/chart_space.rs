//! The charts that a tuning may choose among.

use std::ops::RangeInclusive;

use crate::rules::chart::{Chart, Row};

#[derive(Debug, Clone)]
pub struct ChartSpace {
    /// By row: the changes that it may take, 0 among them.
    pub changes: Vec<RangeInclusive<i32>>,
    /// For each pair, how far the milder row may gain on the worse one.
    room: [i32; 3],
}

impl ChartSpace {
    /// Around the chart at the `start`, for a designer whose own is the one `in_force`.
    pub fn new(changes: Vec<RangeInclusive<i32>>, in_force: &Chart, start: &Chart) -> Self {
        // A pair that the designer already has the wrong way round is left no worse.
        let room = Row::PAIRS.map(|(milder, worse)| {
            start[worse] - start[milder] + (in_force[milder] - in_force[worse]).max(0)
        });
        Self { changes, room }
    }

    /// The distance of the farthest chart.
    pub fn farthest(&self) -> i32 {
        self.changes
            .iter()
            .map(|changes| changes.start().abs().max(*changes.end()))
            .sum()
    }

    /// The rows that can move and are part of a setup's sum, in the chart's order.
    pub fn summed(&self) -> Vec<Row> {
        (0..self.changes.len())
            .map(Row)
            .filter(|&row| row != Row::COMMITTED && self.changes[row.0] != (0..=0))
            .collect()
    }

    pub fn changes_of(&self, rows: &[Row]) -> Vec<RangeInclusive<i32>> {
        rows.iter().map(|row| self.changes[row.0].clone()).collect()
    }

    /// With the rows held still that have no `uses`, unless one may have to make way for its partner.
    pub fn without_unused(&self, uses: &[usize]) -> Self {
        let mut space = self.clone();
        for row in (0..uses.len()).map(Row) {
            let pair = Row::PAIRS
                .into_iter()
                .zip(self.room)
                .find(|((a, b), _)| [*a, *b].contains(&row));
            if pair.map_or(uses[row.0], |((a, b), room)| {
                uses[a.0] + uses[b.0] + usize::from(room < 0)
            }) == 0
            {
                space.changes[row.0] = 0..=0;
            }
        }
        space
    }

    /// Whether "both" is still at least "one", and barred at least penalty, where the rows of a
    /// pair are both `decided`.
    pub fn keeps_order(&self, changes: &[i32], decided: impl Fn(Row) -> bool) -> bool {
        let mut pairs = Row::PAIRS.into_iter().zip(self.room);
        pairs.all(|((milder, worse), room)| {
            changes[milder.0] - changes[worse.0] <= room || !decided(milder) || !decided(worse)
        })
    }
}
