//! Infinite Horizons as it is played: lessons and use together, week by week, and on past knowing.

mod divisor;
pub mod play;
mod setup;
pub mod solver;
pub mod steps;
pub mod week;

pub use setup::{KEYS, Routine};
