//! Branch and bound over the free rows.
//!
//! A branch ends when some target is out of reach whatever the remaining rows do, or when it has
//! already moved further than the best edit so far. A target that is met whatever they do is not
//! looked at again.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use rayon::prelude::*;

use super::edit::{Edit, TunableKey};
use super::tables::OddsTables;
use super::value_range::{Outlook, ProductRange};
use crate::engine::progress::{Phase, Progress};
use crate::rules::chart::Row;

const MOST_LISTED: usize = 10;
/// The committed row and this many more are fixed in advance, to share the work among threads.
const ROWS_IN_A_JOB: usize = 2;

/// How many charts a glance may look at, for each distance.
const GLANCE: u64 = 20_000;

pub struct ChartSearch<'a> {
    pub tables: &'a OddsTables<'a>,
    pub progress: &'a dyn Progress,
}

/// The best edits that a job met, all of one distance, and how many there were.
#[derive(Default)]
pub struct SmallestEdits {
    pub edits: Vec<Edit>,
    pub ties: u64,
}

/// One job's way down the rows.
struct Walker<'a> {
    tables: &'a OddsTables<'a>,
    /// The distance beyond which no edit is of interest, shared by all jobs.
    limit: &'a AtomicI32,
    any_will_do: bool,
    /// How many more charts may be looked at.
    visits: u64,
    /// The first rows' changes.
    job: &'a [i32],
    /// By row.
    changes: Vec<i32>,
    /// By row: the depth from which its change is decided.
    decided_at: Vec<usize>,
    /// By target, then part, then depth less one.
    cells: Vec<Vec<Vec<Vec<f64>>>>,
    /// By depth: the targets still in doubt.
    open: Vec<Vec<usize>>,
    best: SmallestEdits,
}

impl ChartSearch<'_> {
    /// An edit within the `limit` that meets every target, if one turns up soon. One thread looks,
    /// so it is always the same.
    pub fn glance(&self, limit: i32) -> Option<Edit> {
        let targets: Vec<usize> = (0..self.tables.targets.len()).collect();
        let mut committed: Vec<i32> = self.tables.space.changes[Row::COMMITTED.0]
            .clone()
            .collect();
        committed.sort_by_key(|change| change.abs());
        let limit = AtomicI32::new(limit);
        let mut walk = Walker::new(self.tables, &limit, true, 0);
        committed.iter().find_map(|change| {
            walk.visits = GLANCE / committed.len() as u64;
            walk.run(std::slice::from_ref(change), &targets).edits.pop()
        })
    }

    /// The smallest edits within the `limit` that meet these `targets`, or if `any_will_do` some one.
    pub fn within(
        &self,
        limit: i32,
        targets: &[usize],
        any_will_do: bool,
        phase: Phase,
    ) -> SmallestEdits {
        let OddsTables {
            space,
            row_order: order,
            ..
        } = self.tables;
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
        let jobs = &jobs[..jobs.partition_point(|job| distance(job) <= limit)];
        self.progress.begin(phase, jobs.len() as u64);
        let limit = AtomicI32::new(limit);
        let walk = || Walker::new(self.tables, &limit, any_will_do, u64::MAX);
        let bests = jobs.iter().par_bridge().map_init(walk, |walk, job| {
            let best = walk.run(job, targets);
            self.progress.advance(1);
            best
        });
        bests.reduce(SmallestEdits::default, SmallestEdits::merged)
    }
}

impl SmallestEdits {
    pub fn merged(mut self, other: Self) -> Self {
        let distance = |best: &Self| best.edits.first().map_or(i32::MAX, Edit::distance);
        match distance(&self).cmp(&distance(&other)) {
            std::cmp::Ordering::Less => self,
            std::cmp::Ordering::Greater => other,
            std::cmp::Ordering::Equal => {
                self.edits.extend(other.edits);
                self.edits
                    .sort_by(|a, b| (a.0.len(), a).cmp(&(b.0.len(), b)));
                self.edits.truncate(MOST_LISTED);
                Self {
                    ties: self.ties + other.ties,
                    ..self
                }
            }
        }
    }
}

