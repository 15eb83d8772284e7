#![doc = include_str!("../docs/library.md")]

#[macro_use]
mod choice;

mod analysis;
mod api;
mod cli;
mod dice;
mod engine;
mod error;
mod frames;
mod input;
mod report;
mod rules;
mod scenario;
mod study;
#[cfg(test)]
mod testing;
mod tolerance;
mod words;

pub use analysis::plan::{Advice, Plan, PlanOptions, Session};
pub use api::{Odds, Simulation, odds, plan, simulate};
#[doc(hidden)]
pub use cli::command_line;
pub use engine::interval::Estimate;
pub use error::Error;
pub use rules::dice::TeacherType;
pub use rules::{Rules, UnskilledUse};
pub use study::figure::{Figure, Status};
pub use study::lessons::Lessons;
pub use study::practice::{Practice, Usage};
pub use study::setup::Setup;
pub use study::training::{Method, OnFailure, Training};
