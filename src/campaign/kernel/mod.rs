//! The simulator, which plays 64 trials of a campaign side by side.
//!
//! [`batch`] plays them under one strategy, and says how. It gets each adventure's luck from
//! [`draws`], its moves from [`moves`], and its vector instructions from [`lanes`]. [`paired`] runs
//! a batch for each strategy on the same luck. A finished batch is turned into [`scores`], which a
//! [`tally`] adds up.

mod batch;
mod draws;
mod lanes;
mod moves;
pub mod paired;
mod scores;
mod student;
mod sums;
pub mod tally;
mod turn;

#[cfg(test)]
mod tests;
