//! The best way for one student to spend some downtime on one skill, with one teacher.
//!
//! [`ladder`] lists the single sessions worth considering, and [`search`] finds the best sequence
//! of them. [`counsel`] adds what the `plan` command tells a player besides: why not to train, what
//! would help, and which of our assumptions the advice needs.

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
