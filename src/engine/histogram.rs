//! How many trials gave each whole number.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Histogram(Vec<u64>);

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: usize, trials: u64) {
        if value >= self.0.len() {
            self.0.resize(value + 1, 0);
        }
        self.0[value] += trials;
    }

    pub fn merge(&mut self, other: &Self) {
        other
            .0
            .iter()
            .enumerate()
            .rev()
            .for_each(|(value, &trials)| self.add(value, trials));
    }

    /// The trials for 0, 1, 2 and so on.
    pub fn counts(&self) -> &[u64] {
        &self.0
    }

    pub fn trials(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn at_most(&self, value: usize) -> u64 {
        self.0.iter().take(value + 1).sum()
    }

    pub fn mean(&self) -> f64 {
        let sum: u128 = self
            .0
            .iter()
            .zip(0..)
            .map(|(&trials, value)| u128::from(trials) * value)
            .sum();
        sum as f64 / self.trials() as f64
    }

    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        let squares = self
            .0
            .iter()
            .zip(0..)
            .map(|(&trials, value)| trials as f64 * (f64::from(value) - mean).powi(2));
        squares.sum::<f64>() / (self.trials() as f64 - 1.0).max(1.0)
    }

    /// The value of the `rank`th smallest trial, counting from 1.
    pub fn ranked(&self, rank: u64) -> usize {
        let mut seen = 0;
        let reached = self.0.iter().position(|trials| {
            seen += trials;
            seen >= rank
        });
        reached.unwrap_or(self.0.len().saturating_sub(1))
    }
}
