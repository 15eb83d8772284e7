//! `check`: whether a scenario's design targets are met.

use std::path::PathBuf;

use super::{Answer, Files};
use crate::analysis::targets::{all_met, judge_all};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::report::targets;
use crate::scenario::overrides::Overrides;
use crate::scenario::settings::Settings;

pub struct CheckRequest {
    pub scenario: PathBuf,
    pub rules: Overrides,
    /// For a campaign that has to be simulated, in place of the scenario's.
    pub settings: Settings,
}

pub fn answer(request: &CheckRequest, files: &Files, progress: &dyn Progress) -> Result<Answer> {
    let mut scenario = files.scenario(&request.scenario)?.load(&request.rules)?;
    scenario.settings = request.settings.over(scenario.settings);
    scenario.require_targets("check")?;
    let verdicts = judge_all(&scenario, &scenario.rules, progress)?;
    let document = targets::document(&verdicts).with_starts(&scenario);
    Ok(Answer {
        passed: all_met(&verdicts),
        ..Answer::new(document.with_notes(&scenario))
    })
}
