//! `tutelage plan`

use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{JsonFlag, OutFlags, RuleFlags};
use super::keys::{Keys, PlanKeys};
use super::reply::Reply;
use crate::analysis::campaign::advice::Openings;
use crate::analysis::plans::{self, Plans};
use crate::engine::progress::{Phase, Progress};
use crate::error::{Error, Result};
use crate::input::form::Value;
use crate::input::typed;
use crate::plan::counsel::Counsel;
use crate::plan::{DECIDED, PlanOptions, WEEK_COST};
use crate::report::campaign::openings;
use crate::report::plan::{Given, setups};
use crate::scenario::ScenarioSource;
use crate::scenario::study::Study;

/// Find the best session length, and whether to commit
#[derive(Args)]
#[command(after_help = "\
Examples:
  tutelage plan --training-value 11 --teacher-distracted --unskilled-use barred
  tutelage plan --training-value 9 --downtime 3mo --attempts 3 --chance 90%
  tutelage plan --scenario scenarios/party.toml")]
pub struct PlanArgs {
    /// The time that all sessions must fit in, such as 8w or "3 months" [default: 8 weeks]
    #[arg(long, value_name = "LENGTH", value_parser = typed::days, allow_hyphen_values = true)]
    downtime: Option<u32>,
    /// What a week is worth, in possibilities [default: 0]
    #[arg(long, value_name = "X", value_parser = WEEK_COST, allow_hyphen_values = true)]
    week_cost: Option<Value>,
    /// How many of the student's possibilities each of the teacher's counts as [default: 0]
    #[arg(long, value_name = "X", value_parser = WEEK_COST, allow_hyphen_values = true)]
    teacher_weight: Option<Value>,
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
    fn options(&self) -> PlanOptions {
        let usual = PlanOptions::default();
        PlanOptions {
            downtime_days: self.downtime.unwrap_or(usual.downtime_days),
            week_cost: self
                .week_cost
                .and_then(Value::number)
                .unwrap_or(usual.week_cost),
            chance: self.chance,
            whole_weeks: self.whole_weeks,
            teacher_weight: self
                .teacher_weight
                .and_then(Value::number)
                .unwrap_or(usual.teacher_weight),
        }
    }

    pub fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Reply> {
        if let Some((key, _)) = self
            .keys
            .given
            .iter()
            .find(|(key, _)| DECIDED.contains(&key.column))
        {
            return Err(Error::input(format!(
                "plan chooses its own sessions, so it takes no --{}; bound the time with --downtime, or try one session with `tutelage odds training`",
                key.name().replace('_', "-")
            )));
        }
        if let Some(path) = &self.scenario {
            return self.for_scenario(path, as_typed, progress);
        }
        let overrides = self.rules.overrides();
        let rules = overrides.rules()?;
        let setup = self.keys.setup(&rules)?;
        let training = setup
            .training()
            .ok_or_else(|| Error::input("only training can be planned"))?;
        self.options().check(training.attempts)?;
        progress.begin(Phase::Planning, 0);
        let given = Given {
            keys: &self.keys.given,
            has_downtime: self.downtime.is_some(),
        };
        let document = Counsel::of(training, &rules, self.options()).document(&given)?;
        match self.out.out.is_some() || self.out.xlsx {
            true => Reply::written(
                &document,
                self.json.json,
                self.out.open("plan", None, None, &overrides.files)?,
                as_typed,
                progress,
            ),
            false => Ok(Reply::of(&document, self.json.json)),
        }
    }

    fn for_scenario(&self, path: &Path, as_typed: &str, progress: &dyn Progress) -> Result<Reply> {
        let names = self.keys.given.iter().map(|(key, _)| key.name());
        if let Some(name) = names
            .chain(self.keys.house.first().map(|_| "house"))
            .find(|name| *name != "attempts")
        {
            return Err(Error::input(format!(
                "--{} cannot go with --scenario; set {name} in the scenario",
                name.replace('_', "-")
            )));
        }
        let scenario = ScenarioSource::file(path)?.load(&self.rules.overrides())?;
        let as_planned = |study: &Study| {
            self.keys
                .given
                .iter()
                .fold(study.without(&DECIDED), |study, &(key, value)| {
                    study.with(key, value)
                })
        };
        let training = scenario.training("plan").or_else(|error| {
            if scenario.campaigns.is_empty() {
                Err(error)
            } else {
                Ok(Vec::new())
            }
        })?;
        if training.is_empty()
            && (self.options() != PlanOptions::default()
                || self.downtime.is_some()
                || !self.keys.given.is_empty())
        {
            return Err(Error::input(
                "a campaign has its own downtime, attempts and wait_cost, and this scenario has no [[training]] study for the flags; set them in the scenario",
            ));
        }
        let studies: Vec<Study> = training.into_iter().map(as_planned).collect();
        studies
            .iter()
            .try_for_each(|study| plans::check(study, &scenario.rules, &self.options()))?;

        self.out.allow_rows(
            studies
                .iter()
                .map(|study| (study.name.as_str(), study.setups())),
        )?;
        let mut output = self.out.open("plan", Some(&scenario), Some(path), &[])?;
        progress.begin(
            Phase::Planning,
            studies.iter().map(|study| study.setups() as u64).sum(),
        );
        let plan = |study| {
            Plans::of(
                study,
                &scenario.rules,
                self.options(),
                setups::rows,
                &output.rows(&setups::csv_name(study))?,
                progress,
            )
        };
        let plans: Vec<Plans<'_>> = studies.iter().map(plan).collect::<Result<_>>()?;
        progress.begin(Phase::Campaigning, scenario.campaign_setups() as u64);
        let open = |sweep| {
            Openings::of(
                sweep,
                &scenario.rules,
                openings::rows,
                &output.rows(&openings::csv_name(sweep))?,
                progress,
            )
        };
        let campaigns: Vec<Openings<'_>> =
            scenario.campaigns.iter().map(open).collect::<Result<_>>()?;
        progress.begin(Phase::Summarising, 0);
        Reply::written(
            &setups::document(&scenario, &plans, &campaigns, output.wants_plots)?
                .with_notes(&scenario),
            self.json.json,
            output,
            as_typed,
            progress,
        )
    }
}
