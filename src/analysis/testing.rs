//! Scenarios and results for the tests of this folder.

use crate::engine::progress::Silent;
use crate::frames::results::{StudyResults, StudyRun};
use crate::frames::sink::Nowhere;
use crate::rules::Rules;
use crate::scenario::{Scenario, ScenarioSource};

pub fn scenario(text: &str) -> Scenario {
    let source = ScenarioSource::built_in("test", text);
    source.load(&Default::default()).unwrap()
}

pub fn rules(text: &str) -> Rules {
    Rules::from_toml(text).unwrap()
}

/// The first study's exact results.
pub fn results(scenario: &Scenario) -> StudyResults {
    let study = &scenario.studies[0];
    let run = StudyRun {
        study,
        rules: &scenario.rules,
        effort: None,
        figures: study.kind.headline().figures(),
        plotted_setups: Vec::new(),
        progress: &Silent,
    };
    run.run(&Nowhere).unwrap()
}
