//! A party that learns its skills over many adventures, under one strategy or another.

pub mod advice;
pub mod cast;
pub mod check;
pub mod fate;
pub mod figures;
mod kernel;
mod menu;
pub mod model;
pub mod outcome;
pub mod party;
mod policy;
pub mod ranking;
mod setup;
mod solver;
pub mod story;
pub mod strategy;
mod streams;

#[cfg(test)]
mod calibration;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use setup::{Campaign, KEYS, WAIT_COST};
pub use solver::cost_to_go::{MOST_STATES, TooLarge};
