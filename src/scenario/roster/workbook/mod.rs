//! Workbooks: one sheet is chosen, and written out as text for the one reader of rosters.

mod ods;
mod open;
mod transcript;
mod xls;
mod xlsx;

pub use open::{misnamed, sheet};
