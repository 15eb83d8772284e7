//! Every target as tables of exact odds, from which its value under any chart can be looked up.
//!
//! [`layout`](super::layout) says what a table is, and [`fill`] what its cells hold. This file
//! decides which tables a target needs, and fills them in parallel.
//!
//! A plain mean needs one set of tables, which add up to it. Other targets are a product of several
//! such sums, its [`Factor`]s. A ratio is its main sum divided by that of its `against`. A mean over
//! only some difficulties is divided by the weight of the setups that have them, since that moves
//! with the chart too.
//!
//! The committed row eases only the last of several attempts, so it does not simply shift a setup's
//! difficulty as the other rows do. Each change to it therefore has its own copy of every table.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::chart_space::ChartSpace;
use super::fill::{self, PlacedGroup, Summand, TableFiller};
use super::groups::{self, Groups};
use super::layout::{RowPattern, TableSet};
use super::survey::Survey;
use super::value_range::ValueRange;
use crate::analysis::readings::{self, ListedMeasure};
use crate::engine::progress::{Phase, Progress, Unshown};
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::scenario::target::Of;

/// 400 MB of figures.
pub const MOST_CELLS: usize = 50_000_000;
/// The most groups that a thread takes at a time.
const GROUPS_IN_A_PIECE: usize = 512;
/// The most cells that the threads may have worked out before they are added to the tables.
const MOST_CELLS_WAITING: usize = 4_000_000;

/// All that a search of the chart needs.
pub struct OddsTables<'a> {
    /// The charts to search. The rows that cannot matter are held still in it.
    pub space: ChartSpace,
    /// The rows that the search fixes after the committed row, in that order.
    pub row_order: Vec<Row>,
    /// In the scenario's order.
    pub targets: Vec<TargetTables<'a>>,
}

pub struct TargetTables<'a> {
    pub factors: Vec<Factor<'a>>,
    /// The target is met where the product of its factors lies in this range.
    pub wanted: ValueRange,
}

/// A sum over one measure's setups, by which a target's value is multiplied or divided.
pub struct Factor<'a> {
    listed: ListedMeasure<'a>,
    summand: Summand,
    pub is_divisor: bool,
    /// The shapes of its tables, by the number of rows that are fixed.
    pub shapes_by_depth: Vec<TableSet>,
    /// For each change to the committed row: the cells while no other row is fixed.
    pub cells: Vec<Vec<f64>>,
}

impl<'a> OddsTables<'a> {
    /// The `survey` must be of these `rules` and this `space`.
    pub fn of(
        scenario: &'a Scenario,
        rules: &Rules,
        space: &ChartSpace,
        survey: &Survey,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut tables = Self::blank(scenario, space, survey, progress)?;
        if let Some(groups) = &survey.groups {
            progress.begin(Phase::WorkingOutOdds, groups::count(groups) as u64);
            tables.add(groups, survey, progress);
        } else {
            // The groups were too many to keep, so the setups are read again and count as the work.
            progress.begin(Phase::WorkingOutOdds, readings::work(scenario));
            groups::in_portions(scenario, rules, progress, |portion| {
                tables.add(portion, survey, &Unshown(progress));
            })?;
        }
        Ok(tables)
    }

    /// How many cells it holds.
    pub fn cells(&self) -> usize {
        let factors = self.targets.iter().flat_map(|target| &target.factors);
        factors.flat_map(|factor| &factor.cells).map(Vec::len).sum()
    }

    /// The tables in their shapes, with 0 in every cell.
    fn blank(
        scenario: &'a Scenario,
        space: &ChartSpace,
        survey: &Survey,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let space = space.without_unused(&survey.row_uses);
        let copies = space.committed_changes().clone().count();
        refuse_too_many(survey.cells * copies)?;

        // The rows that apply to the most setups go first, which leaves the least in doubt later.
        let mut row_order = space.shifting_rows();
        row_order.sort_by_key(|row| Reverse(survey.row_uses[row.0]));
        let changes = space.changes_of(&row_order);

        let mut targets = Vec::new();
        for target in &scenario.targets {
            targets.push(TargetTables {
                factors: Vec::new(),
                wanted: fill::wanted(target),
            });
        }
        let mut all_cells = 0;
        for listed in readings::measures(scenario) {
            let target = &mut targets[listed.id.target];
            if !has_setups(listed, survey) {
                target.wanted = ValueRange::EMPTY;
            }
            let patterns = patterns_in_order(listed, survey, &row_order);
            let sets = TableSet::for_each_depth(&patterns, &changes, progress);
            let folded_cells: usize = sets.iter().map(|set| set.cells).sum();
            let mut add_factor = |summand: Summand, is_divisor: bool| {
                all_cells += sets[0].cells * copies + folded_cells;
                refuse_too_many(all_cells)?;
                target.factors.push(Factor {
                    listed,
                    summand,
                    is_divisor,
                    shapes_by_depth: sets.clone(),
                    cells: vec![vec![0.0; sets[0].cells]; copies],
                });
                Ok::<(), Error>(())
            };
            // Dividing by `sum / admitted` is dividing by the sum and multiplying by the admitted.
            let is_against = listed.id.is_against;
            add_factor(Summand::for_value(listed.target), is_against)?;
            if listed.measure.difficulties.is_some() {
                add_factor(Summand::for_admitted(listed.target), !is_against)?;
            }
        }
        Ok(Self {
            space,
            row_order,
            targets,
        })
    }

