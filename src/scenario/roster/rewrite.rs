//! A roster's text with some rows changed, removed or added, and every other byte as it was.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::read::Roster;
use super::sheet::Line;
use super::summary_row::{guarded_label, unguarded_label};
use crate::error::{Place, Result};
use crate::input::formula_guard::{GUARD, guarded_reversibly};

/// One row's cells as they are typed, each under its key.
pub type RowTexts = IndexMap<String, String>;

/// Rows are numbered from 0, as they are read. A key that has no column is passed over.
#[derive(Default, Deserialize)]
pub struct RowChanges {
    /// Only the cells that are given change.
    pub changed: BTreeMap<usize, RowTexts>,
    pub removed: BTreeSet<usize>,
    /// For the end of the text.
    pub added: Vec<RowTexts>,
}

/// A cell among the [`Roster::row_texts`].
#[derive(Serialize)]
pub struct CellPosition {
    pub row: usize,
    /// None if the cell is in no key's column.
    pub key: Option<String>,
}

impl Roster {
    /// The cell at this `place`. None if that is in no row of this roster.
    pub fn cell_at(&self, place: &Place) -> Option<CellPosition> {
        let sheet = &self.body.sheet;
        if place.source.name != sheet.source.name {
            return None;
        }
        let header = self.body.header_line();
        let offset = place.span.start;
        let lines = self.body.rows(&header, &self.columns).map_while(Result::ok);
        let (row, line) = lines
            .enumerate()
            .find(|(_, line)| (line.start.offset..=self.end_of(line)).contains(&offset))?;
        let is_at_place = |&(column, _): &(usize, &str)| {
            let index = self.columns[column].index;
            index < line.cells.len() && sheet.place(&line, index).span == place.span
        };
        let key = self.keys().find(is_at_place).map(|(_, key)| key.to_owned());
        Some(CellPosition { row, key })
    }

    /// Every row's cells under the keys, whether or not they make sense.
    pub fn row_texts(&self) -> Result<Vec<RowTexts>> {
        let header = self.body.header_line();
        let mut rows = Vec::new();
        for line in self.body.rows(&header, &self.columns) {
            let line = line?;
            let cell = |(column, key): (usize, &str)| {
                let text = unguarded_label(line.text(self.columns[column].index));
                (key.to_owned(), text.into_owned())
            };
            rows.push(self.keys().map(cell).collect());
        }
        Ok(rows)
    }

    /// The whole text after these `changes`. The roster must be from a text file.
    pub fn text_with(&self, changes: &RowChanges) -> Result<String> {
        let old = self.body.sheet.source.text.as_str();
        let header = self.body.header_line();
        let mut new = String::new();
        let mut copied = 0;
        for (row, line) in self.body.rows(&header, &self.columns).enumerate() {
            let line = line?;
            if changes.removed.contains(&row) {
                new += &old[copied..line.start.offset];
                copied = line.next.offset.min(old.len());
            } else if let Some(texts) = changes.changed.get(&row) {
                new += &old[copied..line.start.offset];
                new += &self.line_with(Some(&line), texts);
                copied = self.end_of(&line);
            }
        }
        new += &old[copied..];

        let line_break = match old.get(self.end_of(&header)..header.next.offset) {
            Some(line_break) if !line_break.is_empty() => line_break,
            _ => "\n",
        };
        for texts in &changes.added {
            if !new.ends_with(['\n', '\r']) {
                new += line_break;
            }
            new += &self.line_with(None, texts);
            new += line_break;
        }
        Ok(new)
    }

    /// Where a line's last cell ends, before its line break.
    fn end_of(&self, line: &Line<'_>) -> usize {
        self.body.sheet.place(line, line.cells.len() - 1).span.end
    }

    /// A line with these `texts`, and its other cells from the `old` one. It is as wide as the header.
    fn line_with(&self, old: Option<&Line<'_>>, texts: &RowTexts) -> String {
        let sheet = &self.body.sheet;
        let mut cells = Vec::new();
        if let Some(old) = old {
            let spans = (0..old.cells.len()).map(|index| sheet.place(old, index).span);
            cells.extend(spans.map(|span| sheet.source.text[span].to_owned()));
        }
        cells.resize(
            cells.len().max(self.body.header_line().width),
            String::new(),
        );
        for (column, key) in self.keys() {
            if let Some(text) = texts.get(key) {
                cells[self.columns[column].index] = csv_cell(text.trim(), sheet.separator);
            }
        }
        cells.join(&sheet.separator.to_string())
    }
}

/// The `csv` crate writes only whole lines, and only with a separator of one byte.
fn csv_cell(text: &str, separator: char) -> String {
    // No row here is taken for a sum, so "Max" needs no guard. But "'Max" would lose its apostrophe.
    let text = if text.starts_with(GUARD) {
        guarded_label(text)
    } else {
        guarded_reversibly(text)
    };
    if text.contains([separator, ',', ';', '\t', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into_owned()
    }
}
