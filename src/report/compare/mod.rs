//! What `compare` says.

mod document;
mod study;

pub use study::csv_name;
