//! The smallest edit to the chart that meets every target.
//!
//! A setup feels the chart only through the sum of its rows. So each target becomes a few tables
//! of figures by that sum ([`tables`]), and a branch-and-bound search fixes one row at a time
//! ([`search`]). The search is exhaustive, so "no chart can" is a certainty.

mod edit;
mod fill;
mod layout;
mod search;
pub mod space;
mod survey;
mod tables;
mod terms;
#[cfg(test)]
mod tests;
mod tuning;

pub use edit::Edit;
pub use tuning::{Conflict, Fit, Remedy, Tuning};
