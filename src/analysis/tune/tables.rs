//! Each target as tables of exact figures by the change in a setup's sum of rows.
//!
//! The committed row eases only the last of several attempts, so it is not part of the sum: there
//! is one set of tables for each of its values.

use rayon::prelude::*;

use super::fill;
use super::layout::{self, Layer, Pattern};
use super::space::Space;
use super::survey::{self, Survey};
use super::terms::{self, Term, Terms};
use crate::analysis::targets;
use crate::error::{Error, Result};
use crate::progress::{Phase, Progress, Silent};
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::scenario::target::Of;

/// 400 MB of figures.
pub const MOST_CELLS: usize = 50_000_000;
/// The terms that a thread takes at a time.
const PIECE: usize = 512;
/// How many figures may wait to be added in.
const MOST_WAITING: usize = 4_000_000;

pub struct Tables {
    /// With the rows that cannot matter held still.
    pub space: Space,
    /// The rows that the search fixes, in order, after the committed row.
    pub order: Vec<Row>,
    pub targets: Vec<TargetTables>,
}

pub struct TargetTables {
    pub layers: Vec<Layer>,
    /// The first layer's cells, by the change to the committed row. They add up to the weighted
    /// mean, or for "every" to the number of terms that miss.
    pub cells: Vec<Vec<f64>>,
    pub limits: (f64, f64),
}

fn allow(cells: usize) -> Result<()> {
    let what = "figures to tabulate (lower --max-change, or name fewer rows with --free)";
    if cells > MOST_CELLS {
        Err(Error::past_limit(what, cells as u128, MOST_CELLS as u128))
    } else {
        Ok(())
    }
}

impl Tables {
    /// The `survey` must be of this `space`.
    pub fn of(
        scenario: &Scenario,
        space: &Space,
        survey: &Survey,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut tables = Self::blank(scenario, space, survey)?;
        let rows = space.summed();
        let mut add = |terms: &Terms, progress: &dyn Progress| {
            tables.add(scenario, survey, &rows, terms, progress)
        };
        match &survey.terms {
            Some(terms) => {
                progress.begin(Phase::Tabulating, terms.iter().map(|own| own.len() as u64).sum());
                add(terms, progress);
            }
            None => {
                progress.begin(Phase::Tabulating, targets::work(scenario));
                terms::in_rounds(scenario, progress, |terms| add(terms, &Silent))?;
            }
        }
        Ok(tables)
    }

    fn blank(scenario: &Scenario, space: &Space, survey: &Survey) -> Result<Self> {
        let (rows, space) = (space.summed(), space.without_unused(&survey.uses));
        let committed = space.changes[Row::COMMITTED.0].clone().count();
        allow(survey.cells * committed)?;

        // Rows that touch the most setups go first, which leaves the least in doubt further down.
        let mut order = space.summed();
        order.sort_by_key(|row| std::cmp::Reverse(survey.uses[row.0]));
        let in_order = |pattern: &Pattern| {
            order.iter().map(|row| pattern[rows.partition_point(|own| own < row)]).collect()
        };
        let layers: Vec<Vec<Layer>> = (survey.patterns.iter())
            .map(|own| {
                layout::layers(
                    &own.iter().map(in_order).collect::<Vec<_>>(),
                    &space.changes_of(&order),
                )
            })
            .collect();
        allow(
            survey.cells * committed
                + layers.iter().flatten().map(|layer| layer.cells).sum::<usize>(),
        )?;

        let targets = scenario.targets.iter().zip(layers).map(|(target, layers)| TargetTables {
            cells: vec![vec![0.0; layers[0].cells]; committed],
            limits: if target.of == Of::Every { (0.0, 0.0) } else { targets::limits(target) },
            layers,
        });
        Ok(Self { targets: targets.collect(), space, order })
    }

    /// Pieces are worked out in parallel and added in order, so that the threads cannot change a sum.
    fn add(
        &mut self,
        scenario: &Scenario,
        survey: &Survey,
        rows: &[Row],
        terms: &Terms,
        progress: &dyn Progress,
    ) {
        let committed = &self.space.changes[Row::COMMITTED.0];
        for (target, TargetTables { layers, cells, .. }) in self.targets.iter_mut().enumerate() {
            let placed = terms[target].iter().filter_map(|(term, weight)| {
                let table = survey.patterns[target].get_index_of(&survey::pattern(term, rows))?;
                Some((table, term, weight / survey.weights[target]))
            });
            let mut placed: Vec<(usize, &Term, f64)> = placed.collect();
            placed.sort_by_key(|&(table, ..)| table);
            let pieces: Vec<_> =
                placed.chunk_by(|a, b| a.0 == b.0).flat_map(|own| own.chunks(PIECE)).collect();
            let tables = &layers[0].tables;
            let largest = tables.iter().map(|table| table.cells() * cells.len()).max().unwrap_or(1);
            for wave in pieces.chunks((MOST_WAITING / largest).max(1)) {
                let work_out = |piece: &&[(usize, &Term, f64)]| {
                    let table = &tables[piece[0].0];
                    let more = fill::table(
                        &scenario.targets[target],
                        table,
                        committed,
                        piece.iter().map(|&(_, term, share)| (term, share)),
                    );
                    progress.advance(piece.len() as u64);
                    (table, more)
                };
                for (table, more) in wave.par_iter().map(work_out).collect::<Vec<_>>() {
                    for (cells, more) in cells.iter_mut().zip(more.chunks(table.cells())) {
                        cells[table.start..]
                            .iter_mut()
                            .zip(more)
                            .for_each(|(cell, more)| *cell += more);
                    }
                }
            }
        }
    }
}
