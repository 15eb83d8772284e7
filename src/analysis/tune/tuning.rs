//! A tuning from end to end: the edit that meets the targets, or their conflict and what would help.

use super::edit::{Edit, TunableKey};
use super::free_keys::FreeKeys;
use super::remedies::{self, Remedy};
use super::smallest::SmallestEdits;
use super::tune_search::TuneSearch;
use crate::analysis::targets::{Verdict, judge_all};
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::scope::About;

/// What was asked of `tune`, and its answer.
pub struct Tuning<'a> {
    pub scenario: &'a Scenario,
    pub free_keys: FreeKeys,
    /// How the targets fare under the scenario's own rules.
    pub before: Vec<Verdict<'a>>,
    pub found: std::result::Result<TunedRules<'a>, Conflict>,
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
    /// How the targets fare under those, judged afresh and not from the search's tables.
    pub after: Vec<Verdict<'a>>,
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
    pub fn of(
        scenario: &'a Scenario,
        free_keys: FreeKeys,
        before: Vec<Verdict<'a>>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let search = TuneSearch::new(scenario, &free_keys, progress)?;
        let found = match search.smallest_edits()? {
            Some(smallest) => Ok(TunedRules::of(scenario, smallest, progress)?),
            None => Err(Conflict::of(scenario, &free_keys, &search, progress)?),
        };
        Ok(Self {
            scenario,
            free_keys,
            before,
            found,
        })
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
            after: judge_all(scenario, &rules, progress)?,
            rules,
        })
    }
}

impl Conflict {
    fn of(
        scenario: &Scenario,
        free_keys: &FreeKeys,
        search: &TuneSearch<'_>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let contradiction = search.contradiction()?;
        let targets = search.conflicting_targets(contradiction)?;
        let frees_only_rows = free_keys.keys.iter().all(|free| free.key.is_row());
        let any_is_about_training = targets
            .iter()
            .any(|&target| is_about_training(scenario, target));
        let mut conflict = Self {
            targets,
            is_beyond_chart: frees_only_rows && !any_is_about_training,
            remedies: Vec::new(),
            locked: Vec::new(),
        };
        // No rules whatever can help targets that contradict each other.
        if contradiction.is_some() {
            return Ok(conflict);
        }

        progress.begin(Phase::WideningSearch, 0);
        let find_remedies = || {
            if conflict.is_beyond_chart {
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

fn is_about_training(scenario: &Scenario, target: usize) -> bool {
    let mut measures = scenario.targets[target].measures();
    measures.any(|measure| match measure.about {
        About::Study(position) => scenario.studies[position].kind == StudyKind::Training,
        About::Campaign(_) => false,
    })
}
