//! Scenario files into studies, setups and targets, checked before any work starts.

pub mod built_in;
pub mod campaign;
mod contents;
pub mod dimension;
pub mod field;
pub mod file;
pub mod file_name;
pub mod group;
mod group_keys;
pub mod overrides;
pub mod plot_choice;
mod read;
mod read_group;
mod read_study;
pub(crate) mod read_tables;
pub mod repeat;
pub mod roster;
mod rosters;
pub mod scope;
pub mod settings;
pub mod setup_grid;
pub mod study;
pub mod target;
pub mod target_measure;

pub use contents::Scenario;
pub use read::{ScenarioSource, TABLES};
