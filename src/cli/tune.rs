//! `tutelage tune`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, OutFlags, RuleFlags};
use super::{Reply, progress};
use crate::analysis::targets::judge_all;
use crate::analysis::tune::space::Space;
use crate::analysis::tune::{Tuning, tune};
use crate::error::Result;
use crate::input::form::{Form, Value};
use crate::report::tune::Tuned;
use crate::scenario::{Origin, Scenario};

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
    #[arg(long, value_name = "N", default_value = "4", value_parser = Form::Whole(0, 100), allow_hyphen_values = true)]
    max_change: Value,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    out: OutFlags,
    #[command(flatten)]
    json: JsonFlag,
}

/// A row that a study or a target sets for itself would not feel the tuning.
fn refuse_fixed(scenario: &Scenario, space: &Space) -> Result<()> {
    let free: Vec<String> =
        space.free.iter().map(|&row| format!("chart.{}", scenario.rules.chart.key(row))).collect();
    scenario.refuse_swept(&free, "tuned; leave it out of --free")?;
    for target in &scenario.targets {
        if let Some(key) = target.rule_keys().find(|key| free.iter().any(|free| free == key)) {
            return Err(target.place.error(format!(
                "{key} is named by this target, so it cannot also be tuned; leave it out of --free"
            )));
        }
    }
    Ok(())
}

impl TuneArgs {
    pub fn run(self) -> Result<Reply> {
        let scenario = Origin::file(&self.scenario)?.load(&self.rules.overrides())?;
        scenario.require_targets("tune")?;
        let max_change = self.max_change.number().unwrap_or(0.0) as i32;
        let space = Space::new(&scenario.rules, &self.free, max_change)?;
        refuse_fixed(&scenario, &space)?;
        let before = judge_all(&scenario, &scenario.rules)?;

        let mut output = self.out.open("tune", Some(&scenario), &[])?;
        let tuning = tune(&scenario, &space, &progress::search())?;
        let rules = if let Tuning::Found { edits, .. } = &tuning {
            Some(edits[0].applied_to(&scenario.rules))
        } else {
            None
        };
        let after = rules
            .map(|rules| judge_all(&scenario, &rules).map(|verdicts| (rules, verdicts)))
            .transpose()?;

        let tuned = Tuned { scenario: &scenario, space: &space, max_change, tuning, before, after };
        let mut report = tuned.report();
        tuned.write(&mut output)?;
        output.report(&mut report, &super::as_typed())?;
        let tables = [tuned.targets_table()]
            .into_iter()
            .chain(tuned.others_table())
            .map(|table| table.to_string());
        let parts: Vec<String> =
            [report.in_words()].into_iter().chain(tables).chain([output.finish()?]).collect();
        Ok(Reply {
            text: self.json.either(&tuned.json(), parts.join("\n")),
            passed: tuned.after.is_some(),
        })
    }
}
