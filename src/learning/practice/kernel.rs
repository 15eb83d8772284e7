//! Learners by use, each drawn as the waits for their exact rolls.

use rand_distr::{Binomial, Distribution};

use super::stages::{MOST_STAGES, Stages};
use crate::dice::stream::Stream;
use crate::dice::wait::{BLOCK, Scratch, Wait};
use crate::engine::histogram::Histogram;
use crate::engine::rounds::Kernel;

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
        let misses = self.learners(stream, trials, &mut tally.uses);
        // Whether a miss succeeds changes nothing later, so the stage's misses are judged together.
        for (index, &misses) in misses[..self.stages.len()].iter().enumerate() {
            let successful_misses = Binomial::new(misses, self.chance_that_miss_succeeds(index))
                .expect("a share of the faces is a chance");
            tally.misses[index] += u128::from(misses);
            tally.successful_misses[index] +=
                u128::from(successful_misses.sample(stream.generator()));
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
    fn learners(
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
        let (mut misses, mut scratch) = ([0; MOST_STAGES], Scratch::new());
        // A chunk's learners by their misses: a small array is quicker to count in than the histogram.
        let mut usual = [0_u32; 2048];
        for first in (0..trials).step_by(BLOCK) {
            let mut totals = [0; BLOCK];
            let totals = &mut totals[..(trials - first).min(BLOCK as u64) as usize];
            misses
                .iter_mut()
                .zip(&waits)
                .for_each(|(sum, wait)| *sum += wait.add_to(totals, stream, &mut scratch));
            for &missed in &*totals {
                match usual.get_mut(missed as usize) {
                    Some(learners) => *learners += 1,
                    None => {
                        std::hint::cold_path();
                        uses.add(waits.len() + missed as usize, 1);
                    }
                }
            }
        }
        for (missed, &learners) in usual
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, learners)| **learners > 0)
        {
            uses.add(waits.len() + missed, learners.into());
        }
        misses
    }
}
