//! Practice's figures: solved exactly, estimated from a tally, and the two compared.

use super::kernel::PracticeTally;
use super::stages::{Stage, Stages};
use crate::dice::seed::Seed;

use crate::engine::interval::{self, Estimate};
use crate::learning::figure::{Figure, Figures};
use crate::learning::model::{Model, Spread};

impl Stages {
    /// Successes over uses, by the delta method. Stages are independent, so their variances add.
    fn success_rate(&self, tally: &PracticeTally) -> Estimate {
        let (trials, stages) = (tally.uses.trials(), self.stages.len());
        let per_learner = |count: u128| count as f64 / trials as f64;
        let uses = per_learner(tally.misses.iter().sum()) + stages as f64;
        let value = (per_learner(tally.successful_misses.iter().sum()) + stages as f64) / uses;
        let variance = tally
            .misses
            .iter()
            .zip(tally.successful_misses)
            .take(stages)
            .map(|(&misses, successful_misses)| {
                let (mean, chance) = (
                    per_learner(misses),
                    successful_misses as f64 / misses.max(1) as f64,
                );
                (chance - value).powi(2) * mean * (mean + 1.0) + mean * chance * (1.0 - chance)
            });
        // A few learners show too little of the spread.
        let unseen = 1.0 + 2.0 / trials as f64;
        let margin = interval::margin(unseen * variance.sum::<f64>(), trials, 1.0) / uses;
        Estimate {
            value,
            low: (value - margin).max(0.0),
            high: (value + margin).min(1.0),
        }
    }
}

impl Model for Stages {
    fn seed(&self, seed: Seed) -> Seed {
        seed.with(self.climb.steps.sides.into())
            .with(self.die.lowest as u64)
    }

    fn solve(&self) -> Figures<f64> {
        // A stage's uses and its successes both go with how rare its exact roll is.
        let stages = || self.stages.iter().zip(&self.climb.steps.faces);
        let sum = |faces: &dyn Fn(&Stage) -> u32| {
            stages()
                .map(|(stage, &exact)| f64::from(faces(stage)) / f64::from(exact))
                .sum::<f64>()
        };
        self.climb.solve().figures(
            sum(&|stage| self.die.succeeding(stage.effective)) / sum(&|_| self.climb.steps.sides),
        )
    }

    fn estimate(&self, tally: &PracticeTally) -> Figures<Estimate> {
        self.climb
            .estimate(&tally.uses)
            .figures(self.success_rate(tally))
    }

    /// The misses that succeed are drawn from their own exact chance, so they would check nothing.
    fn surprise(&self, tally: &PracticeTally) -> f64 {
        self.climb.surprise(&tally.uses)
    }

    fn spreads(&self, tally: Option<&PracticeTally>) -> Vec<Spread> {
        vec![
            self.climb
                .spread(Figure::Uses, tally.map(|tally| &tally.uses)),
        ]
    }
}
