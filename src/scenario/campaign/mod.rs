//! `[[campaign]]` tables: their keys, their cast and their sweeps.

mod cast;
pub mod keys;
mod names;
mod read;
mod read_cast;
pub mod rows;
mod sweep;

pub use read::TABLE;
pub use sweep::{CampaignCase, CampaignSweep, MOST_SETUPS};
