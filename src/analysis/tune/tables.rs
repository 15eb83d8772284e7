//! Each target as tables of exact figures by the change in a setup's sum of rows.
//!
//! The committed row eases only the last of several attempts, so it is not part of the sum: there
//! is one set of tables for each of its values.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::Progress;
use super::layout::{self, Layer, Pattern};
use super::space::Space;
use crate::analysis::targets;
use crate::error::{Error, Result};
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::learning::training::check::Check;
use crate::learning::training::commitment::Harder;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::scenario::field::Case;
use crate::scenario::target::{Of, Target};
use crate::tolerance;

/// 400 MB of figures.
const MOST_CELLS: usize = 50_000_000;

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
    /// mean, or for "every" to the number of setups that miss.
    pub cells: Vec<Vec<f64>>,
    pub limits: (f64, f64),
}

/// Setups that answer every chart alike, with their weight together.
struct Term<'a> {
    case: Case<'a>,
    twin: Option<Case<'a>>,
    weight: f64,
}

/// How many times each row of the chart counts.
fn counts(case: &Case<'_>) -> Vec<i32> {
    let mut counts = vec![0; case.rules.chart.rows().len()];
    if let Some(training) = case.setup.training() {
        training.rows(&case.rules).for_each(|(row, times)| counts[row.0] = times);
    }
    counts
}

/// Everything that a setup's figure depends on. None outside training, where no row matters.
fn likeness(case: &Case<'_>) -> Option<(Vec<i32>, Check)> {
    Some((counts(case), case.setup.training()?.resolve(&case.rules).ok()?.levelled()))
}

fn terms<'a>(target: &Target, scenario: &'a Scenario) -> Result<Vec<Term<'a>>> {
    let (mut terms, mut known) = (Vec::<Term<'a>>::new(), HashMap::new());
    targets::visit(target, scenario, &scenario.rules, |case, twin, _| {
        let key = likeness(&case).map(|own| (own, twin.as_ref().map(likeness)));
        match key.map_or(terms.len(), |key| *known.entry(key).or_insert(terms.len())) {
            index if index < terms.len() => terms[index].weight += case.weight,
            _ => terms.push(Term { weight: case.weight, case, twin }),
        }
    })?;
    Ok(terms)
}

/// A setup's figure for each change in its sum, with the committed row changed too.
fn figures(
    case: &Case<'_>,
    figure: Figure,
    committed: i32,
    sums: impl Iterator<Item = i32>,
) -> Vec<f64> {
    let Some(Ok(check)) = case.setup.training().map(|training| training.resolve(&case.rules))
    else {
        let fixed = case.solve().exact(figure).unwrap_or(0.0);
        return sums.map(|_| fixed).collect();
    };
    let index = Kind::Training.position(figure);
    sums.map(|sum| {
        index
            .and_then(|index| check.solve_harder(Harder { all: sum, committed })[index])
            .unwrap_or(0.0)
    })
    .collect()
}

