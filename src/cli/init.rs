//! `tutelage init`

use std::path::PathBuf;

use clap::Args;

use super::print::Printout;
use crate::commands::init;
use crate::error::Result;

/// Write a commented starter scenario, scenario.toml; it never overwrites one
#[derive(Args)]
#[command(after_help = "Example:\n  tutelage init my-campaign")]
pub struct InitArgs {
    /// The folder to put it in [default: this one]
    dir: Option<PathBuf>,
}

impl InitArgs {
    pub fn run(self) -> Result<Printout> {
        let answer = init::answer(&self.dir.unwrap_or_default())?;
        Ok(Printout::text(&answer))
    }
}
