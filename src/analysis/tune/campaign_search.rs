//! The search where some targets are about campaigns, which have no tables of odds.
//!
//! Edits are tried by rising distance, and within one distance in their order of preference. The
//! tables first sift out those that miss a target on a study. Each that is left is played, unless
//! one that the campaigns [cannot tell from it](super::campaign_rows) has been.
//!
//! With exact figures the search is as certain as that of the tables, and it finds every edit of the
//! least distance. Otherwise every edit meets the same luck, and most are dropped after a few trials.
//! Among thousands, one may pass by luck alone. So an edit that passes must pass again on other dice,
//! and the first that does is the answer. The order is fixed, so the answer is the same on any machine.

use std::collections::HashMap;

use rayon::prelude::*;

use super::campaign_rows::{CampaignRows, EditEffect};
use super::deadline::Deadline;
use super::edit::Edit;
use super::smallest::SmallestEdits;
use super::tune_search::{self, TuneSearch};
use super::walker::Goal;
use crate::analysis::campaign::readings::Unsolved;
use crate::analysis::targets::Judging;
use crate::engine::progress::{Phase, Progress, Unshown};
use crate::error::Result;
use crate::scenario::Scenario;

/// More edits of one distance than this would take hours, and too much memory to list.
pub const MOST_EDITS_OF_A_DISTANCE: usize = 500_000;
/// How many edits are played at once where that takes little memory. It must not depend on the
/// threads, or the count of the edits tried would.
const EDITS_AT_ONCE: usize = 32;

/// The seed on which an answer is confirmed.
pub fn confirming_seed(scenario: &Scenario) -> u64 {
    scenario.settings.seed().wrapping_add(1)
}

/// How far a search has got.
#[derive(Debug, Clone, Copy, Default)]
pub struct SearchExtent {
    /// Every edit up to this distance was ruled out. None if not even the rules in force were.
    pub distance: Option<i32>,
    /// How many edits were played, leaving out those that play as an earlier one does.
    pub edits_played: u64,
    /// Some were judged by trials, so nothing that was found is certain.
    pub is_simulated: bool,
    /// It ended at a distance that has more than [`MOST_EDITS_OF_A_DISTANCE`].
    pub had_too_many_edits: bool,
}

pub enum SearchOutcome {
    Found(SmallestEdits),
    /// It is certain that these targets cannot hold together, though they can without any one.
    Conflict(Vec<usize>),
    /// No edit that was tried will do, which proves nothing.
    NotFound,
}

pub struct CampaignSearch<'a> {
    scenario: &'a Scenario,
    study_search: &'a TuneSearch<'a>,
    deadline: &'a Deadline<'a>,
    rows: CampaignRows,
    /// The figures that were past the solver under the rules in force. No edit tries to solve them.
    unsolved: Unsolved,
    edits_at_once: usize,
    /// The edits played so far. By some targets on campaigns, and then by an edit's effect: whether
    /// it meets them all.
    known: HashMap<Vec<usize>, HashMap<EditEffect, bool>>,
    pub extent: SearchExtent,
}

/// What came of playing one edit.
#[derive(Default)]
struct EditVerdict {
    meets_all: bool,
    is_simulated: bool,
}

impl<'a> CampaignSearch<'a> {
    /// The `study_search` must report its progress to the `deadline`, which is enforced once any
    /// trials are needed.
    pub fn new(
        scenario: &'a Scenario,
        study_search: &'a TuneSearch<'a>,
        deadline: &'a Deadline<'a>,
    ) -> Self {
        Self {
            scenario,
            study_search,
            deadline,
            rows: CampaignRows::of(scenario),
            unsolved: Unsolved::default(),
            edits_at_once: 1,
            known: HashMap::new(),
            extent: SearchExtent::default(),
        }
    }

    /// Looks for the smallest edit. If it is certain that there is none, narrows the targets down to
    /// those that conflict.
    pub fn run(&mut self) -> Result<SearchOutcome> {
        let scenario = self.scenario;
        let all: Vec<usize> = (0..scenario.targets.len()).collect();
        let on_campaigns = self.on_campaigns(&all);
        let in_force = Judging::of(scenario, &scenario.rules, &on_campaigns, self.deadline)?;
        if in_force.needs_trials() {
            self.unsolved = in_force.unsolved();
            self.note_trials();
            // Solving a party, and look-ahead, may take much memory for each edit.
            if !in_force.plays_look_ahead() {
                self.edits_at_once = EDITS_AT_ONCE;
            }
        }

        let mut targets = all.clone();
        // The campaigns alone have fewer rows that matter, so a conflict among them is quicker to prove.
        let tries_them_alone = !self.extent.is_simulated && on_campaigns != all;
        let campaigns_alone_conflict =
            tries_them_alone && self.search(&on_campaigns, Goal::Any)?.is_none();
        if campaigns_alone_conflict {
            targets = on_campaigns;
        } else if let Some(found) = self.search(&all, Goal::Smallest)? {
            return Ok(SearchOutcome::Found(found));
        }

        if self.is_certain() {
            let can_meet = |targets: &[usize]| Ok(self.search(targets, Goal::Any)?.is_some());
            targets = tune_search::minimal_conflict(targets, can_meet)?;
        }
        // Those further searches may have needed trials, so this is asked again.
        Ok(if self.is_certain() {
            SearchOutcome::Conflict(targets)
        } else {
            SearchOutcome::NotFound
        })
    }

