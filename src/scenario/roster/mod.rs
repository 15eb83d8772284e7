//! Rosters: rows that people keep in spreadsheets.
//!
//! A workbook's sheet becomes text (`workbook/`), so that one reader takes both. The text is split
//! into cells (`sheet.rs`), and its header is found (`find_header.rs`). Three rules then keep a default
//! from standing in for something that the file says:
//!
//! 1. A column is a note only if it could not be a key that the roster lacks (`header/`).
//! 2. A line is a row only if it is plainly one, and is skipped only if it plainly is not (`lines.rs`,
//!    `row_check.rs`).
//! 3. A cell is blank only if blank is its one meaning (`row.rs`).
//!
//! Whatever is left over is refused, with its place and what to write.

mod cell;
mod column;
mod copy;
mod find_header;
mod footer;
mod header;
mod layout;
mod lines;
mod notes;
mod read;
mod reference;
mod rewrite;
mod row;
mod row_check;
mod seen_header;
mod sheet;
mod summary_row;
mod suspicion;
#[cfg(test)]
mod tests;
mod values;
mod vocabulary;
mod workbook;

pub use cell::{has_content, is_dash, is_mark, is_number, is_unticked};
pub use copy::RosterCopy;
pub use notes::Notes;
pub use read::Roster;
pub use reference::{Mapping, NOTE, RosterReference};
pub use rewrite::{CellPosition, RowChanges, RowTexts};
pub use row::Row;
pub use seen_header::{SeenHeader, SeenHeaders};
pub use vocabulary::{BareRows, Cells, LABEL, Need, RosterKey, Vocabulary, WEIGHT};
