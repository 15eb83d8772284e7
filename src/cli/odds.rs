//! `tutelage odds`

use clap::Args;

use super::flags::JsonFlag;
use super::keys::Ways;
use super::reply::Reply;
use crate::error::Result;
use crate::learning::outcome::{Outcome, Request};
use crate::report::odds;

pub const EXAMPLES: [&str; 3] = [
    "--training-value 11 --teacher-distracted --committed --length 2w",
    "--level 41 --default-usage 1/4 --per-week 20",
    "--level 41 --teacher-level 76 --teaching 84",
];

/// Show one setup's difficulty, line by line, and its exact odds
#[derive(Args)]
pub struct OddsArgs {
    #[command(subcommand)]
    way: Ways<JsonFlag>,
}

impl OddsArgs {
    pub fn run(self) -> Result<Reply> {
        let (setup, rules, json) = self.way.read()?;
        let outcome = Outcome::of(&setup, &rules, Request::EXACT);
        Ok(Reply::of(
            &odds::document(&setup, &outcome, &rules),
            json.json,
        ))
    }
}
