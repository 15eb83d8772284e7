//! `tutelage workbench`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::flags::RuleFlags;
use super::print::{self, Printout};
use crate::error::Result;
use crate::workbench::Server;

/// Change the rules in a browser, and watch the game change
#[derive(Args, Default)]
#[command(after_help = "\
Examples:
  tutelage workbench
  tutelage workbench scenarios/balance.toml")]
pub struct WorkbenchArgs {
    /// The scenario to start with; the workbench keeps to its folder [default: what was open last in this folder]
    scenario: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: the last one, or any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl WorkbenchArgs {
    pub fn on(scenario: Option<PathBuf>) -> Self {
        Self {
            scenario,
            ..Self::default()
        }
    }

    pub fn run(self) -> Result<Printout> {
        let server = Server::bind(
            self.scenario.as_deref(),
            &self.rules.overrides(),
            self.port.unwrap_or(0),
        )?;
        let address = server.address();
        let _ = writeln!(
            std::io::stdout(),
            "{address}\nThe workbench is at that address. Leave this window open while you work; Ctrl-C stops it."
        );
        if !self.no_open && open::that_detached(server.one_time_address()?).is_err() {
            print::caution_line("No browser could be opened; copy the address into yours.");
        }
        server.serve()?;
        Ok(Printout::verbatim(String::new()))
    }
}
