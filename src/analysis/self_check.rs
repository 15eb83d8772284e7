//! A run's simulation held against the solver.
//!
//! Each simulated setup comes with a surprise: how unlikely its trials were, if its exact odds are
//! right. Among many setups some are bound to be unlucky, so the alarm rises with their number.
//! The check fails if the largest surprise is past it.

use super::campaign::campaign_run::CampaignRun;
use crate::engine::bounds;
use crate::engine::rounds::Effort;
use crate::error::{Error, Result};
use crate::frames::results::{StudyResults, Surprise};
use crate::learning::setup::StudyKind;
use crate::scenario::Scenario;
use crate::scenario::setup_grid::SetupGrid;
use crate::words;

/// A self-check that has passed.
#[derive(Debug, Default)]
pub struct SelfCheck {
    pub seed: u64,
    /// How many setups were checked.
    pub setups: usize,
    /// The trials of those setups.
    pub trials: u128,
    /// None unless a precision was asked for, and missed.
    pub capped: Option<CappedSetups>,
    /// Practice has a figure that the check cannot vouch for.
    pub has_practice: bool,
    /// The names of the campaigns with setups that have no exact figures to check against.
    pub unchecked_campaigns: Vec<String>,
    /// The trials of those setups.
    pub unchecked_trials: u128,
}

/// The setups that ran out of trials short of the precision.
#[derive(Debug, Clone, Copy)]
pub struct CappedSetups {
    pub setups: usize,
    /// The most trials that each could have.
    pub cap: u64,
}

impl SelfCheck {
    /// The error names the setup that disagrees most.
    pub fn of(
        scenario: &Scenario,
        results: &[StudyResults],
        campaign_runs: &[CampaignRun<'_>],
        effort: Effort,
    ) -> Result<Self> {
        let mut agreement = Self {
            seed: effort.seed,
            ..Self::default()
        };
        let mut surprises: Vec<(&SetupGrid, Surprise)> = Vec::new();
        // Each strategy of a campaign is tested like a setup of its own.
        let mut comparisons = scenario.setups();
        let mut capped = 0;

        for (study, results) in scenario.studies.iter().zip(results) {
            agreement.setups += results.allowed();
            agreement.trials += results.trials;
            agreement.has_practice |= study.kind == StudyKind::Practice && results.allowed() > 0;
            capped += results.capped;
            if let Some(surprise) = results.surprise {
                surprises.push((study, surprise));
            }
        }
        for campaign_run in campaign_runs {
            let (checked_setups, checked_trials) = campaign_run.checked;
            agreement.setups += checked_setups;
            agreement.trials += checked_trials;
            agreement.unchecked_trials += campaign_run.trials - checked_trials;
            comparisons += checked_setups * campaign_run.study.strategies().len();
            capped += campaign_run.capped;
            if let Some((size, setup)) = campaign_run.surprise {
                surprises.push((&campaign_run.study.setup_grid, Surprise { setup, size }));
            }
            if checked_setups < campaign_run.standings.len() {
                agreement
                    .unchecked_campaigns
                    .push(campaign_run.study.name.clone());
            }
        }

        let largest = surprises
            .iter()
            .max_by(|(_, a), (_, b)| a.size.total_cmp(&b.size));
        if let Some((study, surprise)) = largest
            && surprise.size > bounds::alarm(comparisons, effort.stopping_points())
        {
            return Err(disagreement(study, surprise.setup));
        }
        if capped > 0 && effort.precision.is_some() {
            agreement.capped = Some(CappedSetups {
                setups: capped,
                cap: effort.trials,
            });
        }
        Ok(agreement)
    }
}

fn disagreement(study: &SetupGrid, setup: usize) -> Error {
    Error::failure(format!(
        "self-check failed: the simulation disagrees with the exact odds in setup {} of the \
         study {} ({}). This is a fault in Tutelage, so nothing was written",
        setup + 1,
        words::quoted(&study.name),
        study.describe(setup)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::scenario;

    #[test]
    fn a_disagreement_names_its_setup_and_exits_1() {
        let scenario = scenario("[[training]]\ntraining_value = [9, 12]");
        let effort = Effort::new(1, Some(1000), None, 2).unwrap();
        let check_with_successes = |successes| {
            let size = bounds::of_count(successes, 1000, 0.7);
            let results = StudyResults {
                surprise: Some(Surprise { setup: 1, size }),
                ..StudyResults::default()
            };
            SelfCheck::of(&scenario, &[results], &[], effort)
        };
        assert!(check_with_successes(680).is_ok());
        let error = check_with_successes(550).unwrap_err();
        assert!(error.to_string().contains("Training value 12"), "{error}");
        assert_eq!(error.exit_status(), 1);
    }
}
