//! How many trials gave each whole number.

/// The trials that gave 0, 1, 2 and so on. It grows to hold the largest value added.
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
        // From the top down, so that the vector grows only once.
        for (value, &trials) in other.0.iter().enumerate().rev() {
            self.add(value, trials);
        }
    }

    /// The trials for 0, 1, 2 and so on.
    pub fn counts(&self) -> &[u64] {
        &self.0
    }

    pub fn trials(&self) -> u64 {
        self.0.iter().sum()
    }

    /// How many trials gave this value.
    pub fn count(&self, value: usize) -> u64 {
        self.0.get(value).copied().unwrap_or(0)
    }

    /// How many trials gave this value or less.
    pub fn at_most(&self, value: usize) -> u64 {
        self.0.iter().take(value + 1).sum()
    }

    pub fn mean(&self) -> f64 {
        let mut sum = 0_u128;
        for (value, &trials) in self.0.iter().enumerate() {
            sum += value as u128 * u128::from(trials);
        }
        sum as f64 / self.trials() as f64
    }

    /// The sample variance, or 0 for a single trial.
    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        let mut squares = 0.0;
        for (value, &trials) in self.0.iter().enumerate() {
            squares += trials as f64 * (value as f64 - mean).powi(2);
        }
        squares / (self.trials() as f64 - 1.0).max(1.0)
    }

    /// The value of the `rank`th smallest trial, counting from 1.
    pub fn ranked(&self, rank: u64) -> usize {
        let mut seen = 0;
        for (value, trials) in self.0.iter().enumerate() {
            seen += trials;
            if seen >= rank {
                return value;
            }
        }
        self.0.len().saturating_sub(1)
    }
}
