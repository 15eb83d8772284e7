//! A study run from end to end: its CSV streamed out, and what plots and summaries need kept.

use std::collections::BTreeMap;

use polars::prelude::{Column, DataFrame};
use rayon::prelude::*;

use super::column::{self, failed};
use super::setups::{self, Batch};
use super::sink::{Delivery, Sink};
use crate::engine::interval::Estimate;
use crate::engine::progress::Progress;
use crate::engine::rounds::{Effort, Stop};
use crate::error::Result;
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::learning::outcome::{Outcome, Request};
use crate::learning::setup::Kind;
use crate::rules::{Price, Rules};
use crate::scenario::study::Study;

/// A study of up to this many setups keeps every outcome, to list them.
pub const MOST_LISTED: usize = 300;

pub struct Run<'a> {
    pub study: &'a Study,
    pub rules: &'a Rules,
    pub effort: Option<Effort>,

    /// The figures to keep for plots and summaries.
    pub figures: Vec<Figure>,
    /// The setups whose distributions are plotted, in rising order.
    pub watched: Vec<usize>,
    /// Hears of each setup's [work](Effort::work), or of 1 if nothing is simulated.
    pub progress: &'a dyn Progress,
}

#[derive(Default)]
pub struct Results {
    /// A row a setup: `weight`, the kept figures' columns, and for training `taught` and `self_taught`.
    pub frame: DataFrame,
    pub outcomes: BTreeMap<usize, Outcome>,
    /// Setups by [`Status`].
    pub statuses: [usize; Status::ALL.len()],
    pub trials: u128,
    /// Setups that ran out of trials before they reached the precision.
    pub capped: usize,
    /// The largest surprise, and its setup.
    pub surprise: Option<(f64, usize)>,
}

/// A figure's columns: simulated, low, high and exact.
pub fn names(figure: Figure) -> [String; 4] {
    ["", "_low", "_high", "_exact"].map(|suffix| format!("{figure}{suffix}"))
}

pub fn exact_name(figure: Figure) -> String {
    format!("{figure}_exact")
}

impl Run<'_> {
    pub fn go(&self, sink: &dyn Sink) -> Result<Results> {
        let mut results = Results::default();
        setups::in_batches(
            self.study,
            self.rules,
            |batch| self.batch(&batch, sink),
            |(deliver, part)| {
                deliver()?;
                results.absorb(part)
            },
        )?;
        Ok(results)
    }

    fn batch<'s>(&self, batch: &Batch<'_>, sink: &'s dyn Sink) -> Result<(Delivery<'s>, Results)> {
        let progress = &|work| self.progress.advance(work);
        let outcomes: Vec<Outcome> = (batch.cases.par_iter().zip(batch.numbers.clone()))
            .map(|(case, number)| {
                let spreads = self.watched.binary_search(&number).is_ok();
                Outcome::of(
                    &case.setup,
                    &case.rules,
                    Request {
                        effort: self.effort,
                        spreads,
                        progress,
                    },
                )
            })
            .collect();

        let unplayed = outcomes
            .iter()
            .filter(|outcome| outcome.simulated.is_none())
            .count();
        progress(unplayed as u64 * self.effort.map_or(1, Effort::work));
        let mut columns = batch.columns(&[]);
        columns.extend(self.outcome_columns(&outcomes));
        let whole = column::frame(columns)?;
        let delivery = sink.prepare(&whole, batch.is_first())?;

        let kept = self.figures.iter().flat_map(|&figure| {
            names(figure)
                .into_iter()
                .skip(if self.effort.is_some() { 0 } else { 3 })
        });
        let mut frame = whole
            .select(kept.chain(["weight".to_owned()]))
            .map_err(failed)?;

        if self.study.kind == Kind::Training {
            let price = |name, part: fn(Price) -> i32| {
                let prices = batch.cases.iter().zip(&outcomes).map(|(case, outcome)| {
                    outcome.exact(Figure::EventualCost)?;
                    Some(f64::from(part(case.setup.training()?.price(&case.rules))))
                });
                column::numbers(name, prices)
            };
            frame
                .hstack_mut(&[
                    price("taught", |price| price.taught),
                    price("self_taught", |price| price.self_taught),
                ])
                .map_err(failed)?;
        }
        let mut results = Results {
            frame,
            ..Results::default()
        };
        for (number, outcome) in batch.numbers.clone().zip(outcomes) {
            results.count(number, &outcome);
            if self.study.setups() <= MOST_LISTED || !outcome.spreads.is_empty() {
                results.outcomes.insert(number, outcome);
            }
        }
        Ok((delivery, results))
    }

    fn outcome_columns(&self, outcomes: &[Outcome]) -> Vec<Column> {
        // With nothing simulated, one row stands for all.
        let played = if self.effort.is_some() {
            outcomes
        } else {
            &outcomes[..1]
        };
        let simulated = || played.iter().map(|outcome| outcome.simulated.as_deref());
        let mut columns = vec![column::texts(
            "status",
            outcomes.iter().map(|outcome| Some(outcome.status.word())),
        )];
        if self.study.kind == Kind::Training {
            columns.push(column::wholes(
                "difficulty",
                outcomes
                    .iter()
                    .map(|outcome| outcome.difficulty.map(i64::from)),
            ));
        }
        columns.push(column::wholes(
            "trials",
            simulated().map(|run| run.map_or(0, |run| run.trials as i64)),
        ));
        columns.push(column::texts(
            "stopped_by",
            simulated().map(|run| Some(run?.stop.word())),
        ));
        for (index, figure) in self.study.kind.figures().enumerate() {
            let [value, low, high, exact] = names(figure);
            let part = |name: &str, part: fn(Estimate) -> f64| {
                column::numbers(
                    name,
                    simulated()
                        .map(|run| run?.figures[index].map(part).filter(|end| end.is_finite())),
                )
            };
            columns.extend([
                part(&value, |it| it.value),
                part(&low, |it| it.low),
                part(&high, |it| it.high),
            ]);
            columns.push(column::numbers(
                &exact,
                outcomes.iter().map(|outcome| outcome.exact[index]),
            ));
        }
        let filled = |own: Column| {
            if own.len() < outcomes.len() {
                column::repeated(&own, outcomes.len())
            } else {
                own
            }
        };
        columns.into_iter().map(filled).collect()
    }
}

impl Results {
    fn count(&mut self, number: usize, outcome: &Outcome) {
        self.statuses[outcome.status as usize] += 1;
        if let Some(run) = &outcome.simulated {
            self.trials += u128::from(run.trials);
            self.capped += usize::from(run.stop == Stop::Trials);
            self.notice(Some((run.surprise, number)));
        }
    }

    fn notice(&mut self, surprise: Option<(f64, usize)>) {
        self.surprise = self
            .surprise
            .into_iter()
            .chain(surprise)
            .max_by(|a, b| a.0.total_cmp(&b.0));
    }

    fn absorb(&mut self, part: Self) -> Result<()> {
        column::append(&mut self.frame, part.frame)?;
        self.outcomes.extend(part.outcomes);
        self.statuses
            .iter_mut()
            .zip(part.statuses)
            .for_each(|(count, more)| *count += more);
        self.trials += part.trials;
        self.capped += part.capped;
        self.notice(part.surprise);
        Ok(())
    }

    pub fn allowed(&self) -> usize {
        self.statuses[Status::Ok as usize]
    }
}
