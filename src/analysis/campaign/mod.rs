//! Answers about campaigns: which strategy is best, what other rules change, and what to do first.

pub mod advice;
pub mod campaign_run;
mod parallel;
pub mod shift;
pub mod standings;
pub mod targets;
