//! The mean and the variance of a count that is too widely spread for a histogram.

/// The sums of a count over some trials, in whole numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CountSums {
    sum: u128,
    squares: u128,
}

impl CountSums {
    /// Adds one count for each trial.
    #[inline]
    pub fn add(&mut self, counts: impl IntoIterator<Item = u32>) {
        for count in counts {
            self.sum += u128::from(count);
            self.squares += u128::from(u64::from(count).pow(2));
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn mean(self, trials: u64) -> f64 {
        self.sum as f64 / trials as f64
    }

    /// The sample variance, or 0 for a single trial.
    pub fn variance(self, trials: u64) -> f64 {
        let deviations = self.squares as f64 - self.sum as f64 * self.mean(trials);
        deviations.max(0.0) / (trials as f64 - 1.0).max(1.0)
    }
}
