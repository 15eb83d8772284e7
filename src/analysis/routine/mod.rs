//! What a routine's figures mean: for a player's week, and for a designer's two ways of learning.

pub mod further_hours;
pub mod outlook;
pub mod ways;
