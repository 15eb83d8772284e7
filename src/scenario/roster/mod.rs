//! Rosters: rows that people keep in spreadsheets. A workbook's sheet becomes text, so that one reader takes both.

mod doubts;
mod find_header;
mod header;
mod layout;
mod read;
mod reference;
mod sheet;
mod ticks;
mod vocabulary;
mod workbook;

pub use doubts::Doubt;
pub use read::{Notes, Roster, Row};
pub use reference::RosterReference;
pub use vocabulary::{LABEL, Vocabulary};
pub use workbook::EXTENSIONS;
