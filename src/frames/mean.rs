//! A weighted mean, built up a setup at a time.

#[derive(Debug, Clone, Copy)]
pub struct Mean {
    weight: f64,
    sum: f64,
    /// The ends of the values that carry weight.
    lowest: f64,
    highest: f64,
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

    /// Rounding never brings it up to the highest of unequal values, so only certainties average 1.
    pub fn get(self) -> Option<f64> {
        (self.weight > 0.0).then(|| {
            (self.sum / self.weight)
                .min(self.highest.next_down())
                .max(self.lowest)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: &[(f64, f64)]) -> Option<f64> {
        let mut mean = Mean::default();
        values
            .iter()
            .for_each(|&(weight, value)| mean.add(weight, value));
        mean.get()
    }

    #[test]
    fn only_certainties_average_1() {
        assert!(of(&[(1e9, 1.0), (1e-9, 0.5)]).unwrap() < 1.0);
        assert_eq!(of(&[(0.1, 1.0), (0.2, 1.0), (0.0, 0.5)]), Some(1.0));
    }

    #[test]
    fn values_count_by_their_weight() {
        assert_eq!(of(&[(3.0, 1.0), (1.0, 5.0)]), Some(2.0));
        assert_eq!(of(&[(0.0, 1.0)]), None);
    }
}
