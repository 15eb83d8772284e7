//! What `run` says.

mod document;
mod findings;
mod gallery;
mod names;
mod pace;
mod spread;
mod tables;

pub use document::{document, opening_files};
pub use gallery::Gallery;
pub use names::{csv_name, label};
