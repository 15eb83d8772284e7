#![doc = include_str!("../docs/library.md")]
// The games hold some things that only the program asks for.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[macro_use]
mod input;
#[macro_use]
mod learning;

mod api;
mod campaign;
mod dice;
mod engine;
mod error;
mod plan;
mod rules;
#[cfg(test)]
mod testing;
mod words;

#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod document;
#[cfg(feature = "cli")]
mod frames;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod scenario;
#[cfg(feature = "cli")]
mod workbench;

pub use api::{Odds, Simulation, odds, plan, simulate, simulate_campaign, solve_campaign};
pub use campaign::cast::{Character, Skill, Teacher, Teaching};
pub use campaign::fate::Fate;
pub use campaign::strategy::{Fallback, Habit, Length, Strategy};
pub use campaign::{Campaign, Start};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::command_line;
pub use engine::interval::Estimate;
pub use error::Error;
pub use input::amount::Amount;
pub use learning::figure::{Figure, Status};
pub use learning::lessons::Lessons;
pub use learning::practice::{Practice, Usage};
pub use learning::routine::Routine;
pub use learning::setup::Setup;
pub use learning::training::{Method, OnFailure, Training};
pub use plan::{Advice, Plan, PlanOptions, Session};
pub use rules::dice::TeacherType;
pub use rules::{Rules, UnskilledUse};
