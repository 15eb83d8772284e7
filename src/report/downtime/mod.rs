//! What `downtime` says: its text and its JSON.

mod data;
mod document;
mod steps;

pub use document::{DowntimeReport, finished_document};
