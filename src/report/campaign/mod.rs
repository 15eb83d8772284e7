//! What is said about campaigns: by `run`, `audit`, `compare`, `plan` and `trace`.

mod cast_tables;
mod character_changes;
pub mod comparison;
mod findings;
mod maps;
pub(super) mod numbers;
pub mod openings;
mod overview;
mod phrases;
mod plots;
mod run;
pub mod start;
pub mod story;
mod sweep_findings;
mod tables;

pub use phrases::assumptions;
pub use run::{csv_names, plot_names};
