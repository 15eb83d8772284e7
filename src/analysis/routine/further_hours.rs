//! What each further hour a week saves, in a study that sweeps the hours.

use polars::prelude::DataFrame;

use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::column::{self, WEIGHT, failed};
use crate::frames::means::{self, Levels};
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;

pub const HOURS_KEY: &str = "hours_per_week";
const SAVED: &str = "saved";
const FREED: &str = "freed";

/// From one swept number of hours a week to the next higher.
pub struct FurtherHours {
    pub from: i32,
    pub to: i32,
    /// The weighted mean of the weeks saved, over the setups that reach the goal both ways.
    pub weeks_saved: Option<f64>,
    /// In some setup, the fewer hours can leave the learner stuck and the more cannot.
    pub frees_some: bool,
}

impl FurtherHours {
    /// In rising order of hours. There are none unless the study sweeps them. The `frame` has a row
    /// for each setup, with its weight and a column of its mean `weeks`.
    pub fn all(study: &Study, frame: &DataFrame, weeks: &str) -> Result<Vec<Self>> {
        let mut dimensions = Dimension::varying(study).into_iter();
        let Some(dimension) = dimensions.find(|varying| varying.column(study) == HOURS_KEY) else {
            return Ok(Vec::new());
        };
        let Some(axis) = dimension.axis else {
            return Ok(Vec::new());
        };
        let hours = |level: usize| dimension.value(study, level).number().unwrap_or(0.0) as i32;
        let mut rising: Vec<usize> = (0..dimension.len(study)).collect();
        rising.sort_by_key(|&level| hours(level));
        rising.dedup_by_key(|&mut level| hours(level));
        let mut next_lower = vec![None; dimension.len(study)];
        for &[lower, higher] in rising.array_windows() {
            next_lower[higher] = Some(lower);
        }

        // Each setup is set against its own twin, so that a mean never mixes different setups.
        let weeks = column::read(frame, weeks)?;
        let mut saved = Vec::with_capacity(study.setups());
        let mut freed = Vec::with_capacity(study.setups());
        for setup in 0..study.setups() {
            let lower = next_lower[dimension.level(study, setup)];
            let before = lower.and_then(|lower| weeks.get(study.moved(setup, axis, lower)));
            let after = weeks.get(setup);
            saved.push(
                before
                    .zip(after)
                    .map(|(before, after)| tolerance::difference(before, after)),
            );
            freed.push(f64::from(before.is_none() && after.is_some()));
        }
        let mut rows = frame.select([WEIGHT]).map_err(failed)?;
        rows.hstack_mut(&[column::numbers(SAVED, saved), column::numbers(FREED, freed)])
            .map_err(failed)?;
        let means = means::grouped(
            &rows,
            study,
            &[&Levels::all(&dimension, study)],
            &[SAVED, FREED],
        )?;
        let saved = column::read(&means, SAVED)?;
        let freed = column::read(&means, FREED)?;

        let step = |&[lower, higher]: &[usize; 2]| Self {
            from: hours(lower),
            to: hours(higher),
            weeks_saved: saved.get(higher),
            frees_some: freed.get(higher) > Some(0.0),
        };
        Ok(rising.array_windows().map(step).collect())
    }
}
