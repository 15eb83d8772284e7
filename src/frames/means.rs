//! Weighted means over setups, in groups.

use polars::prelude::DataFrame;

use super::column::{self};
use super::mean::Mean;
use crate::error::Result;
use crate::scenario::dimension::Dimension;
use crate::scenario::setup_grid::SetupGrid;

/// A dimension and those of its levels that are wanted, in rising order.
pub struct Levels<'a> {
    pub dimension: Option<&'a Dimension>,
    pub kept: Vec<usize>,
}

/// At most `most` of the first `all` numbers, with the first and the last among them.
pub fn evenly_spaced(all: usize, most: usize) -> Vec<usize> {
    match all <= most {
        true => (0..all).collect(),
        false => (0..most)
            .map(|step| (step * (all - 1) + (most - 1) / 2) / (most - 1))
            .collect(),
    }
}

impl<'a> Levels<'a> {
    /// At most `most` levels, evenly spaced. With no dimension, one level holds everything.
    pub fn of(dimension: Option<&'a Dimension>, setup_grid: &SetupGrid, most: usize) -> Self {
        Self {
            dimension,
            kept: evenly_spaced(
                dimension.map_or(1, |dimension| dimension.len(setup_grid)),
                most,
            ),
        }
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    fn position(&self, level: usize) -> Option<usize> {
        if self.kept.get(level) == Some(&level) {
            Some(level)
        } else {
            self.kept.binary_search(&level).ok()
        }
    }
}

/// For each column, its weighted mean at each crossing of the levels, the last varying fastest.
///
/// The frame has a row for each setup, with its `weight`. Empty values carry no weight, and
/// a row that has a level to itself is averaged with no other, so its weight does not count.
pub fn grouped(
    frame: &DataFrame,
    setup_grid: &SetupGrid,
    by: &[&Levels<'_>],
    columns: &[String],
) -> Result<Vec<Vec<Option<f64>>>> {
    let cell = |setup: usize| {
        by.iter().try_fold(0, |cell, levels| {
            Some(
                cell * levels.len()
                    + levels.position(
                        levels
                            .dimension
                            .map_or(0, |dimension| dimension.level(setup_grid, setup)),
                    )?,
            )
        })
    };
    let cells: Vec<Option<u32>> = (0..frame.height())
        .map(|setup| Some(cell(setup)? as u32))
        .collect();
    let is_shown = |axis: usize| {
        let has_own_levels = |dimension: &Dimension| {
            dimension.axis == Some(axis) && dimension.len(setup_grid) == setup_grid.axes[axis].len()
        };
        setup_grid.axes[axis].len() == 1
            || by
                .iter()
                .filter_map(|levels| levels.dimension)
                .any(has_own_levels)
    };
    // Any other weight cancels by itself.
    let averaged = setup_grid
        .has_weightless_rows()
        .then(|| Vec::from_iter((0..setup_grid.axes.len()).filter(|&axis| !is_shown(axis))));
    let means = |name: &String| {
        let mut means = vec![Mean::default(); by.iter().map(|levels| levels.len()).product()];
        weighted(frame, name)?.zip(&cells).enumerate().for_each(
            |(setup, ((weight, value), cell))| {
                if let (Some(value), Some(cell)) = (value, cell) {
                    means[*cell as usize].add(
                        averaged
                            .as_ref()
                            .map_or(weight, |axes| setup_grid.weight_among(setup, axes)),
                        value,
                    );
                }
            },
        );
        Ok(means.into_iter().map(Mean::get).collect())
    };
    columns.iter().map(means).collect()
}

pub fn overall(frame: &DataFrame, name: &str) -> Result<Option<f64>> {
    let mut mean = Mean::default();
    weighted(frame, name)?
        .for_each(|(weight, value)| value.into_iter().for_each(|value| mean.add(weight, value)));
    Ok(mean.get())
}

fn weighted<'a>(
    frame: &'a DataFrame,
    name: &str,
) -> Result<impl Iterator<Item = (f64, Option<f64>)> + use<'a>> {
    Ok(column::read(frame, "weight")?
        .into_no_null_iter()
        .zip(column::read(frame, name)?.iter()))
}
