//! A climb: steps taken in order, each on its own chance at every roll. Practice and lessons are both climbs.
//!
//! The solver carries the chance of standing on each step forward one roll at a time. It only
//! multiplies and adds positive numbers, so very small chances keep their precision.

use super::figure::{Figure, Figures};
use super::model::Spread;
use crate::engine::bounds;
use crate::engine::histogram::Histogram;
use crate::engine::interval::{self, Estimate};
use crate::engine::memo::Memo;
use crate::engine::tolerance;

const PERCENTS: [u64; 3] = [10, 50, 90];
/// Once so few are still climbing, every later cumulative chance rounds to 1.
const FINISHED: f64 = 1e-17;
/// Arithmetic on smaller numbers is slow, and they count as 0.
const NEGLIGIBLE: f64 = 1e-305;

#[derive(Debug, Clone)]
pub struct Climb {
    pub steps: ClimbSteps,
    pub per_week: Option<f64>,
}

/// All that a climb's chances depend on.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ClimbSteps {
    pub sides: u32,
    /// For each step, how many faces take it: 1 or more.
    pub faces: Vec<u32>,
    pub within: usize,
}

/// The figures that practice and lessons share.
pub struct ClimbFigures<T> {
    pub mean: T,
    /// By [`PERCENTS`].
    percentiles: [T; 3],
    known: T,
    /// The mean, and then the percentiles.
    weeks: Option<[T; 4]>,
}

impl<T: Copy> ClimbFigures<T> {
    fn of(
        mean: T,
        percentiles @ [p10, p50, p90]: [T; 3],
        known: T,
        in_weeks: Option<impl Fn(T) -> T>,
    ) -> Self {
        Self {
            mean,
            percentiles,
            known,
            weeks: in_weeks.map(|in_weeks| [mean, p10, p50, p90].map(in_weeks)),
        }
    }

    /// In the order of the studies' figures.
    pub fn figures(self, success_rate: T) -> Figures<T> {
        let ([p10, p50, p90], weeks) = (self.percentiles.map(Some), |index: usize| {
            self.weeks.map(|weeks| weeks[index])
        });
        [
            Some(self.mean),
            p50,
            p90,
            Some(self.known),
            Some(success_rate),
            weeks(0),
            p10,
            weeks(1),
            weeks(2),
            weeks(3),
        ]
    }
}

impl ClimbSteps {
    /// The chances of finishing in at most 0, 1, 2... rolls, through `rolls` rolls and up to `chance`.
    fn cumulative(&self, rolls: usize, chance: f64) -> Vec<f64> {
        let steps = self.faces.len();
        let up: Vec<f64> = self
            .faces
            .iter()
            .map(|&faces| f64::from(faces) / f64::from(self.sides))
            .collect();
        let stay: Vec<f64> = self
            .faces
            .iter()
            .map(|&faces| f64::from(self.sides - faces) / f64::from(self.sides))
            .collect();
        let mut standing = vec![0.0; steps];
        standing[0] = 1.0;
        let (mut cumulative, mut done, mut climbing, mut lowest) = (vec![0.0], 0.0, 1.0, 0);
        while climbing > FINISHED && (cumulative.len() <= rolls || done < chance) {
            let mut arriving = 0.0;
            climbing = 0.0;
            for step in lowest..steps {
                let here = standing[step];
                let now = here * stay[step] + arriving;
                standing[step] = if now < NEGLIGIBLE { 0.0 } else { now };
                climbing += now;
                arriving = here * up[step];
            }
            while lowest < steps && standing[lowest] == 0.0 {
                lowest += 1;
            }
            done = if climbing < 0.5 {
                1.0 - climbing
            } else {
                done + arriving
            };
            cumulative.push(done);
        }
        cumulative
    }

    fn known(&self, cumulative: &[f64]) -> f64 {
        let known = cumulative[self.within.min(cumulative.len() - 1)];
        let can_miss = self.faces.iter().any(|&faces| faces < self.sides);
        if can_miss {
            tolerance::short_of_certain(known)
        } else {
            known
        }
    }
}

impl Climb {
    pub fn solve(&self) -> ClimbFigures<f64> {
        static SOLVED: Memo<ClimbSteps, ([f64; 3], f64)> = Memo::new();
        let (percentiles, known) = SOLVED.get(&self.steps, || {
            let cumulative = self.steps.cumulative(self.steps.within, 0.9);
            let percentile = |percent: u64| {
                let share = percent as f64 / 100.0;
                cumulative.partition_point(|&chance| tolerance::less(chance, share)) as f64
            };
            (
                (PERCENTS.map(percentile), self.steps.known(&cumulative)),
                size_of_val(&*self.steps.faces),
            )
        });
        let ClimbSteps {
            sides, ref faces, ..
        } = self.steps;
        let mean = faces
            .iter()
            .map(|&faces| f64::from(sides) / f64::from(faces))
            .sum();
        ClimbFigures::of(
            mean,
            percentiles,
            known,
            self.per_week.map(|per_week| move |rolls| rolls / per_week),
        )
    }

    pub fn estimate(&self, rolls: &Histogram) -> ClimbFigures<Estimate> {
        let least = self.steps.faces.len() as u32;
        ClimbFigures::of(
            interval::mean(rolls, least),
            PERCENTS.map(|percent| interval::percentile(rolls, percent, least)),
            interval::rate(rolls.at_most(self.steps.within), rolls.trials()),
            self.per_week
                .map(|per_week| move |rolls: Estimate| rolls.map(|rolls| rolls / per_week)),
        )
    }

    pub fn surprise(&self, rolls: &Histogram) -> f64 {
        let cumulative = self
            .steps
            .cumulative(self.steps.within.max(rolls.counts().len()), 0.0);
        let known = bounds::of_count(
            rolls.at_most(self.steps.within),
            rolls.trials(),
            self.steps.known(&cumulative),
        );
        bounds::of_histogram(rolls, &cumulative).max(known)
    }

    pub fn spread(&self, figure: Figure, rolls: Option<&Histogram>) -> Spread {
        Spread::of_counts(
            figure,
            1.0,
            &self.steps.cumulative(0, 0.9999),
            rolls.map(Histogram::counts),
        )
    }
}
