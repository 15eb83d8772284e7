//! Branch and bound over the free rows.
//!
//! A branch ends when some target is out of reach whatever the remaining rows do, or when it has
//! already moved further than the best edit so far. A target that is met whatever they do is not
//! looked at again.

use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::tables::Tables;
use super::{Edit, Progress};
use crate::rules::chart::Row;

const MOST_LISTED: usize = 10;
/// Small edits are searched first, since those regions are tiny beside the whole.
const FIRST_DISTANCES: [i32; 4] = [2, 5, 8, 11];
/// The committed row and this many more are fixed in advance, to share the work among threads.
const ROWS_IN_A_JOB: usize = 2;

pub struct Search<'a> {
    pub tables: &'a Tables,
    pub progress: Progress<'a>,
}

/// The best edits that a job met, all of one distance, and how many there were.
#[derive(Default)]
struct Best {
    edits: Vec<Edit>,
    ties: u64,
}

/// One job's way down the rows.
struct Walk<'a> {
    tables: &'a Tables,
    /// The distance beyond which no edit is of interest, shared by all jobs.
    limit: &'a AtomicI32,
    any_will_do: bool,
    /// The first rows' changes.
    job: &'a [i32],
    /// By row.
    changes: Vec<i32>,
    /// By row: the depth from which its change is decided.
    decided_at: Vec<usize>,
    /// By target, then by depth less one.
    cells: Vec<Vec<Vec<f64>>>,
    /// By depth: the targets still in doubt.
    open: Vec<Vec<usize>>,
    best: Best,
}

impl Search<'_> {
    pub fn smallest(&self, targets: &[usize]) -> Option<(Vec<Edit>, u64)> {
        let best = self.deepening(targets, false, "searching the charts")?;
        Some((best.edits, best.ties))
    }

    pub fn is_possible(&self, targets: &[usize]) -> bool {
        self.deepening(targets, true, "finding the targets that conflict").is_some()
    }

    fn deepening(&self, targets: &[usize], any_will_do: bool, doing: &str) -> Option<Best> {
        let Tables { space, order, .. } = self.tables;
        let mut jobs = vec![Vec::new()];
        for row in std::iter::once(&Row::COMMITTED).chain(order.iter().take(ROWS_IN_A_JOB)) {
            let extend = |job: &Vec<i32>| {
                space.changes[row.0]
                    .clone()
                    .map(|change| [job.as_slice(), &[change]].concat())
                    .collect::<Vec<_>>()
            };
            jobs = jobs.iter().flat_map(extend).collect();
        }
        let distance = |job: &Vec<i32>| job.iter().map(|change| change.abs()).sum::<i32>();
        jobs.sort_by_key(distance);

        let farthest =
            space.changes.iter().map(|changes| changes.start().abs().max(*changes.end())).sum();
        FIRST_DISTANCES.into_iter().filter(|&limit| limit < farthest).chain([farthest]).find_map(
            |limit| {
                let jobs = &jobs[..jobs.partition_point(|job| distance(job) <= limit)];
                let (limit, done) = (AtomicI32::new(limit), AtomicU64::new(0));
                let run = |job: &Vec<i32>| {
                    let best = Walk::run(self.tables, job, targets, &limit, any_will_do);
                    (self.progress)(doing, done.fetch_add(1, Relaxed) + 1, jobs.len() as u64);
                    best
                };
                let best = jobs.iter().par_bridge().map(run).reduce(Best::default, Best::merged);
                (best.ties > 0).then_some(best)
            },
        )
    }
}

impl Best {
    fn merged(mut self, other: Self) -> Self {
        let distance = |best: &Self| best.edits.first().map_or(i32::MAX, Edit::distance);
        match distance(&self).cmp(&distance(&other)) {
            std::cmp::Ordering::Less => self,
            std::cmp::Ordering::Greater => other,
            std::cmp::Ordering::Equal => {
                self.edits.extend(other.edits);
                self.edits.sort_by(|a, b| (a.0.len(), a).cmp(&(b.0.len(), b)));
                self.edits.truncate(MOST_LISTED);
                Self { ties: self.ties + other.ties, ..self }
            }
        }
    }
}

