//! The best way for one student to spend some downtime on one skill, with one teacher.
//!
//! [`ladder`] lists the single sessions worth considering, and [`search`] finds the best sequence
//! of them. [`pair_advice`] adds what the `plan` command tells a player besides: why not to train, what
//! would help, and which of our assumptions the advice needs.

mod advise;
pub mod assumptions;
pub mod improvements;
pub mod ladder;
mod options;
pub mod pair_advice;
mod search;
mod sessions;
#[cfg(test)]
mod tests;

pub use advise::SearchInput;
pub use options::{KEYS_A_PLAN_IGNORES, PlanOptions, WEIGHT_FORM};
pub(crate) use sessions::LEAST_SAVING;
pub use sessions::{Advice, Plan, Session};
