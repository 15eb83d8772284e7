//! The records of an .xls workbook's stream, as far as `calamine` does not tell of them.
//!
//! A record is its kind and its length, of two bytes each, and then its data. The stream starts with
//! what all sheets share, up to an [`END`]; each sheet follows, up to an [`END`] of its own.

use std::collections::HashMap;

use super::number_format::CellFormat;
use super::record::{Record, format_by_id, little_endian};

pub const FORMULA: usize = 0x06;
pub const END: usize = 0x0a;
const CONTINUATION: usize = 0x3c;
pub const COLUMNS: usize = 0x7d;
const SHEET: usize = 0x85;
pub const NUMBERS: usize = 0xbd;
const STYLE: usize = 0xe0;
const SHARED_TEXTS: usize = 0xfc;
pub const SHARED_TEXT: usize = 0xfd;
pub const NUMBER: usize = 0x203;
pub const TEXT: usize = 0x204;
pub const FLAG: usize = 0x205;
pub const SHORT_NUMBER: usize = 0x27e;
const FORMAT: usize = 0x41e;
const BEGINNING: usize = 0x809;
/// The version of Excel 97 and later. Those before it have no Unicode.
const BIFF8: usize = 0x600;

/// The records from `start` to the matching [`END`], which is the last. Those of an embedded chart
/// lie between a beginning and an end of their own, and are left out.
pub fn records(stream: &[u8], start: usize) -> impl Iterator<Item = Record<'_>> {
    let mut next = start;
    let mut depth = 0;
    let mut has_ended = false;
    std::iter::from_fn(move || {
        while !has_ended {
            let head = stream.get(next..)?.get(..4)?;
            let offset = next + 4;
            next = offset + little_endian(&head[2..]);
            let record = Record {
                kind: little_endian(&head[..2]),
                data: stream.get(offset..next)?,
                offset,
            };
            if record.kind == BEGINNING && offset > start + 4 {
                depth += 1;
            } else if depth == 0 {
                has_ended = record.kind == END;
                return Some(record);
            } else if record.kind == END {
                depth -= 1;
            }
        }
        None
    })
}

/// What the sheets share.
#[derive(Default)]
pub struct Globals {
    pub sheets: Vec<SheetEntry>,
    /// By style.
    pub formats: Vec<CellFormat>,
    /// The characters in each shared text.
    pub text_lengths: Vec<usize>,
    /// Where the [`END`] that closes them starts.
    pub end: usize,
}

/// A sheet's entry in the list of sheets.
pub struct SheetEntry {
    /// Where the sheet starts in the stream.
    pub start: usize,
    /// Where in the stream that number is written.
    pub start_written_at: usize,
}

impl Globals {
    pub fn read(stream: &[u8]) -> Self {
        let mut globals = Self::default();
        let mut custom = HashMap::new();
        let mut style_formats = Vec::new();
        let mut texts: Vec<&[u8]> = Vec::new();
        let mut code_start = 5;
        let mut continued = END;
        for record in records(stream, 0) {
            if record.kind != CONTINUATION {
                continued = record.kind;
            }
            match record.kind {
                BEGINNING if record.number(0, 2) != BIFF8 => code_start = 3,
                SHEET if record.data.len() >= 4 => globals.sheets.push(SheetEntry {
                    start: record.number(0, 4),
                    start_written_at: record.offset,
                }),
                FORMAT => {
                    // The letters that matter are ASCII, whether they take one byte or two.
                    let code = record.data.get(code_start..).unwrap_or_default();
                    let code = String::from_utf8_lossy(code).replace('\0', "");
                    custom.insert(record.number(0, 2), CellFormat::from_code(&code));
                }
                STYLE => style_formats.push(record.number(2, 2)),
                SHARED_TEXTS => texts = vec![record.data],
                CONTINUATION if continued == SHARED_TEXTS => texts.push(record.data),
                END => globals.end = record.offset - 4,
                _ => {}
            }
        }
        for id in style_formats {
            globals.formats.push(format_by_id(&custom, id));
        }
        let mut table = SharedTexts {
            current: &[],
            later: &texts,
        };
        // The table opens with two counts.
        if table.skip(8).is_some() {
            globals.text_lengths = std::iter::from_fn(|| table.next_length()).collect();
        }
        globals
    }
}

/// The table of shared texts, which runs on over several records.
struct SharedTexts<'a> {
    current: &'a [u8],
    later: &'a [&'a [u8]],
}

impl SharedTexts<'_> {
    fn byte(&mut self) -> Option<u8> {
        while self.current.is_empty() {
            self.current = self.later.split_off_first()?;
        }
        self.current.split_off_first().copied()
    }

    fn number(&mut self, length: usize) -> Option<usize> {
        let mut bytes = [0; 4];
        for byte in &mut bytes[..length] {
            *byte = self.byte()?;
        }
        Some(little_endian(&bytes))
    }

    fn skip(&mut self, length: usize) -> Option<()> {
        (0..length).try_for_each(|_| self.byte().map(drop))
    }

    /// Passes over one text, and returns its number of characters.
    fn next_length(&mut self) -> Option<usize> {
        const IS_WIDE: u8 = 0x01;
        const HAS_PHONETICS: u8 = 0x04;
        const HAS_FONT_RUNS: u8 = 0x08;
        let length = self.number(2)?;
        let mut flags = self.byte()?;
        let mut trailing_bytes = 0;
        if flags & HAS_FONT_RUNS != 0 {
            trailing_bytes += 4 * self.number(2)?;
        }
        if flags & HAS_PHONETICS != 0 {
            trailing_bytes += self.number(4)?;
        }
        for _ in 0..length {
            // Where a text runs on into the next record, its flags are given again.
            if self.current.is_empty() {
                flags = self.byte()?;
            }
            self.skip(if flags & IS_WIDE != 0 { 2 } else { 1 })?;
        }
        self.skip(trailing_bytes)?;
        Some(length)
    }
}
