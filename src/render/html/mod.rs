//! Documents as web pages. Each page is one file, which loads nothing from anywhere else.

mod report;
mod schedule;
mod templates;

pub use report::ReportPage;
pub use schedule::schedule_page;
pub(super) use templates::render;
pub use templates::{interactive_page, table, text};
