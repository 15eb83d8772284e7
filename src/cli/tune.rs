//! `tutelage tune`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, OutFlags, RuleFlags};
use super::reply::Reply;
use crate::analysis::targets::judge_all;
use crate::analysis::tune::Tuning;
use crate::analysis::tune::freedom::{Freedom, MOST_CHANGE};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::input::form::{Form, Value};
use crate::scenario::ScenarioSource;

/// Find the smallest edit to the rules that meets every design target
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tutelage tune scenarios/balance.toml\n  tutelage tune scenarios/balance.toml --free base,committed --max-change 2\n  tutelage tune scenarios/real-stakes.toml --free chart,cost.failed_commitment=0..8"
)]
pub struct TuneArgs {
    /// A scenario with design targets
    scenario: PathBuf,
    /// What may change: rows of the chart, or any rule that is one whole number, each perhaps with a range. `chart` is the base and every condition's row [default: chart]
    #[arg(long, value_name = "KEY[=A..B],...", value_delimiter = ',')]
    free: Vec<String>,
    /// How far each may move, unless it has a range
    #[arg(long, value_name = "N", default_value = "4", value_parser = Form::Whole(0, MOST_CHANGE), allow_hyphen_values = true)]
    max_change: Value,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    out: OutFlags,
    #[command(flatten)]
    json: JsonFlag,
}

impl TuneArgs {
    pub fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Reply> {
        let scenario = ScenarioSource::file(&self.scenario)?.load(&self.rules.overrides())?;
        scenario.require_targets("tune")?;
        let max_change = self.max_change.number().unwrap_or(0.0) as i32;
        let freedom = Freedom::new(&scenario, &self.free, max_change)?;

        let before = judge_all(&scenario, &scenario.rules, progress)?;

        let output = self
            .out
            .open("tune", Some(&scenario), Some(&self.scenario), &[])?;
        let tuning = Tuning::of(&scenario, freedom, before, progress)?;
        Ok(Reply::written(
            &tuning
                .document()?
                .about(&scenario, scenario.settings, "scenario.toml"),
            self.json.json,
            output,
            as_typed,
            progress,
        )?
        .passing(tuning.found.is_ok()))
    }
}
