//! A run's simulation held against the solver.

use crate::engine::bounds;
use crate::engine::rounds::Effort;
use crate::error::{Error, Result};
use crate::frames::results::Results;
use crate::learning::setup::Kind;
use crate::scenario::Scenario;
use crate::scenario::study::Study;
use crate::words::{self, plural};

/// The verdict in a line, or an error that names the setup that disagrees most.
pub fn verdict(scenario: &Scenario, results: &[Results], effort: Effort) -> Result<String> {
    let surprises = scenario
        .studies
        .iter()
        .zip(results)
        .filter_map(|(study, results)| Some((study, results.surprise?)));
    let Some((study, (surprise, setup))) = surprises.max_by(|a, b| a.1.0.total_cmp(&b.1.0)) else {
        return Ok("Self-check: the rules allow no setup, so nothing was simulated.".to_owned());
    };
    if surprise > bounds::alarm(scenario.setups(), effort.looks()) {
        return Err(Error::failure(format!(
            "self-check failed: the simulation disagrees with the exact odds in row {} of the study {} ({}). This is a fault in Tutelage, so nothing was written",
            setup + 1,
            words::quoted(&study.name),
            study.describe(setup),
        )));
    }
    let (trials, setups): (u128, usize) =
        (results.iter().map(|own| own.trials).sum(), results.iter().map(Results::allowed).sum());
    let capped = match results.iter().map(|own| own.capped).sum::<usize>() {
        capped if capped > 0 && effort.precision.is_some() => {
            format!(
                " {} stopped at the cap of {}, short of the precision.",
                plural(capped, "setup"),
                plural(effort.trials, "trial")
            )
        }
        _ => String::new(),
    };
    let has_practice =
        |(study, own): (&Study, &Results)| study.kind == Kind::Practice && own.allowed() > 0;
    let unchecked = match scenario.studies.iter().zip(results).any(has_practice) {
        true => {
            " It does not cover practice's share of uses that succeed, which is drawn from its exact chance."
        }
        false => "",
    };
    Ok(format!(
        "Self-check passed: simulation and exact odds agree ({}, {}).{unchecked}{capped}",
        plural(setups, "setup"),
        plural(trials, "trial")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Origin;

    #[test]
    fn a_disagreement_names_its_setup_and_exits_1() {
        let scenario = Origin::built_in("test", "[[training]]\ntraining_value = [9, 12]")
            .load(&Default::default())
            .unwrap();
        let effort = Effort::new(1, Some(1000), None, 2).unwrap();
        let with = |hits| {
            [Results {
                surprise: Some((bounds::of_count(hits, 1000, 0.7), 1)),
                ..Results::default()
            }]
        };
        assert!(verdict(&scenario, &with(680), effort).unwrap().contains("passed"));
        let error = verdict(&scenario, &with(550), effort).unwrap_err();
        assert!(error.to_string().contains("Training value 12"), "{error}");
        assert_eq!(error.exit_status(), 1);
    }
}
