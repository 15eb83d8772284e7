//! `tutelage run`

use std::path::PathBuf;

use clap::Args;

use super::flags::{OutFlags, RuleFlags};
use super::print::Printout;
use crate::commands::Files;
use crate::commands::run::{self, RunRequest};
use crate::engine::progress::Progress;
use crate::error::{Error, Result};
use crate::input::form::Form;
use crate::input::typed;
use crate::scenario::settings::{self, Settings};

const THREADS: Form = Form::Whole(1, 1024);

/// Simulate a scenario, and write CSV files, plots and a report
#[derive(Args)]
#[command(after_help = "\
Examples:
  tutelage run                                   a tour of both games, into output/tour
  tutelage run scenario.toml --trials 10M        your own, into output/scenario
  tutelage run scenario.toml --precision 0.05%")]
pub struct RunArgs {
    /// A scenario file; `tutelage init` writes one to start from [default: the built-in tour]
    scenario: Option<PathBuf>,
    /// Trials for each setup, such as 1000000, 1e6 or 1M; with --precision, the most to run [default: 1M, and 100k for a campaign]
    #[arg(long, value_name = "N", value_parser = settings::trials, allow_hyphen_values = true)]
    trials: Option<u64>,
    /// The same seed rolls the same dice
    #[arg(long, value_name = "S", value_parser = typed::seed, allow_hyphen_values = true)]
    seed: Option<u64>,
    /// How many threads to use; it never changes the results [default: one for each core]
    #[arg(long, value_name = "T", value_parser = threads, allow_hyphen_values = true)]
    threads: Option<usize>,
    /// Run each setup until its 95% intervals are this narrow either side, such as 0.05%
    #[arg(long, value_name = "SHARE", value_parser = typed::chance, allow_hyphen_values = true)]
    precision: Option<f64>,
    /// Skip the simulation, and fill only the exact figures
    #[arg(long)]
    exact: bool,
    /// Print nothing but errors and cautions
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    out: OutFlags,
}

fn threads(text: &str) -> Result<usize> {
    Ok(THREADS.read(text)?.number().unwrap_or(1.0) as usize)
}

impl RunArgs {
    pub fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Printout> {
        let request = RunRequest {
            scenario: self.scenario,
            rules: self.rules.overrides(),
            settings: Settings {
                trials: self.trials,
                seed: self.seed,
                precision: self.precision,
                exact: self.exact.then_some(true),
                ..Settings::default()
            },
            wants_text: !self.quiet,
        };
        let destination = self.out.destination(as_typed);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0))
            .build()
            .map_err(|cause| Error::failure(format!("cannot start the threads: {cause}")))?;
        let answer =
            pool.install(|| run::answer(&request, &Files::on_disk(), &destination, progress))?;
        if self.quiet {
            Ok(Printout::quiet(&answer))
        } else {
            Ok(Printout::text(&answer))
        }
    }
}
