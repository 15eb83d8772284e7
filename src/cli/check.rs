//! `tutelage check`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, RuleFlags};
use super::reply::Reply;
use crate::analysis::targets::{all_met, judge_all};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::report::targets;
use crate::scenario::ScenarioSource;

/// Judge a scenario's design targets; the exit status is 1 if any is missed
#[derive(Args)]
#[command(
    after_help = "Example:\n  tutelage check scenarios/balance.toml --rules house-rules.toml"
)]
pub struct CheckArgs {
    /// A scenario with design targets
    scenario: PathBuf,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    json: JsonFlag,
}

impl CheckArgs {
    pub fn run(self, progress: &dyn Progress) -> Result<Reply> {
        let scenario = ScenarioSource::file(&self.scenario)?.load(&self.rules.overrides())?;
        scenario.require_targets("check")?;
        let verdicts = judge_all(&scenario, &scenario.rules, progress)?;
        Ok(Reply::of(
            &targets::document(&verdicts).with_notes(&scenario),
            self.json.json,
        )
        .passing(all_met(&verdicts)))
    }
}
