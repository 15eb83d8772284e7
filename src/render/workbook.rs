//! A command's tables as one workbook, with a sheet for each CSV file.
//!
//! Rows are added a batch at a time and wait in scratch files, so memory does not grow with them.
//! They are packed into the workbook at the end.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use polars::prelude::{AnyValue, Column, DataFrame};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Worksheet, XlsxError};

use crate::engine::progress::Progress;
use crate::error::panics::catch_silently;
use crate::error::{Error, Result};
use crate::words;

pub const FILE_NAME: &str = "results.xlsx";
/// Excel's limit on a sheet, not counting the header.
pub const MOST_ROWS: usize = 1_048_575;
/// Excel's limits on a cell's text and on a sheet's name, in UTF-16 units.
const MOST_CELL_LENGTH: usize = 32_767;
const MOST_NAME_LENGTH: usize = 31;
/// A sheet of more cells may pass the 4 GB that a plain zip file can hold.
const MOST_CELLS_IN_PLAIN_ZIP: usize = 50_000_000;
/// Of 1 to 9. The usual 6 takes three times as long to pack, for a file an eighth smaller.
const COMPRESSION_LEVEL: u8 = 2;

/// Says for each row of a frame whether its number in the named column is a rate.
pub type FindRates = fn(&DataFrame, &str) -> Vec<bool>;

type XlsxResult<T> = std::result::Result<T, XlsxError>;

/// A workbook that is being filled.
pub struct Workbook {
    book: rust_xlsxwriter::Workbook,
    sheets: Vec<Arc<WorkbookSheet>>,
    find_rates: FindRates,
}

impl Workbook {
    /// Rows will wait in the `scratch` folder.
    pub fn new(scratch: &Path, find_rates: FindRates) -> Result<Self> {
        let mut book = rust_xlsxwriter::Workbook::new();
        catching_failure(|| {
            // With a fixed date, the same run gives the same bytes.
            let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
            book.set_properties(&DocProperties::new().set_creation_datetime(&date));
            book.set_tempdir(scratch)?;
            book.set_zip_compression_level(COMPRESSION_LEVEL);
            Ok(())
        })?;
        Ok(Self {
            book,
            sheets: Vec::new(),
            find_rates,
        })
    }

    /// Adds the sheet for the CSV `file` of a study's rows. Such sheets come first in the workbook.
    pub fn add_study_sheet(&mut self, file: &str) -> Result<Arc<WorkbookSheet>> {
        self.add_sheet(file, true)
    }

    /// Adds the sheet for any other CSV `file`.
    pub fn add_table_sheet(&mut self, file: &str) -> Result<Arc<WorkbookSheet>> {
        self.add_sheet(file, false)
    }

    fn add_sheet(&mut self, file: &str, holds_study: bool) -> Result<Arc<WorkbookSheet>> {
        let name = self.free_name(file);
        let worksheet = catching_failure(|| {
            let mut worksheet = self.book.new_worksheet_with_constant_memory()?;
            worksheet.set_name(&name)?;
            worksheet.set_freeze_panes(1, 0)?;
            Ok(worksheet)
        })?;
        let sheet = Arc::new(WorkbookSheet {
            name,
            holds_study,
            find_rates: self.find_rates,
            contents: Mutex::new(SheetContents {
                worksheet,
                rows: 0,
                columns: 0,
            }),
        });
        self.sheets.push(Arc::clone(&sheet));
        Ok(sheet)
    }

    /// The file's stem, cut to Excel's limit, and numbered if another sheet has that name.
    fn free_name(&self, file: &str) -> String {
        let stem = file.strip_suffix(".csv").unwrap_or(file);
        let stem = stem.replace(['[', ']', '\''], "-");
        let (start, suffix) = split_off_suffix(&stem);
        let mut ending = suffix.to_owned();
        let mut number = 1;
        loop {
            let name = shortened(start, MOST_NAME_LENGTH - ending.len()) + &ending;
            if !self.is_taken(&name) {
                return name;
            }
            number += 1;
            ending = format!("{suffix} ({number})");
        }
    }

    /// Excel ignores case, and keeps "History" for itself.
    fn is_taken(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let mut names = self.sheets.iter().map(|sheet| sheet.name.to_lowercase());
        name == "history" || names.any(|taken| taken == name)
    }

    /// Packs the sheets into the `file`, which may take minutes.
    pub fn save_to(
        mut self,
        file: impl Write + Seek + Send,
        progress: &dyn Progress,
    ) -> Result<()> {
        self.sheets.sort_by_key(|sheet| !sheet.holds_study);
        let saved = catching_failure(|| {
            for sheet in &self.sheets {
                let mut contents = std::mem::take(&mut *sheet.lock());
                let last_row = contents.rows as u32;
                let last_column = contents.columns.saturating_sub(1) as u16;
                contents.worksheet.autofilter(0, 0, last_row, last_column)?;
                if contents.rows * contents.columns > MOST_CELLS_IN_PLAIN_ZIP {
                    self.book.use_zip_large_file(true);
                }
                self.book.push_worksheet(contents.worksheet);
            }
            self.book.save_to_writer(ReportingFile { file, progress })
        });
        // A stop unwinds as a panic does, so it was caught as a failure. This lets it go on.
        progress.advance(0);
        saved
    }
}

