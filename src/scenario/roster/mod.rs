//! Rosters: rows that people keep in spreadsheets. A workbook's sheet becomes text, so that one reader takes both.

mod book;
mod doubts;
mod find;
mod header;
mod named;
mod ods;
mod read;
mod sheet;
mod ticks;
mod transcript;
mod vocabulary;
mod xls;
mod xlsx;

pub use doubts::Doubt;
pub use named::RosterReference;
pub use read::{Notes, Roster, Row};
pub use vocabulary::{LABEL, Vocabulary};
