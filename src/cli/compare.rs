//! `tutelage compare`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, OutFlags, RuleFlags};
use super::print::Printout;
use crate::commands::Files;
use crate::commands::compare::{self, CompareRequest};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::input::typed;
use crate::scenario::settings::{self, Settings};

/// Set two rule sets side by side, on the same setups
#[derive(Args)]
#[command(after_help = "\
Examples:
  tutelage compare default scenarios/rules/eternity.toml
  tutelage compare old.toml new.toml --scenario scenarios/party.toml

--rules and --set apply to both sides.")]
pub struct CompareArgs {
    /// A rules file, or `default` for the built-in rules
    rules_a: PathBuf,
    /// The rules to set against them
    rules_b: PathBuf,
    /// The setups to compare on, without their own rules [default: typical teachers and students]
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Trials for a campaign that has to be simulated [default: the scenario's, or 100,000]
    #[arg(long, value_name = "N", value_parser = settings::trials, allow_hyphen_values = true)]
    trials: Option<u64>,
    /// The seed for those trials
    #[arg(long, value_name = "S", value_parser = typed::seed, allow_hyphen_values = true)]
    seed: Option<u64>,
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
            rules_a: self.rules_a,
            rules_b: self.rules_b,
            shared_rules: self.rules.overrides(),
            scenario: self.scenario,
            settings: Settings {
                trials: self.trials,
                seed: self.seed,
                ..Settings::default()
            },
        };
        let destination = self.out.destination(as_typed);
        let answer = compare::answer(&request, &Files::on_disk(), &destination, progress)?;
        Ok(self.json.printout(&answer))
    }
}
