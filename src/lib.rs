//! x
#[macro_use]
mod choice;

mod dice;
mod engine;
mod error;
mod input;
mod rules;
mod study;
#[cfg(test)]
mod testing;
mod tolerance;
mod words;

pub use engine::interval::Estimate;
pub use error::Error;
pub use rules::dice::TeacherType;
pub use rules::{Rules, UnskilledUse};
pub use study::figure::{Figure, Status};
pub use study::lessons::Lessons;
pub use study::practice::{Practice, Usage};
pub use study::setup::Setup;
pub use study::training::{Method, OnFailure, Training};
