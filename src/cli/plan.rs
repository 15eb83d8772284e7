//! `tutelage plan`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, OutFlags, RuleFlags};
use super::keys::{Keys, PlanKeys};
use super::print::Printout;
use crate::commands::Files;
use crate::commands::plan::{self, PlanGoal, PlanRequest};
use crate::commands::plan_scenario::{self, PlanScenarioRequest};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::input::typed;
use crate::words::Audience;

/// Find the best session length, and whether to commit
#[derive(Args)]
#[command(after_help = "\
Examples:
  tutelage plan --training-value 11 --teacher-distracted --unskilled-use barred
  tutelage plan --training-value 9 --downtime 3mo --attempts 3 --chance 90%
  tutelage plan --scenario scenarios/party.toml")]
pub struct PlanArgs {
    /// The time that all sessions must fit in, such as 8w or "3 months" [default: 8 weeks]
    #[arg(long, value_name = "LENGTH", value_parser = typed::downtime_days, allow_hyphen_values = true)]
    downtime: Option<u32>,
    /// What a week is worth, in possibilities [default: 0]
    #[arg(long, value_name = "X", value_parser = plan::read_weight, allow_hyphen_values = true)]
    week_cost: Option<f64>,
    /// How many of the student's possibilities each of the teacher's counts as [default: 0]
    #[arg(long, value_name = "X", value_parser = plan::read_weight, allow_hyphen_values = true)]
    teacher_weight: Option<f64>,
    /// Find the shortest plan with this chance of success, such as 80%
    #[arg(long, value_parser = typed::chance, allow_hyphen_values = true)]
    chance: Option<f64>,
    /// Consider only sessions of whole weeks
    #[arg(long)]
    whole_weeks: bool,
    /// Plan every training setup of a scenario and its campaigns' first downtime, in place of keys
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    keys: Keys<PlanKeys>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    out: OutFlags,
    #[command(flatten)]
    json: JsonFlag,
}

impl PlanArgs {
    pub fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Printout> {
        let keys = self.keys.keys;
        let rules = self.rules.overrides();
        let goal = PlanGoal {
            downtime_days: self.downtime,
            week_cost: self.week_cost,
            teacher_weight: self.teacher_weight,
            chance: self.chance,
            whole_weeks: self.whole_weeks,
        };
        let files = Files::on_disk();
        let destination = self.out.destination(as_typed);
        let answer = if let Some(scenario) = self.scenario {
            let request = PlanScenarioRequest {
                scenario,
                rules,
                keys,
                goal,
            };
            plan_scenario::answer(&request, &files, &destination, progress)?
        } else {
            let request = PlanRequest {
                keys,
                goal,
                rules,
                audience: Audience::Terminal,
            };
            // One pair's plan is short, so it is written only when files are asked for.
            let wants_files = destination.folder.is_some() || destination.wants_workbook;
            plan::answer(
                &request,
                &files,
                wants_files.then_some(&destination),
                progress,
            )?
        };
        Ok(self.json.printout(&answer))
    }
}
