//! What each row of the training chart does, across a population of setups.
//!
//! Every training setup is solved exactly, first as it is and then with one thing changed: a row
//! removed, a point more of difficulty, a longer session, another choice by the player. The audit is
//! the weighted means of those differences.
//!
//! | file | its job |
//! | --- | --- |
//! | [`population`] | goes through the setups, and holds the whole [`Audit`] |
//! | [`setup`] | one setup, and its odds after a change |
//! | [`worth`] | what each row is worth |
//! | [`dead_steps`] | where a point of difficulty, or a longer session, changes nothing |
//! | [`choices`] | whether committing, training and repeating are ever the wrong choice |
//! | [`levers`] | a change to the rules that would make a one-sided choice a real one |
//! | [`merge`] | adds up the sums of batches |
//!
//! These means are running sums, and not Polars queries. A setup gives dozens of differences, each
//! of which is used once, so a frame would have to be built and thrown away for every batch, and
//! the batches' sums would still have to be merged.

pub mod choices;
pub mod dead_steps;
pub mod levers;
mod merge;
mod population;
mod setup;
pub mod worth;

pub use population::{Audit, HOPELESS, NEARLY_SURE};
