//! A frame as CSV, written by Polars in the style that the user's spreadsheet reads.

use std::borrow::Cow;
use std::sync::Arc;

use polars::prelude::{ChunkApply, Column, DataFrame, IntoSeries, PolarsResult, Series};
use polars_io::csv::write::{CsvSerializer, SerializeOptions, UTF8_BOM, csv_header};

use super::formula_guard::guarded;
use crate::error::Result;
use crate::frames::column::failed;
use crate::input::csv_style::CsvStyle;

/// The frame's rows at full precision, after the header if they are the first of their file.
///
/// It works on the calling thread alone, since batches are already prepared side by side.
pub fn bytes(frame: &DataFrame, style: CsvStyle, is_first: bool) -> Result<Vec<u8>> {
    let is_european = style == CsvStyle::ExcelEu;
    let options = SerializeOptions {
        separator: if is_european { b';' } else { b',' },
        decimal_comma: is_european,
        ..SerializeOptions::default()
    };
    let mut bytes = Vec::new();
    if is_first {
        // Without the mark, Excel does not read the file as UTF-8.
        if style != CsvStyle::Standard {
            bytes.extend(UTF8_BOM);
        }
        bytes.extend(header(frame, &options).map_err(failed)?);
    }
    write_rows(frame, options, &mut bytes).map_err(failed)?;
    Ok(bytes)
}

/// A note's column is named by the user, so names are guarded like any other text.
fn header(frame: &DataFrame, options: &SerializeOptions) -> PolarsResult<Vec<u8>> {
    let names: Vec<Cow<'_, str>> = frame
        .columns()
        .iter()
        .map(|column| guarded(column.name(), options.separator.into()))
        .collect();
    let names: Vec<&str> = names.iter().map(Cow::as_ref).collect();
    csv_header(&names, options)
}

fn write_rows(
    frame: &DataFrame,
    options: SerializeOptions,
    bytes: &mut Vec<u8>,
) -> PolarsResult<()> {
    let separator = options.separator.into();
    let prepare = |column: &Column| {
        // A column that repeats one value has that value guarded once.
        let safe = column.apply_unary_elementwise(|values| with_texts_guarded(values, separator));
        safe.rechunk()
    };
    let columns = frame.columns().iter().map(prepare).collect();
    let frame = DataFrame::new(frame.height(), columns)?;
    let mut serializer = CsvSerializer::new(Arc::clone(frame.schema()), Arc::new(options))?;
    serializer.serialize_to_csv(&frame, bytes)
}

fn with_texts_guarded(values: &Series, separator: char) -> Series {
    let needs_guard = |text: &str| matches!(guarded(text, separator), Cow::Owned(_));
    match values.try_str() {
        Some(texts) if texts.iter().flatten().any(needs_guard) => texts
            .apply_values(|text| guarded(text, separator))
            .into_series(),
        _ => values.clone(),
    }
}
