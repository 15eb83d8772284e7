//! A frame as CSV, in the style that the user's spreadsheet reads.
//!
//! A sweep's columns hold few values, and most of them only one. So no cell is written on its own.
//! A line is cut before each column that varies: a *stretch* is that column's cell, with the constant
//! cells and the separators that follow it. Each stretch is set out once for each of the column's
//! values, and a line is then a few copies:
//!
//! ```text
//! training, | Ada,10, | 14,false,0\n
//! opening     stretch   stretch
//! ```
//!
//! Polars' writer sets out every cell, and a run of a million setups took half as long again with it.

use std::ops::Range;

use polars::prelude::{DataFrame, DataType, Series};

use crate::error::Result;
use crate::frames::column::failed;
use crate::input::csv_style::CsvStyle;
use crate::input::formula_guard::guarded;

/// Tells Excel that a file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A whole file, or the first batch of its rows.
pub fn with_header(frame: &DataFrame, style: CsvStyle) -> Result<Vec<u8>> {
    let dialect = Dialect::of(style);
    let mut bytes = Vec::new();
    if style != CsvStyle::Standard {
        bytes.extend_from_slice(BYTE_ORDER_MARK.as_bytes());
    }
    for (index, column) in frame.columns().iter().enumerate() {
        dialect.write_text(column.name(), &mut bytes);
        bytes.push(dialect.byte_after(index, frame));
    }
    write_rows(frame, dialect, &mut bytes)?;
    Ok(bytes)
}

/// Rows to follow others.
pub fn rows_only(frame: &DataFrame, style: CsvStyle) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write_rows(frame, Dialect::of(style), &mut bytes)?;
    Ok(bytes)
}

fn write_rows(frame: &DataFrame, dialect: Dialect, bytes: &mut Vec<u8>) -> Result<()> {
    // From right to left, since a stretch needs the constant text that follows its cell.
    let mut stretches = Vec::new();
    let mut constant_text = Vec::new();
    for (index, column) in frame.columns().iter().enumerate().rev() {
        constant_text.insert(0, dialect.byte_after(index, frame));
        if let Some(constant) = column.as_scalar_column() {
            let one_cell = constant.as_single_value_series();
            constant_text = Stretch::of(&one_cell, dialect, &constant_text)?.text;
        } else {
            let cells = column.as_materialized_series();
            stretches.push(Stretch::of(cells, dialect, &constant_text)?);
            constant_text.clear();
        }
    }
    stretches.reverse();
    let opening = constant_text;

    let stretch_bytes: usize = stretches.iter().map(Stretch::bytes_in_all_rows).sum();
    bytes.reserve_exact(frame.height() * opening.len() + stretch_bytes);
    for row in 0..frame.height() {
        bytes.extend_from_slice(&opening);
        for stretch in &stretches {
            bytes.extend_from_slice(stretch.in_row(row));
        }
    }
    Ok(())
}

/// One column's cells as text, each followed by the same ending.
struct Stretch {
    text: Vec<u8>,
    /// Where each row's is in the `text`. Rows with the same value mostly share a span.
    spans: Vec<Range<usize>>,
}

/// A value that was met lately, and where its text is.
#[derive(Clone, Copy)]
struct Recent<T> {
    value: Option<T>,
    start: usize,
    end: usize,
}

/// A value has one of 256 slots, by its hash, and takes it from whichever value had it before. That
/// is much quicker than a map, and to forget a value costs only writing it again.
const SLOT_BITS: u32 = 8;

/// The top bits of a product with 2^64 over the golden ratio, which spreads near hashes far apart.
fn slot_of(hash: u64) -> usize {
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize
}

impl Stretch {
    fn of(column: &Series, dialect: Dialect, ending: &[u8]) -> Result<Self> {
        Ok(match column.dtype() {
            DataType::Float64 => {
                let numbers = column.f64().map_err(failed)?.iter();
                Self::of_values(
                    numbers.map(|number| number.map(FloatBits::of)),
                    dialect,
                    ending,
                )
            }
            DataType::Int64 => {
                Self::of_values(column.i64().map_err(failed)?.iter(), dialect, ending)
            }
            DataType::Boolean => {
                Self::of_values(column.bool().map_err(failed)?.iter(), dialect, ending)
            }
            _ => Self::of_values(column.str().map_err(failed)?.iter(), dialect, ending),
        })
    }

