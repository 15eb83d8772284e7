//! A study's setups in batches, so that memory does not grow with their number.
//!
//! The batches are worked on in waves of a few for each thread. While one wave is worked on, the
//! results of the one before are handed over in order. So two waves are the most that is ever held.

use std::ops::Range;

use polars::prelude::Column;
use rayon::prelude::*;

use super::column::{self, WEIGHT};
use crate::error::Result;
use crate::rules::Rules;
use crate::scenario::field::{Case, Field};
use crate::scenario::setup_grid::Axis;
use crate::scenario::study::Study;

/// The usual number of setups in a batch.
pub const BATCH: usize = 4096;
/// The batches in a wave, for each thread. With several, a slow one leaves no thread idle.
const BATCHES_PER_THREAD: usize = 4;

/// Some consecutive setups of a study.
pub struct Batch<'a> {
    pub study: &'a Study,
    /// The setups' numbers within the study.
    pub numbers: Range<usize>,
    /// The setups themselves, in the same order.
    pub cases: Vec<Case<'a>>,
}

/// Does `work` on every batch in parallel, and hands the results to `gather` in order.
///
/// Batches do not depend on the number of threads, so neither do sums over them.
pub fn in_batches<'a, T: Send>(
    study: &'a Study,
    rules: &'a Rules,
    work: impl Fn(Batch<'a>) -> Result<T> + Sync,
    gather: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    in_batches_of(BATCH, study, rules, work, gather)
}

/// The same as [`in_batches`], with `size` setups in a batch.
pub fn in_batches_of<'a, T: Send>(
    size: usize,
    study: &'a Study,
    rules: &'a Rules,
    work: impl Fn(Batch<'a>) -> Result<T> + Sync,
    mut gather: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let setups = study.setups();
    let work_from = |&start: &usize| {
        let end = setups.min(start + size);
        work(Batch::build(study, rules, start..end)?)
    };
    let starts: Vec<usize> = (0..setups).step_by(size).collect();
    let mut previous_wave = Vec::new();
    for wave in starts.chunks(BATCHES_PER_THREAD * rayon::current_num_threads()) {
        let (gathered, results) = rayon::join(
            || previous_wave.into_iter().try_for_each(&mut gather),
            || wave.par_iter().map(work_from).collect::<Result<Vec<_>>>(),
        );
        gathered?;
        previous_wave = results?;
    }
    previous_wave.into_iter().try_for_each(gather)
}

impl<'a> Batch<'a> {
    fn build(study: &'a Study, rules: &'a Rules, numbers: Range<usize>) -> Result<Self> {
        let cases = numbers.clone().map(|setup| study.case(setup, rules));
        Ok(Self {
            study,
            numbers,
            cases: cases.collect::<Result<_>>()?,
        })
    }

    pub fn is_first(&self) -> bool {
        self.numbers.start == 0
    }

    /// The labels, the weight, every key but those `left_out`, and the notes.
    pub fn columns(&self, left_out: &[&str]) -> Vec<Column> {
        let mut columns = Vec::new();
        let mut notes = Vec::new();
        for (axis_index, axis) in self.study.axes.iter().enumerate() {
            let Axis::Rows(group, rows) = axis else {
                continue;
            };
            let stride = self.study.stride(axis_index);
            let positions = || {
                self.numbers
                    .clone()
                    .map(|setup| setup / stride % rows.len())
            };
            let labels = positions().map(|row| Some(&rows[row].label));
            columns.push(column::texts(group.column, labels));
            notes.extend(column::notes(
                self.study.notes_on(group.noun),
                positions().map(Some),
            ));
        }
        columns.push(self.weights());
        for (field, may_vary) in self.study.fields.iter().zip(self.fields_that_may_vary()) {
            if !left_out.contains(&field.column().as_str()) {
                columns.push(self.field_column(field, may_vary));
            }
        }
        columns.extend(notes);
        columns
    }

    /// Most keys are the same throughout a batch, and are then read and stored only once.
    fn field_column(&self, field: &Field, may_vary: bool) -> Column {
        let column_of = |cases: &[Case<'_>]| {
            let values = cases.iter().map(|case| field.get(case));
            column::values(&field.column(), field.form(), values)
        };
        if may_vary {
            column_of(&self.cases)
        } else {
            column::repeated(&column_of(&self.cases[..1]), self.cases.len())
        }
    }

    /// For each of the study's fields, whether it may differ within the batch.
    fn fields_that_may_vary(&self) -> Vec<bool> {
        // A level follows from the attributes, so it may vary though no axis sets it.
        let fields = self.study.fields.iter();
        let mut may_vary: Vec<bool> = fields.map(|field| field.column() == "level").collect();
        for (axis_index, axis) in self.study.axes.iter().enumerate() {
            // The steps taken along the axis by the first and last setup, before wrapping round.
            let stride = self.study.stride(axis_index);
            let first_step = self.numbers.start / stride;
            let last_step = (self.numbers.end - 1) / stride;
            if first_step == last_step {
                continue;
            }
            match axis {
                Axis::Sweep(field, _) => may_vary[*field] = true,
                Axis::Rows(_, rows) => {
                    for step in (first_step..=last_step).take(rows.len()) {
                        for &(field, _) in &rows[step % rows.len()].settings {
                            may_vary[field] = true;
                        }
                    }
                }
            }
        }
        may_vary
    }

    pub fn weights(&self) -> Column {
        column::numbers(WEIGHT, self.cases.iter().map(|case| case.weight))
    }
}