impl<'a> Walker<'a> {
    fn new(
        tables: &'a OddsTables<'a>,
        limit: &'a AtomicI32,
        any_will_do: bool,
        visits: u64,
    ) -> Self {
        let rows = tables.space.changes.len();
        Self {
            tables,
            limit,
            any_will_do,
            visits,
            job: &[],
            changes: vec![0; rows],
            decided_at: (0..rows)
                .map(|row| {
                    tables
                        .row_order
                        .iter()
                        .position(|free| free.0 == row)
                        .map_or(0, |depth| depth + 1)
                })
                .collect(),
            cells: tables
                .targets
                .iter()
                .map(|target| {
                    target
                        .factors
                        .iter()
                        .map(|part| {
                            part.sets[1..]
                                .iter()
                                .map(|layer| vec![0.0; layer.cells])
                                .collect()
                        })
                        .collect()
                })
                .collect(),
            open: vec![Vec::new(); tables.row_order.len() + 2],
            best: SmallestEdits::default(),
        }
    }

    fn run(&mut self, job: &'a [i32], targets: &[usize]) -> SmallestEdits {
        if job.iter().map(|change| change.abs()).sum::<i32>() <= self.limit.load(Relaxed) {
            (self.changes[Row::COMMITTED.0], self.job) = (job[0], &job[1..]);
            targets.clone_into(&mut self.open[0]);
            self.visit(0, job[0].abs());
        }
        std::mem::take(&mut self.best)
    }

    /// Looks at the charts in which the first `depth` rows are as in `changes`.
    fn visit(&mut self, depth: usize, distance: i32) {
        let spare = self.limit.load(Relaxed) - distance;
        self.visits = self.visits.saturating_sub(1);
        if spare < 0
            || self.visits == 0
            || !self
                .tables
                .space
                .keeps_order(&self.changes, |row| self.decided_at[row.0] <= depth)
            || !self.may_meet_targets(depth, spare)
        {
            return;
        }
        let Some(&row) = self.tables.row_order.get(depth) else {
            self.limit
                .fetch_min(if self.any_will_do { -1 } else { distance }, Relaxed);
            let moved = self
                .changes
                .iter()
                .enumerate()
                .filter(|(_, change)| **change != 0);
            let edit = Edit(
                moved
                    .map(|(row, &change)| (TunableKey::Row(Row(row)), change))
                    .collect(),
            );
            self.best = std::mem::take(&mut self.best).merged(SmallestEdits {
                edits: vec![edit],
                ties: 1,
            });
            return;
        };
        let allowed = self
            .job
            .get(depth)
            .map_or(self.tables.space.changes[row.0].clone(), |&change| {
                change..=change
            });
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
            let mut value = ProductRange::ONE;
            for (part, folded) in target.factors.iter().zip(&mut self.cells[index]) {
                let mut cells = &part.cells[committed];
                if let Some(above) = depth.checked_sub(1) {
                    let (earlier, later) = folded.split_at_mut(above);
                    let change = self.changes[self.tables.row_order[above].0];
                    part.sets[above].fold(
                        earlier.last().unwrap_or(cells),
                        change,
                        &part.sets[depth],
                        &mut later[0],
                    );
                    cells = &later[0];
                }
                let bounds = part.sets[depth].bounds(cells, spare);
                value = if part.is_divisor {
                    value.divided_by(bounds)
                } else {
                    value.times(bounds)
                };
            }
            match value.outlook(target.wanted) {
                Outlook::MissedByAll => {
                    // The target that ended this branch is the likeliest to end the next.
                    self.open[depth].swap(0, turn);
                    return false;
                }
                Outlook::InDoubt => self.open[depth + 1].push(index),
                Outlook::MetByAll => {}
            }
        }
        true
    }
}
