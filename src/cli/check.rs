//! `tutelage check`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::Reply;
use super::flags::{JsonFlag, RuleFlags};
use crate::analysis::targets::judge_all;
use crate::error::Result;
use crate::render::terminal::paragraph;
use crate::report::targets;
use crate::scenario::Origin;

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
    pub fn run(self) -> Result<Reply> {
        let scenario = Origin::file(&self.scenario)?.load(&self.rules.overrides())?;
        scenario.require_targets("check")?;
        let verdicts = judge_all(&scenario, &scenario.rules)?;
        let passed = verdicts.iter().all(|verdict| verdict.passed);
        let text =
            format!("{}\n{}", targets::table(&verdicts), paragraph(&targets::summary(&verdicts)));
        Ok(Reply {
            text: self
                .json
                .either(&json!({ "passed": passed, "targets": targets::json(&verdicts) }), text),
            passed,
        })
    }
}
