//! `[[campaign]]` tables: their keys, their cast and their sweeps.

mod cast;
mod doubts;
mod read;
pub mod rows;
mod sweep;

pub use doubts::Doubt;
pub use read::TABLE;
pub use sweep::{CampaignCase, CampaignSweep, MOST_SETUPS};
