//! What is said about campaigns: by `run`, `compare`, `plan` and `trace`.

mod findings;
mod maps;
pub mod openings;
mod phrases;
mod plots;
mod run;
pub mod shift;
pub mod story;
mod tables;

pub use phrases::{assumptions, left_out};
pub use run::{csv_names, plot_names};
