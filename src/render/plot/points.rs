//! A plot's points as a table.

use polars::prelude::{DataFrame, IdxSize};

use crate::document::plot::{Plot, Point, Winners};
use crate::error::Result;
use crate::frames::column::{self, failed};

impl Plot {
    pub fn points(&self) -> Result<DataFrame> {
        let mut columns = Vec::new();
        let mut stride = self.cells.len();
        for dimension in [&self.panels, &self.series, &self.x] {
            stride /= dimension.len();
            if let Some(levels) = &dimension.column {
                let rows: Vec<IdxSize> = (0..self.cells.len())
                    .map(|cell| (cell / stride % dimension.len()) as IdxSize)
                    .collect();
                columns.push(levels.take_slice(&rows).map_err(failed)?);
            }
        }
        let Winners { key, names, cells } = &self.winners;
        if !cells.is_empty() {
            columns.push(column::texts(
                key,
                cells.iter().map(|&cell| Some(&names[cell?.0])),
            ));
            columns.push(column::flags(
                "shared",
                cells.iter().map(|&cell| Some(cell?.1)),
            ));
        }
        let key = &self.measure.key;
        let simulated = |suffix: &str, part: fn(Point) -> Option<f64>| {
            column::numbers(
                &format!("{key}{suffix}"),
                self.cells.iter().map(|&cell| part(cell?)),
            )
        };
        if self.is_simulated() {
            columns.extend([
                simulated("", |it| it.simulated),
                simulated("_low", |it| Some(it.interval?[0])),
                simulated("_high", |it| Some(it.whisker()?[1])),
            ]);
        }
        let exact = if self.measure.is_change && !self.is_simulated() {
            key.clone()
        } else {
            format!("{key}_exact")
        };
        columns.push(column::numbers(
            &exact,
            self.cells
                .iter()
                .map(|&cell| cell.filter(|it| it.is_exact).map(|it| it.value)),
        ));
        column::frame(columns)
    }
}
