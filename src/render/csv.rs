//! A frame as CSV, in the style that the user's spreadsheet reads.

use std::ops::Range;

use polars::prelude::*;

use crate::error::Result;
use crate::frames::column::failed;
use crate::input::csv_style::CsvStyle;
use crate::input::formula_guard::guarded;

/// The frame's rows, after the start of the file if they are its `first`.
///
/// A sweep's columns hold few values, most of them only one. So each is set out once, with the
/// single-valued columns that follow it, and a row is a few copies. Polars' writer sets out every
/// cell, and a run of a million setups took half as long again with it.
pub fn bytes(frame: &DataFrame, style: CsvStyle, first: bool) -> Result<Vec<u8>> {
    let writer = Writer {
        separator: if style == CsvStyle::ExcelEu {
            b';'
        } else {
            b','
        },
    };
    let ending = |index: usize| {
        if index + 1 == frame.width() {
            b'\n'
        } else {
            writer.separator
        }
    };
    let (mut varying, mut tail) = (Vec::new(), Vec::new());
    for (index, column) in frame.columns().iter().enumerate().rev() {
        tail.insert(0, ending(index));
        match column.as_scalar_column() {
            Some(single) => tail = writer.cells(&single.as_single_value_series(), &tail)?.text,
            None => varying
                .push(writer.cells(column.as_materialized_series(), &std::mem::take(&mut tail))?),
        }
    }
    let size = varying
        .iter()
        .flat_map(|cells| &cells.spans)
        .map(|span| span.len())
        .sum::<usize>();
    let mut bytes = Vec::with_capacity(size + frame.height() * tail.len());
    if first {
        bytes.extend(
            if style == CsvStyle::Standard {
                ""
            } else {
                "\u{feff}"
            }
            .bytes(),
        );
        for (index, column) in frame.columns().iter().enumerate() {
            writer.text(column.name(), &mut bytes);
            bytes.push(ending(index));
        }
    }
    for row in 0..frame.height() {
        bytes.extend_from_slice(&tail);
        varying
            .iter()
            .rev()
            .for_each(|cells| bytes.extend_from_slice(&cells.text[cells.spans[row].clone()]));
    }
    Ok(bytes)
}

struct Writer {
    separator: u8,
}

/// A column's values as text, and where each row's is.
struct Cells {
    text: Vec<u8>,
    spans: Vec<Range<usize>>,
}

impl Cells {
    /// Each value is followed by the `tail`. One that was met lately is not written again.
    fn of<T: Copy + PartialEq>(
        values: impl Iterator<Item = Option<T>>,
        tail: &[u8],
        hash: impl Fn(T) -> u64,
        write: impl Fn(T, &mut Vec<u8>),
    ) -> Self {
        let mut text = Vec::new();
        let mut lately: [Option<(Option<T>, usize, usize)>; 256] = [None; 256];
        let span = |value: Option<T>| {
            let slot = &mut lately
                [(value.map_or(0, &hash).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
            if let Some((_, start, end)) = slot.filter(|&(known, ..)| known == value) {
                return start..end;
            }
            let start = text.len();
            value.into_iter().for_each(|value| write(value, &mut text));
            text.extend_from_slice(tail);
            *slot = Some((value, start, text.len()));
            start..text.len()
        };
        let spans = values.map(span).collect();
        Self { text, spans }
    }
}

impl Writer {
    fn cells(&self, column: &Series, tail: &[u8]) -> Result<Cells> {
        Ok(match column.dtype() {
            DataType::Float64 => {
                let bits = column
                    .f64()
                    .map_err(failed)?
                    .iter()
                    .map(|value| value.map(f64::to_bits));
                Cells::of(
                    bits,
                    tail,
                    |bits| bits ^ bits >> 32,
                    |bits, text| self.number(f64::from_bits(bits), text),
                )
            }
            DataType::Int64 => Cells::of(
                column.i64().map_err(failed)?.iter(),
                tail,
                |whole| whole as u64,
                |whole, text| text.extend(itoa::Buffer::new().format(whole).bytes()),
            ),
            DataType::Boolean => Cells::of(
                column.bool().map_err(failed)?.iter(),
                tail,
                |flag| 1 + u64::from(flag),
                |flag, text| text.extend(flag.to_string().bytes()),
            ),
            _ => {
                let hash = |text: &str| {
                    text.bytes()
                        .rev()
                        .take(8)
                        .fold(0, |hash, byte| hash << 8 | u64::from(byte))
                };
                Cells::of(
                    column.str().map_err(failed)?.iter(),
                    tail,
                    hash,
                    |value, text| self.text(value, text),
                )
            }
        })
    }

    fn number(&self, number: f64, text: &mut Vec<u8>) {
        let start = text.len();
        text.extend_from_slice(zmij::Buffer::new().format(number).as_bytes());
        if self.separator == b';' {
            text[start..]
                .iter_mut()
                .filter(|byte| **byte == b'.')
                .for_each(|point| *point = b',');
        }
    }

    fn text(&self, value: &str, text: &mut Vec<u8>) {
        match guarded(value, self.separator.into()) {
            value
                if value.is_empty() || value.contains([self.separator.into(), '"', '\n', '\r']) =>
            {
                text.extend(format!("\"{}\"", value.replace('"', "\"\"")).bytes())
            }
            value => text.extend_from_slice(value.as_bytes()),
        }
    }
}
