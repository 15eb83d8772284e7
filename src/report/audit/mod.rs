//! What `audit` says.

mod document;
mod files;
mod findings;
mod plots;

pub use document::document;
