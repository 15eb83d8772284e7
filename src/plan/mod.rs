//! The best way to spend some downtime on one skill.

mod advise;
pub mod assumptions;
pub mod counsel;
pub mod improvements;
pub mod ladder;
mod options;
mod search;
mod sessions;
#[cfg(test)]
mod tests;

pub use advise::Question;
pub use options::{DECIDED, PlanOptions, WEEK_COST};
pub use sessions::{Advice, Plan, Session};
