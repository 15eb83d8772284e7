//! The best way to spend some downtime on one skill.

mod advise;
pub mod counsel;
pub mod ladder;
pub mod levers;
mod options;
pub mod readings;
mod search;
mod sessions;
#[cfg(test)]
mod tests;

pub use advise::Question;
pub use options::{DECIDED, PlanOptions, WEEK_COST};
pub use sessions::{Advice, Plan, Session};
