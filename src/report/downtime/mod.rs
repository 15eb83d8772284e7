//! What `downtime` says: its text, its picture, its JSON, and its rows for the log.

mod data;
mod document;
mod picture;
mod steps;

pub use data::{log_lines, result_word};
pub use document::{DowntimeReport, finished_document, recorded};
