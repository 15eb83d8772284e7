//! `tutelage planner`

use std::path::PathBuf;

use clap::Args;

use super::flags::RuleFlags;
use super::print::Printout;
use crate::commands::Files;
use crate::commands::planner::{self, PlannerRequest};
use crate::engine::progress::Progress;
use crate::error::Result;

/// Write the planner as one web page, for players who install nothing
#[derive(Args)]
#[command(after_help = "Example:\n  tutelage planner our-table.html --rules house-rules.toml")]
pub struct PlannerArgs {
    /// The page to write
    #[arg(default_value = "output/planner.html")]
    file: PathBuf,
    #[command(flatten)]
    rules: RuleFlags,
}

impl PlannerArgs {
    pub fn run(self, progress: &dyn Progress) -> Result<Printout> {
        let request = PlannerRequest {
            rules: self.rules.overrides(),
        };
        let answer = planner::answer(&request, &Files::on_disk(), &self.file, progress)?;
        Ok(Printout::text(&answer))
    }
}
