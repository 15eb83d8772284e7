//! What `compare` says.

mod differences;
mod document;
mod sources;
mod study;

pub use study::csv_name;
