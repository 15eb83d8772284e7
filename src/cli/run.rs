//! `tutelage run`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::flags::{OutFlags, RuleFlags};
use super::reply::Reply;
use crate::analysis::campaign::tournament::{self, Tournament};
use crate::analysis::pace::Pace;
use crate::analysis::self_check::Agreement;
use crate::analysis::summary::Summary;
use crate::analysis::targets::judge_all;
use crate::engine::progress::{Phase, Progress};
use crate::engine::rounds::Effort;
use crate::error::{Error, Result};
use crate::frames::results::{self, Results};
use crate::input::form::Form;
use crate::input::typed;
use crate::render::output::Output;
use crate::report::campaign;
use crate::report::run::{self, Gallery, csv_name};
use crate::scenario::repeat::RosterCopy;
use crate::scenario::settings::{self, Settings};
use crate::scenario::{Scenario, ScenarioSource, built_in};
use crate::words;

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
    pub fn run(self, as_typed: &str, progress: &dyn Progress) -> Result<Reply> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0))
            .build();
        let reply = pool
            .map_err(|cause| Error::failure(format!("cannot start the threads: {cause}")))?
            .install(|| self.on_threads(as_typed, progress))?;
        if !self.quiet {
            return Ok(reply);
        }
        for caution in &reply.cautions {
            let _ = writeln!(std::io::stderr(), "{}", words::printable(caution));
        }
        Ok(String::new().into())
    }

    fn on_threads(&self, as_typed: &str, progress: &dyn Progress) -> Result<Reply> {
        let scenario = self
            .scenario
            .as_deref()
            .map_or(Ok(built_in::tour()), ScenarioSource::file)?
            .load(&self.rules.overrides())?;
        let asked = Settings {
            trials: self.trials,
            seed: self.seed,
            precision: self.precision,
            exact: self.exact.then_some(true),
            csv_style: self.out.csv_style,
        };
        let mut settings = asked.over(scenario.settings);
        let simulates = settings.exact != Some(true);
        if !simulates {
            scenario.campaigns.iter().try_for_each(|sweep| {
                sweep
                    .require_alone("a run without trials (--exact) needs")
                    .map_err(|error| error.at(&sweep.setup_grid.place))
            })?;
        }
        let effort = simulates
            .then(|| settings.effort(scenario.setups()))
            .transpose()?;
        let campaign_effort = simulates
            .then(|| settings.campaign_effort(scenario.campaign_setups()))
            .transpose()?;
        // Where studies and campaigns each take their own default, no one number repeats both.
        settings.trials = settings.trials.or(match (
            scenario.studies.is_empty(),
            scenario.campaigns.is_empty(),
        ) {
            (_, true) => effort,
            (true, _) => campaign_effort,
            _ => None,
        }
        .and_then(Effort::fixed_trials));
        let timelines = scenario
            .campaigns
            .iter()
            .filter(|_| self.out.xlsx)
            .map(|sweep| (sweep.name(), sweep.most_rows(&scenario.rules)));
        self.out.allow_rows(
            scenario
                .studies
                .iter()
                .map(|study| (study.name.as_str(), study.setups()))
                .chain(timelines),
        )?;
        let verdicts = judge_all(&scenario, &scenario.rules, progress)?;

        // Whatever can stop the run is tried before a die is rolled.
        let mut output = self
            .out
            .open("run", Some(&scenario), self.scenario.as_deref(), &[])?;
        let repeat = scenario.repeat(settings, RosterCopy::WithNotes);
        repeat
            .rosters
            .iter()
            .try_for_each(|(name, bytes)| output.folder.write(name, bytes))?;
        output.files(&run::opening_files(repeat.text, &verdicts)?)?;
        let galleries: Vec<Gallery<'_>> = scenario
            .studies
            .iter()
            .zip(&scenario.plots)
            .map(|(study, chosen)| {
                Gallery::of(
                    study,
                    chosen.as_deref(),
                    &scenario.rules,
                    output.wants_plots,
                )
            })
            .collect();
        let campaign_plots: Vec<String> = scenario
            .campaigns
            .iter()
            .filter(|_| output.wants_plots)
            .flat_map(campaign::plot_names)
            .collect();
        output.check_names(
            scenario
                .studies
                .iter()
                .map(csv_name)
                .chain(scenario.campaigns.iter().flat_map(campaign::csv_names)),
            galleries
                .iter()
                .flat_map(Gallery::names)
                .chain(campaign_plots.iter().map(String::as_str)),
        )?;

        let work = scenario.setups() as u64 * effort.map_or(1, Effort::work);
        progress.begin(
            if simulates {
                Phase::Simulating
            } else {
                Phase::Solving
            },
            work,
        );
        let results = play(&scenario, &galleries, effort, &mut output, progress)?;
        let tournaments = play_campaigns(&scenario, campaign_effort, &mut output, progress)?;
        progress.begin(Phase::Summarising, 0);
        let agreement = effort
            .map(|effort| Agreement::of(&scenario, &results, &tournaments, effort))
            .transpose()?;
        let studies = scenario
            .studies
            .iter()
            .zip(&results)
            .zip(&galleries)
            .filter(|_| output.wants_plots || !self.quiet);
        let studies: Vec<_> = studies
            .map(|((study, results), gallery)| Ok((Summary::of(study, results)?, gallery)))
            .collect::<Result<_>>()?;
        Reply::written(
            &run::document(
                &scenario,
                &studies,
                Pace::of(&scenario, &results)?,
                &tournaments,
                &verdicts,
                agreement.map(|agreement| (agreement, settings.seed())),
            )?
            .about(&scenario, settings, "run.toml"),
            false,
            output,
            as_typed,
            progress,
        )
    }
}

fn play(
    scenario: &Scenario,
    galleries: &[Gallery<'_>],
    effort: Option<Effort>,
    output: &mut Output,
    progress: &dyn Progress,
) -> Result<Vec<Results>> {
    let studies = scenario
        .studies
        .iter()
        .zip(galleries)
        .map(|(study, gallery)| {
            let run = results::Run {
                study,
                rules: &scenario.rules,
                effort,

                figures: gallery.figures(),
                watched: gallery.watched(),
                progress,
            };
            run.go(&output.rows(&csv_name(study))?)
        });
    studies.collect()
}

fn play_campaigns<'a>(
    scenario: &'a Scenario,
    effort: Option<Effort>,
    output: &mut Output,
    progress: &dyn Progress,
) -> Result<Vec<Tournament<'a>>> {
    progress.begin(
        Phase::Campaigning,
        scenario
            .campaigns
            .iter()
            .map(|sweep| tournament::work(sweep, effort))
            .sum(),
    );
    let play = |sweep| {
        let [party, characters, timeline] =
            campaign::csv_names(sweep).map(|name| output.rows(&name));
        Tournament::of(
            sweep,
            &scenario.rules,
            effort,
            [&party?, &characters?, &timeline?],
            progress,
        )
    };
    scenario.campaigns.iter().map(play).collect()
}