    fn add(&mut self, groups: &Groups, survey: &Survey, progress: &dyn Progress) {
        for target in &mut self.targets {
            for factor in &mut target.factors {
                let placed = place_groups(factor.listed, groups, survey);
                factor.add(&placed, self.space.committed_changes(), progress);
            }
        }
    }
}

impl Factor<'_> {
    /// Adds the groups, which are sorted by table, to the cells. A *piece* is some groups of one table.
    ///
    /// Pieces are worked out in parallel but added in order, so that the number of threads cannot
    /// change how a sum is rounded.
    fn add(
        &mut self,
        groups: &[PlacedGroup<'_>],
        committed_changes: &RangeInclusive<i32>,
        progress: &dyn Progress,
    ) {
        let filler = TableFiller {
            target: self.listed.target,
            measure: self.listed.measure,
            summand: self.summand,
            committed_changes,
        };
        let tables = &self.shapes_by_depth[0].tables;
        let table_of = |piece: &[PlacedGroup<'_>]| &tables[piece[0].table];
        let pieces: Vec<&[PlacedGroup<'_>]> = groups
            .chunk_by(|a, b| a.table == b.table)
            .flat_map(|same_table| same_table.chunks(GROUPS_IN_A_PIECE))
            .collect();
        let largest_table = tables.iter().map(|table| table.cells()).max().unwrap_or(1);
        let pieces_at_once = (MOST_CELLS_WAITING / (largest_table * self.cells.len())).max(1);

        for wave in pieces.chunks(pieces_at_once) {
            let work_out = |piece: &&[PlacedGroup<'_>]| {
                let cells = filler.cells(table_of(piece), piece, progress);
                progress.advance(piece.len() as u64);
                cells
            };
            let worked_out: Vec<Vec<f64>> = wave.par_iter().map(work_out).collect();
            for (piece, piece_cells) in wave.iter().zip(worked_out) {
                let table = table_of(piece);
                let copies = piece_cells.chunks(table.cells());
                for (cells, additions) in self.cells.iter_mut().zip(copies) {
                    for (cell, addition) in cells[table.start..].iter_mut().zip(additions) {
                        *cell += addition;
                    }
                }
            }
        }
    }
}

fn refuse_too_many(cells: usize) -> Result<()> {
    if cells > MOST_CELLS {
        let error = Error::past_limit("figures to tabulate", cells as u128, MOST_CELLS as u128);
        return Err(error.ending(
            "; lower --max-change, or name fewer rows with --free",
            "; lower the largest change, or tick fewer rows",
        ));
    }
    Ok(())
}

/// The rules being tried may forbid all of a measure's setups, and its target is then not met.
fn has_setups(listed: ListedMeasure<'_>, survey: &Survey) -> bool {
    match listed.target.of {
        Of::Every => !survey.patterns[listed.id].is_empty(),
        Of::Mean => survey.weights[listed.id] > 0.0,
    }
}

/// A measure's patterns, with their rows in the search's order instead of the chart's.
fn patterns_in_order(
    listed: ListedMeasure<'_>,
    survey: &Survey,
    row_order: &[Row],
) -> Vec<RowPattern> {
    let position_in_pattern = |row: &Row| survey.pattern_rows.partition_point(|other| other < row);
    let positions: Vec<usize> = row_order.iter().map(position_in_pattern).collect();
    let reordered = |pattern: &RowPattern| positions.iter().map(|&at| pattern[at]).collect();
    survey.patterns[listed.id].iter().map(reordered).collect()
}

/// A measure's groups, sorted by table.
fn place_groups<'g>(
    listed: ListedMeasure<'_>,
    groups: &'g Groups,
    survey: &Survey,
) -> Vec<PlacedGroup<'g>> {
    let total_weight = survey.weights[listed.id].max(f64::MIN_POSITIVE);
    let mut placed = Vec::new();
    for (group, weight) in &groups[listed.id] {
        let pattern = group.pattern(&survey.pattern_rows);
        if let Some(table) = survey.patterns[listed.id].get_index_of(&pattern) {
            placed.push(PlacedGroup {
                group,
                table,
                share: weight / total_weight,
            });
        }
    }
    placed.sort_by_key(|placed| placed.table);
    placed
}
