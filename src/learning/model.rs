//! What every study offers once a setup is resolved against the rules.

use super::figure::{Figure, Figures};
use crate::dice::seed::Seed;
use crate::engine::interval::Estimate;
use crate::engine::rounds::Kernel;

/// A resolved setup, which can be both simulated and solved.
pub trait Model: Kernel {
    /// Mixes in whatever the rules decided about this setup.
    fn seed(&self, seed: Seed) -> Seed;
    /// The exact figures.
    fn solve(&self) -> Figures<f64>;
    /// The same figures from simulated trials, with their intervals.
    fn estimate(&self, tally: &Self::Tally) -> Figures<Estimate>;
    /// The largest [surprise](crate::engine::bounds) of the tally, held against the solver.
    fn surprise(&self, tally: &Self::Tally) -> f64;
    /// The distributions behind the means.
    fn spreads(&self, tally: Option<&Self::Tally>) -> Vec<Distribution>;
}

/// The distribution of one figure.
#[derive(Debug, Clone)]
pub struct Distribution {
    pub figure: Figure,
    /// In rising order of value.
    pub shares: Vec<ValueChance>,
}

/// One value of a figure, its exact chance, and how many trials gave it.
#[derive(Debug, Clone, Copy)]
pub struct ValueChance {
    pub value: f64,
    pub exact: f64,
    pub trials: Option<u64>,
}

impl Distribution {
    /// For a figure that is a count times a `unit`, such as attempts of 7 days. It takes the
    /// chances of a count of at most 0, 1, 2... and the trials that gave each count.
    pub fn of_counts(
        figure: Figure,
        unit: f64,
        cumulative: &[f64],
        counts: Option<&[u64]>,
    ) -> Self {
        let mut shares = Vec::with_capacity(cumulative.len());
        let mut chance_of_fewer = 0.0;
        for (count, &chance_of_at_most) in cumulative.iter().enumerate() {
            shares.push(ValueChance {
                value: count as f64 * unit,
                exact: (chance_of_at_most - chance_of_fewer).max(0.0),
                trials: counts.map(|counts| counts.get(count).copied().unwrap_or(0)),
            });
            chance_of_fewer = chance_of_at_most;
        }
        Self { figure, shares }
    }
}
