//! Answers about campaigns: which strategy is best, what other rules change, and what to do first.

pub mod advice;
mod parallel;
pub mod shift;
pub mod standings;
pub mod targets;
pub mod tournament;
