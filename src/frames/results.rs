//! A study run from end to end: its CSV streamed out, and what plots and summaries need kept.

use std::collections::BTreeMap;

use polars::prelude::{Column, DataFrame};
use rayon::prelude::*;

use super::column::{self, WEIGHT, failed};
use super::setups::{Batch, Batches};
use super::sink::{Delivery, Sink};
use super::trial_counts::TrialCounts;
use crate::engine::progress::Progress;
use crate::engine::rounds::Effort;
use crate::error::Result;
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::learning::outcome::{OutcomeRequest, SetupOutcome};
use crate::learning::setup::StudyKind;
use crate::rules::{Price, Rules};
use crate::scenario::field::Case;
use crate::scenario::study::Study;

/// A study of up to this many setups keeps every outcome, to list them.
pub const MOST_LISTED: usize = 300;
pub const TAUGHT_PRICE: &str = "taught_price";
pub const SELF_TAUGHT_PRICE: &str = "self_taught_price";

/// A study that is about to be run, and what to keep of it.
pub struct StudyRun<'a> {
    pub study: &'a Study,
    pub rules: &'a Rules,
    /// None if nothing is to be simulated.
    pub effort: Option<Effort>,
    /// The figures to keep for plots and summaries.
    pub figures: Vec<Figure>,
    /// The setups whose distributions are plotted, in rising order.
    pub plotted_setups: Vec<usize>,
    /// Hears of each setup's [work](Effort::work), or of 1 if nothing is simulated.
    pub progress: &'a dyn Progress,
}

/// What is kept of a study that has run, or of one batch of it.
#[derive(Default)]
pub struct StudyResults {
    /// A row for each setup: its weight, and the kept figures' [`FigureColumns`]. Training also has
    /// the [`TAUGHT_PRICE`] and the [`SELF_TAUGHT_PRICE`] of each setup that has a cost.
    pub frame: DataFrame,
    /// By setup: every outcome of a small study, and otherwise only those that are watched.
    pub outcomes: BTreeMap<usize, SetupOutcome>,
    /// How many setups have each status, in the order of `Status::ALL`.
    pub statuses: [usize; Status::ALL.len()],
    pub trials: TrialCounts,
}

/// The names of one figure's columns.
pub struct FigureColumns {
    pub simulated: String,
    /// The lower end of the simulated figure's interval.
    pub low: String,
    /// Its upper end.
    pub high: String,
    pub exact: String,
}

impl FigureColumns {
    pub fn of(figure: Figure) -> Self {
        Self {
            simulated: figure.to_string(),
            low: format!("{figure}_low"),
            high: format!("{figure}_high"),
            exact: exact_name(figure),
        }
    }
}

pub fn exact_name(figure: Figure) -> String {
    format!("{figure}_exact")
}

