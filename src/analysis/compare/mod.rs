//! Two rule sets on the same setups, or two scenarios on those that both have.

mod affected;
mod impact;

pub use affected::{AffectedSetups, SetupChange, StatusChange};
pub use impact::{Comparison, MeanChange, StudyComparison, share_house_rows};
