#![doc = include_str!("../docs/library.md")]

#[macro_use]
mod choice;

mod alike;
mod analysis;
mod api;
mod cli;
mod dice;
mod document;
mod engine;
mod error;
mod frames;
mod input;
mod learning;
mod plan;
mod progress;
mod render;
mod report;
mod rules;
mod scenario;
#[cfg(test)]
mod testing;
mod tolerance;
mod words;

pub use api::{Odds, Simulation, odds, plan, simulate};
#[doc(hidden)]
pub use cli::command_line;
pub use engine::interval::Estimate;
pub use error::Error;
pub use learning::figure::{Figure, Status};
pub use learning::lessons::Lessons;
pub use learning::practice::{Practice, Usage};
pub use learning::setup::Setup;
pub use learning::training::{Method, OnFailure, Training};
pub use plan::{Advice, Plan, PlanOptions, Session};
pub use rules::dice::TeacherType;
pub use rules::{Rules, UnskilledUse};
