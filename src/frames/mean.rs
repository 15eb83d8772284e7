//! A weighted mean that rounding cannot turn into a certainty.
//!
//! The plain quotient of two sums is wrong at the ends: chances of 1 may average a hair under 1,
//! and a billion certainties with one toss-up may average exactly 1. So the mean is held between
//! the lowest value and just under the highest. Equal values then average to themselves, and only
//! certainties average 1.

/// The totals from which a weighted mean follows. Polars works them out for a frame
/// ([`means`](super::means)); where no rows are kept, they are built up a value at a time.
#[derive(Debug, Clone, Copy)]
pub struct Mean {
    /// The sum of the weights.
    pub(super) weight: f64,
    /// The sum of each value times its weight.
    pub(super) sum: f64,
    /// The lowest of the values that have any weight.
    pub(super) lowest: f64,
    /// The highest of those.
    pub(super) highest: f64,
}

impl Default for Mean {
    fn default() -> Self {
        Self {
            weight: 0.0,
            sum: 0.0,
            lowest: f64::INFINITY,
            highest: f64::NEG_INFINITY,
        }
    }
}

impl Mean {
    pub fn add(&mut self, weight: f64, value: f64) {
        if weight > 0.0 {
            self.merge(Self {
                weight,
                sum: weight * value,
                lowest: value,
                highest: value,
            });
        }
    }

    /// Adds 1 or 0, which makes the mean a share.
    pub fn count(&mut self, weight: f64, holds: bool) {
        self.add(weight, holds.into());
    }

    pub fn merge(&mut self, other: Self) {
        self.weight += other.weight;
        self.sum += other.sum;
        self.lowest = self.lowest.min(other.lowest);
        self.highest = self.highest.max(other.highest);
    }

    /// None if nothing had any weight.
    pub fn get(self) -> Option<f64> {
        if self.weight <= 0.0 {
            return None;
        }
        let quotient = self.sum / self.weight;
        Some(quotient.min(self.highest.next_down()).max(self.lowest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean_of(values: &[(f64, f64)]) -> Option<f64> {
        let mut mean = Mean::default();
        for &(weight, value) in values {
            mean.add(weight, value);
        }
        mean.get()
    }

    #[test]
    fn only_certainties_average_1() {
        assert!(mean_of(&[(1e9, 1.0), (1e-9, 0.5)]).unwrap() < 1.0);
        assert_eq!(mean_of(&[(0.1, 1.0), (0.2, 1.0), (0.0, 0.5)]), Some(1.0));
    }

    #[test]
    fn values_count_by_their_weight() {
        assert_eq!(mean_of(&[(3.0, 1.0), (1.0, 5.0)]), Some(2.0));
        assert_eq!(mean_of(&[(0.0, 1.0)]), None);
    }
}
