//! Torg: a teacher's Training check at the end of a session.

pub mod check;
pub mod commitment;
mod endings;
mod exact;
pub mod kernel;
pub mod play;
mod setup;
pub mod terms;
pub mod tries;

pub use setup::{KEYS, Method, OnFailure, Training};
