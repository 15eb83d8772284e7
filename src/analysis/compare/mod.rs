//! Two rule sets on the same setups.

mod impact;
mod movers;

pub use impact::{Comparison, Impact, share_house_rows};
pub use movers::{Move, Movers};
