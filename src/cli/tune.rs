//! `tutelage tune`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, OutFlags, RuleFlags, TargetTrialFlags};
use super::print::Printout;
use crate::commands::Files;
use crate::commands::tune::{self, TuneRequest};
use crate::engine::progress::Progress;
use crate::error::Result;

/// Find the smallest edit to the rules that meets every design target
#[derive(Args)]
#[command(after_help = "\
Examples:
  tutelage tune scenarios/balance.toml
  tutelage tune scenarios/balance.toml --free base,committed --max-change 2
  tutelage tune scenarios/real-stakes.toml --free chart,cost.failed_commitment=0..8
  tutelage tune scenarios/party-balance.toml --budget 120")]
pub struct TuneArgs {
    /// A scenario with design targets
    scenario: PathBuf,
    /// What may change: rows of the chart, or any rule that is one whole number, each perhaps with a range. `chart` is the base and every condition's row [default: chart]
    #[arg(long, value_name = "KEY[=A..B],...", value_delimiter = ',')]
    free: Vec<String>,
    /// How far each may move, unless it has a range
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    #[arg(default_value_t = tune::USUAL_MAX_CHANGE, value_parser = tune::read_max_change)]
    max_change: i32,
    /// The most time for a search in which a campaign has to be simulated
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true)]
    #[arg(default_value_t = tune::USUAL_BUDGET_SECONDS, value_parser = tune::read_budget)]
    budget: f64,
    #[command(flatten)]
    trials: TargetTrialFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    out: OutFlags,
    #[command(flatten)]
    json: JsonFlag,
}

impl TuneArgs {
    pub fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Printout> {
        let request = TuneRequest {
            scenario: self.scenario,
            rules: self.rules.overrides(),
            settings: self.trials.settings(),
            free: self.free,
            max_change: self.max_change,
            budget_seconds: self.budget,
        };
        let destination = self.out.destination(as_typed);
        let answer = tune::answer(&request, &Files::on_disk(), &destination, progress)?;
        Ok(self.json.printout(&answer))
    }
}
