//! A command's tables as one workbook.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use polars::prelude::{AnyValue, DataFrame};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Worksheet, XlsxError};

use crate::error::panics::contained;
use crate::error::{Error, Result};
use crate::words;

pub const NAME: &str = "results.xlsx";
/// Below the header.
pub const MOST_ROWS: usize = 1_048_575;
/// The most characters in a cell, and in a sheet's name.
const MOST_TEXT: usize = 32_767;
const MOST_NAME: usize = 31;
/// A sheet of more cells may pass the 4 GB that a plain zip file can hold.
const MANY_CELLS: usize = 50_000_000;

/// For each row of a frame, whether the number in this column is a rate.
pub type Rates = fn(&DataFrame, &str) -> Vec<bool>;

pub struct Workbook {
    book: rust_xlsxwriter::Workbook,
    sheets: Vec<Arc<Sheet>>,
    rates: Rates,
}

pub struct Sheet {
    name: String,
    /// It holds a study's rows, and so comes before the smaller tables.
    is_main: bool,
    rates: Rates,
    /// With its rows and columns so far.
    filled: Mutex<(Worksheet, usize, usize)>,
}

/// Rows wait in files, whose failures the library only panics at.
fn trying<T>(work: impl FnOnce() -> std::result::Result<T, XlsxError>) -> Result<T> {
    let failed = |cause: String| Error::failure(format!("cannot write {NAME}: {cause}"));
    contained(work)
        .ok_or_else(|| failed("the disk may be full".to_owned()))?
        .map_err(|cause| failed(cause.to_string()))
}

/// At most so many characters as Excel counts them.
fn cut(text: &str, most: usize) -> String {
    let mut units = 0;
    let fits = text.chars().take_while(|letter| {
        units += letter.len_utf16();
        units <= most
    });
    words::shortened(text, fits.count().max(1))
}

impl Workbook {
    /// Rows wait in the `scratch` folder, so that memory does not grow with them.
    pub fn new(scratch: &Path, rates: Rates) -> Result<Self> {
        let mut book = rust_xlsxwriter::Workbook::new();
        // With no date of its own, the same run gives the same bytes.
        trying(|| {
            book.set_properties(
                &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
            );
            book.set_tempdir(scratch).map(drop)
        })?;
        Ok(Self {
            book,
            sheets: Vec::new(),
            rates,
        })
    }

    /// The sheet for this CSV `file`.
    pub fn sheet(&mut self, file: &str, is_main: bool) -> Result<Arc<Sheet>> {
        let stem = file
            .strip_suffix(".csv")
            .unwrap_or(file)
            .replace(['[', ']', '\''], "-");
        // What tells a study's files apart is at the end.
        let ending = stem
            .rfind('-')
            .map(|at| &stem[at..])
            .filter(|ending| {
                (2..=12).contains(&ending.len()) && !ending.contains(' ') && stem.len() > MOST_NAME
            })
            .unwrap_or("");
        let numbered = (1..).map(|number| {
            let ending = if number == 1 {
                ending.to_owned()
            } else {
                format!("{ending} ({number})")
            };
            let start = &stem[..stem.len() - ending.split(" (").next().unwrap_or("").len()];
            cut(start, MOST_NAME - ending.len()) + &ending
        });
        let is_free = |name: &String| {
            self.sheets
                .iter()
                .map(|sheet| sheet.name.as_str())
                .chain(["history"])
                .all(|taken| taken.to_lowercase() != name.to_lowercase())
        };
        let name = numbered.into_iter().find(is_free).unwrap_or_default();
        let mut own = trying(|| self.book.new_worksheet_with_constant_memory())?;
        trying(|| own.set_name(&name)?.set_freeze_panes(1, 0).map(drop))?;
        let sheet = Arc::new(Sheet {
            name,
            is_main,
            rates: self.rates,
            filled: Mutex::new((own, 0, 0)),
        });
        self.sheets.push(Arc::clone(&sheet));
        Ok(sheet)
    }

