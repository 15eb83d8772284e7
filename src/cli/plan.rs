//! `tutelage plan`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::flags::{JsonFlag, OutFlags, RuleFlags};
use super::keys::{Keys, PlanKeys};
use crate::error::{Error, Result};
use crate::input::form::Value;
use crate::input::typed;
use crate::learning::key::Key;
use crate::learning::setup::Setup;
use crate::learning::training::{KEYS, Training};
use crate::plan::{DECIDED, PlanOptions, WEEK_COST};
use crate::render::terminal::paragraph;
use crate::report::plan::Counsel;
use crate::report::plan::setups::Plans;
use crate::rules::Rules;
use crate::scenario::field::Field;
use crate::scenario::study::Study;
use crate::scenario::{Origin, Scenario};
use crate::words;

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
    /// Find the shortest plan with this chance of success, such as 80%
    #[arg(long, value_parser = typed::chance, allow_hyphen_values = true)]
    chance: Option<f64>,
    /// Consider only sessions of whole weeks
    #[arg(long)]
    whole_weeks: bool,
    /// Plan every training setup of a scenario, in place of keys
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
            week_cost: self.week_cost.and_then(Value::number).unwrap_or(usual.week_cost),
            chance: self.chance,
            whole_weeks: self.whole_weeks,
        }
    }

    pub fn run(self) -> Result<String> {
        if let Some((key, _)) =
            self.keys.given.iter().find(|(key, _)| DECIDED.contains(&key.column))
        {
            return Err(Error::input(format!(
                "plan chooses its own sessions, so it takes no --{}; bound the time with --downtime, or try one session with `tutelage odds training`",
                key.name().replace('_', "-")
            )));
        }
        if let Some(path) = &self.scenario {
            return self.for_scenario(path);
        }
        let overrides = self.rules.overrides();
        let rules = overrides.rules()?;
        let setup = self.keys.setup(&rules)?;
        let training =
            setup.training().ok_or_else(|| Error::input("only training can be planned"))?;
        self.options().check(training.attempts)?;
        let counsel = Counsel::of(training, &rules, self.options());
        let mut text = counsel.text(&self.assumed(&setup, training, &rules));
        if self.out.out.is_some() {
            let mut output = self.out.open("plan", None, &overrides.files)?;
            let given = self
                .keys
                .given
                .iter()
                .map(|&(key, value)| Field::Key(key).phrase(value))
                .chain(training.house.iter().map(|row| row.replace('_', " ")));
            counsel.write(
                &mut output,
                &format!(
                    "Held fixed: {}.",
                    words::list(given.chain(["other keys at their defaults".to_owned()]), "and")
                ),
            )?;
            text += &format!("\n{}", output.finish()?);
        }
        Ok(self.json.either(&counsel.json(), text))
    }

    /// The keys that were not given, and what they were taken to be.
    fn assumed(&self, setup: &Setup, training: &Training, rules: &Rules) -> String {
        let missing =
            |key: &&Key| self.keys.given.iter().all(|(given, _)| given.column != key.column);
        let (skill, others): (Vec<&Key>, Vec<&Key>) = KEYS
            .iter()
            .filter(|key| Keys::<PlanKeys>::heeds(key))
            .filter(missing)
            .partition(|key| key.column == "unskilled_use");
        let price = training.price(rules);
        let skill = skill.iter().map(|_| {
            format!(
                "Assumed: the skill can be used unskilled, so it costs {} taught and {} self-taught. If not, add --unskilled-use penalty or --unskilled-use barred. ",
                price.taught, price.self_taught
            )
        });
        let mut text: String = skill.collect();
        let downtime = self
            .downtime
            .is_none()
            .then(|| format!("a downtime of {}", words::length(self.options().downtime_days)));
        let others: Vec<String> = downtime
            .into_iter()
            .chain(others.into_iter().map(|key| Field::Key(key).phrase(setup.get(key))))
            .collect();
        if !others.is_empty() {
            text += &format!(
                "{}: {}.",
                if text.is_empty() { "Assumed" } else { "Also assumed" },
                others.join(", ")
            );
        }
        if text.is_empty() { text } else { paragraph(&text) }
    }

    fn for_scenario(&self, path: &Path) -> Result<String> {
        let (attempts, others): (Vec<_>, Vec<_>) =
            self.keys.given.iter().partition(|(key, _)| key.column == "attempts");
        if let Some(name) = others
            .iter()
            .map(|(key, _): &&(&Key, Value)| key.name())
            .chain(self.keys.house.first().map(|_| "house"))
            .next()
        {
            return Err(Error::input(format!(
                "--{} cannot go with --scenario; set {name} in the scenario",
                name.replace('_', "-")
            )));
        }
        let attempts =
            attempts.first().and_then(|(_, value)| value.number()).map(|attempts| attempts as i32);
        let scenario = Origin::file(path)?.load(&self.rules.overrides())?;
        let left_out: Vec<&str> = DECIDED.into_iter().chain(attempts.map(|_| "attempts")).collect();
        let studies: Vec<Study> =
            scenario.training("plan")?.into_iter().map(|study| study.without(&left_out)).collect();
        let plans: Vec<Plans<'_>> = studies
            .iter()
            .map(|study| Plans::new(study, &scenario.rules, self.options(), attempts))
            .collect::<Result<_>>()?;

        let mut output = self.out.open("plan", Some(&scenario), &[])?;
        plans.iter().try_for_each(|plans| plans.write(&mut output))?;
        let written = output.finish()?;
        if self.json.is_set() {
            let studies: Vec<_> = plans.iter().map(Plans::json).collect::<Result<_>>()?;
            return Ok(self.json.either(&json!({ "status": "ok", "studies": studies }), written));
        }
        let tables: Vec<String> = plans.iter().map(Plans::text).collect::<Result<_>>()?;
        Ok(tables
            .into_iter()
            .chain(set_aside(&scenario))
            .chain([written])
            .collect::<Vec<_>>()
            .join("\n"))
    }
}

/// The keys that a scenario sets and a plan does not heed.
fn set_aside(scenario: &Scenario) -> Option<String> {
    let fields =
        scenario.studies.iter().flat_map(|study| study.fields.iter().zip(&study.field_places));
    let set = fields
        .filter(|(field, place)| place.is_some() && DECIDED.contains(&field.column().as_str()));
    let names: BTreeSet<String> = set.map(|(field, _)| field.name()).collect();
    (!names.is_empty()).then(|| {
        paragraph(&format!(
            "A plan chooses its own sessions, so it ignores the scenario's {}.",
            words::list(&names, "and")
        ))
    })
}
