//! The whole search: every chart, from every starting point.
//!
//! An edit's distance is that of its [starting point](super::starting_points) plus that of its
//! changes to the chart. The search goes in rounds of a growing limit on that distance, since small
//! edits are few, and most tunings need only a small one. A round takes the starting points the
//! nearest first, and searches the chart from each with what is left of the limit. Whenever it finds
//! an edit, the limit falls to that edit's distance.
//!
//! A round misses no edit within its limit, so the first round that finds any has found the
//! smallest. The last round's limit covers every edit, so if it finds none, there is none.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use rayon::prelude::*;

use super::chart_search::{ChartSearch, phase_for};
use super::contradictions::Contradiction;
use super::edit::Edit;
use super::free_keys::FreeKeys;
use super::smallest::SmallestEdits;
use super::starting_points::StartingPoints;
use super::survey::Survey;
use super::tables::{MOST_CELLS, OddsTables};
use super::walker::Goal;
use crate::analysis::readings;
use crate::engine::progress::{Phase, Progress, Unshown};
use crate::error::Result;
use crate::scenario::Scenario;

pub struct TuneSearch<'a> {
    scenario: &'a Scenario,
    starts: StartingPoints,
    /// By starting point: its tables, once they are made, if there was room to keep them.
    kept: Vec<OnceCell<Rc<PreparedPoint<'a>>>>,
    /// How many more cells may be kept.
    room_left: Cell<usize>,
    progress: &'a dyn Progress,
    unshown: Unshown<'a>,
}

/// One starting point, ready to be searched.
struct PreparedPoint<'a> {
    tables: OddsTables<'a>,
    contradiction: Option<Contradiction>,
}

impl<'a> TuneSearch<'a> {
    pub fn new(
        scenario: &'a Scenario,
        free_keys: &FreeKeys,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let starts = StartingPoints::of(scenario, free_keys, progress)?;
        Ok(Self {
            scenario,
            kept: vec![OnceCell::new(); starts.edits.len()],
            starts,
            room_left: Cell::new(MOST_CELLS),
            progress,
            unshown: Unshown(progress),
        })
    }

    /// For a scenario whose targets cannot all be met: some that cannot hold together, though they
    /// can if any one of them is dropped.
    ///
    /// A known `contradiction` leaves only its two targets to try.
    pub fn conflicting_targets(&self, contradiction: Option<Contradiction>) -> Result<Vec<usize>> {
        let conflicting = match contradiction {
            Some(pair) => vec![pair.earlier, pair.later],
            None => self.targets_on_studies(),
        };
        minimal_conflict(conflicting, |targets| {
            Ok(self.search(targets, Goal::Any)?.is_some())
        })
    }

    /// The distance of the largest edit.
    pub fn farthest(&self) -> i32 {
        self.starts.farthest()
    }

    /// Every edit of this `distance` that meets the `targets`, in their order of preference. Given
    /// `row_uses`, a row that has none is held still. None if they are more than the `most`.
    pub fn edits_at(
        &self,
        distance: i32,
        targets: &[usize],
        row_uses: Option<&[usize]>,
        most: usize,
    ) -> Result<Option<Vec<Edit>>> {
        let mut edits = Vec::new();
        for (position, start) in self.starts.edits.iter().enumerate() {
            if start.distance() > distance {
                break;
            }
            let tables = &self.prepared(position)?.tables;
            let space = match row_uses {
                Some(row_uses) => tables.space.without_unused(row_uses),
                None => tables.space.clone(),
            };
            let search = ChartSearch {
                tables,
                progress: &self.unshown,
            };
            let from_here = search.all_at(distance - start.distance(), targets, &space);
            if edits.len() + from_here.len() > most {
                return Ok(None);
            }
            edits.extend(from_here.iter().map(|edit| start.and(edit)));
            self.progress.advance(0);
        }
        edits.par_sort_unstable_by(Edit::cmp_by_preference);
        Ok(Some(edits))
    }

