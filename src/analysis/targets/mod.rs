//! Design targets, and whether they are met.
//!
//! A target has a measure, which scores each setup that it is about, and perhaps a second one that
//! the first is taken `against`.
//!
//! | file | its job |
//! | --- | --- |
//! | [`judging`] | reads the setups, and has trials played until every target is decided |
//! | [`verdict`] | from a target's scores to its value and its verdict |
//! | [`simulated`] | the interval of a target on a campaign that has no exact figures |
//! | [`standing`] | whether an interval is clear of the bounds |

#[cfg(test)]
mod calibration;
mod judging;
mod simulated;
mod standing;
#[cfg(test)]
mod tests;
mod verdict;

pub use judging::{Judging, judge_all, judge_all_on};
pub use verdict::{Verdict, all_met, limits};
