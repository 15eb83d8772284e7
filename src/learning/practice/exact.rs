//! Practice's figures: solved exactly, estimated from a tally, and the two compared.

use super::kernel::PracticeTally;
use super::stages::Stages;
use crate::dice::seed::Seed;
use crate::engine::interval::{self, Estimate};
use crate::learning::figure::{Figure, Figures};
use crate::learning::model::{Distribution, Model};

impl Stages {
    /// The share of uses that succeed: the expected successes over the expected uses.
    ///
    /// In a stage, each face comes up `1 / exact_faces` times on average. So the stage has that
    /// many uses for each of the die's faces, and that many successes for each face that succeeds.
    fn exact_success_rate(&self) -> f64 {
        let mut successes = 0.0;
        let mut uses = 0.0;
        for (stage, &exact_faces) in self.stages.iter().zip(&self.climb.steps.faces) {
            let exact_faces = f64::from(exact_faces);
            successes += f64::from(self.die.succeeding(stage.effective)) / exact_faces;
            uses += f64::from(self.climb.steps.sides) / exact_faces;
        }
        successes / uses
    }

    /// The same share from a tally.
    ///
    /// It is a ratio of two means, so its margin comes by the delta method: it is the margin of a
    /// learner's `successes - share * uses`, over the mean uses. In each stage that varies with the
    /// number of misses, which is geometric, and with how many of them succeed, which is binomial.
    /// Stages are independent, so their variances add.
    fn estimated_success_rate(&self, tally: &PracticeTally) -> Estimate {
        let trials = tally.uses.trials();
        let stages = self.stages.len();
        let per_learner = |count: u128| count as f64 / trials as f64;
        // Each stage also has its exact roll, which is a use and a success.
        let uses = per_learner(tally.misses.iter().sum()) + stages as f64;
        let successes = per_learner(tally.successful_misses.iter().sum()) + stages as f64;
        let value = successes / uses;

        let mut variance = 0.0;
        for stage in 0..stages {
            let misses = per_learner(tally.misses[stage]);
            let chance = tally.successful_misses[stage] as f64 / tally.misses[stage].max(1) as f64;
            let from_misses = (chance - value).powi(2) * misses * (misses + 1.0);
            let from_successes = misses * chance * (1.0 - chance);
            variance += from_misses + from_successes;
        }
        // A few learners show too little of the spread.
        variance *= 1.0 + 2.0 / trials as f64;
        let margin = interval::margin(variance, trials, 1.0) / uses;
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
        self.climb.solve().figures(self.exact_success_rate())
    }

    fn estimate(&self, tally: &PracticeTally) -> Figures<Estimate> {
        self.climb
            .estimate(&tally.uses)
            .figures(self.estimated_success_rate(tally))
    }

    /// Only the uses are checked. The misses that succeed are drawn from their exact chance, so
    /// their agreeing with it would show nothing.
    fn surprise(&self, tally: &PracticeTally) -> f64 {
        self.climb.surprise(&tally.uses)
    }

    fn spreads(&self, tally: Option<&PracticeTally>) -> Vec<Distribution> {
        vec![
            self.climb
                .spread(Figure::Uses, tally.map(|tally| &tally.uses)),
        ]
    }
}
