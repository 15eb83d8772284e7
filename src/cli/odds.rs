//! `tutelage odds`

use clap::Args;

use super::flags::JsonFlag;
use super::keys::{Examples, StudyCommand};
use super::print::Printout;
use crate::commands::Files;
use crate::commands::odds::{self, OddsRequest};
use crate::engine::progress::Progress;
use crate::error::Result;

pub const EXAMPLES: Examples = Examples {
    training: "--training-value 11 --teacher-distracted --committed --length 2w",
    practice: "--level 41 --default-usage 1/4 --per-week 20",
    lessons: "--level 41 --teacher-level 76 --teaching 84",
    routine: "--uses-per-week 10 --hours-per-week 2 --goal 60",
};

/// Show one setup's difficulty, line by line, and its exact odds
#[derive(Args)]
pub struct OddsArgs {
    #[command(subcommand)]
    study: StudyCommand<JsonFlag>,
}

impl OddsArgs {
    pub fn run(self, progress: &dyn Progress) -> Result<Printout> {
        let flags = self.study.flags();
        let request = OddsRequest {
            keys: flags.keys,
            rules: flags.rules,
        };
        let answer = odds::answer(&request, &Files::on_disk(), progress)?;
        Ok(flags.extra.printout(&answer))
    }
}
