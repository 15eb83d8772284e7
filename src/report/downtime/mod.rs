//! What `downtime` says: its text, its picture and its JSON.

mod data;
mod document;
mod picture;
mod steps;

pub use document::{DowntimeReport, finished_document};