impl StudyRun<'_> {
    /// Solves every setup, and simulates it if asked to. The rows go to the `sink`.
    pub fn run(&self, sink: &dyn Sink) -> Result<StudyResults> {
        let mut results = StudyResults::default();
        Batches::of(self.study, self.rules).run(
            |batch| self.run_batch(&batch, sink),
            |(deliver, batch_results)| {
                deliver()?;
                results.append(batch_results, self.study.setups())
            },
        )?;
        Ok(results)
    }

    fn run_batch<'s>(
        &self,
        batch: &Batch<'_>,
        sink: &'s dyn Sink,
    ) -> Result<(Delivery<'s>, StudyResults)> {
        let outcomes = self.outcomes(batch);
        let mut columns = batch.columns(&[]);
        columns.extend(self.outcome_columns(&outcomes));
        let rows = column::frame(columns)?;
        let delivery = sink.prepare(&rows, batch.is_first())?;

        let mut frame = rows.select(self.kept_columns()).map_err(failed)?;
        if self.study.kind == StudyKind::Training {
            frame
                .hstack_mut(&price_columns(batch, &outcomes))
                .map_err(failed)?;
        }
        let mut results = StudyResults {
            frame,
            ..StudyResults::default()
        };
        let keeps_every_outcome = self.study.setups() <= MOST_LISTED;
        for (setup, outcome) in batch.numbers.clone().zip(outcomes) {
            results.count(setup, &outcome);
            if keeps_every_outcome || !outcome.spreads.is_empty() {
                results.outcomes.insert(setup, outcome);
            }
        }
        Ok((delivery, results))
    }

    fn outcomes(&self, batch: &Batch<'_>) -> Vec<SetupOutcome> {
        let progress = &|work| self.progress.advance(work);
        let outcome_of = |(case, setup): (&Case<'_>, usize)| {
            let request = OutcomeRequest {
                effort: self.effort,
                spreads: self.plotted_setups.binary_search(&setup).is_ok(),
                progress,
            };
            SetupOutcome::of(&case.setup, &case.rules, request)
        };
        let cases = batch.cases.par_iter().zip(batch.numbers.clone());
        let outcomes: Vec<SetupOutcome> = cases.map(outcome_of).collect();

        // A simulation reports its own work as it goes, and nothing has for the other setups.
        let not_simulated = outcomes
            .iter()
            .filter(|outcome| outcome.simulated.is_none());
        progress(not_simulated.count() as u64 * self.effort.map_or(1, Effort::work));
        outcomes
    }

    fn kept_columns(&self) -> Vec<String> {
        let mut kept = vec![WEIGHT.to_owned()];
        for &figure in &self.figures {
            if self.effort.is_some() {
                let names = FigureColumns::of(figure);
                kept.extend([names.simulated, names.low, names.high, names.exact]);
            } else {
                kept.push(exact_name(figure));
            }
        }
        kept
    }

    fn outcome_columns(&self, outcomes: &[SetupOutcome]) -> Vec<Column> {
        // With nothing simulated, the simulation's columns are alike in every row. One row is then
        // built, and repeated.
        let played = if self.effort.is_some() {
            outcomes
        } else {
            &outcomes[..1]
        };
        let simulations = || played.iter().map(|outcome| outcome.simulated.as_deref());
        let in_every_row = |column: Column| {
            if column.len() < outcomes.len() {
                column::repeated(&column, outcomes.len())
            } else {
                column
            }
        };

        let statuses = outcomes.iter().map(|outcome| Some(outcome.status.word()));
        let mut columns = vec![column::texts("status", statuses)];
        if self.study.kind == StudyKind::Training {
            let difficulties = outcomes
                .iter()
                .map(|outcome| outcome.difficulty.map(i64::from));
            columns.push(column::wholes("difficulty", difficulties));
        }
        let trials = simulations().map(|run| run.map_or(0, |run| run.trials as i64));
        columns.push(in_every_row(column::wholes("trials", trials)));
        let stops = simulations().map(|run| Some(run?.stop.word()));
        columns.push(in_every_row(column::texts("stopped_by", stops)));

        for (position, figure) in self.study.kind.figures().enumerate() {
            let names = FigureColumns::of(figure);
            let estimates: Vec<_> = simulations().map(|run| run?.figures[position]).collect();
            columns.extend(column::estimates(&names.simulated, &estimates).map(in_every_row));
            let exact = outcomes.iter().map(|outcome| outcome.exact[position]);
            columns.push(column::numbers(&names.exact, exact));
        }
        columns
    }
}

fn price_columns(batch: &Batch<'_>, outcomes: &[SetupOutcome]) -> [Column; 2] {
    let price_of = |(case, outcome): (&Case<'_>, &SetupOutcome)| {
        // A forbidden setup pays nothing, and neither does learning over time.
        outcome.exact(Figure::EventualCost)?;
        Some(case.setup.training()?.price(&case.rules))
    };
    let prices: Vec<Option<Price>> = batch.cases.iter().zip(outcomes).map(price_of).collect();
    let taught = prices
        .iter()
        .map(|&price| u32::try_from(price?.taught).ok());
    let self_taught = prices
        .iter()
        .map(|&price| u32::try_from(price?.self_taught).ok());
    [
        column::indexes(TAUGHT_PRICE, taught),
        column::indexes(SELF_TAUGHT_PRICE, self_taught),
    ]
}

impl StudyResults {
    fn count(&mut self, setup: usize, outcome: &SetupOutcome) {
        self.statuses[outcome.status as usize] += 1;
        if let Some(simulated) = &outcome.simulated {
            let trials = simulated.trials.into();
            self.trials
                .add(setup, trials, simulated.stop, Some(simulated.surprise));
        }
    }

    /// Takes in the results of the next batch, of a study with so many `setups`.
    fn append(&mut self, next: Self, setups: usize) -> Result<()> {
        column::append_up_to(setups, &mut self.frame, next.frame)?;
        self.outcomes.extend(next.outcomes);
        for (count, more) in self.statuses.iter_mut().zip(next.statuses) {
            *count += more;
        }
        self.trials.merge(next.trials);
        Ok(())
    }

    /// How many setups the game allows.
    pub fn allowed(&self) -> usize {
        self.statuses[Status::Ok as usize]
    }

    pub fn is_simulated(&self) -> bool {
        self.trials.checked_trials > 0
    }
}
