//! A search of all the charts from one starting point, shared among threads.
//!
//! The tree of charts is split into a subtree for each combination of changes to the committed row
//! and the first two others. Threads take them the nearest first, and a [`Walker`] searches each.
//! The walkers share one limit on the distance, so an edit that one finds cuts branches for all.

use std::sync::atomic::AtomicI32;

use rayon::prelude::*;

use super::chart_space::ChartSpace;
use super::edit::Edit;
use super::heartbeat_steps::STEPS_IN_AN_ITEM;
use super::smallest::SmallestEdits;
use super::tables::OddsTables;
use super::walker::{Goal, Subtree, Walker};
use crate::engine::heartbeat::Heartbeat;
use crate::engine::progress::{Phase, Progress};

/// How many rows a subtree fixes beside the committed row.
const ROWS_GIVEN: usize = 2;
/// How many nodes of the tree [`ChartSearch::first_within_budget`] may look at.
const NODE_BUDGET: u64 = 20_000;

pub struct ChartSearch<'a> {
    pub tables: &'a OddsTables<'a>,
    pub progress: &'a dyn Progress,
}

/// The phase that the user is shown during a search for this goal.
pub fn phase_for(goal: Goal) -> Phase {
    match goal {
        Goal::Smallest | Goal::AllAtLimit => Phase::Searching,
        Goal::Any => Phase::FindingConflicts,
    }
}

impl ChartSearch<'_> {
    /// Searches every edit to the chart whose distance is within the `limit`.
    pub fn within(&self, limit: i32, targets: &[usize], goal: Goal) -> SmallestEdits {
        let space = &self.tables.space;
        let subtrees = self.subtrees(space, ROWS_GIVEN, limit);
        self.progress.begin(phase_for(goal), subtrees.len() as u64);
        let limit = AtomicI32::new(limit);
        let new_walker = || Walker::new(self.tables, space, goal, &limit, self.progress);
        // Unlike `par_iter`, `par_bridge` hands the subtrees out in their order.
        let in_order = subtrees.iter().par_bridge();
        let found = in_order.map_init(new_walker, |walker, subtree| {
            let found = walker.walk(subtree, targets);
            self.progress.advance(1);
            found
        });
        found.reduce(SmallestEdits::default, SmallestEdits::merged)
    }

    /// Every edit in a `space`, which is within the tables', that has this `distance` and meets the `targets`.
    pub fn all_at(&self, distance: i32, targets: &[usize], space: &ChartSpace) -> Vec<Edit> {
        if distance > space.farthest() {
            return Vec::new();
        }
        let subtrees = self.subtrees(space, ROWS_GIVEN, distance);
        let limit = AtomicI32::new(distance);
        let new_walker =
            || Walker::new(self.tables, space, Goal::AllAtLimit, &limit, self.progress);
        let by_subtree = subtrees.par_iter().map_init(new_walker, |walker, subtree| {
            walker.walk(subtree, targets);
            std::mem::take(&mut walker.at_limit)
        });
        by_subtree.flatten_iter().collect()
    }

    /// Some edit within the `limit` that meets every target, if one turns up soon. None proves
    /// nothing. Only one thread looks, so that the answer is always the same.
    pub fn first_within_budget(&self, limit: i32) -> Option<Edit> {
        let targets: Vec<usize> = (0..self.tables.targets.len()).collect();
        let space = &self.tables.space;
        // The budget is shared among all of them, so that a subtree gets the same under any limit.
        let subtrees = self.subtrees(space, 0, i32::MAX);
        let limit = AtomicI32::new(limit);
        let mut walker = Walker::new(self.tables, space, Goal::Any, &limit, self.progress);
        subtrees.iter().find_map(|subtree| {
            walker.nodes_left = NODE_BUDGET / subtrees.len() as u64;
            walker.walk(subtree, &targets).edits.pop()
        })
    }

    /// The subtrees within the `limit` that fix the committed row and so many more, the nearest first.
    fn subtrees(&self, space: &ChartSpace, rows_given: usize, limit: i32) -> Vec<Subtree> {
        let mut heartbeat = Heartbeat::new(self.progress);
        let mut subtrees = Vec::new();
        for committed in space.committed_changes().clone() {
            subtrees.push(Subtree {
                committed,
                first_rows: Vec::new(),
                distance: committed.abs(),
            });
        }
        subtrees.retain(|subtree| subtree.distance <= limit);
        for row in self.tables.row_order.iter().take(rows_given) {
            for parent in std::mem::take(&mut subtrees) {
                for change in space.changes[row.0].clone() {
                    heartbeat.count(STEPS_IN_AN_ITEM);
                    let distance = parent.distance + change.abs();
                    if distance <= limit {
                        subtrees.push(Subtree {
                            committed: parent.committed,
                            first_rows: [parent.first_rows.as_slice(), &[change]].concat(),
                            distance,
                        });
                    }
                }
            }
        }
        subtrees.sort_by_key(|subtree| subtree.distance);
        subtrees
    }
}
