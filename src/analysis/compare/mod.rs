//! Two rule sets on the same setups.

mod affected;
mod impact;

pub use affected::{AffectedSetups, SetupChange};
pub use impact::{Comparison, Impact, share_house_rows};