    fn of_values<T: CellValue>(
        values: impl Iterator<Item = Option<T>>,
        dialect: Dialect,
        ending: &[u8],
    ) -> Self {
        let mut text = Vec::new();
        let mut spans = Vec::with_capacity(values.size_hint().0);
        let mut slots: [Option<Recent<T>>; 1 << SLOT_BITS] = [None; _];
        for value in values {
            let slot = &mut slots[slot_of(value.map_or(0, T::quick_hash))];
            if let Some(recent) = slot
                && recent.value == value
            {
                spans.push(recent.start..recent.end);
                continue;
            }
            let start = text.len();
            if let Some(value) = value {
                value.write(dialect, &mut text);
            }
            text.extend_from_slice(ending);
            let end = text.len();
            *slot = Some(Recent { value, start, end });
            spans.push(start..end);
        }
        Self { text, spans }
    }

    fn in_row(&self, row: usize) -> &[u8] {
        &self.text[self.spans[row].clone()]
    }

    fn bytes_in_all_rows(&self) -> usize {
        self.spans.iter().map(Range::len).sum()
    }
}

/// What a column can hold.
trait CellValue: Copy + PartialEq {
    /// It need only differ for most values of a column.
    fn quick_hash(self) -> u64;
    fn write(self, dialect: Dialect, text: &mut Vec<u8>);
}

/// A number that is compared by its bits, so that 0 and -0 each keep their own text.
#[derive(Clone, Copy, PartialEq)]
struct FloatBits(u64);

impl FloatBits {
    fn of(number: f64) -> Self {
        Self(number.to_bits())
    }
}

impl CellValue for FloatBits {
    /// A round number has all its set bits at the top, so they are mixed in below.
    fn quick_hash(self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }

    fn write(self, dialect: Dialect, text: &mut Vec<u8>) {
        dialect.write_number(f64::from_bits(self.0), text);
    }
}

impl CellValue for i64 {
    fn quick_hash(self) -> u64 {
        self as u64
    }

    fn write(self, _: Dialect, text: &mut Vec<u8>) {
        text.extend_from_slice(itoa::Buffer::new().format(self).as_bytes());
    }
}

impl CellValue for bool {
    /// An empty cell has 0.
    fn quick_hash(self) -> u64 {
        1 + u64::from(self)
    }

    fn write(self, _: Dialect, text: &mut Vec<u8>) {
        text.extend_from_slice(if self { b"true" } else { b"false" });
    }
}

impl CellValue for &str {
    /// Its last eight bytes, since labels such as "teacher 12" differ at their ends.
    fn quick_hash(self) -> u64 {
        let last_bytes = self.bytes().rev().take(8);
        last_bytes.fold(0, |hash, byte| (hash << 8) | u64::from(byte))
    }

    fn write(self, dialect: Dialect, text: &mut Vec<u8>) {
        dialect.write_text(self, text);
    }
}

/// How a style writes its cells.
#[derive(Clone, Copy)]
struct Dialect {
    separator: u8,
    has_decimal_comma: bool,
}

impl Dialect {
    fn of(style: CsvStyle) -> Self {
        let is_european = style == CsvStyle::ExcelEu;
        Self {
            separator: if is_european { b';' } else { b',' },
            has_decimal_comma: is_european,
        }
    }

    fn byte_after(self, column: usize, frame: &DataFrame) -> u8 {
        if column + 1 == frame.width() {
            b'\n'
        } else {
            self.separator
        }
    }

    /// With the fewest digits that read back as the same number.
    fn write_number(self, number: f64, text: &mut Vec<u8>) {
        let start = text.len();
        text.extend_from_slice(zmij::Buffer::new().format(number).as_bytes());
        if self.has_decimal_comma
            && let Some(point) = text[start..].iter_mut().find(|byte| **byte == b'.')
        {
            *point = b',';
        }
    }

    fn write_text(self, value: &str, text: &mut Vec<u8>) {
        let separator = char::from(self.separator);
        let value = guarded(value, separator);
        // Quotes tell an empty text from an empty cell.
        if value.is_empty() || value.contains([separator, '"', '\n', '\r']) {
            text.push(b'"');
            text.extend_from_slice(value.replace('"', "\"\"").as_bytes());
            text.push(b'"');
        } else {
            text.extend_from_slice(value.as_bytes());
        }
    }
}
