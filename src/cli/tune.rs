//! `tutelage tune`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, OutFlags, RuleFlags};
use super::reply::Reply;
use crate::analysis::targets::judge_all;
use crate::analysis::tune::Tuning;
use crate::analysis::tune::space::{MOST_CHANGE, Space};
use crate::error::Result;
use crate::input::form::{Form, Value};
use crate::progress::Progress;
use crate::scenario::Origin;

/// Find the smallest edit to the chart that meets every design target
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tutelage tune scenarios/balance.toml\n  tutelage tune scenarios/balance.toml --free base,committed --max-change 2"
)]
pub struct TuneArgs {
    /// A scenario with design targets
    scenario: PathBuf,
    /// The rows that may change [default: the base and every condition's row]
    #[arg(long, value_name = "ROW,...", value_delimiter = ',')]
    free: Vec<String>,
    /// How far each row may move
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
    pub fn run(self, progress: &dyn Progress) -> Result<Reply> {
        let scenario = Origin::file(&self.scenario)?.load(&self.rules.overrides())?;
        scenario.require_targets("tune")?;
        let max_change = self.max_change.number().unwrap_or(0.0) as i32;
        let space = Space::new(&scenario, &self.free, max_change)?;

        let before = judge_all(&scenario, &scenario.rules, progress)?;

        let output = self.out.open("tune", Some(&scenario), &[])?;
        let tuning = Tuning::of(&scenario, space, before, progress)?;
        Ok(Reply::written(&tuning.document()?, self.json.json, output, progress)?
            .passing(tuning.found.is_ok()))
    }
}
