//! How a target's tables are laid out as rows get fixed, and how they fold into fewer.
//!
//! A table holds a figure for each change in a setup's sum of rows (its columns) and, for a
//! `minus`, each change in how far the twin's sum lies from it (its lines). Fixing a row shifts
//! every table that it applies to; tables whose remaining rows are the same then add up into one.

use std::collections::HashMap;
use std::ops::RangeInclusive;

/// For each row still free, in the order of the search: how many times it counts in the sum, and
/// how many more in the twin's.
pub type Pattern = Vec<[i32; 2]>;

/// The changes that one side of a table spans.
#[derive(Debug, Clone, Copy)]
pub struct TableSide {
    pub least: i32,
    pub length: usize,
    /// The most that one point of distance can move along it.
    pace: i32,
}

#[derive(Debug, Clone)]
pub struct TableShape {
    pub start: usize,
    pub sums: TableSide,
    pub twins: TableSide,
    /// Which table of the next layer it folds into, and its first row's counts.
    folds_into: (usize, [i32; 2]),
}

/// The tables once some rows are fixed.
#[derive(Debug, Clone)]
pub struct TableSet {
    pub tables: Vec<TableShape>,
    pub cells: usize,
}

impl TableShape {
    pub fn cells(&self) -> usize {
        self.sums.length * self.twins.length
    }
}

impl TableSide {
    pub const STILL: Self = Self {
        least: 0,
        length: 1,
        pace: 0,
    };

    fn of(pattern: &[[i32; 2]], side: usize, changes: &[RangeInclusive<i32>]) -> Self {
        let (mut least, mut most, mut pace) = (0, 0, 0);
        for (times, changes) in pattern.iter().map(|counts| counts[side]).zip(changes) {
            let ends = [times * changes.start(), times * changes.end()];
            least += ends[0].min(ends[1]);
            most += ends[0].max(ends[1]);
            pace = times.abs().max(pace);
        }
        Self {
            least,
            length: (most - least + 1) as usize,
            pace,
        }
    }

    /// The positions within reach of an edit of this distance.
    fn within(self, distance: i32) -> std::ops::Range<usize> {
        let reach = distance.saturating_mul(self.pace);
        (-self.least - reach).max(0) as usize
            ..(reach.saturating_sub(self.least) as usize + 1).min(self.length)
    }
}

/// The size of the table for a pattern.
pub fn cells(pattern: &[[i32; 2]], changes: &[RangeInclusive<i32>]) -> usize {
    TableSide::of(pattern, 0, changes).length * TableSide::of(pattern, 1, changes).length
}

/// The layers from no row fixed to all, for these distinct patterns.
pub fn layers(patterns: &[Pattern], changes: &[RangeInclusive<i32>]) -> Vec<TableSet> {
    let mut patterns: Vec<&[[i32; 2]]> = patterns.iter().map(Vec::as_slice).collect();
    let mut layers = Vec::new();
    for depth in 0..=changes.len() {
        let (mut layer, mut rests, mut numbers) = (
            TableSet {
                tables: Vec::new(),
                cells: 0,
            },
            Vec::new(),
            HashMap::new(),
        );
        for pattern in patterns {
            let (first, rest) = pattern.split_first().unwrap_or((&[0, 0], &[]));
            let into = *numbers.entry(rest).or_insert_with(|| {
                rests.push(rest);
                rests.len() - 1
            });
            let [sums, twins] = [0, 1].map(|side| TableSide::of(pattern, side, &changes[depth..]));
            layer.tables.push(TableShape {
                start: layer.cells,
                sums,
                twins,
                folds_into: (into, *first),
            });
            layer.cells += sums.length * twins.length;
        }
        layers.push(layer);
        patterns = rests;
    }
    layers
}

impl TableSet {
    /// Fixes this layer's row at `change`, and fills the `next` layer's cells.
    pub fn fold(&self, cells: &[f64], change: i32, next: &Self, folded: &mut [f64]) {
        folded.fill(0.0);
        for table in &self.tables {
            let (into, [times, twin_times]) = table.folds_into;
            let into = &next.tables[into];
            let column = (into.sums.least + change * times - table.sums.least) as usize;
            let line = (into.twins.least + change * twin_times - table.twins.least) as usize;
            for offset in 0..into.twins.length {
                let from = &cells[table.start + (line + offset) * table.sums.length + column..]
                    [..into.sums.length];
                let to = &mut folded[into.start + offset * into.sums.length..][..into.sums.length];
                to.iter_mut().zip(from).for_each(|(to, from)| *to += from);
            }
        }
    }

    /// Bounds on the target's value, over all edits of the free rows within `distance`.
    pub fn bounds(&self, cells: &[f64], distance: i32) -> (f64, f64) {
        let (mut low, mut high) = (0.0, 0.0);
        for table in &self.tables {
            let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
            for line in table.twins.within(distance) {
                for &cell in
                    &cells[table.start + line * table.sums.length..][table.sums.within(distance)]
                {
                    least = if cell < least { cell } else { least };
                    most = if cell > most { cell } else { most };
                }
            }
            low += least;
            high += most;
        }
        (low, high)
    }
}
