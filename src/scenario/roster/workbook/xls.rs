//! An .xls workbook.
//!
//! `calamine` loads every sheet at once, with a copy of a shared text for each cell that has it,
//! and spells out every formula. So a sheet is measured first, and `calamine` is then handed a copy
//! of the workbook in which the other sheets are empty and the formulas have only their results.

use std::collections::HashMap;
use std::io::{self, Cursor, Read, Write};

use calamine::{Data, DataRef, Reader, Xls, XlsError, XlsOptions};

use super::errors::{MOST_UNPACKED, damaged, encrypted};
use super::format::{Tab, Workbook};
use super::number_format::CellFormat;
use super::record::Record;
use super::transcript::{Content, Extent, MOST_CELLS, Transcript};
use super::xls_records::{
    COLUMNS, END, FLAG, FORMULA, Globals, NUMBER, NUMBERS, SHARED_TEXT, SHORT_NUMBER, TEXT, records,
};
use crate::error::{Error, Result};
use crate::scenario::file::MOST_BYTES;
use crate::scenario::roster::layout::{Layout, Position};

const STREAM: &str = "Workbook";
/// Its name before Excel 97.
const OLD_STREAM: &str = "Book";
/// Where a formula's record has its length, after its place, its result and its flags.
const FORMULA_LENGTH_AT: usize = 20;

pub struct XlsWorkbook {
    stream: Vec<u8>,
    globals: Globals,
    tabs: Vec<Tab>,
    /// Each look at a sheet goes through the whole stream, so the looks are counted against the limit.
    bytes_left: u64,
}

/// What a first pass over one sheet's records finds.
#[derive(Default)]
struct Survey {
    layout: Layout,
    /// The style of each cell whose format is not plain.
    styles: HashMap<Position, usize>,
    uncalculated: Vec<Position>,
    /// Where in the stream each formula's length is written.
    formula_lengths_at: Vec<usize>,
    /// Of all the cells that have a shared text.
    characters: u64,
}

fn read_stream(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let name = if file.is_stream(STREAM) {
        STREAM
    } else {
        OLD_STREAM
    };
    let mut stream = Vec::new();
    file.open_stream(name)?
        .take(bytes.len() as u64)
        .read_to_end(&mut stream)?;
    Ok(stream)
}

fn packed(stream: &[u8]) -> io::Result<Cursor<Vec<u8>>> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new()))?;
    file.create_stream(STREAM)?.write_all(stream)?;
    file.flush()?;
    Ok(Cursor::new(file.into_inner().into_inner()))
}

/// A script stores an empty text for a formula's result, and leaves the rest of the record at 0.
fn is_uncalculated(formula: &Record<'_>) -> bool {
    const AS_SCRIPTS_LEAVE_IT: [u8; 14] = [3, 0, 0, 0, 0, 0, 0xff, 0xff, 0, 0, 0, 0, 0, 0];
    formula.data.get(6..FORMULA_LENGTH_AT) == Some(&AS_SCRIPTS_LEAVE_IT)
}

impl XlsWorkbook {
    pub fn open(bytes: &[u8]) -> Result<Self> {
        let stream = read_stream(bytes).map_err(damaged)?;
        let mut workbook = Self {
            globals: Globals::read(&stream),
            stream,
            tabs: Vec::new(),
            bytes_left: MOST_UNPACKED,
        };
        let empty = workbook.load(None, &[])?;
        workbook.tabs = empty.sheets_metadata().iter().map(Tab::from).collect();
        if workbook.tabs.len() != workbook.globals.sheets.len() {
            return Err(damaged("a sheet is missing"));
        }
        Ok(workbook)
    }

    /// The workbook with only the `kept` sheet's cells, and without the text of these formulas.
    fn load(
        &self,
        kept: Option<usize>,
        formula_lengths_at: &[usize],
    ) -> Result<Xls<Cursor<Vec<u8>>>> {
        let mut stream = self.stream.clone();
        let at_an_end = (self.globals.end as u32).to_le_bytes();
        for (position, sheet) in self.globals.sheets.iter().enumerate() {
            if Some(position) != kept {
                stream[sheet.start_written_at..][..4].copy_from_slice(&at_an_end);
            }
        }
        for &offset in formula_lengths_at {
            stream[offset..][..2].fill(0);
        }
        let mut options = XlsOptions::default();
        options.max_cells = MOST_CELLS;
        let copy = packed(&stream).map_err(damaged)?;
        Xls::new_with_options(copy, options).map_err(|cause| match cause {
            XlsError::Password => encrypted(),
            XlsError::CellLimitExceeded { requested, .. } => {
                let what = "cells in a sheet, up to its last one";
                Error::past_limit(what, requested as u128, MOST_CELLS as u128)
                    .adding("Delete any far-off cell, or save it as .xlsx")
            }
            cause => damaged(cause),
        })
    }

