//! A study's setups in batches, so that memory does not grow with their number.
//!
//! The batches are worked on in waves of a few for each thread. While one wave is worked on, the
//! results of the one before are handed over in order. So two waves are the most that is ever held.
//! Where one setup can take hundreds of megabytes, a wave ends before its setups would together
//! take more than the largest one may.

use std::ops::Range;

use polars::prelude::Column;
use rayon::prelude::*;

use super::column::{self, WEIGHT};
use crate::error::Result;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::scenario::field::{Case, Field, KeyedSetup};
use crate::scenario::pairing::PairedStudy;
use crate::scenario::setup_grid::{Axis, SetupGrid};
use crate::scenario::study::Study;
use crate::scenario::sweepable::Sweepable;

/// The batches in a wave, for each thread. With several, a slow one leaves no thread idle.
const BATCHES_PER_THREAD: usize = 4;

/// Some consecutive setups of a study.
pub struct Batch<'a, K: Sweepable = StudyKind> {
    pub study: &'a Study<K>,
    /// The setups' numbers within the study.
    pub numbers: Range<usize>,
    /// The setups themselves, in the same order.
    pub cases: Vec<Case<'a, K::Setup>>,
}

/// All the setups of a study of any kind, under some rules, ready to be worked through.
pub struct Batches<'a, K> {
    study: &'a Study<K>,
    rules: &'a Rules,
    /// Has the setups that are worked on together with the study's own.
    paired: Option<&'a PairedStudy<'a, K>>,
    size: usize,
}

impl<'a, K: Sweepable> Batches<'a, K> {
    pub fn of(study: &'a Study<K>, rules: &'a Rules) -> Self {
        Self {
            study,
            rules,
            paired: None,
            size: K::SETUPS_IN_A_BATCH,
        }
    }

    /// With so many setups in a batch, in place of the kind's usual number.
    pub fn of_size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// A's side of some pairs, with room for work that holds B's too.
    pub fn of_pairs(paired: &'a PairedStudy<'a, K>) -> Self {
        Self {
            paired: Some(paired),
            ..Self::of(&paired.shared, paired.rules.a)
        }
    }

    /// Does `work` on every batch in parallel, and hands the results to `gather` in order.
    ///
    /// Batches do not depend on the number of threads, so neither do sums over them.
    pub fn run<T: Send>(
        self,
        work: impl Fn(Batch<'a, K>) -> Result<T> + Sync,
        mut gather: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let work_on = |numbers| work(Batch::build(self.study, self.rules, numbers)?);
        let mut previous_wave = Vec::new();
        let mut start = 0;
        while start < self.study.setups() {
            let wave = self.wave_from(start)?;
            start += wave.len() * self.size;
            let (gathered, results) = rayon::join(
                || previous_wave.into_iter().try_for_each(&mut gather),
                || wave.into_par_iter().map(work_on).collect::<Result<_>>(),
            );
            gathered?;
            previous_wave = results?;
        }
        previous_wave.into_iter().try_for_each(gather)
    }

    /// The same as [`Self::run`], for `work` on one setup at a time, which gets its number and its case.
    pub fn run_each<T: Send>(
        self,
        work: impl Fn(usize, Case<'a, K::Setup>) -> Result<T> + Sync,
        mut gather: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let work_on_batch = |batch: Batch<'a, K>| {
            let numbered = batch.numbers.zip(batch.cases);
            numbered.map(|(setup, case)| work(setup, case)).collect()
        };
        self.run(work_on_batch, |results: Vec<T>| {
            results.into_iter().try_for_each(&mut gather)
        })
    }

    /// The setups of each batch in the wave that begins with the setup numbered `start`.
    fn wave_from(&self, start: usize) -> Result<Vec<Range<usize>>> {
        let setups = self.study.setups();
        let most_batches = BATCHES_PER_THREAD * rayon::current_num_threads();
        let mut wave = Vec::new();
        let mut memory_share = 0.0;
        for first in (start..setups).step_by(self.size).take(most_batches) {
            let numbers = first..setups.min(first + self.size);
            if K::HAS_LARGE_SETUPS && setups > 1 {
                memory_share += self.memory_share(numbers.clone())?;
            }
            if memory_share > 1.0 && !wave.is_empty() {
                break;
            }
            wave.push(numbers);
        }
        Ok(wave)
    }

    fn memory_share(&self, numbers: Range<usize>) -> Result<f64> {
        let mut share = 0.0;
        for setup in numbers {
            share += self
                .study
                .kind
                .memory_share(&self.study.case(setup, self.rules)?);
            if let Some(paired) = self.paired {
                share += paired.study_b.kind.memory_share(&paired.case_b(setup)?);
            }
        }
        Ok(share)
    }
}

/// A column for each of one setup's keys, for a table that gives it so many `rows`.
pub fn key_columns(
    study: &SetupGrid,
    case: &Case<'_, impl KeyedSetup>,
    rows: usize,
) -> Vec<Column> {
    let fields = study.fields.iter();
    fields
        .map(|field| same_in_every_row(field, case, rows))
        .collect()
}

/// The value is read and stored only once.
fn same_in_every_row(field: &Field, case: &Case<'_, impl KeyedSetup>, rows: usize) -> Column {
    column::repeated(&field_column(field, std::slice::from_ref(case)), rows)
}

fn field_column(field: &Field, cases: &[Case<'_, impl KeyedSetup>]) -> Column {
    let values = cases.iter().map(|case| field.get(case));
    column::values(&field.column(), field.form(), values)
}

impl<'a, K: Sweepable> Batch<'a, K> {
    fn build(study: &'a Study<K>, rules: &'a Rules, numbers: Range<usize>) -> Result<Self> {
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
            if left_out.contains(&field.column().as_str()) {
                continue;
            }
            columns.push(if may_vary {
                field_column(field, &self.cases)
            } else {
                same_in_every_row(field, &self.cases[0], self.cases.len())
            });
        }
        columns.extend(notes);
        columns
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
