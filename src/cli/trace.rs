//! `tutelage trace`

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::flags::{JsonFlag, RuleFlags};
use super::keys::{Examples, SetupFlags, StudyCommand};
use super::print::Printout;
use crate::commands::Files;
use crate::commands::trace::{self, TraceRequest};
use crate::commands::trace_campaign::{self, TraceCampaignRequest};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::input::form::Form;
use crate::input::typed;

pub const EXAMPLES: Examples = Examples {
    training: "--training-value 11 --rolls 10,20,3",
    practice: "--default-usage 1/2 --seed 7",
    lessons: "--student-level 38 --rolls 12,80,5,29",
    routine: "--student-level 38 --goal 44 --seed 7",
};

/// Play one trial roll by roll, from a seed or from the dice you rolled
#[derive(Args)]
pub struct TraceArgs {
    #[command(subcommand)]
    what: Traced,
}

#[derive(Subcommand)]
enum Traced {
    #[command(flatten)]
    StudyCommand(StudyCommand<Dice>),
    /// Torg: a party's whole campaign, downtime by downtime
    #[command(after_help = "\
Example:
  tutelage trace campaign scenarios/campaign.toml --strategy patient --seed 7")]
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
    fn run(self, progress: &dyn Progress) -> Result<Printout> {
        let request = TraceCampaignRequest {
            scenario: self.scenario,
            rules: self.rules.overrides(),
            campaign: self.study,
            strategy: self.strategy,
            seed: self.seed,
        };
        let answer = trace_campaign::answer(&request, &Files::on_disk(), progress)?;
        Ok(self.json.printout(&answer))
    }
}

#[derive(Args)]
struct Dice {
    /// Another seed rolls other dice
    #[arg(long, value_name = "S", default_value = "1", help_heading = "Dice")]
    #[arg(value_parser = typed::seed, allow_hyphen_values = true)]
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

fn read_rolls(list: &str) -> Result<Vec<i32>> {
    let mut rolls = Vec::new();
    for text in list.split([',', ';', ' ']).filter(|text| !text.is_empty()) {
        let roll = Form::LEVEL
            .read(text)
            .map_err(|error| error.about("--rolls"))?;
        rolls.push(roll.number().unwrap_or(0.0) as i32);
    }
    Ok(rolls)
}

fn trace_setup(flags: SetupFlags<Dice>) -> Result<Printout> {
    let dice = flags.extra;
    let request = TraceRequest {
        keys: flags.keys,
        rules: flags.rules,
        rolls: dice.rolls.as_deref().map(read_rolls).transpose()?,
        seed: dice.seed,
    };
    let answer = trace::answer(&request, &Files::on_disk())?;
    Ok(dice.json.printout(&answer))
}

impl TraceArgs {
    pub fn run(self, progress: &dyn Progress) -> Result<Printout> {
        match self.what {
            Traced::StudyCommand(study) => trace_setup(study.flags()),
            Traced::Campaign(campaign) => campaign.run(progress),
        }
    }
}
