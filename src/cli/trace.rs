//! `tutelage trace`

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::flags::{JsonFlag, RuleFlags};
use super::keys::Ways;
use super::reply::Reply;
use crate::campaign::story::Story;
use crate::dice::roller::Roller;
use crate::error::Result;
use crate::input::form::Form;
use crate::input::typed;
use crate::report::campaign::story;
use crate::report::trace;
use crate::scenario::ScenarioSource;

pub const EXAMPLES: [&str; 3] = [
    "--training-value 11 --rolls 10,20,3",
    "--default-usage 1/2 --seed 7",
    "--student-level 38 --rolls 12,80,5,29",
];

/// Play one trial roll by roll, from a seed or from the dice you rolled
#[derive(Args)]
pub struct TraceArgs {
    #[command(subcommand)]
    what: Traced,
}

#[derive(Subcommand)]
enum Traced {
    #[command(flatten)]
    Way(Ways<Dice>),
    /// Torg: a party's whole campaign, downtime by downtime
    #[command(
        after_help = "Example:\n  tutelage trace campaign scenarios/campaign.toml --strategy patient --seed 7"
    )]
    Campaign(CampaignArgs),
}

#[derive(Args)]
struct CampaignArgs {
    /// A scenario with a campaign, whose first setup is played
    scenario: PathBuf,
    /// The campaign's name [default: the first]
    #[arg(long, value_name = "NAME")]
    study: Option<String>,
    /// The strategy that the party follows
    #[arg(long, value_name = "LABEL", default_value = "thorough")]
    strategy: String,
    /// Another seed rolls other dice [default: the scenario's]
    #[arg(long, value_name = "S", value_parser = typed::seed, allow_hyphen_values = true)]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    json: JsonFlag,
}

impl CampaignArgs {
    fn run(self) -> Result<Reply> {
        let scenario = ScenarioSource::file(&self.scenario)?.load(&self.rules.overrides())?;
        let sweep = scenario.campaign(self.study.as_deref())?;
        let (case, strategy) = (
            sweep.case(0, &scenario.rules)?,
            sweep.strategy(&self.strategy)?,
        );
        let story = Story::of(
            &case.party(),
            &sweep.strategies[strategy],
            self.seed.unwrap_or(scenario.settings.seed()),
        );
        Ok(Reply::of(
            &story::document(sweep, &case, strategy, &story),
            self.json.json,
        ))
    }
}

#[derive(Args)]
struct Dice {
    /// Another seed rolls other dice
    #[arg(long, value_name = "S", default_value = "1", value_parser = typed::seed, help_heading = "Dice", allow_hyphen_values = true)]
    seed: u64,
    /// The dice as they fell at the table, such as 10,20,3
    #[arg(
        long,
        value_name = "LIST",
        conflicts_with = "seed",
        help_heading = "Dice",
        allow_hyphen_values = true
    )]
    rolls: Option<String>,
    #[command(flatten)]
    json: JsonFlag,
}

fn faces(list: &str) -> Result<Vec<i32>> {
    let face = |text: &str| Ok(Form::LEVEL.read(text)?.number().unwrap_or(0.0) as i32);
    list.split([',', ';', ' '])
        .filter(|text| !text.is_empty())
        .map(face)
        .collect()
}

impl TraceArgs {
    pub fn run(self) -> Result<Reply> {
        let (setup, rules, Dice { seed, rolls, json }) = match self.what {
            Traced::Way(way) => way.read()?,
            Traced::Campaign(campaign) => return campaign.run(),
        };
        let rolls = rolls.as_deref().map(faces).transpose();
        let played = rolls.and_then(|rolls| {
            trace::play(
                &setup,
                &rules,
                &mut rolls.map_or_else(|| Roller::seeded(seed), Roller::scripted),
            )
        });
        Ok(Reply::of(
            &played.map_err(|error| error.about("--rolls"))?,
            json.json,
        ))
    }
}
