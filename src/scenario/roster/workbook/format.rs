//! What every format of workbook offers, and the errors that they share.

use calamine::{SheetType, SheetVisible};

use super::transcript::{Extent, Transcript};
use crate::error::{Error, Result};
use crate::words;

/// How many bytes of a workbook may be unpacked, in all.
pub const MOST_UNPACKED: u64 = 256 << 20;

pub trait Workbook {
    fn tabs(&self) -> Vec<Tab>;

    /// The sheet at this position among the [tabs](Self::tabs). None if it is too large to open.
    fn read(&mut self, position: usize, extent: Extent) -> Result<Option<Transcript>>;
}

/// A sheet, as the workbook lists it.
#[derive(Clone)]
pub struct Tab {
    pub name: String,
    /// It holds cells, and is not hidden.
    pub is_shown: bool,
}

impl From<&calamine::Sheet> for Tab {
    fn from(sheet: &calamine::Sheet) -> Self {
        Self {
            name: sheet.name.clone(),
            is_shown: sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet,
        }
    }
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause = words::shortened(&cause.to_string(), 120);
    Error::input(format!(
        "it is damaged, or no .xlsx, .xlsb, .xls or .ods workbook ({cause}); \
         open it in a spreadsheet, and save it again"
    ))
}

pub fn encrypted() -> Error {
    Error::input("it is encrypted; save a copy with no password")
}

pub fn too_large(limit: &str) -> Error {
    Error::input(format!(
        "it is too large: the limit is {limit}; \
         copy the roster to a workbook of its own, or save it as CSV"
    ))
}
