//! One study under several sets of rules: its headline figures' exact means.

use polars::prelude::DataFrame;

use crate::error::Result;
use crate::frames::column::{self, failed};
use crate::frames::means::{self, Levels};
use crate::frames::setups::{self, Batch};
use crate::learning::figure::{Figure, Status};
use crate::learning::outcome::Outcome;
use crate::rules::Rules;
use crate::scenario::study::Study;

/// Small enough that a study of a few thousand setups is shared among the threads.
const BATCH: usize = 512;

/// The study under one of the sets.
pub struct Variant<'a> {
    study: &'a Study,
    frame: DataFrame,
    /// The setups that these rules allow.
    pub allowed: usize,
}

impl<'a> Variant<'a> {
    /// The rate, then the figure to rank by.
    pub fn figures(study: &Study) -> [Figure; 2] {
        let [cost, rate] = study.kind.headline();
        [rate, cost]
    }

    pub fn of(study: &'a Study, rules: &Rules) -> Result<Self> {
        let solve = |batch: Batch<'_>| {
            let outcomes: Vec<Outcome> = batch.cases.iter().map(|case| case.solve()).collect();
            let figures = Self::figures(study).map(|figure| {
                column::numbers(
                    &figure.to_string(),
                    outcomes.iter().map(|own| own.exact(figure)),
                )
            });
            let frame = column::frame([batch.weights()].into_iter().chain(figures).collect())?;
            Ok((
                frame,
                outcomes
                    .iter()
                    .filter(|own| own.status == Status::Ok)
                    .count(),
            ))
        };
        let mut whole = Self {
            study,
            frame: DataFrame::empty(),
            allowed: 0,
        };
        setups::in_batches_of(BATCH, study, rules, solve, |(frame, allowed)| {
            whole.allowed += allowed;
            whole
                .frame
                .vstack_mut_owned(frame)
                .map(drop)
                .map_err(failed)
        })?;
        Ok(whole)
    }

    pub fn mean(&self, figure: Figure) -> Result<Option<f64>> {
        let name = figure.to_string();
        Ok(column::read(&means::overall(&self.frame, &[&name])?, &name)?.get(0))
    }

    pub fn means_by(&self, figure: Figure, levels: &Levels<'_>) -> Result<Vec<Option<f64>>> {
        let name = figure.to_string();
        let means = means::grouped(&self.frame, self.study, &[levels], &[&name])?;
        Ok(column::read(&means, &name)?.to_vec())
    }
}