    fn format(&self, style: Option<&usize>) -> &CellFormat {
        let format = style.and_then(|&style| self.globals.formats.get(style));
        format.unwrap_or(&CellFormat::PLAIN)
    }

    fn survey(&self, start: usize) -> Survey {
        let mut survey = Survey::default();
        for record in records(&self.stream, start) {
            let row = record.number(0, 2);
            let column = record.number(2, 2);
            let mut note_style = |column: usize, style: usize| {
                if *self.format(Some(&style)) != CellFormat::PLAIN {
                    survey.styles.insert(Position { row, column }, style);
                }
            };
            match record.kind {
                NUMBER | SHORT_NUMBER | TEXT | FLAG => note_style(column, record.number(4, 2)),
                // Several numbers side by side: each is a style and a value, in six bytes.
                NUMBERS => {
                    for number in 0..record.data.len().saturating_sub(6) / 6 {
                        note_style(column + number, record.number(4 + 6 * number, 2));
                    }
                }
                FORMULA if record.data.len() >= FORMULA_LENGTH_AT + 2 => {
                    note_style(column, record.number(4, 2));
                    survey
                        .formula_lengths_at
                        .push(record.offset + FORMULA_LENGTH_AT);
                    if is_uncalculated(&record) {
                        survey.uncalculated.push(Position { row, column });
                    }
                }
                SHARED_TEXT => {
                    note_style(column, record.number(4, 2));
                    let length = self.globals.text_lengths.get(record.number(6, 4));
                    survey.characters += length.map_or(u16::MAX.into(), |&length| length as u64);
                }
                COLUMNS if record.number(8, 1) & 1 == 1 => {
                    survey
                        .layout
                        .hide_columns(record.number(0, 2)..=record.number(2, 2));
                }
                END => survey.uncalculated.sort(),
                _ => {}
            }
        }
        survey
    }
}

impl Workbook for XlsWorkbook {
    fn tabs(&self) -> Vec<Tab> {
        self.tabs.clone()
    }

    fn read(&mut self, position: usize, extent: Extent) -> Result<Option<Transcript>> {
        let survey = self.survey(self.globals.sheets[position].start);
        if survey.characters > MOST_BYTES {
            return Ok(None);
        }
        if extent == Extent::Top {
            let cost = self.stream.len() as u64 + survey.characters;
            let Some(left) = self.bytes_left.checked_sub(cost) else {
                return Ok(None);
            };
            self.bytes_left = left;
        }
        let mut workbook = match self.load(Some(position), &survey.formula_lengths_at) {
            // The workbook has opened before, so the fault is this sheet's, which may not be the roster.
            Err(_) if extent == Extent::Top => return Ok(None),
            workbook => workbook?,
        };
        let sheet = &self.tabs[position].name;
        let mut transcript = Transcript::new(extent);
        transcript.layout = survey.layout;
        transcript.add_merged(&workbook.merge_cells_by_sheet_name(sheet).map_err(damaged)?);

        let range = workbook.worksheet_range(sheet).map_err(damaged)?;
        let corner = Position::from(range.start().unwrap_or_default());
        for (row, column, data) in range.used_cells() {
            let position = Position {
                row: corner.row + row,
                column: corner.column + column,
            };
            if !transcript.wants(position.row) {
                break;
            }
            if survey.uncalculated.binary_search(&position).is_ok() {
                transcript.add(position, Content::Uncalculated)?;
            } else {
                let format = self.format(survey.styles.get(&position));
                transcript.add_data(position, &borrowed(data), format)?;
            }
        }
        Ok(Some(transcript))
    }
}

fn borrowed(data: &Data) -> DataRef<'_> {
    match data {
        Data::Empty => DataRef::Empty,
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::Bool(flag) => DataRef::Bool(*flag),
        Data::DateTime(date) => DataRef::DateTime(*date),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
    }
}
