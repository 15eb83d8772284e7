//! `check`: whether a scenario's design targets are met.

use std::path::PathBuf;

use super::{Answer, Files};
use crate::analysis::targets::{all_met, judge_all};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::report::targets;
use crate::scenario::overrides::Overrides;

pub struct CheckRequest {
    pub scenario: PathBuf,
    pub rules: Overrides,
}

pub fn answer(request: &CheckRequest, files: &Files, progress: &dyn Progress) -> Result<Answer> {
    let scenario = files.scenario(&request.scenario)?.load(&request.rules)?;
    scenario.require_targets("check")?;
    let verdicts = judge_all(&scenario, &scenario.rules, progress)?;
    Ok(Answer {
        passed: all_met(&verdicts),
        ..Answer::new(targets::document(&verdicts).with_notes(&scenario))
    })
}
