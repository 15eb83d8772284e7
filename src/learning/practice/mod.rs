//! Infinite Horizons: learning an unknown skill by using it.

mod exact;
pub mod kernel;
mod play;
mod setup;
pub mod stages;

pub use setup::{KEYS, Practice, Usage};
