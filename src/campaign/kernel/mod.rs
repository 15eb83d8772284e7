//! The simulator, which plays 64 trials side by side.

pub mod batch;
pub mod lanes;
pub mod paired;
pub mod tally;
