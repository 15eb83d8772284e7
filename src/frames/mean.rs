//! A weighted mean, built up a setup at a time.

#[derive(Debug, Clone, Copy, Default)]
pub struct Mean {
    pub weight: f64,
    sum: f64,
}

impl Mean {
    pub fn add(&mut self, weight: f64, value: f64) {
        self.weight += weight;
        self.sum += weight * value;
    }

    /// Adds 1 or 0, which makes the mean a share.
    pub fn count(&mut self, weight: f64, holds: bool) {
        self.add(weight, holds.into());
    }

    pub fn get(self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}
