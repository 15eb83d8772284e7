//! A figure's sum and sum of squares over many trials. They are whole numbers, so that the order in
//! which threads add them up changes nothing.

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Sums {
    sum: i128,
    squares: u128,
}

impl Sums {
    /// Adds some values, at most one batch's, so that their sum fits 64 bits.
    #[inline(always)]
    pub fn add(&mut self, values: impl Iterator<Item = i64>) {
        let mut sum = 0;
        let mut squares = 0;
        for value in values {
            sum += value;
            squares += u128::from(value.unsigned_abs()).pow(2);
        }
        self.merge(Self {
            sum: sum.into(),
            squares,
        });
    }

    /// The same for values under 2²⁹, whose squares fit 64 bits and so can be added in vectors.
    #[inline(always)]
    pub fn add_small(&mut self, values: &[u64]) {
        let mut sum = 0;
        let mut squares = 0;
        for &value in values {
            sum += value;
            squares += u64::from(value as u32).pow(2);
        }
        self.merge(Self {
            sum: sum.into(),
            squares: squares.into(),
        });
    }

    #[inline(always)]
    pub fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn sum(self) -> i128 {
        self.sum
    }

    /// The number of `trials`, if they all had the same value.
    pub fn trials_if_all_equal(self, trials: u64) -> Option<u64> {
        // Only equal values have a sum of squares as small as that of their mean.
        let mean = self.sum / i128::from(trials);
        let is_whole = mean * i128::from(trials) == self.sum;
        (is_whole && self.squares == mean.unsigned_abs().pow(2) * u128::from(trials))
            .then_some(trials)
    }

    pub fn mean(self, trials: u64) -> f64 {
        self.sum as f64 / trials as f64
    }

    pub fn variance(self, trials: u64) -> f64 {
        let squared_deviations = self.squares as f64 - self.sum as f64 * self.mean(trials);
        squared_deviations.max(0.0) / (trials as f64 - 1.0).max(1.0)
    }
}
