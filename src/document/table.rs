//! A table for people to read, in the terminal or on a page.

use serde::Serialize;

use crate::words;

/// A longer text in a cell is shortened.
const MOST_LETTERS: usize = 300;

/// Rows of cells under their headings. Every row has a cell for each heading.
///
/// `sheet --json` prints its fields under these names.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Table {
    pub caption: String,
    /// The columns' headings.
    pub heads: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The CSV file that it comes from, which a page names.
    pub file: Option<String>,
    /// How many of the first columns name a row: 2 for a teacher and a length, before the figures.
    pub names: usize,
}

/// A text, or a number with the text that shows it.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Cell {
    pub text: String,
    /// What a column of numbers sorts by: 0.5 for "50%".
    pub value: Option<f64>,
}

impl Cell {
    pub fn number(value: impl Into<f64>, text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            value: Some(value.into()),
        }
    }

    pub fn whole(value: i32) -> Self {
        Self::number(value, value)
    }
}

impl<T: AsRef<str>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self {
            text: words::printable(&words::shortened(text.as_ref(), MOST_LETTERS)),
            value: None,
        }
    }
}

impl Table {
    /// A table whose first column names its rows.
    pub fn new<T: ToString>(
        caption: &str,
        heads: impl IntoIterator<Item = T>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let heads = heads.into_iter().map(|head| head.to_string()).collect();
        Self {
            caption: words::printable(caption),
            heads,
            rows: rows.into_iter().collect(),
            file: None,
            names: 1,
        }
    }

    pub fn in_file(self, file: impl Into<String>) -> Self {
        Self {
            file: Some(file.into()),
            ..self
        }
    }

    /// With so many of the first columns naming a row.
    pub fn with_name_columns(self, names: usize) -> Self {
        Self { names, ..self }
    }

    /// With a less important column moved to the end, so that a narrow screen shows the others first.
    /// A column that names the rows stays where it is.
    pub fn ending_with(mut self, heading: &str) -> Self {
        if let Some(column) = self.heads.iter().position(|head| head == heading)
            && column >= self.names
        {
            self.heads[column..].rotate_left(1);
            for row in &mut self.rows {
                row[column..].rotate_left(1);
            }
        }
        self
    }

    /// For each column, whether it holds any number.
    pub fn numeric_columns(&self) -> Vec<bool> {
        let has_number = |column: usize| self.rows.iter().any(|row| row[column].value.is_some());
        (0..self.heads.len()).map(has_number).collect()
    }

    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.heads.len()).rev() {
            if self.rows.iter().all(|row| row[column].text.is_empty()) {
                self.heads.remove(column);
                for row in &mut self.rows {
                    row.remove(column);
                }
            }
        }
        self
    }
}
