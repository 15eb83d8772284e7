//! The spreadsheet library's failures, as errors.

use rust_xlsxwriter::XlsxError;

use crate::error::panics::catch_silently;
use crate::error::{Error, Result};

pub const FILE_NAME: &str = "results.xlsx";

pub type XlsxResult<T> = std::result::Result<T, XlsxError>;

/// The library panics when it cannot write a scratch file, so a panic becomes an error too.
pub fn catching_failure<T>(work: impl FnOnce() -> XlsxResult<T>) -> Result<T> {
    let cause = match catch_silently(work) {
        Some(Ok(value)) => return Ok(value),
        Some(Err(error)) => error.to_string(),
        None => "the disk may be full".to_owned(),
    };
    Err(Error::failure(format!("cannot write {FILE_NAME}: {cause}")))
}
