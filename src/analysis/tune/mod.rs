//! The smallest edit to the rules that meets every target.
//!
//! A setup feels the chart only through the sum of its rows. So each target becomes a few tables
//! of figures by that sum ([`tables`]), and a branch-and-bound search fixes one row at a time
//! ([`search`]). That is done for each value of any other free key ([`variants`]).
//! The search is exhaustive, so "no chart can" is a certainty.

mod edit;
mod fill;
pub mod freedom;
mod hunt;
mod layout;
mod product;
mod remedies;
mod search;
mod space;
mod survey;
mod tables;
mod terms;
#[cfg(test)]
mod tests;
mod tuning;
mod variants;

pub use edit::{Edit, Knob};
pub use remedies::Remedy;
pub use tuning::{Conflict, Fit, Tuning};
