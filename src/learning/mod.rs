//! The three ways of learning. Each has a setup, a plain play, a fast kernel and an exact solution.

#[macro_use]
pub mod key;

mod climb;
pub mod figure;
pub mod lessons;
pub mod level;
pub mod model;
pub mod outcome;
pub mod practice;
pub mod setup;
pub mod training;

#[cfg(test)]
mod agreement;
#[cfg(test)]
pub mod calibration;
