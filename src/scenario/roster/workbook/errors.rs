//! What can be wrong with a workbook, in any format.

use crate::error::Error;
use crate::words;

/// How many bytes of a workbook may be unpacked, in all.
pub const MOST_UNPACKED: u64 = 256 << 20;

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
