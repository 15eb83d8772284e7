//! `tutelage compare`

use std::path::PathBuf;

use clap::Args;

use super::flags::{CampaignTrialFlags, JsonFlag, OutFlags, RuleFlags};
use super::print::Printout;
use crate::commands::Files;
use crate::commands::compare::{self, CompareRequest};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::scenario::pairing::Sides;

/// Set two rule sets side by side, or two scenarios
#[derive(Args)]
#[command(after_help = "\
Examples:
  tutelage compare default scenarios/rules/eternity.toml
  tutelage compare old.toml new.toml --scenario scenarios/party.toml
  tutelage compare with-surgeon.toml without-surgeon.toml

--rules and --set apply to both sides. Two scenarios each keep their own rules, and
A's seed and trials serve both.")]
pub struct CompareArgs {
    /// A rules file, `default` for the built-in rules, or a scenario
    a: PathBuf,
    /// The rules or the scenario to set against it
    b: PathBuf,
    /// The setups to compare two rule sets on, without their own rules [default: typical teachers and students]
    #[arg(long, value_name = "FILE")]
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

impl CompareArgs {
    pub fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Printout> {
        let request = CompareRequest {
            sides: Sides {
                a: self.a,
                b: self.b,
            },
            names: None,
            shared_rules: self.rules.overrides(),
            scenario: self.scenario,
            settings: self.trials.settings(),
        };
        let destination = self.out.destination(as_typed);
        let answer = compare::answer(&request, &Files::on_disk(), &destination, progress)?;
        Ok(self.json.printout(&answer))
    }
}
