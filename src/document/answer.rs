//! Everything that one command has to show.

use polars::prelude::DataFrame;
use serde_json::Value;

use super::plot::Plot;
use super::report::Report;
use super::text::Text;

/// A command's answer in each of its forms. The caller shows or writes those that were asked for.
#[derive(Default)]
pub struct Document {
    /// For a terminal.
    pub text: Text,
    /// The same answer, for `--json`.
    pub json: Value,
    /// A study's rows are too many to hold, and go to a sink instead.
    pub files: Vec<NamedFile>,
    /// Plots that belong to no page.
    pub plots: Vec<Plot>,
    pub page: Option<Report>,
    /// The lines of the text that are shown even when the rest is not wanted.
    pub cautions: Vec<String>,
}

/// A file for the results folder.
pub struct NamedFile {
    pub name: String,
    pub contents: FileContents,
}

/// What a file holds.
pub enum FileContents {
    /// Written as CSV, and as a sheet of the workbook.
    Table(DataFrame),
    Text(String),
}

impl NamedFile {
    pub fn table(name: &str, table: DataFrame) -> Self {
        Self {
            name: name.to_owned(),
            contents: FileContents::Table(table),
        }
    }

    pub fn text(name: &str, text: String) -> Self {
        Self {
            name: name.to_owned(),
            contents: FileContents::Text(text),
        }
    }
}

impl Document {
    pub fn new(text: Text, json: Value) -> Self {
        Self {
            text,
            json,
            ..Self::default()
        }
    }

    pub fn with_page(self, page: Report) -> Self {
        Self {
            page: Some(page),
            ..self
        }
    }

    pub fn with_table(mut self, name: &str, table: DataFrame) -> Self {
        self.files.push(NamedFile::table(name, table));
        self
    }
}