    /// The file. Saving to a writer would compile the whole packer into this crate: a twentieth of the build.
    pub fn packed(mut self) -> Result<Vec<u8>> {
        self.sheets.sort_by_key(|sheet| !sheet.is_main);
        trying(|| {
            for sheet in &self.sheets {
                let (mut own, rows, columns) = std::mem::take(
                    &mut *sheet.filled.lock().unwrap_or_else(PoisonError::into_inner),
                );
                own.autofilter(0, 0, rows as u32, columns.saturating_sub(1) as u16)?;
                if rows * columns > MANY_CELLS {
                    self.book.use_zip_large_file(true);
                }
                self.book.push_worksheet(own);
            }
            self.book.save_to_buffer()
        })
    }
}

impl Sheet {
    pub fn add(&self, frame: &DataFrame) -> Result<()> {
        let (sheet, rows, columns) =
            &mut *self.filled.lock().unwrap_or_else(PoisonError::into_inner);
        if *rows + frame.height() > MOST_ROWS {
            return Err(Error::input(format!(
                "the sheet {} would have more than 1,048,575 rows; leave out --xlsx",
                words::quoted(&self.name)
            )));
        }
        let (first, is_new) = (*rows as u32 + 1, *columns == 0);
        (*rows, *columns) = (*rows + frame.height(), frame.width());
        trying(|| {
            if is_new {
                header(sheet, frame, self.rates)
            } else {
                Ok(())
            }
            .and_then(|()| self.body(sheet, frame, first))
        })
    }

    fn body(
        &self,
        sheet: &mut Worksheet,
        frame: &DataFrame,
        first: u32,
    ) -> std::result::Result<(), XlsxError> {
        let formats = RateFormats::new();
        let mut columns: Vec<_> = frame
            .columns()
            .iter()
            .map(|column| {
                (
                    column.as_materialized_series().iter(),
                    (self.rates)(frame, column.name()),
                )
            })
            .collect();
        for (index, row) in (first..).take(frame.height()).enumerate() {
            for (column, (values, rates)) in (0..).zip(&mut columns) {
                match values.next() {
                    Some(AnyValue::Float64(rate)) if rates[index] => {
                        sheet.write_number_with_format(row, column, rate, formats.of(rate))?
                    }
                    Some(AnyValue::Float64(number)) => sheet.write_number(row, column, number)?,
                    Some(AnyValue::Int64(number)) => {
                        sheet.write_number(row, column, number as f64)?
                    }
                    Some(AnyValue::Boolean(flag)) => sheet.write_boolean(row, column, flag)?,
                    Some(AnyValue::String(text)) if text.len() > MOST_TEXT => {
                        sheet.write_string(row, column, cut(text, MOST_TEXT))?
                    }
                    Some(AnyValue::String(text)) => sheet.write_string(row, column, text)?,
                    _ => continue,
                };
            }
        }
        Ok(())
    }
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

fn header(
    sheet: &mut Worksheet,
    frame: &DataFrame,
    rates: Rates,
) -> std::result::Result<(), XlsxError> {
    let bold = Format::new().set_bold();
    for (index, column) in (0..).zip(frame.columns()) {
        let texts = column
            .str()
            .into_iter()
            .flat_map(|texts| texts.iter().flatten().take(100));
        let has_rates = rates(frame, column.name()).contains(&true);
        let number_width = if has_rates { RateFormats::WIDTH } else { 9 };
        // The filter's button takes some of the header's room.
        let widest = texts
            .map(|text| text.chars().count())
            .chain([column.name().chars().count() + 3, number_width])
            .max();
        sheet.set_column_width(index, widest.unwrap_or(0).min(40) as f64 + 1.0)?;
        sheet.write_string_with_format(0, index, column.name().as_str(), &bold)?;
    }
    Ok(())
}
