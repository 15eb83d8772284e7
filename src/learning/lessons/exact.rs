//! Lessons' figures: solved exactly, estimated from a tally, and the two compared.

use super::course::Course;
use crate::dice::seed::Seed;
use crate::engine::histogram::Histogram;
use crate::engine::interval::Estimate;
use crate::learning::figure::{Figure, Figures};
use crate::learning::model::{Distribution, Model};

impl Course {
    /// Every student needs the same number of successful hours, so the share of hours that
    /// succeed follows from the mean `hours`.
    fn success_rate(&self, hours: f64) -> f64 {
        self.climb.steps.faces.len() as f64 / hours
    }
}

impl Model for Course {
    fn seed(&self, seed: Seed) -> Seed {
        seed.with(self.climb.steps.sides.into())
    }

    fn solve(&self) -> Figures<f64> {
        let climb = self.climb.solve();
        let success_rate = self.success_rate(climb.rolls.mean);
        climb.figures(success_rate)
    }

    fn estimate(&self, hours: &Histogram) -> Figures<Estimate> {
        let climb = self.climb.estimate(hours);
        let success_rate = climb.rolls.mean.map(|hours| self.success_rate(hours));
        climb.figures(success_rate)
    }

    fn surprise(&self, hours: &Histogram) -> f64 {
        self.climb.surprise(hours)
    }

    fn spreads(&self, hours: Option<&Histogram>) -> Vec<Distribution> {
        vec![self.climb.spread(Figure::Hours, hours)]
    }
}
