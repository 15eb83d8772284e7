//! `[[campaign]]` tables: their keys, their cast and their sweeps.

mod cast;
pub mod keys;
pub mod log;
pub mod names;
mod read;
mod read_cast;
pub mod rows;
mod study;

pub use read::TABLE;
pub use study::{CampaignCase, CampaignKind, CampaignStudy};
