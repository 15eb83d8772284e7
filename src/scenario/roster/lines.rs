//! Which of the lines below a header are rows.
//!
//! A line is skipped if it says so itself (it starts with `#`, or is merged across) or says nothing
//! (it has only notes and unticked boxes). Any other is taken for a row, and `row_check.rs` refuses it
//! unless it plainly is one.

use std::collections::BTreeMap;

use super::cell;
use super::column::Column;
use super::layout::{Area, MOST_COLUMNS};
use super::sheet::{Line, LineStart, Sheet};
use super::vocabulary::LABEL;
use crate::error::{Error, Result};

pub const OPEN_QUOTE: &str =
    "this quote is never closed, so it would swallow the rows below; close it or remove it";

/// The lines below a header.
pub struct Body {
    pub sheet: Sheet,
    pub header: LineStart,
    /// The merged areas, by the row in which they start.
    merged: BTreeMap<usize, Vec<Area>>,
}

impl Body {
    pub fn new(sheet: Sheet, header: LineStart) -> Self {
        let layout = sheet.layout.as_ref();
        let merged = layout
            .map(|layout| layout.merged_by_row())
            .unwrap_or_default();
        Self {
            sheet,
            header,
            merged,
        }
    }

    pub fn header_line(&self) -> Line<'_> {
        self.sheet.line(self.header)
    }

    /// Refuses a line that cannot be split into cells.
    pub fn check_split(&self, line: &Line<'_>) -> Result<()> {
        if line.width > MOST_COLUMNS {
            let error = Error::past_limit("columns", line.width as u128, MOST_COLUMNS as u128);
            return Err(error.about(&self.sheet.source.name));
        }
        match line.cells.iter().position(|cell| cell.is_open) {
            Some(column) => Err(self.sheet.place(line, column).error(OPEN_QUOTE)),
            None => Ok(()),
        }
    }

    /// All but the comments and the titles. This can be told before the columns are known.
    pub fn lines<'a>(&'a self, header: &'a Line<'a>) -> impl Iterator<Item = Result<Line<'a>>> {
        self.sheet.lines(header.next).filter_map(move |line| {
            if let Err(error) = self.check_split(&line) {
                return Some(Err(error));
            }
            let is_skipped = is_comment(&line) || self.is_merged_across(header, &line);
            (!is_skipped).then_some(Ok(line))
        })
    }

    pub fn rows<'a>(
        &'a self,
        header: &'a Line<'a>,
        columns: &'a [Column],
    ) -> impl Iterator<Item = Result<Line<'a>>> {
        let has_labels = columns.iter().any(|column| column.is(LABEL));
        let lines = self.lines(header);
        lines.filter(move |line| {
            line.as_ref()
                .map_or(true, |line| says_something(line, columns, has_labels))
        })
    }

    fn merged_in(&self, line: &Line<'_>) -> &[Area] {
        self.merged.get(&line.start.row).map_or(&[], Vec::as_slice)
    }

    /// Its one cell is merged over all the headed columns after it, as a section's title is.
    fn is_merged_across(&self, header: &Line<'_>, line: &Line<'_>) -> bool {
        if self.merged.is_empty() {
            return false;
        }
        let mut filled = line.filled();
        let (Some((column, _)), None) = (filled.next(), filled.next()) else {
            return false;
        };
        self.merged_in(line).iter().any(|area| {
            let last_headed = header.filled().last().map_or(0, |(last, _)| last);
            area.first.column == column && column < last_headed && last_headed <= area.last.column
        })
    }

    /// The `error`, pointing at a cell.
    pub fn at(&self, line: &Line<'_>, column: &Column, error: Error) -> Error {
        let mut address = self.sheet.address(line.start.row, column.index);
        if column.has_heading {
            address += &format!(" ({})", crate::words::shortened(&column.heading, 80));
        }
        error
            .about(address)
            .at(&self.sheet.place(line, column.index))
    }

    /// Refuses a cell that is merged over a key's cell, which would be read as blank.
    pub fn check_merges(&self, header: &Line<'_>, columns: &[Column]) -> Result<()> {
        if self.merged.is_empty() {
            return Ok(());
        }
        self.lines(header)
            .try_for_each(|line| self.check_merges_in(&line?, columns))
    }

    fn check_merges_in(&self, line: &Line<'_>, columns: &[Column]) -> Result<()> {
        for area in self.merged_in(line) {
            let is_over_rows = area.last.row > area.first.row;
            let covers = |column: &Column| {
                let first_covered = area.first.column + usize::from(!is_over_rows);
                !column.is_note() && (first_covered..=area.last.column).contains(&column.index)
            };
            if line.text(area.first.column).is_empty() || !columns.iter().any(covers) {
                continue;
            }
            let over = if is_over_rows { "rows" } else { "columns" };
            let address = self.sheet.address(area.first.row, area.first.column);
            return Err(Error::input(format!(
                "{}, {address}: it is merged over several {over}, and only the first holds its value; \
                 unmerge it, and fill each cell",
                self.sheet.source.name
            )));
        }
        Ok(())
    }
}

/// It starts with `#`. But "#1" is a number, "#ff0000" a colour and "#REF!" an error.
pub fn is_comment(line: &Line<'_>) -> bool {
    let mut filled = line.filled();
    let Some((_, first)) = filled.next() else {
        return false;
    };
    let Some(rest) = first.strip_prefix('#') else {
        return false;
    };
    let is_colour = rest.len() == 6 && rest.chars().all(|digit| digit.is_ascii_hexdigit());
    let is_value = is_colour || rest.starts_with(char::is_numeric) || cell::is_formula_error(first);
    !is_value
}

/// With no labels, notes and unticked boxes may be all that tells one row from another.
fn says_something(line: &Line<'_>, columns: &[Column], has_labels: bool) -> bool {
    columns.iter().any(|column| {
        let text = line.text(column.index);
        if column.is(LABEL) || !has_labels && column.has_heading {
            !text.is_empty()
        } else {
            column.holds_values() && cell::has_content(text) && !column.is_unticked(text)
        }
    })
}
