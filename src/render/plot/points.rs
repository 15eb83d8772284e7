//! A plot's points as a table, for the CSV file beside its pictures.

use polars::prelude::{Column, DataFrame, IdxSize};

use crate::document::plot::{Plot, Point, Winners};
use crate::error::Result;
use crate::frames::column::{self, failed};

impl Plot {
    /// A row for each cell: its panel, series and x, its winner if it is a map's, and its figures.
    pub fn points(&self) -> Result<DataFrame> {
        let mut columns = dimension_columns(self)?;
        columns.extend(winner_columns(&self.winners));
        columns.extend(figure_columns(self));
        column::frame(columns)
    }
}

fn dimension_columns(plot: &Plot) -> Result<Vec<Column>> {
    let mut columns = Vec::new();
    // How many cells in a row share a level: a panel has many, and an x only one.
    let mut run_length = plot.cells.len();
    for dimension in [&plot.panels, &plot.series, &plot.x] {
        run_length /= dimension.len();
        if let Some(levels) = &dimension.column {
            let level_of_cell: Vec<IdxSize> = (0..plot.cells.len())
                .map(|cell| (cell / run_length % dimension.len()) as IdxSize)
                .collect();
            columns.push(levels.take_slice(&level_of_cell).map_err(failed)?);
        }
    }
    Ok(columns)
}

fn winner_columns(winners: &Winners) -> Vec<Column> {
    if winners.cells.is_empty() {
        return Vec::new();
    }
    let wins = || winners.cells.iter();
    let names = wins().map(|win| win.map(|win| &winners.names[win.rival]));
    let shared = wins().map(|win| win.map(|win| win.is_shared));
    vec![
        column::texts(&winners.key, names),
        column::flags("shared", shared),
    ]
}

/// They are named as in a study's CSV file: `cost`, `cost_low`, `cost_high` and `cost_exact`.
fn figure_columns(plot: &Plot) -> Vec<Column> {
    let column = |suffix: &str, figure: fn(Point) -> Option<f64>| {
        let name = format!("{}{suffix}", plot.measure.key);
        column::numbers(&name, plot.cells.iter().map(|cell| cell.and_then(figure)))
    };
    let exact = |point: Point| point.is_exact.then_some(point.value);
    if plot.is_simulated() {
        vec![
            column("", |point| point.simulated),
            column("_low", |point| Some(point.interval?.low)),
            column("_high", |point| Some(point.whisker()?.high)),
            column("_exact", exact),
        ]
    } else if plot.measure.is_change {
        // A comparison's CSV file has no suffix on its exact differences either.
        vec![column("", exact)]
    } else {
        vec![column("_exact", exact)]
    }
}
