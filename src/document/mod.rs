//! What a command has to say, as plain data. Knows no game, and nothing of how it will look.

mod answer;
pub mod handout;
pub mod interactive_page;
pub mod measure;
pub mod plot;
pub mod report;
pub mod schedule;
pub mod table;
pub mod text;

pub use answer::{Document, FileContents, NamedFile};
