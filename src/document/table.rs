//! A table for people to read, in the terminal or on a page.

use serde::Serialize;

use crate::words;

#[derive(Debug, Clone, Default, Serialize)]
pub struct Table {
    pub caption: String,
    pub heads: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The CSV file that it comes from.
    pub file: Option<String>,
    /// How many of the first columns name a row.
    pub names: usize,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Cell {
    pub text: String,
    /// What a column of numbers sorts by.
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
            text: words::printable(&words::shortened(text.as_ref(), 300)),
            value: None,
        }
    }
}

impl Table {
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

    pub fn named_by(self, names: usize) -> Self {
        Self { names, ..self }
    }

    /// With a lesser column moved to the end, so that a narrow screen shows the others first.
    pub fn ending_with(mut self, head: &str) -> Self {
        if let Some(column) = self
            .heads
            .iter()
            .position(|own| own == head)
            .filter(|&column| column >= self.names)
        {
            self.heads[column..].rotate_left(1);
            self.rows
                .iter_mut()
                .for_each(|row| row[column..].rotate_left(1));
        }
        self
    }

    /// For each column, whether it holds numbers.
    pub fn numeric(&self) -> Vec<bool> {
        (0..self.heads.len())
            .map(|column| self.rows.iter().any(|row| row[column].value.is_some()))
            .collect()
    }

    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.heads.len()).rev() {
            if self.rows.iter().all(|row| row[column].text.is_empty()) {
                self.heads.remove(column);
                self.rows
                    .iter_mut()
                    .for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }
}
