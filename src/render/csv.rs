//! A frame as CSV, in the style that the user's spreadsheet reads.

use std::borrow::Cow;

use polars::prelude::*;

use crate::error::Result;
use crate::frames::column::{self, failed};
use crate::input::csv_style::CsvStyle;

/// Text that stays text. An apostrophe keeps a spreadsheet from running a cell as a formula, even
/// one that it makes by splitting on some other separator than the file's `own`.
pub fn inert(text: &str, own: char) -> Cow<'_, str> {
    let is_formula = |rest: &str| {
        rest.trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let splits = |c: char| c != own && [',', ';', '\t', '\n', '\r'].contains(&c);
    let is_live = is_formula(text) || text.starts_with(['\t', '\r']);
    if !is_live && !text.contains(splits) {
        return text.into();
    }
    let guarded = |(index, piece): (usize, &str)| {
        format!("{}{piece}", if is_formula(piece) || index == 0 && is_live { "'" } else { "" })
    };
    text.split_inclusive(splits).enumerate().map(guarded).collect::<String>().into()
}

fn with_inert_text(frame: &DataFrame, own: char) -> Result<DataFrame> {
    let guarded = |column: &Column| {
        let name = inert(column.name(), own);
        match column.str() {
            Ok(texts) if texts.iter().flatten().any(|text| inert(text, own).len() > text.len()) => {
                column::texts(&name, texts.iter().map(|text| Some(inert(text?, own))))
            }
            _ => column.clone().with_name(name.as_ref().into()),
        }
    };
    column::frame(frame.columns().iter().map(guarded).collect())
}

/// The frame's rows, after the start of the file if they are its `first`.
pub fn bytes(frame: &DataFrame, style: CsvStyle, first: bool) -> Result<Vec<u8>> {
    let european = style == CsvStyle::ExcelEu;
    let (mut bytes, separator) = (Vec::new(), if european { b';' } else { b',' });
    CsvWriter::new(&mut bytes)
        .include_header(first)
        .include_bom(first && style != CsvStyle::Standard)
        .with_separator(separator)
        .with_decimal_comma(european)
        // Batches are already spread over the run's own threads.
        .n_threads(1)
        .finish(&mut with_inert_text(frame, separator.into())?)
        .map_err(failed)?;
    Ok(bytes)
}
