//! What every study offers once a setup is resolved against the rules.

use super::figure::{Figure, Figures};
use crate::dice::seed::Seed;
use crate::engine::interval::Estimate;
use crate::engine::rounds::Kernel;

pub trait Model: Kernel {
    /// Mixes in whatever the rules decided about this setup.
    fn seed(&self, seed: Seed) -> Seed;
    fn solve(&self) -> Figures<f64>;
    fn estimate(&self, tally: &Self::Tally) -> Figures<Estimate>;
    /// The largest [surprise](crate::engine::bounds) of the tally, held against the solver.
    fn surprise(&self, tally: &Self::Tally) -> f64;
    /// The distributions behind the means.
    fn spreads(&self, tally: Option<&Self::Tally>) -> Vec<Spread>;
}

#[derive(Debug, Clone)]
pub struct Spread {
    pub figure: Figure,
    /// In rising order of value.
    pub shares: Vec<Share>,
}

/// One value of a figure, its exact chance, and how many trials gave it.
#[derive(Debug, Clone, Copy)]
pub struct Share {
    pub value: f64,
    pub exact: f64,
    pub trials: Option<u64>,
}

impl Spread {
    /// From the chances of at most 0, 1, 2... and the trials for each, where a count is worth `unit`.
    pub fn of_counts(
        figure: Figure,
        unit: f64,
        cumulative: &[f64],
        counts: Option<&[u64]>,
    ) -> Self {
        let share = |count: usize| Share {
            value: count as f64 * unit,
            exact: (cumulative[count]
                - count
                    .checked_sub(1)
                    .map_or(0.0, |before| cumulative[before]))
            .max(0.0),
            trials: counts.map(|counts| counts.get(count).copied().unwrap_or(0)),
        };
        Self {
            figure,
            shares: (0..cumulative.len()).map(share).collect(),
        }
    }
}
