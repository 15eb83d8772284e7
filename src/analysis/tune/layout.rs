//! The shape of the tables of odds, and the two things that the search does with them.
//!
//! An edit to the chart changes a setup's difficulty by some *shift*: the sum of the changes to the
//! rows that apply to it. A table has a column for each shift that is possible, and a cell holds
//! what its setups then add to a target's value. Setups share a table if the same free rows apply to
//! them (their [`RowPattern`]), since every edit then shifts them alike. The target's value is the
//! sum of one cell from each table.
//!
//! A target with a `minus` takes a second setup's figure from the first's, and other rows may apply
//! to that *subtracted* setup. Take `minus = { student_distracted = false }`: raising `one_distracted`
//! by 2 shifts the first setup by 2 and the subtracted one by 0, which is an *extra shift* of -2.
//! Such a target's tables have a line for each extra shift. Other tables have one line, for 0.
//!
//! **Folding** fixes the next row's change. Each table then needs only the window of its cells that
//! the remaining rows can reach from there. Tables whose patterns differed only in that row now
//! move together, so their windows are added into one table. Once every row is fixed, one table of
//! one cell is left, which is the value itself.
//!
//! **Bounding** takes from each table the least and the greatest cell that is still within reach,
//! and adds them up. That lets every table choose its shift by itself, while a real edit must serve
//! them all. So the range may be too wide, but it is never too narrow.

use std::ops::{Range, RangeInclusive};

use indexmap::IndexSet;

use super::heartbeat_steps::STEPS_IN_AN_ITEM;
use super::value_range::ValueRange;
use crate::engine::heartbeat::Heartbeat;
use crate::engine::progress::Progress;

/// How many times one row of the chart counts in a setup's difficulty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RowCount {
    pub in_setup: i32,
    /// How many more times it counts in the subtracted setup's: -1 if it applies to the setup alone.
    pub extra_in_subtracted: i32,
}

/// A count for each row that is still free.
pub type RowPattern = Vec<RowCount>;

/// The shifts along a table's columns, or the extra shifts along its lines.
#[derive(Debug, Clone, Copy)]
pub struct TableSide {
    /// The shift at position 0, which is never above 0. Each position after it is one more.
    pub first: i32,
    pub length: usize,
    /// The most positions that a change of 1 to one row moves along this side.
    longest_step: i32,
}

impl TableSide {
    /// The side of a table that no row moves along.
    pub const ONLY_ZERO: Self = Self {
        first: 0,
        length: 1,
        longest_step: 0,
    };

    /// For rows that count so many times, and may take these `changes`.
    fn of(counts: impl Iterator<Item = i32>, changes: &[RangeInclusive<i32>]) -> Self {
        let mut first = 0;
        let mut last = 0;
        let mut longest_step = 0;
        for (count, changes) in counts.zip(changes) {
            let at_start = count * changes.start();
            let at_end = count * changes.end();
            first += at_start.min(at_end);
            last += at_start.max(at_end);
            longest_step = count.abs().max(longest_step);
        }
        Self {
            first,
            length: (last - first + 1) as usize,
            longest_step,
        }
    }

    /// The positions that an edit of this distance might reach.
    fn within(self, distance: i32) -> Range<usize> {
        let position_of_zero = -self.first;
        let reach = distance.saturating_mul(self.longest_step);
        let lowest = (position_of_zero - reach).max(0) as usize;
        let highest = position_of_zero.saturating_add(reach) as usize;
        lowest..(highest + 1).min(self.length)
    }
}

/// Where one table's cells lie among those of its [`TableSet`]: line after line, from `start`.
#[derive(Debug, Clone)]
pub struct TableShape {
    pub start: usize,
    pub shifts: TableSide,
    pub extra_shifts: TableSide,
    /// How the row that is fixed next counts for this table's setups.
    next_row: RowCount,
    /// The table of the next set that this one is then added into.
    folds_into: usize,
}

impl TableShape {
    pub fn cells(&self) -> usize {
        self.shifts.length * self.extra_shifts.length
    }

    fn line_start(&self, line: usize) -> usize {
        self.start + line * self.shifts.length
    }
}

fn shifts(pattern: &[RowCount], changes: &[RangeInclusive<i32>]) -> TableSide {
    TableSide::of(pattern.iter().map(|count| count.in_setup), changes)
}

fn extra_shifts(pattern: &[RowCount], changes: &[RangeInclusive<i32>]) -> TableSide {
    TableSide::of(
        pattern.iter().map(|count| count.extra_in_subtracted),
        changes,
    )
}

/// How many cells the table for a pattern has, if its rows may take these `changes`.
pub fn cells_for(pattern: &[RowCount], changes: &[RangeInclusive<i32>]) -> usize {
    shifts(pattern, changes).length * extra_shifts(pattern, changes).length
}

/// The shapes of a measure's tables once some rows are fixed. The cells are kept apart, in one slice
/// for the whole set, since each thread folds its own.
#[derive(Debug, Clone, Default)]
pub struct TableSet {
    pub tables: Vec<TableShape>,
    /// How many cells they have together.
    pub cells: usize,
}

