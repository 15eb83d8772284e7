//! CSV as spreadsheets save it.

use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::error::{Error, Place, Result, Source};
use crate::input::typed;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// How many rows may stand above the header.
const MOST_TITLE_ROWS: usize = 1000;
/// A spreadsheet's own limit.
const MOST_COLUMNS: usize = 16_384;

#[derive(Clone)]
pub struct Sheet {
    source: Arc<Source>,
    separator: u8,
    /// Where the row starts in the text.
    start: usize,
    pub cells: StringRecord,
}

impl Sheet {
    /// The header: the first row that holds `known` names, under the separator that shows them.
    pub fn header(source: &Arc<Source>, known: impl Fn(&str) -> bool) -> Result<Option<Self>> {
        let width = |line: &str| line.bytes().filter(|byte| SEPARATORS.contains(byte)).count();
        let widest = source.text.split(['\n', '\r']).map(width).max().unwrap_or(0);
        if widest > MOST_COLUMNS {
            return Err(Error::past_limit("columns", widest as u128, MOST_COLUMNS as u128)
                .about(&source.name));
        }
        let keys = |row: &Self| row.cells.iter().filter(|cell| known(cell)).count();
        let mut rows: Vec<Self> = SEPARATORS
            .into_iter()
            .flat_map(|separator| {
                Self::rows(source, separator, 0)
                    .take(MOST_TITLE_ROWS)
                    .filter(|row| keys(row) > 0)
                    .take(2)
            })
            .collect();
        rows.sort_by_key(|row| (row.start, std::cmp::Reverse(keys(row))));
        // A title can be a key too, such as "Teacher" alone above the real header.
        let lone = |row: &Self| row.cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
        let titled = rows.first().is_some_and(lone);
        let header = rows.iter().find(|row| titled && keys(row) > 1).or(rows.first());
        Ok(header.cloned())
    }

    /// The rows below this one, but for empty ones.
    pub fn below(&self) -> impl Iterator<Item = Self> {
        Self::rows(&self.source, self.separator, self.start).skip(1)
    }

    /// The first row that is not empty.
    pub fn first(source: &Arc<Source>) -> Option<Self> {
        let firsts =
            SEPARATORS.into_iter().filter_map(|separator| Self::rows(source, separator, 0).next());
        firsts.max_by_key(|row| row.cells.len())
    }

    fn rows(source: &Arc<Source>, separator: u8, from: usize) -> impl Iterator<Item = Self> {
        let text = &source.text.as_bytes()[from..];
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(text);
        // With text in memory and rows of any width, the reader has no way to fail.
        reader
            .into_records()
            .flatten()
            .filter(|cells| cells.iter().any(|cell| !cell.is_empty()))
            .map(move |cells| {
                let offset = cells.position().map_or(0, |position| position.byte() as usize);
                let breaks =
                    text[offset..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
                Self { source: Arc::clone(source), separator, start: from + offset + breaks, cells }
            })
    }

    /// Where a cell stands in the text.
    pub fn place(&self, column: usize) -> Place {
        let text = &self.source.text.as_bytes()[self.start..];
        let mut quoted = false;
        let mut ends = text.iter().enumerate().filter_map(|(at, &byte)| {
            quoted ^= byte == b'"';
            (!quoted && (byte == self.separator || b"\r\n".contains(&byte))).then_some(at)
        });
        let start =
            column.checked_sub(1).and_then(|before| ends.nth(before)).map_or(0, |at| at + 1);
        let end = ends.next().unwrap_or(text.len());
        self.source.place(self.start + start..self.start + end)
    }

    /// Refuses a cell whose quote never closes, and which so swallowed the rows below it.
    pub fn check_quotes(&self) -> Result<()> {
        let open = |&column: &usize| {
            let place = self.place(column);
            self.source.text[place.span].matches('"').count() % 2 == 1
        };
        let last =
            self.cells.len().checked_sub(1).filter(|&last| self.cells[last].contains(['\n', '\r']));
        match last.filter(open) {
            Some(column) => {
                Err(self.place(column).error("this quote is never closed; close it or remove it"))
            }
            None => Ok(()),
        }
    }

    /// Refuses 1.500 where decimal commas are usual, since the dot may then mark thousands.
    pub fn check_number(&self, cell: &str) -> Result<()> {
        match self.separator == b';' && typed::in_thousands(cell, &['.']) {
            true => Err(typed::ambiguous(cell)),
            false => Ok(()),
        }
    }
}

/// A column as a spreadsheet heads it: A to Z, then AA.
pub fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
