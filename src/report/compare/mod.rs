//! What `compare` says.

mod document;
mod sources;
mod study;

pub use study::csv_name;
