//! Infinite Horizons: learning a skill from a teacher, hour by hour.

pub mod course;
mod exact;
pub mod kernel;
mod play;
mod setup;

pub use setup::{KEYS, Lessons};
