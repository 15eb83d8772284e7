//! The simulator, which plays 64 trials of a campaign side by side.
//!
//! [`batch`] plays them under one strategy, and says how. It gets each adventure's luck from
//! [`draws`], keeps a [`student`] for each member, and gives each want its [`turn`], with the vector
//! instructions of [`lanes`]. [`paired`] runs a batch for each strategy on the same luck. A finished
//! batch is turned into [`scores`], which a [`tally`] adds up in whole-number [`sums`].
//!
//! There are two ways in. [`paired`] keeps every figure of each strategy, and some differences that
//! are named beforehand. [`joint`] is for targets: it keeps only some figures, of any setups, but with
//! how each varies with every other.

mod batch;
mod draws;
pub mod joint;
mod lanes;
pub mod paired;
mod scores;
mod student;
mod sums;
pub mod tally;
mod turn;

#[cfg(test)]
mod tests;
