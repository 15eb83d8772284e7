//! A roster's text with some rows added, and every other byte as it was.

use indexmap::IndexMap;

use super::read::Roster;
use super::sheet::Line;
use super::summary_row::guarded_label;
use crate::error::Result;
use crate::input::formula_guard::{GUARD, guarded_reversibly};

/// One row's cells as they are typed, each under its key.
pub type RowTexts = IndexMap<String, String>;

/// A key that has no column is passed over.
#[derive(Default)]
pub struct RowChanges {
    /// For the end of the text.
    pub added: Vec<RowTexts>,
}

impl Roster {
    /// The whole text after these `changes`. The roster must be from a text file.
    pub fn text_with(&self, changes: &RowChanges) -> Result<String> {
        let old = self.body.sheet.source.text.as_str();
        let header = self.body.header_line();
        let mut new = old.to_owned();

        let line_break = match old.get(self.end_of(&header)..header.next.offset) {
            Some(line_break) if !line_break.is_empty() => line_break,
            _ => "\n",
        };
        for texts in &changes.added {
            if !new.ends_with(['\n', '\r']) {
                new += line_break;
            }
            new += &self.line_with(texts);
            new += line_break;
        }
        Ok(new)
    }

    /// Where a line's last cell ends, before its line break.
    fn end_of(&self, line: &Line<'_>) -> usize {
        self.body.sheet.place(line, line.cells.len() - 1).span.end
    }

    /// A line with these `texts`. It is as wide as the header.
    fn line_with(&self, texts: &RowTexts) -> String {
        let sheet = &self.body.sheet;
        let mut cells = vec![String::new(); self.body.header_line().width];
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
