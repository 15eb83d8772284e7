//! Questions answered with the exact solver alone, so that noise never picks a winner.

pub mod audit;
pub mod compare;
pub mod targets;
pub mod tune;
