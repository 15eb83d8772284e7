//! Answers about campaigns: which strategy is best, what other rules change, and what to do first.

pub mod advice;
pub mod campaign_run;
pub mod character_changes;
pub mod comparison;
pub mod habit_costs;
pub mod overview;
pub mod paired_terms;
pub mod preferences;
pub mod readings;
pub mod standings;
