//! Learners by use, each drawn as the waits for their exact rolls.
//!
//! A learner needs some hundreds of rolls, but only an exact roll changes anything. So the *misses*
//! (the rolls that are not exact) before each one are drawn in a single step, by [`Wait`]. A
//! learner's uses are those misses, and one exact roll for each stage.
//!
//! A miss may still succeed, by being under the effective level. That changes nothing later, so one
//! binomial draw settles it for all of a stage's misses together.

use rand_distr::{Binomial, Distribution};

use super::stages::{MOST_STAGES, Stages};
use crate::dice::stream::Stream;
use crate::dice::wait::{BLOCK, Scratch, Wait};
use crate::engine::histogram::Histogram;
use crate::engine::rounds::Kernel;

/// Nearly every learner has fewer misses than this.
const USUAL_MISSES: usize = 2048;

/// How some learners fared.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PracticeTally {
    /// Learners by the uses they needed.
    pub uses: Histogram,
    /// For each stage, the rolls that were not exact.
    pub misses: [u128; MOST_STAGES],
    /// For each stage, the misses that still succeeded.
    pub successful_misses: [u128; MOST_STAGES],
}

impl Kernel for Stages {
    type Tally = PracticeTally;

    fn chunk_trials(&self) -> u64 {
        1 << 17
    }

    fn play(&self, stream: &mut Stream, trials: u64, tally: &mut PracticeTally) {
        let misses = self.play_learners(stream, trials, &mut tally.uses);
        for (stage, &misses) in misses[..self.stages.len()].iter().enumerate() {
            let chance = self.chance_that_miss_succeeds(stage);
            let successes = Binomial::new(misses, chance)
                .expect("a share of the faces is a chance")
                .sample(stream.generator());
            tally.misses[stage] += u128::from(misses);
            tally.successful_misses[stage] += u128::from(successes);
        }
    }

    fn merge(tally: &mut PracticeTally, other: &PracticeTally) {
        tally.uses.merge(&other.uses);
        for stage in 0..MOST_STAGES {
            tally.misses[stage] += other.misses[stage];
            tally.successful_misses[stage] += other.successful_misses[stage];
        }
    }
}

impl Stages {
    /// Adds each learner's uses to the histogram, and returns the misses in each stage.
    fn play_learners(
        &self,
        stream: &mut Stream,
        trials: u64,
        uses: &mut Histogram,
    ) -> [u64; MOST_STAGES] {
        let steps = &self.climb.steps;
        let waits: Vec<Wait> = steps
            .faces
            .iter()
            .map(|&faces| Wait::of(faces, steps.sides))
            .collect();
        let exact_rolls = waits.len();
        let mut scratch = Scratch::new();
        let mut misses_by_stage = [0; MOST_STAGES];
        // A small array is quicker to count in than the histogram.
        let mut learners_by_misses = [0_u32; USUAL_MISSES];
        for first in (0..trials).step_by(BLOCK) {
            let learners = (trials - first).min(BLOCK as u64) as usize;
            let mut block = [0; BLOCK];
            let misses_by_learner = &mut block[..learners];
            for (stage_misses, wait) in misses_by_stage.iter_mut().zip(&waits) {
                *stage_misses += wait.add_to(misses_by_learner, stream, &mut scratch);
            }
            for &misses in &*misses_by_learner {
                match learners_by_misses.get_mut(misses as usize) {
                    Some(learners) => *learners += 1,
                    None => {
                        std::hint::cold_path();
                        uses.add(exact_rolls + misses as usize, 1);
                    }
                }
            }
        }
        // From the top down, so that the histogram grows only once.
        for (misses, &learners) in learners_by_misses.iter().enumerate().rev() {
            if learners > 0 {
                uses.add(exact_rolls + misses, learners.into());
            }
        }
        misses_by_stage
    }
}
