//! What a command has to say, as plain data. Knows no game, and nothing of how it will look.

pub mod app;
pub mod handout;
pub mod measure;
pub mod plot;
pub mod report;
pub mod table;
pub mod text;
mod whole;

pub use whole::{Document, File};
