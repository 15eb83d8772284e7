//! What each row of the chart does across a population of setups.

pub mod choices;
pub mod levers;
mod merge;
pub mod steps;
mod subject;
mod whole;
pub mod worth;

pub use whole::{Audit, FORMALITY, HOPELESS};
