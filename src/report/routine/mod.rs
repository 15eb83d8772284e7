//! What the commands say of a routine.

pub mod findings;
pub mod map;
pub mod odds;
pub mod trace;
