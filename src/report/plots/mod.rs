//! Plots of a study's setups, for every command that has some.

pub mod choose;
pub mod levels;
