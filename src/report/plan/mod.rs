//! What `plan` says: for one pair, and for every setup of a scenario.

mod advice;
mod given;
mod improvements;
mod ladder;
mod pair;
pub mod phrases;
pub mod setups;

pub use given::GivenKeys;
