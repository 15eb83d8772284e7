//! Workbooks: one sheet is chosen, and written out as text for the one reader of rosters.
//!
//! Each format has a file that implements [`format::Workbook`]. A small file can unpack to
//! gigabytes, so each measures what it is about to read, and only what it is about to read: a huge
//! sheet that is not the roster does no harm.

mod choose;
mod errors;
mod format;
mod number_format;
mod ods;
mod open;
mod package;
mod record;
mod transcript;
mod xls;
mod xls_records;
mod xlsb;
mod xlsx;

pub use open::{misnamed, sheet};