impl<'a> Walk<'a> {
    fn run(
        tables: &'a Tables,
        job: &'a [i32],
        targets: &[usize],
        limit: &'a AtomicI32,
        any_will_do: bool,
    ) -> Best {
        if job.iter().map(|change| change.abs()).sum::<i32>() > limit.load(Relaxed) {
            return Best::default();
        }
        let rows = tables.space.changes.len();
        let mut walk = Self {
            tables,
            limit,
            any_will_do,
            job: &job[1..],
            changes: vec![0; rows],
            decided_at: (0..rows)
                .map(|row| {
                    tables.order.iter().position(|free| free.0 == row).map_or(0, |depth| depth + 1)
                })
                .collect(),
            cells: tables
                .targets
                .iter()
                .map(|target| {
                    target.layers[1..].iter().map(|layer| vec![0.0; layer.cells]).collect()
                })
                .collect(),
            open: vec![Vec::new(); tables.order.len() + 2],
            best: Best::default(),
        };
        walk.changes[Row::COMMITTED.0] = job[0];
        walk.open[0] = targets.to_vec();
        walk.visit(0, job[0].abs());
        walk.best
    }

    /// Looks at the charts in which the first `depth` rows are as in `changes`.
    fn visit(&mut self, depth: usize, distance: i32) {
        let spare = self.limit.load(Relaxed) - distance;
        if spare < 0
            || !self.tables.space.keeps_order(&self.changes, |row| self.decided_at[row.0] <= depth)
            || !self.may_meet_targets(depth, spare)
        {
            return;
        }
        let Some(&row) = self.tables.order.get(depth) else {
            self.limit.fetch_min(if self.any_will_do { -1 } else { distance }, Relaxed);
            let moved = self.changes.iter().enumerate().filter(|(_, change)| **change != 0);
            let edit = Edit(moved.map(|(row, &change)| (Row(row), change)).collect());
            self.best = std::mem::take(&mut self.best).merged(Best { edits: vec![edit], ties: 1 });
            return;
        };
        let allowed = self
            .job
            .get(depth)
            .map_or(self.tables.space.changes[row.0].clone(), |&change| change..=change);
        for size in 0..=allowed.start().abs().max(*allowed.end()).min(spare) {
            for change in [-size, size]
                .into_iter()
                .skip(usize::from(size == 0))
                .filter(|change| allowed.contains(change))
            {
                self.changes[row.0] = change;
                self.visit(depth + 1, distance + size);
            }
        }
        self.changes[row.0] = 0;
    }

    /// Folds in the row just fixed, and notes which targets that leaves in doubt.
    fn may_meet_targets(&mut self, depth: usize, spare: i32) -> bool {
        let committed = (self.changes[Row::COMMITTED.0]
            - self.tables.space.changes[Row::COMMITTED.0].start()) as usize;
        self.open[depth + 1].clear();
        for turn in 0..self.open[depth].len() {
            let index = self.open[depth][turn];
            let target = &self.tables.targets[index];
            let mut cells = &target.cells[committed];
            if let Some(above) = depth.checked_sub(1) {
                let (earlier, later) = self.cells[index].split_at_mut(above);
                let change = self.changes[self.tables.order[above].0];
                target.layers[above].fold(
                    earlier.last().unwrap_or(cells),
                    change,
                    &target.layers[depth],
                    &mut later[0],
                );
                cells = &later[0];
            }
            let ((low, high), (min, max)) =
                (target.layers[depth].bounds(cells, spare), target.limits);
            if high < min || low > max {
                // The target that ended this branch is the likeliest to end the next.
                self.open[depth].swap(0, turn);
                return false;
            }
            if low < min || high > max {
                self.open[depth + 1].push(index);
            }
        }
        true
    }
}
