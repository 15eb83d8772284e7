//! Questions answered with the exact solver alone, so that noise never picks a winner.

pub mod audit;
pub mod compare;
mod mean;
pub mod targets;
pub mod tune;

pub use mean::Mean;
