//! A tuning from end to end: the edit that fits, or the conflict and what would resolve it.

use super::edit::{Edit, TunableKey};
use super::free_keys::FreeKeys;
use super::remedies::{self, Remedy};
use super::smallest::SmallestEdits;
use super::tune_search::TuneSearch;
use crate::analysis::targets::{Verdict, judge_all};
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::learning::setup::Kind;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::scope::About;

pub struct Tuning<'a> {
    pub scenario: &'a Scenario,
    pub free_keys: FreeKeys,
    pub before: Vec<Verdict<'a>>,
    pub found: std::result::Result<Fit<'a>, Conflict>,
}

pub struct Fit<'a> {
    /// The best edit first, then some that are as small, out of `ties` in all.
    pub edits: Vec<Edit>,
    pub ties: u64,
    /// The rules with the best edit, and how the targets fare under them.
    pub rules: Rules,
    pub after: Vec<Verdict<'a>>,
}

#[derive(Debug)]
pub struct Conflict {
    /// These cannot hold together, though they can if any one of them is dropped.
    pub targets: Vec<usize>,
    /// None of them is about training, and only the chart is free.
    pub is_beyond_chart: bool,
    /// Wider searches that have been seen to meet every target.
    pub remedies: Vec<Remedy>,
    /// The knobs that are not free, and move some of those targets.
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
            Some(SmallestEdits { edits, count: ties }) => {
                let rules = edits[0].applied_to(&scenario.rules);
                Ok(Fit {
                    after: judge_all(scenario, &rules, progress)?,
                    edits,
                    ties,
                    rules,
                })
            }
            None => Err(Conflict::of(scenario, &free_keys, &search, progress)?),
        };
        Ok(Self {
            scenario,
            free_keys,
            before,
            found,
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
        let mut measures = targets
            .iter()
            .flat_map(|&target| scenario.targets[target].measures());
        let is_training = |about| matches!(about, About::Study(study) if scenario.studies[study].kind == Kind::Training);
        let is_beyond_chart = !measures.any(|measure| is_training(measure.about))
            && free_keys
                .free
                .iter()
                .all(|(knob, _)| matches!(knob, TunableKey::Row(_)));
        progress.begin(Phase::Widening, 0);
        let remedies = || {
            if is_beyond_chart {
                Vec::new()
            } else {
                remedies::remedies(scenario, free_keys)
            }
        };
        let (remedies, locked) = match contradiction {
            Some(_) => Default::default(),
            None => rayon::join(remedies, || {
                remedies::bearing(scenario, free_keys, &targets)
            }),
        };
        Ok(Self {
            targets,
            is_beyond_chart,
            remedies,
            locked,
        })
    }
}
