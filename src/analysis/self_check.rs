//! A run's simulation held against the solver.

use super::campaign::tournament::Tournament;
use crate::engine::bounds;
use crate::engine::rounds::Effort;
use crate::error::{Error, Result};
use crate::frames::results::Results;
use crate::learning::setup::Kind;
use crate::scenario::Scenario;
use crate::words;

/// A self-check that has passed.
#[derive(Debug)]
pub struct Agreement {
    pub setups: usize,
    pub trials: u128,
    /// The setups that ran out of trials short of the precision, and that cap.
    pub capped: Option<(usize, u64)>,
    /// Practice has a figure that the check cannot vouch for.
    pub has_practice: bool,
    /// The campaigns with setups that have no exact figures, and those setups' trials.
    pub unchecked: Vec<(String, u128)>,
}

impl Agreement {
    /// The error names the setup that disagrees most.
    pub fn of(
        scenario: &Scenario,
        results: &[Results],
        tournaments: &[Tournament<'_>],
        effort: Effort,
    ) -> Result<Self> {
        let studies = || scenario.studies.iter().zip(results);
        let surprises = results
            .iter()
            .map(|own| own.surprise)
            .chain(tournaments.iter().map(|own| own.surprise));
        let surprises = scenario
            .setup_grids()
            .zip(surprises)
            .filter_map(|(setup_grid, surprise)| Some((setup_grid, surprise?)));
        let strategies: usize = tournaments
            .iter()
            .map(|own| own.checked.0 * own.sweep.strategies.len())
            .sum();
        if let Some((study, (surprise, setup))) = surprises.max_by(|a, b| a.1.0.total_cmp(&b.1.0))
            && surprise > bounds::alarm(scenario.setups() + strategies, effort.looks())
        {
            return Err(Error::failure(format!(
                "self-check failed: the simulation disagrees with the exact odds in setup {} of the study {} ({}). This is a fault in Tutelage, so nothing was written",
                setup + 1,
                words::quoted(&study.name),
                study.describe(setup)
            )));
        }
        let capped = results
            .iter()
            .map(|own| own.capped)
            .chain(tournaments.iter().map(|own| own.capped))
            .sum();
        let unchecked = tournaments
            .iter()
            .filter(|own| own.checked.0 < own.standings.len());
        Ok(Self {
            setups: results
                .iter()
                .map(Results::allowed)
                .chain(tournaments.iter().map(|own| own.checked.0))
                .sum(),
            trials: results
                .iter()
                .map(|own| own.trials)
                .chain(tournaments.iter().map(|own| own.checked.1))
                .sum(),
            capped: (capped > 0 && effort.precision.is_some()).then_some((capped, effort.trials)),
            has_practice: studies()
                .any(|(study, own)| study.kind == Kind::Practice && own.allowed() > 0),
            unchecked: unchecked
                .map(|own| (own.sweep.name().to_owned(), own.trials - own.checked.1))
                .collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::ScenarioSource;

    #[test]
    fn a_disagreement_names_its_setup_and_exits_1() {
        let scenario = ScenarioSource::built_in("test", "[[training]]\ntraining_value = [9, 12]")
            .load(&Default::default())
            .unwrap();
        let effort = Effort::new(1, Some(1000), None, 2).unwrap();
        let with = |hits| {
            [Results {
                surprise: Some((bounds::of_count(hits, 1000, 0.7), 1)),
                ..Results::default()
            }]
        };
        assert!(Agreement::of(&scenario, &with(680), &[], effort).is_ok());
        let error = Agreement::of(&scenario, &with(550), &[], effort).unwrap_err();
        assert!(error.to_string().contains("Training value 12"), "{error}");
        assert_eq!(error.exit_status(), 1);
    }
}
