//! Outcomes gathered in Polars frames, and the queries that analysis runs on them.

pub mod campaign;
pub mod column;
pub mod compared;
pub mod mean;
pub mod means;
pub mod query;
pub mod results;
pub mod running_means;
pub mod setups;
pub mod sink;
pub mod trial_counts;
