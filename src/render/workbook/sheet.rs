//! One sheet of a workbook: a frame's values as cells, with rates as percentages.

use std::sync::{Mutex, MutexGuard, PoisonError};

use polars::prelude::{AnyValue, Column, DataFrame};
use rust_xlsxwriter::{Format, Worksheet};

use super::failure::{XlsxResult, catching_failure};
use crate::error::{Error, Result};
use crate::words;

/// Excel's limit on a sheet, not counting the header.
pub const MOST_ROWS: usize = 1_048_575;
/// Excel's limit on a cell's text, in UTF-16 units.
const MOST_CELL_LENGTH: usize = 32_767;

/// Says for each row of a frame whether its number in the named column is a rate.
pub type FindRates = fn(&DataFrame, &str) -> Vec<bool>;

/// The text in at most so many UTF-16 units, which is how Excel counts.
pub(super) fn shortened(text: &str, most_units: usize) -> String {
    let mut units = 0;
    let fitting = text.chars().take_while(|letter| {
        units += letter.len_utf16();
        units <= most_units
    });
    words::shortened(text, fitting.count().max(1))
}

/// One sheet of a workbook. Any thread may add rows to it.
pub struct WorkbookSheet {
    pub(super) name: String,
    pub(super) holds_study: bool,
    pub(super) find_rates: FindRates,
    pub(super) contents: Mutex<SheetContents>,
}

#[derive(Default)]
pub(super) struct SheetContents {
    pub(super) worksheet: Worksheet,
    /// Not counting the header.
    pub(super) rows: usize,
    /// 0 until the header is written.
    pub(super) columns: usize,
}

impl WorkbookSheet {
    /// Adds the frame's rows below those that are there. The first frame also gives the header.
    pub fn add(&self, frame: &DataFrame) -> Result<()> {
        let mut contents = self.lock();
        if contents.rows + frame.height() > MOST_ROWS {
            return Err(Error::input(format!(
                "the sheet {} would have more than {} rows; ",
                words::quoted(&self.name),
                words::count(MOST_ROWS as u128)
            ))
            .ending("leave out --xlsx", "untick the workbook"));
        }
        catching_failure(|| {
            if contents.columns == 0 {
                self.write_header(&mut contents.worksheet, frame)?;
            }
            let first_row = contents.rows as u32 + 1;
            self.write_rows(&mut contents.worksheet, frame, first_row)
        })?;
        contents.rows += frame.height();
        contents.columns = frame.width();
        Ok(())
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, SheetContents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_header(&self, worksheet: &mut Worksheet, frame: &DataFrame) -> XlsxResult<()> {
        let bold = Format::new().set_bold();
        for (index, column) in (0..).zip(frame.columns()) {
            let has_rates = (self.find_rates)(frame, column.name()).contains(&true);
            worksheet.set_column_width(index, column_width(column, has_rates))?;
            worksheet.write_string_with_format(0, index, column.name().as_str(), &bold)?;
        }
        Ok(())
    }

    /// Row by row, since a row goes to the scratch file as soon as the next one is begun.
    fn write_rows(
        &self,
        worksheet: &mut Worksheet,
        frame: &DataFrame,
        first_row: u32,
    ) -> XlsxResult<()> {
        let formats = RateFormats::new();
        let mut columns = Vec::new();
        for column in frame.columns() {
            let values = column.as_materialized_series().iter();
            columns.push(values.zip((self.find_rates)(frame, column.name())));
        }
        for row in (first_row..).take(frame.height()) {
            for (column, cells) in (0..).zip(&mut columns) {
                match cells.next() {
                    Some((AnyValue::Float64(rate), true)) => {
                        worksheet.write_number_with_format(row, column, rate, formats.of(rate))?;
                    }
                    Some((value, _)) => write_plain(worksheet, row, column, value)?,
                    None => {}
                }
            }
        }
        Ok(())
    }
}

/// Text is written as text, so it needs no guard against formulas.
fn write_plain(
    worksheet: &mut Worksheet,
    row: u32,
    column: u16,
    value: AnyValue<'_>,
) -> XlsxResult<()> {
    match value {
        AnyValue::Null => return Ok(()),
        AnyValue::Float64(number) => worksheet.write_number(row, column, number)?,
        AnyValue::Int64(whole) => worksheet.write_number(row, column, whole as f64)?,
        AnyValue::Boolean(flag) => worksheet.write_boolean(row, column, flag)?,
        AnyValue::String(text) if text.len() > MOST_CELL_LENGTH => {
            worksheet.write_string(row, column, shortened(text, MOST_CELL_LENGTH))?
        }
        AnyValue::String(text) => worksheet.write_string(row, column, text)?,
        // Polars' own counts and ranks have narrower types.
        other => match other.extract::<f64>() {
            Some(number) => worksheet.write_number(row, column, number)?,
            None => worksheet.write_string(row, column, other.str_value())?,
        },
    };
    Ok(())
}

/// In characters: enough for the heading, for a number, and for the first hundred texts.
fn column_width(column: &Column, has_rates: bool) -> f64 {
    const FILTER_BUTTON: usize = 3;
    const PLAIN_NUMBER: usize = 9;
    const MOST: usize = 40;

    let heading = column.name().chars().count() + FILTER_BUTTON;
    let mut width = heading.max(PLAIN_NUMBER);
    if has_rates {
        width = width.max(RateFormats::WIDTH);
    }
    if let Ok(texts) = column.str() {
        for text in texts.iter().flatten().take(100) {
            width = width.max(text.chars().count());
        }
    }
    width.min(MOST) as f64 + 1.0
}

/// The number formats of rates. Only the impossible may read 0%, and only the certain 100%.
struct RateFormats {
    usual: Format,
    precise: Format,
    all_but_impossible: Format,
    all_but_certain: Format,
}

impl RateFormats {
    /// The most characters that a rate shows. In a narrower column it would read `###`.
    const WIDTH: usize = 15;

    fn new() -> Self {
        let format = |code| Format::new().set_num_format(code);
        Self {
            usual: format("0.00%"),
            precise: format("0.00########%"),
            // A fraction, since LibreOffice refuses an exponent together with a percent sign.
            all_but_impossible: format("0.0E+00"),
            all_but_certain: format("\">99.999999999%\""),
        }
    }

    fn of(&self, rate: f64) -> &Format {
        let is_within = |gap: f64, end: f64| rate != end && (rate - end).abs() < gap;
        if is_within(1e-11, 0.0) {
            &self.all_but_impossible
        } else if is_within(1e-11, 1.0) {
            &self.all_but_certain
        } else if is_within(5e-5, 0.0) || is_within(5e-5, 1.0) {
            &self.precise
        } else {
            &self.usual
        }
    }
}