/// A file that reports progress each time it is written to, which is every few milliseconds while a
/// workbook is packed. The library offers no other way to stop it.
struct ReportingFile<'a, F> {
    file: F,
    progress: &'a dyn Progress,
}

impl<F: Write> Write for ReportingFile<'_, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The zip file writes its end when it is dropped, even by a stop.
        if !std::thread::panicking() {
            self.progress.advance(0);
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl<F: Seek> Seek for ReportingFile<'_, F> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

/// The library panics when it cannot write a scratch file, so a panic becomes an error too.
fn catching_failure<T>(work: impl FnOnce() -> XlsxResult<T>) -> Result<T> {
    let cause = match catch_silently(work) {
        Some(Ok(value)) => return Ok(value),
        Some(Err(error)) => error.to_string(),
        None => "the disk may be full".to_owned(),
    };
    Err(Error::failure(format!("cannot write {FILE_NAME}: {cause}")))
}

/// A study's files differ in a suffix such as `-timeline`, so a stem that must be cut keeps that.
fn split_off_suffix(stem: &str) -> (&str, &str) {
    if stem.len() > MOST_NAME_LENGTH
        && let Some(dash) = stem.rfind('-')
    {
        let (start, suffix) = stem.split_at(dash);
        if (2..=12).contains(&suffix.len()) && !suffix.contains(' ') {
            return (start, suffix);
        }
    }
    (stem, "")
}

/// The text in at most so many UTF-16 units, which is how Excel counts.
fn shortened(text: &str, most_units: usize) -> String {
    let mut units = 0;
    let fitting = text.chars().take_while(|letter| {
        units += letter.len_utf16();
        units <= most_units
    });
    words::shortened(text, fitting.count().max(1))
}

/// One sheet of a workbook. Any thread may add rows to it.
pub struct WorkbookSheet {
    name: String,
    holds_study: bool,
    find_rates: FindRates,
    contents: Mutex<SheetContents>,
}

#[derive(Default)]
struct SheetContents {
    worksheet: Worksheet,
    /// Not counting the header.
    rows: usize,
    /// 0 until the header is written.
    columns: usize,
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

    fn lock(&self) -> MutexGuard<'_, SheetContents> {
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

#[cfg(test)]
mod tests {
    use std::io::Cursor;
    use std::panic::{self, AssertUnwindSafe};
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::engine::progress::Phase;
    use crate::frames::column;

    struct Stopped;

    /// Counts the reports, and stops the work once there were so many.
    struct StopAfter {
        most_reports: usize,
        reports: AtomicUsize,
    }

    impl Progress for StopAfter {
        fn begin(&self, _: Phase, _: u64) {}

        fn advance(&self, _: u64) {
            if self.reports.fetch_add(1, Relaxed) >= self.most_reports {
                panic::resume_unwind(Box::new(Stopped));
            }
        }
    }

    /// Packs a workbook of one long sheet, and returns the bytes that were written.
    fn pack(progress: &StopAfter) -> (Vec<u8>, std::thread::Result<Result<()>>) {
        let scratch = tempfile::tempdir().unwrap();
        let mut workbook =
            Workbook::new(scratch.path(), |frame, _| vec![false; frame.height()]).unwrap();
        let roots = column::numbers("root", (0..30_000).map(|number| f64::from(number).sqrt()));
        let sheet = workbook.add_study_sheet("a.csv").unwrap();
        sheet.add(&roots.into_frame()).unwrap();
        let mut file = Cursor::new(Vec::new());
        let ending =
            panic::catch_unwind(AssertUnwindSafe(|| workbook.save_to(&mut file, progress)));
        (file.into_inner(), ending)
    }

    #[test]
    fn packing_can_be_stopped_in_the_middle_of_a_sheet() {
        let never = StopAfter {
            most_reports: usize::MAX,
            reports: 0.into(),
        };
        let (whole, ending) = pack(&never);
        ending.unwrap().unwrap();

        let mut is_stopped_midway = false;
        for tenths in 1..10 {
            let most_reports = never.reports.load(Relaxed) * tenths / 10;
            let (written, ending) = pack(&StopAfter {
                most_reports,
                reports: 0.into(),
            });
            assert!(ending.unwrap_err().is::<Stopped>());
            is_stopped_midway |= (whole.len() / 10..whole.len() * 9 / 10).contains(&written.len());
        }
        assert!(is_stopped_midway);
    }
}
