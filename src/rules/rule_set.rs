//! The numbers of both games together.

use std::sync::Arc;

use super::chart::Chart;
use super::dice::Dice;
use super::percentile::Percentile;
use super::price::{ListedPrice, Price, UnskilledUse};
use super::time::Time;

/// The numbers of both games: the chart, the dice, time values and costs. Always valid.
///
/// ```
/// use tutelage::Rules;
///
/// let house = Rules::from_toml("[chart]\ncommitted = -2")?;
/// assert_ne!(house, Rules::default());
/// # Ok::<(), tutelage::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    pub(crate) chart: Chart,
    /// Added to the difficulty for each earlier failed attempt. Its key is under `chart`, but it is
    /// no row there, since a row adds the same to an attempt whatever went before.
    pub(crate) per_failure: i32,
    pub(crate) dice: Arc<Dice>,
    pub(crate) time: Arc<Time>,
    /// For each [`UnskilledUse`].
    pub(crate) prices: [ListedPrice; 3],
    /// Multiplies both prices of a skill that is foreign to the student.
    pub(crate) foreign_factor: i32,
    /// What a committed student who fails pays beyond the self-taught price.
    pub(crate) failed_commitment: i32,
    /// What an outstanding success takes off the taught price.
    pub(crate) outstanding_discount: i32,
    /// By how much an outstanding success beats the difficulty, at least.
    pub(crate) outstanding_margin: i32,
    pub(crate) percentile: Percentile,
}

impl Rules {
    /// The price of a skill, which may be `foreign` to the student.
    pub(crate) fn price(&self, skill: UnskilledUse, foreign: bool) -> Price {
        let factor = if foreign { self.foreign_factor } else { 1 };
        let ListedPrice {
            taught,
            self_taught,
        } = self.prices[skill as usize];
        Price {
            taught: taught * factor,
            outstanding: (taught * factor - self.outstanding_discount).max(0),
            self_taught: self_taught * factor,
            failed_commitment: self_taught * factor + self.failed_commitment,
        }
    }
}