    fn is_certain(&self) -> bool {
        !self.extent.is_simulated && !self.extent.had_too_many_edits
    }

    fn note_trials(&mut self) {
        self.extent.is_simulated = true;
        self.deadline.enforce();
    }

    fn on_campaigns(&self, targets: &[usize]) -> Vec<usize> {
        let mut targets = targets.to_vec();
        targets.retain(|&target| self.scenario.targets[target].is_about_campaign());
        targets
    }

    fn search(&mut self, targets: &[usize], goal: Goal) -> Result<Option<SmallestEdits>> {
        let on_campaigns = self.on_campaigns(targets);
        if on_campaigns.is_empty() {
            return self.study_search.search(targets, goal);
        }
        let mut on_studies = targets.to_vec();
        on_studies.retain(|target| !on_campaigns.contains(target));
        let row_uses = self.rows.uses(self.scenario.rules.chart.rows().len());
        // Rows that no campaign feels are held still, unless a study's target may need them.
        let uses_if_held = on_studies.is_empty().then_some(&row_uses[..]);

        for distance in 0..=self.study_search.farthest() {
            let Some(edits) = self.study_search.edits_at(
                distance,
                &on_studies,
                uses_if_held,
                MOST_EDITS_OF_A_DISTANCE,
            )?
            else {
                self.extent.had_too_many_edits = true;
                return Ok(None);
            };
            let found = self.try_edits(&edits, &on_campaigns, goal)?;
            if found.count > 0 {
                return Ok(Some(found));
            }
            self.extent.distance = self.extent.distance.max(Some(distance));
        }
        Ok(None)
    }

    /// Those of the `edits` that meet the `targets`. With trials, or for [`Goal::Any`], only the first.
    fn try_edits(
        &mut self,
        edits: &[Edit],
        targets: &[usize],
        goal: Goal,
    ) -> Result<SmallestEdits> {
        self.deadline.begin(Phase::TryingEdits, edits.len() as u64);
        let mut found = SmallestEdits::default();
        for edits in edits.chunks(self.edits_at_once) {
            let meet = self.play(edits, targets)?;
            for (edit, meets) in edits.iter().zip(meet) {
                if meets {
                    found = found.merged(SmallestEdits::only(edit.clone()));
                }
                if found.count > 0 && (goal == Goal::Any || self.extent.is_simulated) {
                    return Ok(found);
                }
            }
            self.deadline.advance(edits.len() as u64);
        }
        Ok(found)
    }

    /// Whether each of the `edits` meets all the `targets`.
    fn play(&mut self, edits: &[Edit], targets: &[usize]) -> Result<Vec<bool>> {
        let effects: Vec<EditEffect> = edits.iter().map(|edit| self.rows.effect_of(edit)).collect();
        let known = self.known.entry(targets.to_vec()).or_default();
        let is_new = |&position: &usize| {
            !known.contains_key(&effects[position])
                && !effects[..position].contains(&effects[position])
        };
        let new: Vec<usize> = (0..edits.len()).filter(is_new).collect();

        let scenario = self.scenario;
        let unsolved = &self.unsolved;
        let progress = &Unshown(self.deadline);
        let tried = new
            .par_iter()
            .map(|&position| try_edit(scenario, &edits[position], targets, unsolved, progress));
        let tried: Vec<EditVerdict> = tried.collect::<Result<_>>()?;
        for (&position, tried) in new.iter().zip(&tried) {
            known.insert(effects[position].clone(), tried.meets_all);
        }
        let meet = effects.iter().map(|edit| known[edit]).collect();

        self.extent.edits_played += tried.len() as u64;
        if tried.iter().any(|tried| tried.is_simulated) {
            self.note_trials();
        }
        Ok(meet)
    }
}

fn try_edit(
    scenario: &Scenario,
    edit: &Edit,
    targets: &[usize],
    unsolved: &Unsolved,
    progress: &dyn Progress,
) -> Result<EditVerdict> {
    let rules = edit.applied_to(&scenario.rules);
    let judge = || -> Result<EditVerdict> {
        let first = Judging::skipping(unsolved, scenario, &rules, targets, progress)?;
        let is_simulated = first.needs_trials();
        let mut meets_all = first.meets_all(scenario.settings.seed(), progress)?;
        if meets_all && is_simulated {
            let second = Judging::of(scenario, &rules, targets, progress)?;
            meets_all = second.meets_all(confirming_seed(scenario), progress)?;
        }
        Ok(EditVerdict {
            meets_all,
            is_simulated,
        })
    };
    match judge() {
        // The edit leaves a target nothing to judge, as by making a strategy's sessions too short.
        Err(error) if error.is_bad_input() => Ok(EditVerdict::default()),
        result => result,
    }
}
