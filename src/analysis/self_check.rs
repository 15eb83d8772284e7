//! A run's simulation held against the solver.
//!
//! Each simulated setup comes with a surprise: how unlikely its trials were, if its exact odds are
//! right. Among many setups some are bound to be unlucky, so the alarm rises with their number.
//! The check fails if the largest surprise is past it.

use super::campaign::campaign_run::CampaignRun;
use crate::engine::bounds;
use crate::engine::rounds::Effort;
use crate::error::{Error, Result};
use crate::frames::results::StudyResults;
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
        let mut check = Self {
            seed: effort.seed,
            ..Self::default()
        };
        let mut counted = Vec::new();
        let mut comparisons = scenario.setups();
        for (study, results) in scenario.studies.iter().zip(results) {
            check.has_practice |= study.kind == StudyKind::Practice && results.allowed() > 0;
            counted.push((&study.setup_grid, results.trials));
        }
        for CampaignRun { study, trials, .. } in campaign_runs {
            // Each strategy of a campaign is tested like a setup of its own.
            comparisons += trials.checked_setups * study.strategies().len();
            counted.push((&study.setup_grid, *trials));
        }

        let mut surprises = Vec::new();
        let mut capped = 0;
        for (study, trials) in counted {
            check.setups += trials.checked_setups;
            check.trials += trials.checked_trials;
            check.unchecked_trials += trials.unchecked_trials;
            capped += trials.capped;
            if trials.unchecked_trials > 0 {
                check.unchecked_campaigns.push(study.name.clone());
            }
            if let Some(surprise) = trials.surprise {
                surprises.push((study, surprise));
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
            check.capped = Some(CappedSetups {
                setups: capped,
                cap: effort.trials,
            });
        }
        Ok(check)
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
    use crate::engine::rounds::Stop;

    #[test]
    fn a_disagreement_names_its_setup_and_exits_1() {
        let scenario = scenario("[[training]]\ntraining_value = [9, 12]");
        let effort = Effort::new(1, Some(1000), None, 2).unwrap();
        let check_with_successes = |successes| {
            let size = bounds::of_count(successes, 1000, 0.7);
            let mut results = StudyResults::default();
            results.trials.add(1, 1000, Stop::Trials, Some(size));
            SelfCheck::of(&scenario, &[results], &[], effort)
        };
        assert!(check_with_successes(680).is_ok());
        let error = check_with_successes(550).unwrap_err();
        assert!(error.to_string().contains("Training value 12"), "{error}");
        assert_eq!(error.exit_status(), 1);
    }
}
