//! A tuning from end to end: the edit that meets the targets, or their conflict and what would help.

use std::time::Duration;

use super::campaign_search::{CampaignSearch, SearchExtent, SearchOutcome, confirming_seed};
use super::deadline::Deadline;
use super::edit::{Edit, TunableKey};
use super::free_keys::FreeKeys;
use super::remedies::{self, Remedy};
use super::smallest::SmallestEdits;
use super::tune_search::TuneSearch;
use super::walker::Goal;
use crate::analysis::side_effects::{SideEffect, side_effects};
use crate::analysis::targets::{Verdict, judge_all_on};
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::scope::About;
use crate::scenario::target::Target;

/// What was asked of `tune`, and its answer.
pub struct Tuning<'a> {
    pub scenario: &'a Scenario,
    pub free_keys: FreeKeys,
    /// How the targets fare under the scenario's own rules.
    pub before: Vec<Verdict<'a>>,
    pub found: std::result::Result<TunedRules<'a>, NoEdit>,
    /// How far the search got among the campaigns. None if it played none.
    pub extent: Option<SearchExtent>,
}

#[derive(Debug)]
pub enum NoEdit {
    /// It is certain that there is none.
    Conflict(Conflict),
    /// The search used up this budget.
    OutOfTime(Duration),
    /// The search ended without one, but that proves nothing. Its [`SearchExtent`] says why.
    NotFound,
}

/// The answer where every target can be met.
pub struct TunedRules<'a> {
    /// The smallest edit. It is empty if the targets were met already.
    pub edit: Edit,
    /// The first few of the other edits that are as small.
    pub alternatives: Vec<Edit>,
    /// How many other edits are as small, those not listed included.
    pub alternative_count: u64,
    /// The rules after the edit.
    pub rules: Rules,
    /// How the targets fare under those, judged afresh and not from the search's tables. Any trials
    /// are those on which the edit was confirmed.
    pub after: Vec<Verdict<'a>>,
    pub side_effects: Vec<SideEffect<'a>>,
}

/// The answer where the targets cannot all be met.
#[derive(Debug)]
pub struct Conflict {
    /// The positions of targets that cannot hold together, though they can if any one is dropped.
    /// There are none if the free keys' ranges allow no valid rules at all.
    pub targets: Vec<usize>,
    /// Only rows of the chart are free, and none of those targets is about training.
    pub is_beyond_chart: bool,
    pub remedies: Vec<Remedy>,
    /// The keys that are not free, and that move some of those targets.
    pub locked: Vec<TunableKey>,
}

impl<'a> Tuning<'a> {
    /// The `budget` bounds only a search that needs trials.
    pub fn of(
        scenario: &'a Scenario,
        free_keys: FreeKeys,
        before: Vec<Verdict<'a>>,
        budget: Duration,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let deadline = Deadline::after(budget, progress);
        let study_search = TuneSearch::new(scenario, &free_keys, &deadline)?;
        // Campaigns are played only if the targets on studies can be met by themselves.
        let plays_campaigns = has_campaign_target(scenario);
        let goal = if plays_campaigns {
            Goal::Any
        } else {
            Goal::Smallest
        };

        let mut extent = None;
        let smallest = match study_search.search(&study_search.targets_on_studies(), goal)? {
            None => {
                let conflict = Conflict::in_studies(scenario, &free_keys, &study_search, progress)?;
                Err(NoEdit::Conflict(conflict))
            }
            Some(smallest) if !plays_campaigns => Ok(smallest),
            Some(_) => {
                let mut campaigns = CampaignSearch::new(scenario, &study_search, &deadline);
                let outcome = deadline.run(|| campaigns.run()).transpose()?;
                extent = Some(campaigns.extent);
                match outcome {
                    Some(SearchOutcome::Found(smallest)) => Ok(smallest),
                    Some(SearchOutcome::Conflict(targets)) => {
                        let conflict = Conflict::among(targets, scenario, &free_keys);
                        Err(NoEdit::Conflict(conflict))
                    }
                    Some(SearchOutcome::NotFound) => Err(NoEdit::NotFound),
                    None => Err(NoEdit::OutOfTime(budget)),
                }
            }
        };
        let found = match smallest {
            Ok(smallest) => Ok(TunedRules::of(scenario, smallest, progress)?),
            Err(no_edit) => Err(no_edit),
        };
        Ok(Self {
            scenario,
            free_keys,
            before,
            found,
            extent,
        })
    }

    /// The answer rests on exact figures alone, and on a search that left nothing out.
    pub fn is_certain(&self) -> bool {
        match &self.found {
            Ok(_) => !self.extent.is_some_and(|extent| extent.is_simulated),
            Err(no_edit) => matches!(no_edit, NoEdit::Conflict(_)),
        }
    }

    pub fn tuned(&self) -> Option<&TunedRules<'a>> {
        self.found.as_ref().ok()
    }
}

impl<'a> TunedRules<'a> {
    fn of(
        scenario: &'a Scenario,
        smallest: SmallestEdits,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut alternatives = smallest.edits;
        let edit = alternatives.remove(0);
        let rules = edit.applied_to(&scenario.rules);
        Ok(Self {
            edit,
            alternatives,
            alternative_count: smallest.count - 1,
            after: judge_all_on(confirming_seed(scenario), scenario, &rules, progress)?,
            side_effects: side_effects(scenario, &rules, progress)?,
            rules,
        })
    }
}

impl Conflict {
    /// With no advice yet.
    fn among(targets: Vec<usize>, scenario: &Scenario, free_keys: &FreeKeys) -> Self {
        let frees_only_rows = free_keys.keys.iter().all(|free| free.key.is_row());
        let any_is_about_training = targets
            .iter()
            .any(|&target| is_about_training(scenario, target));
        Self {
            targets,
            is_beyond_chart: frees_only_rows && !any_is_about_training,
            remedies: Vec::new(),
            locked: Vec::new(),
        }
    }

    /// For targets on studies that no edit can meet.
    fn in_studies(
        scenario: &Scenario,
        free_keys: &FreeKeys,
        search: &TuneSearch<'_>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let contradiction = search.contradiction()?;
        let mut conflict = Self::among(
            search.conflicting_targets(contradiction)?,
            scenario,
            free_keys,
        );
        // No rules whatever can help targets that contradict each other.
        if contradiction.is_some() {
            return Ok(conflict);
        }

        progress.begin(Phase::WideningSearch, 0);
        let find_remedies = || {
            // A remedy is tried out on the tables alone, so it could not vouch for a campaign.
            if conflict.is_beyond_chart || has_campaign_target(scenario) {
                return Vec::new();
            }
            remedies::remedies(scenario, free_keys, progress)
        };
        let find_locked =
            || remedies::locked_keys_that_matter(scenario, free_keys, &conflict.targets, progress);
        (conflict.remedies, conflict.locked) = rayon::join(find_remedies, find_locked);
        Ok(conflict)
    }
}

fn has_campaign_target(scenario: &Scenario) -> bool {
    scenario.targets.iter().any(Target::is_about_campaign)
}

fn is_about_training(scenario: &Scenario, target: usize) -> bool {
    let mut measures = scenario.targets[target].measures();
    measures.any(|measure| match measure.about {
        About::Study(position) => scenario.studies[position].kind == StudyKind::Training,
        About::Campaign(_) => true,
    })
}
