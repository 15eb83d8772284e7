//! A roster's columns that are no keys.

use std::sync::Arc;

use super::values::Values;

/// Such columns of one roster, as a view of its cells. They change no figure.
#[derive(Debug, Clone)]
pub struct Notes {
    /// What a row is, such as "teacher".
    pub noun: &'static str,
    /// The file as the scenario reaches it, and in a workbook its sheet.
    pub source: String,
    /// The same without the file's folder, for a page that may be sent to others.
    pub source_without_folder: String,
    pub headings: Vec<String>,
    /// The cells, which may hold the roster's other columns too.
    pub(super) values: Arc<Values>,
    /// For each heading, its column among the `values`.
    pub(super) columns: Vec<usize>,
}

impl Notes {
    /// The notes of only these `rows`, which are numbered anew.
    pub fn of_rows(&self, rows: &[usize]) -> Self {
        let note_count = self.headings.len();
        let mut values = Values::new(note_count);
        for &row in rows {
            for note in 0..note_count {
                values.push(self.get(row, note).unwrap_or_default());
            }
        }
        Self {
            values: Arc::new(values),
            columns: (0..note_count).collect(),
            ..self.clone()
        }
    }

    /// The `note` is a position among the headings. None for an empty cell.
    pub fn get(&self, row: usize, note: usize) -> Option<&str> {
        self.values.get(row, self.columns[note])
    }
}