impl TableSet {
    /// The set for each depth of the search, from no row fixed to all of them. The `patterns` are
    /// distinct, and they and the `changes` list the rows in the order in which they get fixed.
    pub fn for_each_depth(
        patterns: &[RowPattern],
        changes: &[RangeInclusive<i32>],
        progress: &dyn Progress,
    ) -> Vec<Self> {
        let mut heartbeat = Heartbeat::new(progress);
        let mut patterns: Vec<&[RowCount]> = patterns.iter().map(Vec::as_slice).collect();
        let mut sets = Vec::new();
        for depth in 0..=changes.len() {
            let mut set = Self::default();
            let mut next_patterns = IndexSet::new();
            for pattern in patterns {
                heartbeat.count(STEPS_IN_AN_ITEM);
                let later_rows = pattern.get(1..).unwrap_or_default();
                let (folds_into, _) = next_patterns.insert_full(later_rows);
                let table = TableShape {
                    start: set.cells,
                    shifts: shifts(pattern, &changes[depth..]),
                    extra_shifts: extra_shifts(pattern, &changes[depth..]),
                    next_row: pattern.first().copied().unwrap_or_default(),
                    folds_into,
                };
                set.cells += table.cells();
                set.tables.push(table);
            }
            sets.push(set);
            patterns = next_patterns.into_iter().collect();
        }
        sets
    }

    /// Fixes the next row at this `change`. Reads this set's `cells`, and writes the `next` set's.
    pub fn fold(&self, cells: &[f64], change: i32, next: &Self, next_cells: &mut [f64]) {
        next_cells.fill(0.0);
        for table in &self.tables {
            let folded = &next.tables[table.folds_into];
            // The window has the folded table's size. Its corner is that table's first shift and
            // extra shift, moved by the row just fixed.
            let corner_shift = folded.shifts.first + change * table.next_row.in_setup;
            let corner_extra_shift =
                folded.extra_shifts.first + change * table.next_row.extra_in_subtracted;
            let first_column = (corner_shift - table.shifts.first) as usize;
            let first_line = (corner_extra_shift - table.extra_shifts.first) as usize;
            let width = folded.shifts.length;
            for line in 0..folded.extra_shifts.length {
                let window = &cells[table.line_start(first_line + line) + first_column..][..width];
                let sums = &mut next_cells[folded.line_start(line)..][..width];
                for (sum, cell) in sums.iter_mut().zip(window) {
                    *sum += cell;
                }
            }
        }
    }

    /// A range that holds the tables' sum under every edit of the free rows within this `distance`.
    pub fn bounds(&self, cells: &[f64], distance: i32) -> ValueRange {
        let mut sum = ValueRange::new(0.0, 0.0);
        for table in &self.tables {
            let mut least = f64::INFINITY;
            let mut greatest = f64::NEG_INFINITY;
            for line in table.extra_shifts.within(distance) {
                let line = &cells[table.line_start(line)..];
                for &cell in &line[table.shifts.within(distance)] {
                    // Quicker than `f64::min` and `max`, which must look out for NaN.
                    least = if cell < least { cell } else { least };
                    greatest = if cell > greatest { cell } else { greatest };
                }
            }
            sum.low += least;
            sum.high += greatest;
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::progress::Silent;

    fn pattern(counts: [i32; 2]) -> RowPattern {
        let count = |in_setup| RowCount {
            in_setup,
            extra_in_subtracted: 0,
        };
        counts.map(count).to_vec()
    }

    /// The example in this folder's `mod.rs`.
    #[test]
    fn fixing_a_row_narrows_the_bounds_down_to_the_value() {
        let patterns = [pattern([1, 0]), pattern([1, 1])];
        let sets = TableSet::for_each_depth(&patterns, &[-1..=1, -1..=1], &Silent);
        let cells = [35.0, 30.0, 25.0, 30.0, 25.0, 20.0, 15.0, 10.0];
        assert_eq!(sets[0].bounds(&cells, 2), ValueRange::new(35.0, 65.0));
        assert_eq!(sets[0].bounds(&cells, 1), ValueRange::new(40.0, 60.0));

        // The first table is down to one cell, and the second to a window of three.
        let mut base_fixed = [0.0; 4];
        sets[0].fold(&cells, 0, &sets[1], &mut base_fixed);
        assert_eq!(base_fixed, [30.0, 25.0, 20.0, 15.0]);
        assert_eq!(sets[1].bounds(&base_fixed, 2), ValueRange::new(45.0, 55.0));
        sets[0].fold(&cells, -1, &sets[1], &mut base_fixed);
        assert_eq!(base_fixed, [35.0, 30.0, 25.0, 20.0]);

        let mut both_fixed = [0.0];
        sets[1].fold(&base_fixed, 0, &sets[2], &mut both_fixed);
        assert_eq!(sets[2].bounds(&both_fixed, 1), ValueRange::new(60.0, 60.0));
    }
}
