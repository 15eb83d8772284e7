//! Each target as tables of exact figures by the change in a setup's sum of rows.
//!
//! The committed row eases only the last of several attempts, so it is not part of the sum: there
//! is one set of tables for each of its values.

use rayon::prelude::*;

use super::chart_space::ChartSpace;
use super::fill::{self, Sum};
use super::groups::{self, Groups, SetupGroup};
use super::layout::{self, Pattern, TableSet};
use super::survey::{self, Survey};
use crate::analysis::readings;
use crate::engine::progress::{Phase, Progress, Silent};
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::scenario::target::Of;

/// 400 MB of figures.
pub const MOST_CELLS: usize = 50_000_000;
/// The terms that a thread takes at a time.
const PIECE: usize = 512;
/// How many figures may wait to be added in.
const MOST_WAITING: usize = 4_000_000;

pub struct OddsTables {
    /// With the rows that cannot matter held still.
    pub space: ChartSpace,
    /// The rows that the search fixes, in order, after the committed row.
    pub order: Vec<Row>,
    pub targets: Vec<TargetTables>,
}

/// A target's value is the product of its parts: a mean is its scores, over the weight admitted
/// if that moves with the chart, and a ratio is one such mean over another.
pub struct TargetTables {
    pub parts: Vec<Factor>,
    pub limits: (f64, f64),
}

pub struct Factor {
    measure: usize,
    sum: Sum,
    /// It divides.
    pub is_under: bool,
    pub layers: Vec<TableSet>,
    /// The first layer's cells, by the change to the committed row.
    pub cells: Vec<Vec<f64>>,
}

fn allow(cells: usize) -> Result<()> {
    let what = "figures to tabulate (lower --max-change, or name fewer rows with --free)";
    if cells > MOST_CELLS {
        Err(Error::past_limit(what, cells as u128, MOST_CELLS as u128))
    } else {
        Ok(())
    }
}

impl OddsTables {
    /// The `survey` must be of this `space`.
    pub fn of(
        scenario: &Scenario,
        rules: &Rules,
        space: &ChartSpace,
        survey: &Survey,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut tables = Self::blank(scenario, space, survey)?;
        let rows = space.summed();
        let mut add = |terms: &Groups, progress: &dyn Progress| {
            tables.add(scenario, survey, &rows, terms, progress)
        };
        match &survey.terms {
            Some(terms) => {
                progress.begin(
                    Phase::Tabulating,
                    terms.iter().map(|own| own.len() as u64).sum(),
                );
                add(terms, progress);
            }
            None => {
                progress.begin(Phase::Tabulating, readings::work(scenario));
                groups::in_rounds(scenario, rules, progress, |terms| add(terms, &Silent))?;
            }
        }
        Ok(tables)
    }

    /// How many figures it holds.
    pub fn size(&self) -> usize {
        self.targets
            .iter()
            .flat_map(|target| &target.parts)
            .flat_map(|part| &part.cells)
            .map(Vec::len)
            .sum()
    }

    fn blank(scenario: &Scenario, space: &ChartSpace, survey: &Survey) -> Result<Self> {
        let (rows, space) = (space.summed(), space.without_unused(&survey.uses));
        let committed = space.changes[Row::COMMITTED.0].clone().count();
        allow(survey.cells * committed)?;

        // Rows that touch the most setups go first, which leaves the least in doubt further down.
        let mut order = space.summed();
        order.sort_by_key(|row| std::cmp::Reverse(survey.uses[row.0]));
        let in_order = |pattern: &Pattern| {
            order
                .iter()
                .map(|row| pattern[rows.partition_point(|own| own < row)])
                .collect()
        };
        let (mut targets, mut cells) = (Vec::new(), 0);
        for (number, target) in scenario.targets.iter().enumerate() {
            let (mut parts, mut has_setups) = (Vec::new(), true);
            for (measure, own) in (2 * number..).zip(target.measures()) {
                let layers = layout::layers(
                    &Vec::from_iter(survey.patterns[measure].iter().map(in_order)),
                    &space.changes_of(&order),
                );
                has_setups &= if target.of == Of::Every {
                    !layers[0].tables.is_empty()
                } else {
                    survey.weights[measure] > 0.0
                };
                for sum in [Sum::Scores]
                    .into_iter()
                    .chain(own.difficulties.as_ref().map(|_| Sum::Admitted))
                {
                    cells += layers[0].cells * committed
                        + layers.iter().map(|layer| layer.cells).sum::<usize>();
                    allow(cells)?;
                    let is_under = (sum == Sum::Admitted) != (measure % 2 == 1);
                    parts.push(Factor {
                        measure,
                        sum,
                        is_under,
                        cells: vec![vec![0.0; layers[0].cells]; committed],
                        layers: layers.clone(),
                    });
                }
            }
            // Other rules may forbid all of a target's setups, and it is then not met.
            let limits = if has_setups {
                fill::limits(target)
            } else {
                (f64::INFINITY, f64::NEG_INFINITY)
            };
            targets.push(TargetTables { parts, limits });
        }
        Ok(Self {
            targets,
            space,
            order,
        })
    }

    /// Pieces are worked out in parallel and added in order, so that the threads cannot change a sum.
    fn add(
        &mut self,
        scenario: &Scenario,
        survey: &Survey,
        rows: &[Row],
        terms: &Groups,
        progress: &dyn Progress,
    ) {
        let committed = &self.space.changes[Row::COMMITTED.0];
        for Factor {
            measure,
            sum,
            layers,
            cells,
            ..
        } in self.targets.iter_mut().flat_map(|target| &mut target.parts)
        {
            let (measure, target) = (*measure, &scenario.targets[*measure / 2]);
            let own = target
                .measures()
                .nth(measure % 2)
                .unwrap_or(&target.measure);
            let placed = terms[measure].iter().filter_map(|(term, weight)| {
                let table = survey.patterns[measure].get_index_of(&survey::pattern(term, rows))?;
                Some((
                    table,
                    term,
                    weight / survey.weights[measure].max(f64::MIN_POSITIVE),
                ))
            });
            let mut placed: Vec<(usize, &SetupGroup, f64)> = placed.collect();
            placed.sort_by_key(|&(table, ..)| table);
            let pieces: Vec<_> = placed
                .chunk_by(|a, b| a.0 == b.0)
                .flat_map(|own| own.chunks(PIECE))
                .collect();
            let tables = &layers[0].tables;
            let largest = tables
                .iter()
                .map(|table| table.cells() * cells.len())
                .max()
                .unwrap_or(1);
            for wave in pieces.chunks((MOST_WAITING / largest).max(1)) {
                let work_out = |piece: &&[(usize, &SetupGroup, f64)]| {
                    let table = &tables[piece[0].0];
                    let more = fill::table(
                        target,
                        own,
                        *sum,
                        table,
                        committed,
                        piece.iter().map(|&(_, term, share)| (term, share)),
                    );
                    progress.advance(piece.len() as u64);
                    (table, more)
                };
                let worked_out: Vec<_> = wave.par_iter().map(work_out).collect();
                for (table, more) in worked_out {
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
