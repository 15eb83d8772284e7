//! The smallest edit to the rules that meets every target.
//!
//! A setup feels the chart only through the sum of its rows. So each target becomes a few tables
//! of figures by that sum ([`tables`]), and a branch-and-bound search fixes one row at a time
//! ([`chart_search`]). That is done for each value of any other free key ([`starting_points`]).
//! The search is exhaustive, so "no chart can" is a certainty.

mod chart_search;
mod chart_space;
mod contradictions;
mod edit;
mod fill;
mod free_keys;
mod groups;
mod layout;
mod remedies;
mod starting_points;
mod survey;
mod tables;
#[cfg(test)]
mod tests;
mod tune_search;
mod tuning;
mod value_range;

pub use edit::{Edit, TunableKey};
pub use remedies::Remedy;
pub use tuning::{Conflict, Fit, Tuning};

/// The names under which the command imports these.
pub mod freedom {
    pub use super::free_keys::{FreeKeys as Freedom, MOST_CHANGE};
}
