//! Infinite Horizons as it is played: lessons and use together, week by week, and on past knowing.

mod divisor;
mod exact;
pub mod kernel;
mod learners;
pub mod play;
mod setup;
pub mod solver;
pub mod steps;
#[cfg(test)]
mod tests;
pub mod week;

pub use exact::SolvedRoutine;
pub use setup::{KEYS, Routine};
