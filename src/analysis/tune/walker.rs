//! Branch and bound: one thread's depth-first walk through a tree of charts.
//!
//! The tree has a level for each free row, and a branch for each change to it, the smallest first.
//! A node at depth `d` has fixed the first `d` rows, and stands for every chart that agrees with it
//! on those. Its *distance* is the sum of the sizes of its changes. The *limit* is the largest
//! distance that is still of interest, so the remaining rows may move by `limit - distance` in all.
//!
//! One row is fixed before the walk begins: `chart.committed`, the bonus for a student who commits
//! to pay even after a failure. It eases only the last of several attempts, so it is no plain shift
//! in a setup's difficulty, and each change to it has its own copy of the tables.
//!
//! At each node the walker folds the row just fixed into the tables of odds, and reads from them a
//! range that holds each target's value for every chart below (see [`layout`](super::layout)).
//!
//! - If some target's range lies outside what it wants, no chart below meets it: the branch is cut.
//! - If a range lies inside, every chart below meets that target, and it is not looked at again.
//! - Otherwise the target is in doubt, and goes down to the next level.
//!
//! At a leaf each range is a single value, so nothing is in doubt, and a leaf that is not cut meets
//! every target. The limit then falls to its distance, for all threads. It falls no further, so
//! that the edits that tie are found too.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::chart_space::{ChartSpace, largest_size};
use super::edit::{Edit, KeyChange, TunableKey};
use super::smallest::SmallestEdits;
use super::tables::{Factor, OddsTables};
use super::value_range::{BranchVerdict, ProductRange};
use crate::engine::heartbeat::Heartbeat;
use crate::engine::progress::Progress;
use crate::rules::chart::Row;

/// The work of visiting a node, beside that of reading its tables, for the [`Heartbeat`].
const STEPS_IN_A_NODE: usize = 20;

/// What a search is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    /// All the smallest edits that meet the targets.
    Smallest,
    /// Any one edit that does, after which the search stops.
    Any,
    /// Every edit that does and that is exactly as large as the limit, which never falls.
    AllAtLimit,
}

/// The part of the tree in which the first few changes are given.
#[derive(Debug, Clone)]
pub struct Subtree {
    /// The change to `chart.committed`, which picks the copy of the tables to start from.
    pub committed: i32,
    /// The changes to the first rows in [`OddsTables::row_order`].
    pub first_rows: Vec<i32>,
    /// The sum of the sizes of all these changes.
    pub distance: i32,
}

/// Walks one subtree after another, and keeps its buffers between them.
pub struct Walker<'a> {
    tables: &'a OddsTables<'a>,
    /// The charts to walk: those of the tables, or some of them.
    space: &'a ChartSpace,
    goal: Goal,
    /// The largest distance that is still of interest. All threads share it.
    limit: &'a AtomicI32,
    /// The walk gives up after this many more nodes.
    pub nodes_left: u64,
    /// The changes that the present subtree gives to the first rows.
    first_rows: &'a [i32],
    /// By row of the chart: its change at the present node, and 0 if it is not fixed yet.
    changes: Vec<i32>,
    /// By row of the chart: the depth from which it is fixed.
    fixed_from: Vec<usize>,
    /// By target, and then by its factor.
    folded: Vec<Vec<FoldedCells>>,
    /// By depth: the targets that a node at that depth has to look at, since its parent left them in doubt.
    in_doubt: Vec<Vec<usize>>,
    found: SmallestEdits,
    /// What is found for [`Goal::AllAtLimit`], which leaves `found` empty.
    pub at_limit: Vec<Edit>,
    heartbeat: Heartbeat<'a>,
}

impl<'a> Walker<'a> {
    pub fn new(
        tables: &'a OddsTables<'a>,
        space: &'a ChartSpace,
        goal: Goal,
        limit: &'a AtomicI32,
        progress: &'a dyn Progress,
    ) -> Self {
        let rows = tables.space.changes.len();
        // `chart.committed`, and the rows that cannot move, are fixed from the start.
        let mut fixed_from = vec![0; rows];
        for (position, row) in tables.row_order.iter().enumerate() {
            fixed_from[row.0] = position + 1;
        }
        let mut folded = Vec::new();
        for target in &tables.targets {
            folded.push(target.factors.iter().map(FoldedCells::new).collect());
        }
        let leaf_depth = tables.row_order.len();
        Self {
            tables,
            space,
            goal,
            limit,
            nodes_left: u64::MAX,
            first_rows: &[],
            changes: vec![0; rows],
            fixed_from,
            folded,
            // A leaf too has a list to hand down, which stays empty.
            in_doubt: vec![Vec::new(); leaf_depth + 2],
            found: SmallestEdits::default(),
            at_limit: Vec::new(),
            heartbeat: Heartbeat::new(progress),
        }
    }

    /// The smallest edits in the `subtree`, and within the limit, that meet these `targets`.
    pub fn walk(&mut self, subtree: &'a Subtree, targets: &[usize]) -> SmallestEdits {
        if subtree.distance <= self.limit.load(Relaxed) {
            self.changes[Row::COMMITTED.0] = subtree.committed;
            self.first_rows = &subtree.first_rows;
            targets.clone_into(&mut self.in_doubt[0]);
            self.visit(0, subtree.committed.abs());
        }
        std::mem::take(&mut self.found)
    }

