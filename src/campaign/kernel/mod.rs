//! The simulator, which plays 64 trials side by side.

pub mod batch;
pub mod lanes;
pub mod paired;
mod scores;
mod sums;
pub mod tally;
