//! The charts that a search may choose among.
//!
//! Each row has a range of changes. Besides that, three pairs of rows must stay in order: "both
//! distracted" is at least "one distracted", and likewise for a foreign skill and for unskilled use.

use std::ops::RangeInclusive;

use crate::rules::chart::{Chart, Row, RowPair};

#[derive(Debug, Clone)]
pub struct ChartSpace {
    /// By row: the changes that it may take, 0 among them.
    pub changes: Vec<RangeInclusive<i32>>,
    pairs: [OrderedPair; 3],
}

/// Two rows of which the `milder` must not come to add more difficulty than the `worse`.
#[derive(Debug, Clone, Copy)]
struct OrderedPair {
    milder: Row,
    worse: Row,
    /// How much more the milder may rise than the worse: 1 for rows at +4 and +5. Under 0, the pair
    /// starts out of order, and the search must mend that.
    room: i32,
}

impl ChartSpace {
    /// The `changes` are counted from the chart at the `start`. That is the one `in_force`, unless
    /// the designer gave a row a range that leaves out its present value.
    pub fn new(changes: Vec<RangeInclusive<i32>>, in_force: &Chart, start: &Chart) -> Self {
        let pairs = Row::PAIRS.map(|RowPair { milder, worse }| {
            // A pair that the designer already has the wrong way round may stay so, but no more so.
            let tolerated = (in_force[milder] - in_force[worse]).max(0);
            OrderedPair {
                milder,
                worse,
                room: start[worse] - start[milder] + tolerated,
            }
        });
        Self { changes, pairs }
    }

    /// The distance of the largest edit.
    pub fn farthest(&self) -> i32 {
        self.changes.iter().map(largest_size).sum()
    }

    pub fn committed_changes(&self) -> &RangeInclusive<i32> {
        &self.changes[Row::COMMITTED.0]
    }

    /// The rows that can change and that shift the difficulty of every attempt, which all but the
    /// committed row do. They are in the chart's order.
    pub fn shifting_rows(&self) -> Vec<Row> {
        (0..self.changes.len())
            .map(Row)
            .filter(|&row| row != Row::COMMITTED && self.changes[row.0] != (0..=0))
            .collect()
    }

    pub fn changes_of(&self, rows: &[Row]) -> Vec<RangeInclusive<i32>> {
        rows.iter().map(|row| self.changes[row.0].clone()).collect()
    }

    /// Holds still the rows that no smallest edit would move, given each row's number of uses.
    pub fn without_unused(&self, row_uses: &[usize]) -> Self {
        let mut space = self.clone();
        for (row, changes) in space.changes.iter_mut().enumerate() {
            if !self.may_matter(Row(row), row_uses) {
                *changes = 0..=0;
            }
        }
        space
    }

    fn may_matter(&self, row: Row, row_uses: &[usize]) -> bool {
        let is_used = |row: Row| row_uses[row.0] > 0;
        let mut pairs = self.pairs.iter();
        match pairs.find(|pair| pair.milder == row || pair.worse == row) {
            // Even an unused row may have to move, to stay in order with its partner.
            Some(pair) => is_used(pair.milder) || is_used(pair.worse) || pair.room < 0,
            None => is_used(row),
        }
    }

    /// Whether these `changes`, by row, keep every pair in order whose rows are both fixed.
    pub fn keeps_order(&self, changes: &[i32], is_fixed: impl Fn(Row) -> bool) -> bool {
        self.pairs.iter().all(|pair| {
            let is_in_order = changes[pair.milder.0] - changes[pair.worse.0] <= pair.room;
            is_in_order || !is_fixed(pair.milder) || !is_fixed(pair.worse)
        })
    }
}

/// The size of the largest of these changes, up or down.
pub fn largest_size(changes: &RangeInclusive<i32>) -> i32 {
    changes.start().abs().max(changes.end().abs())
}
