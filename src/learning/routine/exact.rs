//! A routine's figures: solved exactly, estimated from a tally, and the two compared.

use super::kernel::RoutineTally;
use super::solver::Solution;
use super::steps::RoutineSteps;
use crate::dice::seed::Seed;
use crate::dice::stream::Stream;
use crate::engine::bounds;
use crate::engine::interval::{self, Estimate};
use crate::engine::rounds::Kernel;
use crate::engine::sums::CountSums;
use crate::learning::figure::{Figure, Figures, padded};
use crate::learning::model::{Distribution, Model};

/// A routine with its solution, which is worked out once since it can take seconds.
pub struct SolvedRoutine {
    pub steps: RoutineSteps,
    solution: Solution,
}

impl SolvedRoutine {
    pub fn of(steps: RoutineSteps, progress: &(dyn Fn(u64) + Sync)) -> Self {
        Self {
            solution: Solution::of(&steps, progress),
            steps,
        }
    }
}

impl Kernel for SolvedRoutine {
    type Tally = RoutineTally;

    fn chunk_trials(&self) -> u64 {
        self.steps.chunk_trials()
    }

    fn play(&self, stream: &mut Stream, trials: u64, tally: &mut RoutineTally) {
        self.steps.play(stream, trials, tally);
    }

    fn merge(tally: &mut RoutineTally, other: &RoutineTally) {
        tally.merge(other);
    }
}

/// The figures are in the order of [`StudyKind::figures`](crate::learning::setup::StudyKind::figures).
impl Model for SolvedRoutine {
    fn seed(&self, seed: Seed) -> Seed {
        seed.with(self.steps.sides.into())
    }

    fn solve(&self) -> Figures<f64> {
        let solution = &self.solution;
        let figures = [
            solution.weeks,
            solution.weeks_for(0.1) as f64,
            solution.weeks_for(0.5) as f64,
            solution.weeks_for(0.9) as f64,
            solution.chance_within(self.steps.within),
            solution.hours,
            solution.uses,
            solution.by_use_rate,
        ];
        padded(figures.map(Some))
    }

    fn estimate(&self, tally: &RoutineTally) -> Figures<Estimate> {
        let steps = &self.steps;
        let trials = tally.weeks.trials();
        let mean_count = |sums: CountSums, per_week: u32, can_happen: bool| {
            if can_happen {
                interval::mean_over_wait(sums, trials, per_week)
            } else {
                Estimate::fixed(0.0)
            }
        };
        let figures = [
            interval::mean(&tally.weeks, 1),
            interval::percentile(&tally.weeks, 10, 1),
            interval::percentile(&tally.weeks, 50, 1),
            interval::percentile(&tally.weeks, 90, 1),
            interval::rate(tally.weeks.at_most(steps.within), trials),
            mean_count(tally.hours, steps.week.hours, steps.has_hours()),
            mean_count(tally.uses, steps.week.uses, steps.has_uses()),
            match steps.fixed_by_use_rate() {
                Some(rate) => Estimate::fixed(rate),
                None => interval::rate(tally.by_use, trials),
            },
        ];
        padded(figures.map(Some))
    }

    fn surprise(&self, tally: &RoutineTally) -> f64 {
        let Self { steps, solution } = self;
        let trials = tally.weeks.trials();
        // No trial goes on for longer than the solver did.
        let most_weeks = solution.cumulative.len() as f64;
        let of_mean = |sums: CountSums, per_week: u32, exact: f64| {
            let range = most_weeks * f64::from(per_week);
            bounds::of_mean(
                sums.mean(trials),
                sums.variance(trials),
                trials,
                range,
                exact,
            )
        };
        let in_time = tally.weeks.at_most(steps.within);
        let surprises = [
            bounds::of_histogram(&tally.weeks, &solution.cumulative),
            bounds::of_count(in_time, trials, solution.chance_within(steps.within)),
            bounds::of_count(tally.by_use, trials, solution.by_use_rate),
            of_mean(tally.hours, steps.week.hours, solution.hours),
            of_mean(tally.uses, steps.week.uses, solution.uses),
        ];
        surprises.into_iter().fold(f64::NEG_INFINITY, f64::max)
    }

    /// The weeks, as far as all but one learner in 10,000.
    fn spreads(&self, tally: Option<&RoutineTally>) -> Vec<Distribution> {
        let cumulative = &self.solution.cumulative[..=self.solution.weeks_for(0.9999)];
        let counts = tally.map(|tally| tally.weeks.counts());
        vec![Distribution::of_counts(
            Figure::Weeks,
            1.0,
            cumulative,
            counts,
        )]
    }
}
