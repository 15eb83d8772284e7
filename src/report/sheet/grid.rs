//! The handout's grids, which have a figure for each row and column.

use crate::analysis::handout::FigureGrid;
use crate::document::handout::{Panel, PanelLayout};
use crate::document::measure::{self, Measure};
use crate::document::table::{Cell, Table};

/// A grid of chances in percent, shaded by their size. The `corner` names the rows and columns.
pub fn chances(caption: &str, corner: &str, grid: &FigureGrid, note: String) -> Panel {
    Panel {
        table: table(caption, corner, grid, chance_cell),
        note,
        form: PanelLayout::Shares,
    }
}

/// A grid of whole numbers.
pub fn counts(caption: &str, corner: &str, grid: &FigureGrid, note: String) -> Panel {
    Panel {
        table: table(caption, corner, grid, count_cell),
        note,
        form: PanelLayout::Grid,
    }
}

/// A number of uses or hours, rounded. `None` stands for a learner who never finishes.
pub fn count_cell(count: Option<f64>) -> Cell {
    match count {
        Some(count) => Cell::number(count, measure::number(count.round())),
        None => "never".into(),
    }
}

fn chance_cell(chance: Option<f64>) -> Cell {
    let Some(chance) = chance else {
        return "never".into();
    };
    let percent = Measure::share(String::new()).say_briefly(chance);
    Cell::number(chance, percent.replace('%', ""))
}

fn table(caption: &str, corner: &str, grid: &FigureGrid, cell: fn(Option<f64>) -> Cell) -> Table {
    let mut heads = vec![corner.to_owned()];
    heads.extend(grid.columns.iter().map(i32::to_string));
    let mut rows = Vec::new();
    for (&head, figures) in grid.rows.iter().zip(&grid.figures) {
        let mut row = vec![Cell::whole(head)];
        row.extend(figures.iter().copied().map(cell));
        rows.push(row);
    }
    Table::new(caption, heads, rows)
}
