//! The command line. Each command has a file, which turns its flags into a request for `commands`.

mod as_typed;
mod audit;
mod check;
mod compare;
mod double_click;
mod downtime;
mod flags;
mod init;
mod keys;
mod odds;
mod plan;
mod planner;
mod print;
mod run;
mod sheet;
mod signals;
mod trace;
mod tune;
mod workbench;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::print::Printout;
use crate::commands::{self, Files};
use crate::engine::progress::{Progress, Silent};
use crate::error::Result;
use crate::render::{meter, terminal};

/// What learning a new skill really costs in Torg and Infinite Horizons
#[derive(Parser)]
#[command(
    name = "tutelage",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  tutelage workbench                                          everything, in a browser
  tutelage plan --training-value 11 --unskilled-use barred    how long should we train?
  tutelage downtime scenario.toml --length 3w                 what do we do in these weeks?
  tutelage run                                                a tour of both games
  tutelage help plan                                          more about one command"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Workbench(workbench::WorkbenchArgs),
    Run(run::RunArgs),
    Odds(odds::OddsArgs),
    Trace(trace::TraceArgs),
    Plan(plan::PlanArgs),
    Downtime(downtime::DowntimeArgs),
    Planner(planner::PlannerArgs),
    Sheet(sheet::SheetArgs),
    Audit(audit::AuditArgs),
    Compare(compare::CompareArgs),
    Check(check::CheckArgs),
    Tune(tune::TuneArgs),
    Init(init::InitArgs),
    /// Print the rules in force, as a commented rules file
    #[command(after_help = "\
Example:
  tutelage rules --set chart.committed=-2 > house-rules.toml")]
    Rules(flags::RuleFlags),
    /// Print a script that lets a shell complete commands and flags
    #[command(after_help = "Example:\n  tutelage completions bash > tutelage.bash")]
    Completions {
        /// The shell that you use
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Its page, if it has one, quotes it `as_typed`.
    fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Printout> {
        match self {
            Self::Run(command) => command.run(as_typed, progress),
            Self::Workbench(command) => command.run(),
            Self::Odds(command) => command.run(progress),
            Self::Trace(command) => command.run(progress),
            Self::Plan(command) => command.run(as_typed, progress),
            Self::Downtime(command) => command.run(progress),
            Self::Planner(command) => command.run(progress),
            Self::Sheet(command) => command.run(),
            Self::Audit(command) => command.run(as_typed, progress),
            Self::Compare(command) => command.run(as_typed, progress),
            Self::Check(command) => command.run(progress),
            Self::Tune(command) => command.run(as_typed, progress),
            Self::Init(command) => command.run(),
            Self::Rules(flags) => {
                let text = commands::rules::answer(&flags.overrides(), &Files::on_disk())?;
                Ok(Printout::verbatim(text))
            }
            Self::Completions { shell } => Ok(Printout::verbatim(completions(shell))),
        }
    }

    fn shows_progress(&self) -> bool {
        match self {
            Self::Run(run) => !run.quiet,
            Self::Workbench(_) => false,
            _ => true,
        }
    }
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut interface(), "tutelage", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn interface() -> clap::Command {
    Cli::command()
        .mut_subcommand("odds", |odds| keys::with_examples(odds, odds::EXAMPLES))
        .mut_subcommand("trace", |trace| keys::with_examples(trace, trace::EXAMPLES))
}

/// Runs the `tutelage` program on this process's arguments. It is no part of the library's interface.
#[doc(hidden)]
pub fn command_line() -> ExitCode {
    if let Some(dropped) = double_click::dropped_files() {
        let workbench = workbench::WorkbenchArgs::on(dropped.into_iter().next());
        let status = execute(Command::Workbench(workbench), "");
        // The workbench returns only with an error, and the window would close before that is read.
        let _ = std::io::stdin().read_line(&mut String::new());
        return status;
    }
    let matches = interface().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let arguments = std::env::args_os()
        .skip(1)
        .map(|word| word.display().to_string());
    execute(cli.command, &as_typed::quoted(arguments, &matches))
}

fn execute(command: Command, as_typed: &str) -> ExitCode {
    signals::watch();
    let printout = if command.shows_progress() {
        meter::showing(|progress| command.run(as_typed, progress))
    } else {
        command.run(as_typed, &Silent)
    };
    printout.and_then(Printout::print).unwrap_or_else(|error| {
        let _ = writeln!(std::io::stderr(), "{}", terminal::error(&error));
        ExitCode::from(error.exit_status())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_well_formed_and_has_an_example() {
        interface().debug_assert();
        for command in interface().get_subcommands() {
            for command in command.get_subcommands().chain([command]) {
                let help = command
                    .get_after_help()
                    .map(ToString::to_string)
                    .unwrap_or_default();
                assert!(
                    help.contains("\n  tutelage "),
                    "{} has no example",
                    command.get_name()
                );
            }
        }
    }
}