    /// Two targets that contradict each other at every starting point, if there are such.
    pub fn contradiction(&self) -> Result<Option<Contradiction>> {
        let mut shared = None;
        for start in 0..self.starts.edits.len() {
            let here = self.prepared(start)?.contradiction;
            let differs = start > 0 && here != shared;
            if here.is_none() || differs {
                return Ok(None);
            }
            shared = here;
        }
        Ok(shared)
    }

    /// Only these have tables.
    pub fn targets_on_studies(&self) -> Vec<usize> {
        let targets = &self.scenario.targets;
        (0..targets.len())
            .filter(|&target| !targets[target].is_about_campaign())
            .collect()
    }

    /// Searches for edits that meet these `targets`, which must be on studies. None if it is certain
    /// that no edit does.
    pub fn search(&self, targets: &[usize], goal: Goal) -> Result<Option<SmallestEdits>> {
        for limit in self.starts.growing_limits() {
            let found = self.round(limit, targets, goal)?;
            if found.count > 0 {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Searches every edit whose distance is within the `limit`.
    fn round(&self, mut limit: i32, targets: &[usize], goal: Goal) -> Result<SmallestEdits> {
        let starts = &self.starts.edits;
        let within_limit = starts.partition_point(|start| start.distance() <= limit);
        let progress = self.progress_over_starts();
        progress.begin(phase_for(goal), within_limit as u64);
        let mut found = SmallestEdits::default();
        for (position, start) in starts.iter().enumerate() {
            let is_done = goal == Goal::Any && found.count > 0;
            if is_done || start.distance() > limit {
                break;
            }
            let prepared = self.prepared(position)?;
            let contradiction = prepared.contradiction;
            if !contradiction.is_some_and(|pair| pair.is_among(targets)) {
                let search = ChartSearch {
                    tables: &prepared.tables,
                    progress: self.progress_within_a_start(),
                };
                let mut from_here = search.within(limit - start.distance(), targets, goal);
                for edit in &mut from_here.edits {
                    *edit = start.and(edit);
                }
                found = found.merged(from_here);
                limit = found.distance().unwrap_or(limit);
            }
            progress.advance(1);
        }
        Ok(found)
    }

    /// The tables for the starting point at this position, made now unless they were kept.
    fn prepared(&self, start: usize) -> Result<Rc<PreparedPoint<'a>>> {
        if let Some(prepared) = self.kept[start].get() {
            return Ok(Rc::clone(prepared));
        }
        let scenario = self.scenario;
        let rules = self.starts.edits[start].applied_to(&scenario.rules);
        let space = &self.starts.space;
        let progress = self.progress_within_a_start();
        progress.begin(Phase::SortingSetups, readings::work(scenario));
        let survey = Survey::of(scenario, &rules, space, MOST_CELLS, progress)?;
        let prepared = Rc::new(PreparedPoint {
            tables: OddsTables::of(scenario, &rules, space, &survey, progress)?,
            contradiction: survey.contradiction,
        });
        if let Some(room_left) = self.room_left.get().checked_sub(prepared.tables.cells()) {
            self.room_left.set(room_left);
            self.kept[start].get_or_init(|| Rc::clone(&prepared));
        }
        Ok(prepared)
    }

    /// With several starting points, the user is shown how many of them are done.
    fn progress_over_starts(&self) -> &dyn Progress {
        if self.starts.edits.len() > 1 {
            self.progress
        } else {
            &self.unshown
        }
    }

    /// With only one, the user is shown the steps of the work on it.
    fn progress_within_a_start(&self) -> &dyn Progress {
        if self.starts.edits.len() > 1 {
            &self.unshown
        } else {
            self.progress
        }
    }
}

/// Of some `targets` that cannot all be met, a few that cannot either, though they can if any one of
/// them is dropped. Each is left out in turn, and stays out if the others still cannot be met.
pub fn minimal_conflict(
    mut targets: Vec<usize>,
    mut can_meet: impl FnMut(&[usize]) -> Result<bool>,
) -> Result<Vec<usize>> {
    for left_out in targets.clone().into_iter().rev() {
        let mut others = targets.clone();
        others.retain(|&target| target != left_out);
        if !can_meet(&others)? {
            targets = others;
        }
    }
    Ok(targets)
}
