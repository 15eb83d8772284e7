//! From a file's bytes to the sheet that holds the roster.

use std::io::Cursor;
use std::path::Path;

use calamine::{Reader, Xlsx, XlsxError};

use super::choose::choose_sheet;
use super::errors::{damaged, encrypted, too_large};
use super::format::Workbook;
use super::ods::OdsWorkbook;
use super::package::Package;
use super::transcript::Extent;
use super::xls::XlsWorkbook;
use super::xlsb::XlsbWorkbook;
use super::xlsx::XlsxWorkbook;
use crate::error::panics::catch_silently;
use crate::error::{Error, Result};
use crate::scenario::file::ZIP;
use crate::scenario::roster::reference::RosterReference;
use crate::scenario::roster::sheet::Sheet;
use crate::scenario::roster::vocabulary::Vocabulary;
use crate::words::quoted;

const EXTENSIONS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];

/// The error for a file that is named as a workbook, and is none.
pub fn misnamed(path: &Path) -> Option<Error> {
    let extension = path.extension()?;
    let is_known = |known: &&str| extension.eq_ignore_ascii_case(known);
    let is_named = EXTENSIONS.iter().any(is_known);
    is_named.then(|| damaged("it does not start as one").about(path.display()))
}

/// The sheet that the `reference` means, of the workbook that the user knows by this `name`.
pub fn sheet(
    name: &str,
    bytes: &[u8],
    reference: &RosterReference,
    vocabulary: &Vocabulary,
) -> Result<Sheet> {
    let read = || {
        let mut workbook = open(bytes)?;
        let position = choose_sheet(&mut *workbook, reference, vocabulary)?;
        let transcript = workbook.read(position, Extent::Whole)?;
        let transcript = transcript
            .ok_or_else(|| too_large("256 MiB unpacked, and a sheet of 64 MiB as CSV"))?;
        let tab = quoted(&workbook.tabs()[position].name);
        Ok(transcript.into_sheet(format!("{name}, sheet {tab}")))
    };
    catch_silently(read)
        .unwrap_or_else(|| Err(damaged("its parts do not fit together")))
        .map_err(|error| error.about(name))
}

/// A file's format is told by what is in it, since its name may be wrong.
fn open<'a>(bytes: &'a [u8]) -> Result<Box<dyn Workbook + 'a>> {
    if !bytes.starts_with(ZIP) {
        // An encrypted .xlsx workbook is packed as an .xls one is.
        if matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password)) {
            return Err(encrypted());
        }
        return Ok(Box::new(XlsWorkbook::open(bytes)?));
    }
    let mut package = Package::open(bytes)?;
    if package.has("mimetype") {
        return Ok(Box::new(OdsWorkbook::open(package)?));
    }
    let main_part = package.admit_office_workbook()?;
    if main_part.ends_with(".bin") {
        Ok(Box::new(XlsbWorkbook::open(bytes, package, &main_part)?))
    } else {
        Ok(Box::new(XlsxWorkbook::open(bytes, package, &main_part)?))
    }
}
