//! What a workbook's sheet holds that its text does not show.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// A spreadsheet's own limit.
pub const MOST_COLUMNS: usize = 16_384;
/// Stands in a sheet's text for a formula whose result was never stored.
pub const UNCALCULATED: &str = "#UNCALCULATED!";

#[derive(Default)]
pub struct Layout {
    pub merged: Vec<Area>,
    /// By column, up to the last hidden one.
    hidden_columns: Vec<bool>,
    /// Those whose format shows nothing, in order.
    hidden_cells: Vec<Position>,
    /// In the order of their positions.
    marks: Vec<MarkedCell>,
}

/// Where a cell is, from 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub row: usize,
    pub column: usize,
}

/// A block of cells, by its corners.
#[derive(Clone, Copy)]
pub struct Area {
    pub first: Position,
    pub last: Position,
}

/// How a cell's text came about, where that bears on its meaning.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// A number, followed by a unit that only its format shows.
    UnitFromFormat,
    /// Text that looks like 1.500, so the spreadsheet has not said what the dot means.
    TypedAsText,
}

struct MarkedCell {
    position: Position,
    mark: Mark,
}

/// From a row and a column, as the workbook formats give them.
impl From<(u32, u32)> for Position {
    fn from((row, column): (u32, u32)) -> Self {
        Self {
            row: row as usize,
            column: column as usize,
        }
    }
}

impl Layout {
    pub fn hide_columns(&mut self, columns: RangeInclusive<usize>) {
        let end = columns.end().saturating_add(1).min(MOST_COLUMNS);
        if self.hidden_columns.len() < end {
            self.hidden_columns.resize(end, false);
        }
        if let Some(hidden_columns) = self.hidden_columns.get_mut(*columns.start()..end) {
            hidden_columns.fill(true);
        }
    }

    pub fn is_column_hidden(&self, column: usize) -> bool {
        self.hidden_columns.get(column) == Some(&true)
    }

    /// Cells must be hidden in the order of their positions.
    pub fn hide_cell(&mut self, position: Position) {
        self.hidden_cells.push(position);
    }

    pub fn is_cell_hidden(&self, position: Position) -> bool {
        self.hidden_cells.binary_search(&position).is_ok()
    }

    /// Cells must be marked in the order of their positions.
    pub fn mark(&mut self, position: Position, mark: Mark) {
        self.marks.push(MarkedCell { position, mark });
    }

    pub fn mark_at(&self, position: Position) -> Option<Mark> {
        let found = self
            .marks
            .binary_search_by_key(&position, |cell| cell.position);
        found.ok().map(|index| self.marks[index].mark)
    }

    /// The merged areas, by the row in which they start.
    pub fn merged_by_row(&self) -> BTreeMap<usize, Vec<Area>> {
        let mut rows: BTreeMap<usize, Vec<Area>> = BTreeMap::new();
        for area in &self.merged {
            rows.entry(area.first.row).or_default().push(*area);
        }
        rows
    }
}
