//! What `run` says.

mod distribution;
mod document;
mod findings;
mod gallery;
mod names;
mod pace;
mod tables;

pub use document::{RunFindings, StudyFindings, document, opening_files};
pub use gallery::StudyPlots;
pub use names::{csv_name, label};
