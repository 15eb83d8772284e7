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
//! | [`worth`], [`worth_queries`] | what each row is worth, and how that is worked out |
//! | [`dead_steps`] | where a point of difficulty, or a longer session, changes nothing |
//! | [`choices`] | whether committing, training and repeating are ever the wrong choice |
//! | [`levers`] | a change to the rules that would make a one-sided choice a real one |
//! | [`campaigns`] | what each row is worth to a party, which is found by playing its campaign |
//!
//! Each topic of single sessions has a struct for what one setup shows, and one of queries. The setups are handed to
//! those some tens of thousands at a time, as frames that Polars groups, so memory stays bounded.

pub mod campaigns;
pub mod choices;
pub mod dead_steps;
pub mod levers;
mod population;
mod setup;
pub mod worth;
mod worth_queries;

pub use population::{Audit, HOPELESS, NEARLY_SURE};