    /// Searches the node at which the first `depth` rows are fixed as in `self.changes`.
    fn visit(&mut self, depth: usize, distance: i32) {
        self.heartbeat.count(STEPS_IN_A_NODE);
        let spare_distance = self.limit.load(Relaxed) - distance;
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if spare_distance < 0 || self.nodes_left == 0 {
            return;
        }
        let space = self.space;
        let is_fixed = |row: Row| self.fixed_from[row.0] <= depth;
        if !space.keeps_order(&self.changes, is_fixed) {
            return;
        }
        if !self.may_meet_targets(depth, spare_distance) {
            return;
        }
        let Some(&row) = self.tables.row_order.get(depth) else {
            self.keep_leaf(distance);
            return;
        };

        let allowed = match self.first_rows.get(depth) {
            Some(&given) => given..=given,
            None => space.changes[row.0].clone(),
        };
        // Small changes go first, so that a small edit is met early and lowers the limit.
        for size in 0..=largest_size(&allowed).min(spare_distance) {
            if allowed.contains(&-size) {
                self.changes[row.0] = -size;
                self.visit(depth + 1, distance + size);
            }
            if size > 0 && allowed.contains(&size) {
                self.changes[row.0] = size;
                self.visit(depth + 1, distance + size);
            }
        }
        self.changes[row.0] = 0;
    }

    /// Whether no target is ruled out at this node. Hands those in doubt down to the next depth.
    fn may_meet_targets(&mut self, depth: usize, spare_distance: i32) -> bool {
        self.in_doubt[depth + 1].clear();
        for position in 0..self.in_doubt[depth].len() {
            let target = self.in_doubt[depth][position];
            match self.branch_verdict(target, depth, spare_distance) {
                BranchVerdict::MissedByAll => {
                    // The target that cut this branch is the likeliest to cut the next one.
                    self.in_doubt[depth].swap(0, position);
                    return false;
                }
                BranchVerdict::InDoubt => self.in_doubt[depth + 1].push(target),
                BranchVerdict::MetByAll => {}
            }
        }
        true
    }

    /// Folds the row just fixed into one target's tables, and bounds its value.
    fn branch_verdict(
        &mut self,
        target: usize,
        depth: usize,
        spare_distance: i32,
    ) -> BranchVerdict {
        let tables = self.tables;
        let committed = self.changes[Row::COMMITTED.0];
        let committed_index = (committed - tables.space.committed_changes().start()) as usize;
        let factors = &tables.targets[target].factors;
        let mut value = ProductRange::ONE;
        for (factor, folded) in factors.iter().zip(&mut self.folded[target]) {
            let cells = if depth == 0 {
                &factor.cells[committed_index]
            } else {
                let row_just_fixed = tables.row_order[depth - 1];
                folded.fold(
                    factor,
                    committed_index,
                    depth,
                    self.changes[row_just_fixed.0],
                )
            };
            self.heartbeat.count(cells.len());
            let bounds = factor.shapes_by_depth[depth].bounds(cells, spare_distance);
            value = if factor.is_divisor {
                value.divided_by(bounds)
            } else {
                value.times(bounds)
            };
        }
        value.branch_verdict(tables.targets[target].wanted)
    }

    /// Keeps the present chart, which meets every target, and lowers the limit.
    fn keep_leaf(&mut self, distance: i32) {
        let limit = match self.goal {
            Goal::Smallest => distance,
            // No distance is this small, so every thread stops.
            Goal::Any => -1,
            Goal::AllAtLimit => {
                if distance == self.limit.load(Relaxed) {
                    self.at_limit.push(self.present_edit());
                }
                return;
            }
        };
        self.limit.fetch_min(limit, Relaxed);
        self.found =
            std::mem::take(&mut self.found).merged(SmallestEdits::only(self.present_edit()));
    }

    fn present_edit(&self) -> Edit {
        let changes = self.changes.iter().enumerate().filter(|(_, by)| **by != 0);
        let changes = changes.map(|(row, &by)| KeyChange {
            key: TunableKey::Row(Row(row)),
            by,
        });
        Edit::new(changes.collect())
    }
}

/// One factor's cells at each node on the way from the root to the present one.
struct FoldedCells {
    /// The cells at depth 1, 2 and so on. Those at depth 0 are the factor's, which threads share.
    below_root: Vec<Vec<f64>>,
}

impl FoldedCells {
    fn new(factor: &Factor<'_>) -> Self {
        let sets = factor.shapes_by_depth[1..].iter();
        Self {
            below_root: sets.map(|set| vec![0.0; set.cells]).collect(),
        }
    }

    /// Works out the cells at this `depth`, which is at least 1, from those of the node above.
    fn fold(
        &mut self,
        factor: &Factor<'_>,
        committed_index: usize,
        depth: usize,
        change: i32,
    ) -> &[f64] {
        let (above, from_here) = self.below_root.split_at_mut(depth - 1);
        let parent_cells = above.last().unwrap_or(&factor.cells[committed_index]);
        let cells = &mut from_here[0];
        factor.shapes_by_depth[depth - 1].fold(
            parent_cells,
            change,
            &factor.shapes_by_depth[depth],
            cells,
        );
        cells
    }
}
