//! One setup's odds, explained as a GM would work them out.

mod answer;
mod horizons;
pub(super) mod training;

pub use answer::document;
