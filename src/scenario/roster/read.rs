//! Opening a roster, and reading its rows.
//!
//! Opening goes through the text twice and keeps none of it: once to see what the columns hold, and
//! once, knowing what they are, to check and count the rows. So a roster that is too long is refused
//! before it takes any memory. Reading the rows then keeps their values, for the notes and the copies.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::column::{self, Column, Meaning};
use super::find_header::{self, Found};
use super::header;
use super::lines::Body;
use super::notes::Notes;
use super::reference::RosterReference;
use super::row::Row;
use super::row_check::count_rows;
use super::seen_header::SeenHeaders;
use super::values::Values;
use super::vocabulary::Vocabulary;
use super::workbook;
use crate::error::{Error, Place, Result};
use crate::scenario::file::{self, FileCache};
use crate::words;

const LONGEST_NOTE_HEADING: usize = 100;

/// A roster whose header is sound, and whose rows are counted. Their cells are read when asked for.
pub struct Roster {
    pub(super) body: Body,
    pub(super) columns: Vec<Column>,
    vocabulary: Vocabulary,
    /// The start of its source's name that is the file's folder.
    folder_length: usize,
    pub rows: usize,
    /// Set once the rows have been read.
    pub(super) values: OnceLock<Arc<Values>>,
}

impl Roster {
    pub fn open(
        reference: &RosterReference,
        vocabulary: &Vocabulary,
        path: &Path,
        file_cache: &FileCache,
        seen_headers: &SeenHeaders,
    ) -> Result<Self> {
        find(reference, vocabulary, path, file_cache)
            .and_then(|found| Self::survey(found, reference, vocabulary, path, seen_headers))
            .map_err(|error| error.at(&reference.place))
    }

    fn survey(
        found: Found,
        reference: &RosterReference,
        vocabulary: &Vocabulary,
        path: &Path,
        seen_headers: &SeenHeaders,
    ) -> Result<Self> {
        let body = Body::new(found.sheet, found.header);
        let header = body.header_line();
        body.check_split(&header)?;
        let mut columns = column::survey(&body.sheet, &header, body.lines(&header), vocabulary)?;
        let settled = header::settle(&mut columns, &body.sheet, &header, reference, vocabulary);
        seen_headers.add(reference, &columns, vocabulary);
        settled?;
        // What its owner hid is no note: it must reach no result, and no copy.
        columns.retain(|column| !(column.is_note() && column.is_hidden));
        column::allow_notes(
            &body.sheet,
            columns.iter().filter(|it| it.is_note()).count(),
        )?;
        let rows = count_rows(&body, &columns, vocabulary)?;
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder_length = path.to_string_lossy().rfind(&*file_name).unwrap_or(0);
        Ok(Self {
            body,
            columns,
            vocabulary: vocabulary.clone(),
            folder_length,
            rows,
            values: OnceLock::new(),
        })
    }

    /// Each key, with the number of its column for [`Row::value`].
    pub fn keys(&self) -> impl Iterator<Item = (usize, &str)> {
        let columns = self.columns.iter().enumerate();
        columns.filter_map(|(number, column)| Some((number, column.key()?.name.as_str())))
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.columns.iter().any(|column| column.is(key))
    }

    pub fn takes_ticks(&self, key: &str) -> bool {
        self.columns
            .iter()
            .any(|column| column.is(key) && column.takes_ticks())
    }

    /// The skills that may head a column.
    pub fn skills(&self) -> &[String] {
        &self.vocabulary.skills
    }

    pub fn has_skill_columns(&self) -> bool {
        let is_skill = |column: &Column| matches!(column.meaning, Meaning::Skill(_));
        self.columns.iter().any(is_skill)
    }

    /// Where the header has this column.
    pub fn place(&self, column: usize) -> Place {
        self.body
            .sheet
            .place(&self.body.header_line(), self.columns[column].index)
    }

    /// Hands on each row, and returns the notes if there are any.
    pub fn read(&self, mut visit: impl FnMut(&Row<'_>) -> Result<()>) -> Result<Option<Notes>> {
        let header = self.body.header_line();
        let mut values = Values::new(self.columns.len());
        for (number, line) in self.body.rows(&header, &self.columns).enumerate() {
            let line = line?;
            let row = Row::read(
                &self.body,
                &self.columns,
                &self.vocabulary,
                &header,
                &line,
                number,
                &mut values,
            )?;
            visit(&row)?;
        }
        Ok(self.notes(self.values.get_or_init(|| Arc::new(values))))
    }

    fn notes(&self, values: &Arc<Values>) -> Option<Notes> {
        let all = 0..self.columns.len();
        let notes: Vec<usize> = all
            .filter(|&column| self.columns[column].is_note())
            .collect();
        if notes.is_empty() {
            return None;
        }
        let shown = |&note: &usize| {
            words::shortened(
                &words::printable(&self.columns[note].heading),
                LONGEST_NOTE_HEADING,
            )
        };
        let mut headings: Vec<String> = notes.iter().map(shown).collect();
        words::number_namesakes(headings.iter_mut());
        let source = &self.body.sheet.source.name;
        Some(Notes {
            noun: self.vocabulary.noun,
            source: source.clone(),
            source_without_folder: source[self.folder_length..].to_owned(),
            headings,
            values: Arc::clone(values),
            columns: notes,
        })
    }
}

/// The sheet that holds the roster, and its header.
fn find(
    reference: &RosterReference,
    vocabulary: &Vocabulary,
    path: &Path,
    file_cache: &FileCache,
) -> Result<Found> {
    let bytes = file_cache.bytes(path)?;
    let name = path.display().to_string();
    let readings = if file::is_workbook(&bytes) {
        let sheet = workbook::sheet(&name, &bytes, reference, vocabulary)?;
        vec![sheet.into()]
    } else if let Some(sheet) = &reference.sheet {
        let no_workbook = format!("{name} is no workbook, so it has no sheets; leave this out");
        return Err(workbook::misnamed(path).unwrap_or_else(|| sheet.place.error(no_workbook)));
    } else {
        let text = file::decoded(name.clone(), &bytes);
        let text = text.map_err(|error| workbook::misnamed(path).unwrap_or(error))?;
        if let Some(format) = other_format(&text.text) {
            return Err(Error::input(format!(
                "{name} is {format}, and a roster is a table; save it as CSV or as a workbook, \
                 with a row for each {} under a header of keys",
                vocabulary.noun
            )));
        }
        find_header::readings(&text)
    };
    find_header::header(&readings, reference, vocabulary).ok_or_else(|| {
        let name = &readings[0].sheet.source.name;
        Error::input(format!(
            "{name} is empty; it needs a header of keys, and rows"
        ))
    })
}

/// What a text is, if it starts as no table does.
fn other_format(text: &str) -> Option<&'static str> {
    let letters = text.chars().filter(|letter| !letter.is_whitespace());
    let start = letters.take(9).collect::<String>().to_lowercase();
    let starts_with = |openings: &[&str]| openings.iter().any(|opening| start.starts_with(opening));
    if starts_with(&["{\"", "[{", "[[\"", "[\"", "[]", "{}"]) {
        Some("JSON")
    } else if starts_with(&["<?xml", "<!doctype", "<html", "<table"]) {
        Some("XML or a web page")
    } else {
        None
    }
}
