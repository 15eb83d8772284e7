//! The ways of learning: training, practice, lessons, and a routine of those last two.
//!
//! Each has a folder with the same parts. `setup.rs` has its keys. A setup is resolved against the
//! rules into a [`model::Model`], which `play.rs` plays die by die, `kernel.rs` simulates fast, and
//! `exact.rs` solves. [`outcome::SetupOutcome`] is what comes of it.

#[macro_use]
pub mod key;

mod climb;
pub mod figure;
pub mod lessons;
pub mod level;
pub mod model;
pub mod outcome;
pub mod practice;
pub mod routine;
pub mod setup;
pub mod training;

#[cfg(test)]
mod agreement;
#[cfg(test)]
pub mod calibration;
