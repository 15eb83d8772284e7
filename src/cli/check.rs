//! `tutelage check`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, RuleFlags, TargetTrialFlags};
use super::print::Printout;
use crate::commands::Files;
use crate::commands::check::{self, CheckRequest};
use crate::engine::progress::Progress;
use crate::error::Result;

/// Judge a scenario's design targets; the exit status is 1 if any is missed
#[derive(Args)]
#[command(after_help = "\
Example:
  tutelage check scenarios/balance.toml --rules house-rules.toml")]
pub struct CheckArgs {
    /// A scenario with design targets
    scenario: PathBuf,
    #[command(flatten)]
    trials: TargetTrialFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    json: JsonFlag,
}

impl CheckArgs {
    pub fn run(self, progress: &dyn Progress) -> Result<Printout> {
        let request = CheckRequest {
            scenario: self.scenario,
            rules: self.rules.overrides(),
            settings: self.trials.settings(),
        };
        let answer = check::answer(&request, &Files::on_disk(), progress)?;
        Ok(self.json.printout(&answer))
    }
}
