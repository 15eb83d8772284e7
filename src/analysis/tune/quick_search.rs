//! A short search that may give up, used to try out advice before it is given.
//!
//! It has the same tables and tree as the full search, but stops at the first edit that meets every
//! target, and has a budget. The budget counts work and not time, so the advice is the same on
//! every machine.

use super::chart_search::ChartSearch;
use super::edit::Edit;
use super::free_keys::FreeKeys;
use super::starting_points::StartingPoints;
use super::survey::Survey;
use super::tables::OddsTables;
use crate::analysis::readings;
use crate::engine::progress::{Progress, Unshown};
use crate::scenario::Scenario;

/// The most setups to read, over all starting points.
pub const MOST_SETUPS: u64 = 100_000;
/// However few its setups, a starting point counts as this many.
const FEWEST_SETUPS_IN_A_START: u64 = 50;
/// The most cells in the tables of one starting point.
const MOST_CELLS: usize = 500_000;
/// The most additions to cells, over all starting points.
const MOST_ADDITIONS: usize = 2_000_000;
/// An addition that needs a plan worked out counts as this many.
const ADDITIONS_IN_A_PLAN: usize = 8;

pub enum QuickResult {
    /// This edit meets every target, though a smaller one may too.
    Found(Edit),
    /// None turned up, though there may be one.
    NotFound,
    /// The search was over its budget, or could not be set up. A wider one would be no better.
    GaveUp,
}

pub fn quick_search(
    scenario: &Scenario,
    free_keys: &FreeKeys,
    progress: &dyn Progress,
) -> QuickResult {
    let progress = &Unshown(progress);
    let Ok(starts) = StartingPoints::of(scenario, free_keys, progress) else {
        return QuickResult::GaveUp;
    };
    let cost_of_an_addition = if readings::needs_plans(scenario) {
        ADDITIONS_IN_A_PLAN
    } else {
        1
    };
    let mut setups = 0;
    let mut additions: usize = 0;
    for start in &starts.edits {
        setups += readings::work(scenario).max(FEWEST_SETUPS_IN_A_START);
        if setups > MOST_SETUPS {
            return QuickResult::GaveUp;
        }
        let rules = start.applied_to(&scenario.rules);
        let Ok(survey) = Survey::of(scenario, &rules, &starts.space, MOST_CELLS, progress) else {
            return QuickResult::GaveUp;
        };
        additions = additions.saturating_add(survey.additions.saturating_mul(cost_of_an_addition));
        if survey.cells > MOST_CELLS || additions > MOST_ADDITIONS {
            return QuickResult::GaveUp;
        }
        let Ok(tables) = OddsTables::of(scenario, &rules, &starts.space, &survey, progress) else {
            return QuickResult::GaveUp;
        };
        let search = ChartSearch {
            tables: &tables,
            progress,
        };
        for limit in starts.growing_limits() {
            if let Some(chart_edit) = search.first_within_budget(limit) {
                return QuickResult::Found(start.and(&chart_edit));
            }
        }
    }
    QuickResult::NotFound
}
