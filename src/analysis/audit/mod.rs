//! What each row of the chart does across a population of setups.

pub mod choices;
pub mod dead_steps;
pub mod levers;
mod merge;
mod population;
mod setup;
pub mod worth;

pub use population::{Audit, HOPELESS, NEARLY_SURE};
