//! Scenarios and results for the answers' tests.

use crate::engine::progress::Silent;
use crate::frames::results::{Results, Run};
use crate::frames::sink::Nowhere;
use crate::rules::Rules;
use crate::scenario::{Scenario, ScenarioSource};

pub fn scenario(text: &str) -> Scenario {
    ScenarioSource::built_in("test", text)
        .load(&Default::default())
        .unwrap()
}

pub fn rules(text: &str) -> Rules {
    Rules::from_toml(text).unwrap()
}

/// The first study's exact results.
pub fn results(scenario: &Scenario) -> Results {
    let study = &scenario.studies[0];
    let figures = study.kind.headline().into();
    Run {
        study,
        rules: &scenario.rules,
        effort: None,
        figures,
        watched: Vec::new(),
        progress: &Silent,
    }
    .go(&Nowhere)
    .unwrap()
}
