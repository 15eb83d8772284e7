//! A campaign's log: what has happened at the table, in a roster or in rows.
//!
//! `columns.rs` names its columns, `file.rs` opens its file, and `read.rs` turns its rows into the
//! campaign that is still to come. `write.rs` gives the file's bytes with some rows changed.

pub mod columns;
mod file;
mod read;
mod write;

pub use file::LogFile;
pub use read::{Log, LogSource};

/// The key of a `[[campaign]]` that names its log.
pub const LOG: &str = "log";
