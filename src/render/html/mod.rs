//! Documents as web pages. Each page is one file, which loads nothing from anywhere else.

mod report;
mod templates;

pub use report::Page;
pub(super) use templates::render;
pub use templates::{app, table, text};
