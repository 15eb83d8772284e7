//! `tutelage planner`

use std::path::PathBuf;

use clap::Args;

use super::flags::RuleFlags;
use crate::analysis::planner::Planner;
use crate::error::Result;
use crate::render::{html, single};
use crate::report::planner;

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
    pub fn run(self) -> Result<String> {
        let page = html::app(&planner::page(&Planner::of(
            &self.rules.overrides().rules()?,
        )?))?;
        let shown = single::write(&self.file, &page, planner::SIGNATURE, "a planner page")?;
        Ok(format!(
            "Wrote {shown}. Open it in a browser, or send it to your players: it needs no other file.\n"
        ))
    }
}
