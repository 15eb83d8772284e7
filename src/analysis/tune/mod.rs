//! Finds the smallest edit to the rules that meets every design target, or proves that there is none.
//!
//! An edit changes some of the [`FreeKeys`], and its *distance* is the sum of the sizes of its
//! changes. Nine rows that may each move by 4 make hundreds of millions of charts, and judging one
//! means solving thousands of setups. Two ideas make it quick all the same.
//!
//! **Tables of odds.** A setup feels the chart only through the sum of the rows that apply to it. So
//! it is solved once for each *shift* that an edit could make to that sum, and never again. Setups
//! to which the same rows apply always shift together, so their weighted figures are added into one
//! table. A measure under any chart is then the sum of one cell from each table. A target's value is
//! such a sum, or a product or quotient of several, each called a `Factor`.
//!
//! **Branch and bound.** The search fixes one row at a time. While some rows are still free, only a
//! window of each table can be reached. The sum of the windows' least cells and the sum of their
//! greatest bound the value. If a target lies outside those bounds, the whole branch is cut.
//!
//! # An example
//!
//! Two setups weigh the same, and in one of them the student is distracted. The target is a mean
//! chance of at least 60%. The rows `base` and `one_distracted` may each move by 1. Say that the
//! chances are 60% and 40%, and that each point of difficulty takes 10 from them. A cell holds half a
//! chance, so that the cells add up to the mean:
//!
//! ```text
//! shift                       -2   -1    0   +1   +2
//! base only                        35   30   25
//! base and one_distracted     30   25   20   15   10
//! ```
//!
//! 1. With no row fixed, the mean is between 25 + 10 and 35 + 30. That allows 60, so go on.
//! 2. Fix `base` at 0. The first table is down to its 30, and the second to 25, 20 and 15. The mean
//!    is at most 55, so this branch is cut, and none of its charts is tried.
//! 3. Fix `base` at -1. That leaves 35, plus 30, 25 or 20. With `one_distracted` at 0 the mean is
//!    60, which meets the target at a distance of 1. From now on no larger edit is looked at.
//! 4. Fix `base` at +1. No distance is left for the other row, so the mean is 25 + 15. Cut.
//!
//! The answer is to lower `base` by 1. It is the smallest edit because a branch is cut only when
//! none of its charts can meet the targets, or when all are larger than an edit already found. For
//! the same reason, a search that finds nothing has proved that nothing within its bounds will do.
//!
//! # The files, in the order of the work
//!
//! | file | its job |
//! | --- | --- |
//! | [`tuning`] | the whole, from the scenario to the answer |
//! | [`free_keys`], [`free_key`], [`edit`] | what may change and how far; one set of changes |
//! | [`starting_points`] | keys outside the chart have no tables, so each of their values is tried |
//! | [`chart_space`] | the charts that are sensible |
//! | [`groups`], [`survey`], [`contradictions`] | alike setups taken together; what tables they need |
//! | [`tables`], [`fill`], [`layout`] | a target's tables; their cells; folding and bounding them |
//! | [`tune_search`], [`chart_search`] | the search over starting points; its threads |
//! | [`walker`], [`value_range`], [`smallest`] | branch and bound; its arithmetic; what it found |
//! | [`campaign_search`], [`campaign_rows`], [`deadline`] | targets on campaigns, for which each edit is played; which edits play alike; the budget |
//! | [`remedies`], [`quick_search`] | where no edit will do: what else would help |
//! | [`heartbeat_steps`] | how often the user can stop any of this |

mod campaign_rows;
mod campaign_search;
#[cfg(test)]
mod campaign_tests;
mod chart_search;
mod chart_space;
mod contradictions;
mod deadline;
mod edit;
mod fill;
mod free_key;
mod free_keys;
mod groups;
mod heartbeat_steps;
mod layout;
mod quick_search;
mod remedies;
mod smallest;
mod starting_points;
mod survey;
mod tables;
#[cfg(test)]
mod tests;
mod tune_search;
mod tuning;
mod value_range;
mod walker;

pub use campaign_search::{MOST_EDITS_OF_A_DISTANCE, SearchExtent, confirming_seed};
pub use edit::{Edit, KeyChange, TunableKey};
pub use free_key::MOST_CHANGE;
pub use free_keys::FreeKeys;
pub use remedies::Remedy;
pub use tuning::{Conflict, NoEdit, TunedRules, Tuning};