impl Tables {
    pub fn of(scenario: &Scenario, space: &Space, progress: Progress<'_>) -> Result<Self> {
        let terms: Vec<Vec<Term<'_>>> = scenario
            .targets
            .par_iter()
            .map(|target| terms(target, scenario))
            .collect::<Result<_>>()?;

        // Rows that touch the most setups go first, which leaves the least in doubt further down.
        let mut uses = vec![0_usize; space.changes.len()];
        for case in
            terms.iter().flatten().flat_map(|term| std::iter::once(&term.case).chain(&term.twin))
        {
            uses.iter_mut().zip(counts(case)).for_each(|(uses, times)| *uses += times as usize);
        }
        let mut space = space.clone();
        for row in scenario.rules.chart.rows() {
            // An unused row may still have to make way for its partner.
            let partner = Row::PAIRS
                .iter()
                .find(|(a, b)| [*a, *b].contains(&row))
                .map_or(0, |(a, b)| uses[a.0] + uses[b.0]);
            if uses[row.0] + partner == 0 {
                space.changes[row.0] = 0..=0;
            }
        }
        let mut order: Vec<Row> = space
            .free
            .iter()
            .copied()
            .filter(|&row| row != Row::COMMITTED && space.changes[row.0] != (0..=0))
            .collect();
        order.sort_by_key(|row| std::cmp::Reverse(uses[row.0]));

        let changes: Vec<RangeInclusive<i32>> =
            order.iter().map(|row| space.changes[row.0].clone()).collect();
        let shapes: Vec<(Vec<usize>, Vec<Layer>)> =
            terms.iter().map(|terms| shape(terms, &order, &changes)).collect();
        let committed: Vec<i32> = space.changes[Row::COMMITTED.0].clone().collect();
        let cells = shapes
            .iter()
            .map(|(_, layers)| {
                layers[0].cells * committed.len()
                    + layers.iter().map(|layer| layer.cells).sum::<usize>()
            })
            .sum::<usize>();
        if cells > MOST_CELLS {
            let what = "figures to tabulate (lower --max-change, or name fewer rows with --free)";
            return Err(Error::past_limit(what, cells as u128, MOST_CELLS as u128));
        }

        let (done, parts) = (AtomicU64::new(0), (terms.len() * committed.len()) as u64);
        let targets = (scenario.targets.par_iter().zip(&terms).zip(shapes)).map(
            |((target, terms), (tables, layers))| {
                let fill = |&committed: &i32| {
                    let cells = fill(target, terms, &tables, &layers[0], committed);
                    progress(
                        "working out the odds",
                        done.fetch_add(1, Ordering::Relaxed) + 1,
                        parts,
                    );
                    cells
                };
                let limits =
                    if target.of == Of::Every { (0.0, 0.0) } else { targets::limits(target) };
                TargetTables { cells: committed.par_iter().map(fill).collect(), layers, limits }
            },
        );
        Ok(Self { targets: targets.collect(), space, order })
    }
}

/// The table that each term goes into, and the layers that those tables fold through.
fn shape(
    terms: &[Term<'_>],
    order: &[Row],
    changes: &[RangeInclusive<i32>],
) -> (Vec<usize>, Vec<Layer>) {
    let (mut patterns, mut numbers) = (Vec::<Pattern>::new(), HashMap::new());
    let tables = terms.iter().map(|term| {
        let (own, twin) = (counts(&term.case), term.twin.as_ref().map(counts));
        let pattern: Pattern = order
            .iter()
            .map(|row| [own[row.0], twin.as_ref().map_or(0, |twin| twin[row.0] - own[row.0])])
            .collect();
        *numbers.entry(pattern.clone()).or_insert_with(|| {
            patterns.push(pattern);
            patterns.len() - 1
        })
    });
    (tables.collect(), layout::layers(&patterns, changes))
}

fn fill(
    target: &Target,
    terms: &[Term<'_>],
    tables: &[usize],
    layer: &Layer,
    committed: i32,
) -> Vec<f64> {
    let (min, max) = targets::limits(target);
    let weight: f64 = terms.iter().map(|term| term.weight).sum();
    let mut cells = vec![0.0; layer.cells];
    for (term, &table) in terms.iter().zip(tables) {
        let layout::Block { start, sums, twins, .. } = layer.tables[table];
        let own = figures(&term.case, target.figure, committed, sums.changes());
        let twin_sums = (sums.least + twins.least..).take(sums.length + twins.length - 1);
        let twin =
            term.twin.as_ref().map(|twin| figures(twin, target.figure, committed, twin_sums));
        for (line, cells) in cells[start..].chunks_mut(sums.length).take(twins.length).enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                let value = tolerance::difference(
                    own[column],
                    twin.as_ref().map_or(0.0, |twin| twin[line + column]),
                );
                *cell += match target.of {
                    Of::Mean => value * term.weight / weight,
                    Of::Every => f64::from(!(min..=max).contains(&value)),
                };
            }
        }
    }
    cells
}
