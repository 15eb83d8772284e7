//! `tutelage trace`

use clap::Args;

use super::flags::JsonFlag;
use super::keys::Ways;
use super::reply::Reply;
use crate::dice::roller::Roller;
use crate::error::Result;
use crate::input::form::Form;
use crate::input::typed;
use crate::report::trace;

pub const EXAMPLES: [&str; 3] = [
    "--training-value 11 --rolls 10,20,3",
    "--default-usage 1/2 --seed 7",
    "--student-level 38 --rolls 12,80,5,29",
];

/// Play one trial roll by roll, from a seed or from the dice you rolled
#[derive(Args)]
pub struct TraceArgs {
    #[command(subcommand)]
    way: Ways<Dice>,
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
    list.split([',', ';', ' ']).filter(|text| !text.is_empty()).map(face).collect()
}

impl TraceArgs {
    pub fn run(self) -> Result<Reply> {
        let (setup, rules, Dice { seed, rolls, json }) = self.way.read()?;
        let rolls = rolls.as_deref().map(faces).transpose();
        let played = rolls.and_then(|rolls| {
            trace::play(
                &setup,
                &rules,
                &mut rolls.map_or_else(|| Roller::seeded(seed), Roller::scripted),
            )
        });
        Ok(Reply::of(&played.map_err(|error| error.about("--rolls"))?, json.json))
    }
}
