//! Weighted means over setups, in groups.

use polars::prelude::*;

use super::column::{self, failed};
use crate::error::Result;
use crate::scenario::facet::Facet;
use crate::scenario::study::Study;

/// Grouping copies its rows, so a large frame is taken a slice at a time.
const SLICE: usize = 1 << 19;

/// A facet and those of its levels that are wanted, in rising order.
pub struct Levels<'a> {
    pub facet: Option<&'a Facet>,
    pub kept: Vec<usize>,
}

/// At most `most` of the first `all` numbers, with the first and the last among them.
pub fn evenly_spaced(all: usize, most: usize) -> Vec<usize> {
    match all <= most {
        true => (0..all).collect(),
        false => (0..most).map(|step| (step * (all - 1) + (most - 1) / 2) / (most - 1)).collect(),
    }
}

impl<'a> Levels<'a> {
    /// At most `most` levels, evenly spaced. With no facet, one level holds everything.
    pub fn of(facet: Option<&'a Facet>, study: &Study, most: usize) -> Self {
        Self { facet, kept: evenly_spaced(facet.map_or(1, |facet| facet.len(study)), most) }
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    pub fn labels(&self, study: &Study) -> Vec<String> {
        self.kept
            .iter()
            .map(|&level| self.facet.map_or(String::new(), |facet| facet.label(study, level)))
            .collect()
    }

    pub fn phrases(&self, study: &Study) -> Vec<String> {
        self.kept
            .iter()
            .map(|&level| self.facet.map_or(String::new(), |facet| facet.phrase(study, level)))
            .collect()
    }

    fn position(&self, study: &Study, setup: usize) -> Option<usize> {
        self.facet.map_or(Some(0), |facet| self.kept.binary_search(&facet.level(study, setup)).ok())
    }
}

/// For each crossing of the levels, the last varying fastest, the weighted mean of each column.
///
/// The frame needs `setup` and `weight`. Empty values carry no weight.
pub fn grouped(
    frame: &DataFrame,
    study: &Study,
    by: &[&Levels<'_>],
    columns: &[String],
) -> Result<Vec<Vec<Option<f64>>>> {
    let cells = by.iter().map(|levels| levels.len()).product();
    let mut sums = vec![vec![(0.0, 0.0); columns.len()]; cells];
    let wanted =
        frame.select(columns.iter().map(String::as_str).chain(["weight"])).map_err(failed)?;
    let setups = frame.column("setup").and_then(Column::i64).map_err(failed)?;
    for start in (0..frame.height()).step_by(SLICE) {
        let cell = |setup: i64| {
            by.iter().try_fold(0, |cell, levels| {
                Some(cell * levels.len() + levels.position(study, setup as usize)?)
            })
        };
        let setups = setups.slice(start as i64, SLICE);
        let cells = column::wholes(
            "cell",
            setups.into_no_null_iter().map(|setup| cell(setup).map(|cell| cell as i64)),
        );
        let slice = wanted.slice(start as i64, SLICE).hstack(&[cells]).map_err(failed)?;
        for group in slice.partition_by_stable(["cell"], true).map_err(failed)? {
            let Some(cell) = group.column("cell").and_then(Column::i64).map_err(failed)?.get(0)
            else {
                continue;
            };
            for (name, (sum, weight)) in columns.iter().zip(&mut sums[cell as usize]) {
                let (more, more_weight) = weighted_sum(&group, name)?;
                *sum += more;
                *weight += more_weight;
            }
        }
    }
    Ok(sums.into_iter().map(|cell| cell.into_iter().map(ratio).collect()).collect())
}

pub fn overall(frame: &DataFrame, name: &str) -> Result<Option<f64>> {
    weighted_sum(frame, name).map(ratio)
}

fn ratio((sum, weight): (f64, f64)) -> Option<f64> {
    (weight > 0.0).then(|| sum / weight)
}

fn weighted_sum(frame: &DataFrame, name: &str) -> Result<(f64, f64)> {
    let (values, weights) = (column::read(frame, name)?, column::read(frame, "weight")?);
    let counted = if values.null_count() == 0 {
        weights.sum()
    } else {
        weights.filter(&values.is_not_null()).map_err(failed)?.sum()
    };
    Ok(((values * weights).sum().unwrap_or(0.0), counted.unwrap_or(0.0)))
}

/// The setups with the `most` lowest values of a column, or the highest, with those values.
pub fn extremes(
    frame: &DataFrame,
    name: &str,
    most: usize,
    highest: bool,
) -> Result<Vec<(usize, f64)>> {
    let setups = frame.column("setup").and_then(Column::i64).map_err(failed)?.into_no_null_iter();
    let sign = if highest { -1.0 } else { 1.0 };
    let mut found: Vec<(usize, f64)> = Vec::new();
    for (setup, value) in setups.zip(column::read(frame, name)?.iter()) {
        let Some(value) = value else { continue };
        let rank = found
            .partition_point(|&(_, other)| !crate::tolerance::less(sign * value, sign * other));
        if rank < most {
            found.insert(rank, (setup as usize, value));
            found.truncate(most);
        }
    }
    Ok(found)
}
