//! Outcomes gathered in Polars frames: their columns, weighted means and CSV.

pub mod campaign;
pub mod column;
pub mod mean;
pub mod means;
pub mod results;
pub mod setups;
pub mod sides;
pub mod sink;
