//! A climb: steps taken in order, each on its own chance at every roll. Practice is a climb through
//! exact rolls, and lessons are a climb through points.
//!
//! A step with the chance `p` takes `1 / p` rolls on average, so the mean is a plain sum. The
//! percentiles need the whole distribution. For that, the solver carries the chance of standing on
//! each step forward one roll at a time:
//!
//! ```text
//! on[step] = on[step] * (1 - p[step]) + on[step - 1] * p[step - 1]
//! ```
//!
//! Whatever leaves the last step has finished. Only positive numbers are multiplied and added, so
//! very small chances keep their precision.

use super::figure::{Figure, Figures};
use super::model::Distribution;
use crate::engine::bounds;
use crate::engine::histogram::Histogram;
use crate::engine::interval::{self, Estimate};
use crate::engine::memo::{Memo, Remembered};
use crate::engine::tolerance;

/// Once so few are still climbing, every later cumulative chance rounds to 1.
const FINISHED: f64 = 1e-17;
/// Arithmetic on smaller numbers is slow, and they count as 0.
const NEGLIGIBLE: f64 = 1e-305;

/// A climb, and the pace at which it is made.
#[derive(Debug, Clone)]
pub struct Climb {
    pub steps: ClimbSteps,
    /// The rolls (uses or hours) in a week, if the user gave them.
    pub per_week: Option<f64>,
}

/// All that a climb's chances depend on.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ClimbSteps {
    pub sides: u32,
    /// For each step, how many faces take it: 1 or more.
    pub faces: Vec<u32>,
    /// The rolls within which finishing counts as in time.
    pub within: usize,
}

/// How long a climb takes: on average, and for 10%, 50% and 90% of learners to finish.
#[derive(Clone, Copy)]
pub struct ClimbLength<T> {
    pub mean: T,
    p10: T,
    p50: T,
    p90: T,
}

/// The figures that practice and lessons share. `T` is an exact figure or an [`Estimate`].
pub struct ClimbFigures<T> {
    pub rolls: ClimbLength<T>,
    weeks: Option<ClimbLength<T>>,
    /// The chance of finishing in time.
    known_rate: T,
}

impl<T: Copy> ClimbLength<T> {
    fn map(self, convert: impl Fn(T) -> T) -> Self {
        Self {
            mean: convert(self.mean),
            p10: convert(self.p10),
            p50: convert(self.p50),
            p90: convert(self.p90),
        }
    }
}

impl<T: Copy> ClimbFigures<T> {
    /// In the order of [`StudyKind::figures`](super::setup::StudyKind::figures).
    pub fn figures(self, success_rate: T) -> Figures<T> {
        [
            Some(self.rolls.mean),
            Some(self.rolls.p50),
            Some(self.rolls.p90),
            Some(self.known_rate),
            Some(success_rate),
            self.weeks.map(|weeks| weeks.mean),
            Some(self.rolls.p10),
            self.weeks.map(|weeks| weeks.p10),
            self.weeks.map(|weeks| weeks.p50),
            self.weeks.map(|weeks| weeks.p90),
        ]
    }
}

impl ClimbSteps {
    /// The chances of finishing in at most 0, 1, 2... rolls. They go on until they cover
    /// `least_rolls` and reach `least_chance`, or until everyone has finished.
    fn cumulative(&self, least_rolls: usize, least_chance: f64) -> Vec<f64> {
        let steps = self.faces.len();
        let chance_of = |faces: u32| f64::from(faces) / f64::from(self.sides);
        let up: Vec<f64> = self.faces.iter().map(|&faces| chance_of(faces)).collect();
        let stay: Vec<f64> = self
            .faces
            .iter()
            .map(|&faces| chance_of(self.sides - faces))
            .collect();

        let mut standing = vec![0.0; steps];
        standing[0] = 1.0;
        // Nobody is left on the steps under this one.
        let mut lowest = 0;
        let mut climbing = 1.0;
        let mut finished = 0.0;
        let mut cumulative = vec![0.0];
        while climbing > FINISHED && (cumulative.len() <= least_rolls || finished < least_chance) {
            let mut arriving = 0.0;
            climbing = 0.0;
            for step in lowest..steps {
                let before = standing[step];
                let after = before * stay[step] + arriving;
                standing[step] = if after < NEGLIGIBLE { 0.0 } else { after };
                climbing += after;
                arriving = before * up[step];
            }
            while lowest < steps && standing[lowest] == 0.0 {
                lowest += 1;
            }
            // Whichever of the two chances is smaller is known more precisely.
            finished = if climbing < 0.5 {
                1.0 - climbing
            } else {
                finished + arriving
            };
            cumulative.push(finished);
        }
        cumulative
    }

