//! A study's setups in batches, so that memory does not grow with their number.

use std::ops::Range;

use polars::prelude::Column;

use rayon::prelude::*;

use super::column;
use crate::error::Result;
use crate::rules::Rules;
use crate::scenario::field::Case;
use crate::scenario::setup_grid::Axis;
use crate::scenario::study::Study;

pub const BATCH: usize = 4096;

pub struct Batch<'a> {
    pub study: &'a Study,
    pub numbers: Range<usize>,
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

pub fn in_batches_of<'a, T: Send>(
    size: usize,
    study: &'a Study,
    rules: &'a Rules,
    work: impl Fn(Batch<'a>) -> Result<T> + Sync,
    mut gather: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let setups = study.setups();
    let starts: Vec<usize> = (0..setups).step_by(size).collect();
    let mut finished = Vec::new();
    for wave in starts.chunks(4 * rayon::current_num_threads()) {
        let batch = |&start: &usize| {
            let numbers = start..setups.min(start + size);
            let cases = numbers
                .clone()
                .map(|index| study.case(index, rules))
                .collect::<Result<_>>()?;
            work(Batch {
                study,
                numbers,
                cases,
            })
        };
        // The last wave is written while this one is worked on.
        let (gathered, next) = rayon::join(
            || finished.into_iter().try_for_each(&mut gather),
            || wave.par_iter().map(batch).collect::<Result<Vec<_>>>(),
        );
        finished = gathered.and(next)?;
    }
    finished.into_iter().try_for_each(gather)
}

impl Batch<'_> {
    pub fn is_first(&self) -> bool {
        self.numbers.start == 0
    }

    /// The labels, the weight, every key but those `left_out`, and the notes.
    pub fn columns(&self, left_out: &[&str]) -> Vec<Column> {
        let (mut columns, mut notes) = (Vec::new(), Vec::new());
        for (index, axis) in self.study.axes.iter().enumerate() {
            if let Axis::Rows(group, rows) = axis {
                let stride = self.study.stride(index);
                let positions = self
                    .numbers
                    .clone()
                    .map(|number| number / stride % rows.len());
                columns.push(column::texts(
                    group.column,
                    positions.clone().map(|row| Some(&rows[row].label)),
                ));
                notes.extend(column::notes(
                    self.study.notes_on(group.noun),
                    positions.map(Some),
                ));
            }
        }
        columns.push(self.weights());
        let varies = self.varying();
        let fields = self
            .study
            .fields
            .iter()
            .zip(varies)
            .filter(|(field, _)| !left_out.contains(&field.column().as_str()));
        columns.extend(fields.map(|(field, varies)| {
            let values = |cases: &[Case<'_>]| {
                column::values(
                    &field.column(),
                    field.form(),
                    cases.iter().map(|case| field.get(case)),
                )
            };
            if varies {
                values(&self.cases)
            } else {
                column::repeated(&values(&self.cases[..1]), self.cases.len())
            }
        }));
        columns.extend(notes);
        columns
    }

    /// By field, whether it may differ within the batch.
    fn varying(&self) -> Vec<bool> {
        // A level follows from the attributes.
        let mut varies: Vec<bool> = self
            .study
            .fields
            .iter()
            .map(|field| field.column() == "level")
            .collect();
        for (index, axis) in self.study.axes.iter().enumerate() {
            let [first, last] = [self.numbers.start, self.numbers.end - 1]
                .map(|number| number / self.study.stride(index));
            match axis {
                _ if first == last => {}
                Axis::Sweep(field, _) => varies[*field] = true,
                Axis::Rows(_, rows) => {
                    let settings = (first..=last)
                        .take(rows.len())
                        .flat_map(|position| &rows[position % rows.len()].settings);
                    settings.for_each(|&(field, _)| varies[field] = true);
                }
            }
        }
        varies
    }

    pub fn weights(&self) -> Column {
        column::numbers("weight", self.cases.iter().map(|case| case.weight))
    }
}
