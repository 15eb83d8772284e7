//! The games' numbers as validated data.

mod built_in;
pub mod chart;
pub mod default_file;
pub mod dice;
pub mod faces;
mod fit;
mod keys;
pub mod layers;
mod percentile;
mod price;
pub mod print;
pub mod reach;
mod rule_set;
mod slot;
pub mod throw;
pub mod time;

pub use default_file::DEFAULT_FILE;
pub use percentile::Percentile;
pub use price::{Price, SessionResult, UnskilledUse};
pub use rule_set::Rules;
pub use slot::FIT;
