//! What the commands say of a routine.

pub mod trace;
