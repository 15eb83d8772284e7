//! Scenario files into studies, setups and targets, checked before any work starts.
//!
//! `read.rs` takes a file's top level, and hands each table on: a study to `read_study.rs`, a campaign
//! to `campaign/`, a target to `target.rs`. Studies and campaigns both become a `Study`, which is a
//! `SetupGrid` and a `Sweepable`.

pub mod built_in;
pub mod campaign;
mod contents;
pub mod dimension;
pub mod field;
pub mod file;
pub mod file_name;
pub mod group;
mod group_keys;
mod keyed;
pub mod overrides;
pub mod pairing;
pub mod plot_choice;
mod read;
mod read_group;
mod read_study;
pub(crate) mod read_tables;
pub mod repeat;
pub mod roster;
pub mod roster_rows;
mod rosters;
pub mod scope;
pub mod settings;
pub mod setup_grid;
pub mod study;
pub mod sweepable;
pub mod target;
pub mod target_measure;

pub use contents::{Scenario, WrittenTable};
pub use read::{ScenarioSource, tables};
