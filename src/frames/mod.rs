//! Outcomes gathered in Polars frames: their columns, weighted means and CSV.

pub mod column;
pub mod means;
pub mod results;
pub mod setups;

use polars::error::PolarsError;

use crate::error::Error;

/// Not a `From`, which would make Polars' version part of the public interface.
pub fn failed(error: PolarsError) -> Error {
    Error::failure(format!("cannot build the table of results: {error}"))
}
