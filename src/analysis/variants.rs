//! One study under several sets of rules: the exact means of its main figures.

use polars::prelude::DataFrame;

use super::pace;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::frames::column;
use crate::frames::means::{self, Levels};
use crate::frames::setups::{Batch, Batches};
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::learning::outcome::{OutcomeRequest, SetupOutcome};
use crate::learning::setup::Headline;
use crate::rules::Rules;
use crate::scenario::field::Case;
use crate::scenario::study::Study;

/// Small enough that a study of a few thousand setups is shared among the threads.
const BATCH: usize = 512;

/// A study under one set of rules.
pub struct StudyUnderRules<'a> {
    study: &'a Study,
    /// A row for each setup, with its weight and each main figure under its name.
    pub frame: DataFrame,
    /// How many setups these rules allow.
    pub allowed: usize,
}

/// The weighted means of a study's main figures: one for each level, or one for the whole study.
pub struct MainMeans(DataFrame);

impl MainMeans {
    pub fn of(&self, figure: Figure) -> Result<Vec<Option<f64>>> {
        Ok(column::read(&self.0, figure.word())?.to_vec())
    }
}

impl<'a> StudyUnderRules<'a> {
    /// In the order in which they are shown: the rate, the cost, and the weeks if that has a pace.
    pub fn figures(study: &Study) -> Vec<Figure> {
        let Headline { cost, rate } = study.kind.headline();
        let mut figures = vec![rate, cost];
        if pace::has_weeks(study) {
            figures.push(Figure::Weeks);
        }
        figures
    }

    /// Solves every setup, and tells the `progress` of each.
    pub fn of(study: &'a Study, rules: &Rules, progress: &dyn Progress) -> Result<Self> {
        let request = OutcomeRequest {
            progress: &|_| progress.advance(0),
            ..OutcomeRequest::EXACT
        };
        let solve = |batch: Batch<'_>| {
            let solve = |case: &Case<'_>| SetupOutcome::of(&case.setup, &case.rules, request);
            let outcomes: Vec<SetupOutcome> = batch.cases.iter().map(solve).collect();
            progress.advance(outcomes.len() as u64);
            let mut columns = vec![batch.weights()];
            for figure in Self::figures(study) {
                let values = outcomes.iter().map(|outcome| outcome.exact(figure));
                columns.push(column::numbers(figure.word(), values));
            }
            let allowed = outcomes
                .iter()
                .filter(|outcome| outcome.status == Status::Ok);
            Ok(Self {
                study,
                frame: column::frame(columns)?,
                allowed: allowed.count(),
            })
        };
        let mut variant = Self {
            study,
            frame: DataFrame::empty(),
            allowed: 0,
        };
        Batches::of(study, rules)
            .of_size(BATCH)
            .run(solve, |batch| {
                variant.allowed += batch.allowed;
                column::append(&mut variant.frame, batch.frame)
            })?;
        Ok(variant)
    }

    fn columns(&self) -> Vec<&'static str> {
        Self::figures(self.study)
            .into_iter()
            .map(Figure::word)
            .collect()
    }

    pub fn overall_means(&self) -> Result<MainMeans> {
        means::overall(&self.frame, &self.columns()).map(MainMeans)
    }

    pub fn means_by(&self, levels: &Levels<'_>) -> Result<MainMeans> {
        means::grouped(&self.frame, self.study, &[levels], &self.columns()).map(MainMeans)
    }
}
