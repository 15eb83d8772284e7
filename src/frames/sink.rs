//! Where a study's rows go as they are worked out.

use polars::prelude::DataFrame;

use crate::error::Result;

/// Puts prepared rows in their place. Deliveries are made in the order of the rows.
pub type Delivery<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

/// Takes rows in two steps, so that many threads can format what must be written in order.
pub trait Sink: Sync {
    /// Does the part of the writing that any thread can do, in any order. `is_first` says that
    /// these are a file's first rows, which come under its headings.
    fn prepare(&self, rows: &DataFrame, is_first: bool) -> Result<Delivery<'_>>;
}

/// Drops the rows.
pub struct Nowhere;

impl Sink for Nowhere {
    fn prepare(&self, _: &DataFrame, _: bool) -> Result<Delivery<'_>> {
        Ok(Box::new(|| Ok(())))
    }
}
