//! `tutelage audit`

use std::path::PathBuf;

use clap::Args;

use super::flags::{CampaignTrialFlags, JsonFlag, OutFlags, RuleFlags};
use super::print::Printout;
use crate::commands::Files;
use crate::commands::audit::{self, AuditRequest};
use crate::engine::progress::Progress;
use crate::error::Result;

/// Show what each row of the training chart really does
#[derive(Args)]
#[command(after_help = "\
Examples:
  tutelage audit
  tutelage audit scenarios/balance.toml --set chart.committed=-2
  tutelage audit scenarios/campaign.toml")]
pub struct AuditArgs {
    /// The setups to audit over [default: typical teachers and students]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    trials: CampaignTrialFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    out: OutFlags,
    #[command(flatten)]
    json: JsonFlag,
}

impl AuditArgs {
    pub fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Printout> {
        let request = AuditRequest {
            scenario: self.scenario,
            rules: self.rules.overrides(),
            settings: self.trials.settings(),
        };
        let destination = self.out.destination(as_typed);
        let answer = audit::answer(&request, &Files::on_disk(), &destination, progress)?;
        Ok(self.json.printout(&answer))
    }
}
