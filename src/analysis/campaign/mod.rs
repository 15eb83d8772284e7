//! Answers about campaigns: which strategy leads, what other rules change, and what to do first.

pub mod advice;
pub mod shift;
pub mod standings;
pub mod targets;
pub mod tournament;
mod waves;
