//! The smallest edit to the chart that meets every target.
//!
//! A setup feels the chart only through the sum of its rows. So each target becomes a few tables
//! of figures by that sum ([`tables`]), and a branch-and-bound search fixes one row at a time
//! ([`search`]). The search is exhaustive, so "no chart can" is a certainty.

mod layout;
mod search;
pub mod space;
mod tables;
#[cfg(test)]
mod tests;

use crate::error::Result;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use search::Search;
use space::Space;
use tables::Tables;

/// The rows that an edit moves, each with how far, in the chart's order.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit(pub Vec<(Row, i32)>);

#[derive(Debug)]
pub enum Tuning {
    /// The best edit first, then some that are as small, out of `ties` in all.
    Found { edits: Vec<Edit>, ties: u64 },
    /// These targets cannot hold together, though they can if any one of them is dropped.
    Conflict(Vec<usize>),
}

/// Hears what the search is doing, and that one more of so many parts of it is done.
pub type Progress<'a> = &'a (dyn Fn(&str, u64, u64) + Sync);

impl Edit {
    pub fn distance(&self) -> i32 {
        self.0.iter().map(|(_, change)| change.abs()).sum()
    }

    pub fn applied_to(&self, rules: &Rules) -> Rules {
        let mut rules = rules.clone();
        self.0.iter().for_each(|&(row, change)| rules.chart[row] += change);
        rules
    }
}

/// Every target must match some setup, as judging them shows.
pub fn tune(scenario: &Scenario, space: &Space, progress: Progress<'_>) -> Result<Tuning> {
    let tables = Tables::of(scenario, space, progress)?;
    let search = Search { tables: &tables, progress };
    let mut needed: Vec<usize> = (0..scenario.targets.len()).collect();
    if let Some((edits, ties)) = search.smallest(&needed) {
        return Ok(Tuning::Found { edits, ties });
    }
    for target in (0..scenario.targets.len()).rev() {
        let others: Vec<usize> = needed.iter().copied().filter(|&other| other != target).collect();
        if !search.is_possible(&others) {
            needed = others;
        }
    }
    Ok(Tuning::Conflict(needed))
}
