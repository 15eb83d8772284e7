//! A frame as CSV, in the style that the user's spreadsheet reads.

use polars::prelude::*;

use crate::error::Result;
use crate::frames::column::failed;
use crate::frames::sink::{Delivery, Sink};
use crate::input::csv_style::CsvStyle;

/// The frame's rows, after the start of the file if they are its `first`.
pub fn bytes(frame: &DataFrame, style: CsvStyle, first: bool) -> Result<Vec<u8>> {
    let european = style == CsvStyle::ExcelEu;
    let mut bytes = Vec::new();
    CsvWriter::new(&mut bytes)
        .include_header(first)
        .include_bom(first && style != CsvStyle::Standard)
        .with_separator(if european { b';' } else { b',' })
        .with_decimal_comma(european)
        // Batches are already spread over the run's own threads.
        .n_threads(1)
        .finish(&mut frame.clone())
        .map_err(failed)?;
    Ok(bytes)
}

/// A CSV file that takes its rows a batch at a time.
pub struct CsvSink<Write> {
    pub style: CsvStyle,
    pub write: Write,
}

impl<Write: Fn(&[u8]) -> Result<()> + Sync> Sink for CsvSink<Write> {
    fn prepare(&self, rows: &DataFrame, is_first: bool) -> Result<Delivery<'_>> {
        let bytes = bytes(rows, self.style, is_first)?;
        Ok(Box::new(move || (self.write)(&bytes)))
    }
}