    /// The chance of finishing in time, from the [`cumulative`](Self::cumulative) chances.
    fn known_rate(&self, cumulative: &[f64]) -> f64 {
        let rate = cumulative[self.within.min(cumulative.len() - 1)];
        let can_miss = self.faces.iter().any(|&faces| faces < self.sides);
        if can_miss {
            tolerance::short_of_certain(rate)
        } else {
            rate
        }
    }

    fn solve(&self) -> Solution {
        let cumulative = self.cumulative(self.within, 0.9);
        let rolls_until = |share: f64| {
            cumulative.partition_point(|&chance| tolerance::less(chance, share)) as f64
        };
        let mean_of_step = |&faces: &u32| f64::from(self.sides) / f64::from(faces);
        Solution {
            rolls: ClimbLength {
                mean: self.faces.iter().map(mean_of_step).sum(),
                p10: rolls_until(0.1),
                p50: rolls_until(0.5),
                p90: rolls_until(0.9),
            },
            known_rate: self.known_rate(&cumulative),
        }
    }
}

/// The exact figures that do not depend on the pace, which setups with the same steps share.
#[derive(Clone, Copy)]
struct Solution {
    rolls: ClimbLength<f64>,
    known_rate: f64,
}

impl Climb {
    pub fn solve(&self) -> ClimbFigures<f64> {
        static SOLVED: Memo<ClimbSteps, Solution> = Memo::new();
        let key_bytes = size_of_val(self.steps.faces.as_slice());
        let Solution { rolls, known_rate } = SOLVED.get(&self.steps, || Remembered {
            answer: self.steps.solve(),
            heap_bytes: key_bytes,
        });
        let in_weeks = |per_week: f64| rolls.map(|rolls| rolls / per_week);
        ClimbFigures {
            rolls,
            weeks: self.per_week.map(in_weeks),
            known_rate,
        }
    }

    /// The figures from simulated `learners`, counted by the rolls that they needed.
    pub fn estimate(&self, learners: &Histogram) -> ClimbFigures<Estimate> {
        let least = self.steps.faces.len() as u32;
        let rolls = ClimbLength {
            mean: interval::mean(learners, least),
            p10: interval::percentile(learners, 10, least),
            p50: interval::percentile(learners, 50, least),
            p90: interval::percentile(learners, 90, least),
        };
        let weeks = self.per_week.map(|per_week| {
            let in_weeks = |rolls: f64| rolls / per_week;
            rolls.map(|estimate| estimate.map(in_weeks))
        });
        let in_time = learners.at_most(self.steps.within);
        ClimbFigures {
            rolls,
            weeks,
            known_rate: interval::rate(in_time, learners.trials()),
        }
    }

    /// The [surprise](bounds) of the simulated `learners`. The count of those in time is checked by
    /// itself too, since the bound on a histogram is blind to very small chances.
    pub fn surprise(&self, learners: &Histogram) -> f64 {
        let rolls = self.steps.within.max(learners.counts().len());
        let cumulative = self.steps.cumulative(rolls, 0.0);
        let in_time = learners.at_most(self.steps.within);
        let known_rate = self.steps.known_rate(&cumulative);
        let of_count = bounds::of_count(in_time, learners.trials(), known_rate);
        bounds::of_histogram(learners, &cumulative).max(of_count)
    }

    /// The distribution of the rolls, as far as all but one learner in 10,000.
    pub fn spread(&self, figure: Figure, learners: Option<&Histogram>) -> Distribution {
        let cumulative = self.steps.cumulative(0, 0.9999);
        Distribution::of_counts(figure, 1.0, &cumulative, learners.map(Histogram::counts))
    }
}
