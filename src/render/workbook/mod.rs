//! A command's tables as one workbook, with a sheet for each CSV file.
//!
//! Rows are added a batch at a time and wait in scratch files, so memory does not grow with them.
//! They are packed into the workbook at the end.

mod failure;
mod sheet;

pub use failure::FILE_NAME;
pub use sheet::{MOST_ROWS, WorkbookSheet};

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use rust_xlsxwriter::{DocProperties, ExcelDateTime};

use crate::engine::progress::Progress;
use crate::error::Result;
use failure::catching_failure;
use sheet::{FindRates, SheetContents, shortened};

/// Excel's limit on a sheet's name, in UTF-16 units.
const MOST_NAME_LENGTH: usize = 31;
/// A sheet of more cells may pass the 4 GB that a plain zip file can hold.
const MOST_CELLS_IN_PLAIN_ZIP: usize = 50_000_000;
/// Of 1 to 9. The usual 6 takes three times as long to pack, for a file an eighth smaller.
const COMPRESSION_LEVEL: u8 = 2;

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
