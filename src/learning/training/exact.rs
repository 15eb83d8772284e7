//! Training's figures: solved exactly, estimated from a tally, and the two compared.

use super::check::Check;
use super::commitment::{Commitment, Harder};
use super::kernel::TrainingTally;
use super::terms::expected;
use super::tries::Tries;
use crate::dice::seed::Seed;
use crate::engine::bounds;
use crate::engine::interval::{self, Estimate};
use crate::engine::tolerance;
use crate::learning::figure::{Figure, Figures, padded};
use crate::learning::model::{Model, Share, Spread};

/// The chances in one attempt.
#[derive(Debug, Clone, Copy)]
pub struct AttemptChances {
    pub success: f64,
    /// Success with no possibility spent.
    unaided: f64,
    /// The teacher spends a possibility.
    pub spend: f64,
}

impl Check {
    pub fn attempt(&self, difficulty: i32) -> AttemptChances {
        let chances = self.dice.roll(self.teacher).chances(self.need(difficulty));
        let (success, spend) = if self.spends {
            (chances.aided, chances.short)
        } else {
            (chances.unaided, 0.0)
        };
        AttemptChances {
            success,
            unaided: chances.unaided,
            spend,
        }
    }

    /// Every attempt, after a change in difficulty.
    pub fn tries(&self, by: Harder) -> Tries {
        let [early, last] = self.difficulties(by);
        let one = |difficulty: i32, committed: bool| {
            let AttemptChances { success, spend, .. } = self.attempt(difficulty);
            Tries::one(success, spend, self.days, committed)
        };
        let last = one(last, self.commitment == Commitment::LastAttempt);
        match self.attempts {
            1 => last,
            attempts => one(early, false).repeated(attempts - 1).then(last),
        }
    }

    /// The figures after a change in difficulty.
    pub fn solve_harder(&self, by: Harder) -> Figures<f64> {
        padded(self.tries(by).figures(self.bills))
    }

    /// The chances of at most 0, 1, 2... attempts.
    fn attempts_made(&self) -> Vec<f64> {
        let failure = 1.0 - self.attempt(self.early).success;
        let ended = |made: u32| match 1.0 - failure.powi(made as i32) {
            ended if failure > 0.0 => tolerance::short_of_certain(ended),
            ended => ended,
        };
        (0..self.attempts).map(ended).chain([1.0]).collect()
    }

    /// The chances that the teacher spends at most 0, 1, 2... possibilities.
    fn possibilities_spent(&self) -> Vec<f64> {
        let mut ended = vec![0.0; self.attempts as usize + 1];
        let mut failing = ended.clone();
        failing[0] = 1.0;
        for attempt in 1..=self.attempts {
            let AttemptChances {
                success,
                unaided,
                spend,
            } = self.attempt(self.difficulty(attempt));
            let (rescued, mishap) = (success - unaided, (1.0 - unaided - spend).max(0.0));
            for spent in (0..attempt as usize).rev() {
                let chance = std::mem::take(&mut failing[spent]);
                if chance > 1e-20 {
                    ended[spent] += chance * unaided;
                    ended[spent + 1] += chance * rescued;
                    failing[spent + 1] += chance * (spend - rescued);
                    failing[spent] = chance * mishap;
                }
            }
        }
        let running = ended.iter().zip(failing).scan(0.0, |sum, (ended, failed)| {
            *sum += ended + failed;
            Some(*sum)
        });
        running.collect()
    }
}

impl Model for Check {
    fn seed(&self, seed: Seed) -> Seed {
        seed.with(self.need(self.early).into())
            .with(self.need(self.last).into())
    }

    fn solve(&self) -> Figures<f64> {
        self.solve_harder(Harder::default())
    }

    fn estimate(&self, tally: &TrainingTally) -> Figures<Estimate> {
        let trials = tally.attempts.trials();
        let success = interval::rate(tally.successes, trials);
        let cost = |bills: (f64, f64)| success.map(|rate| expected(rate, 1.0 - rate, bills));
        let spent = match (self.spends, self.attempts) {
            (false, _) => Estimate::fixed(0.0),
            (true, 1) => interval::rate(trials - tally.spent.at_most(0), trials),
            (true, most) => interval::bounded_mean(&tally.spent, 0, most),
        };
        padded([
            Some(success),
            Some(if self.bills.buys() {
                Estimate::fixed(1.0)
            } else {
                success
            }),
            Some(success.map(|rate| expected(rate, 1.0 - rate, self.bills.paid()))),
            self.bills.eventual().map(cost),
            Some(spent),
            Some(
                interval::bounded_mean(&tally.attempts, 1, self.attempts)
                    .map(|made| made * f64::from(self.days)),
            ),
        ])
    }

    fn surprise(&self, tally: &TrainingTally) -> f64 {
        let trials = tally.attempts.trials();
        let mut surprise = bounds::of_count(
            tally.successes,
            trials,
            self.tries(Harder::default()).success_rate(),
        );
        if self.attempts > 1 {
            surprise = surprise.max(bounds::of_histogram(&tally.attempts, &self.attempts_made()));
        }
        if self.spends {
            surprise = surprise.max(bounds::of_histogram(
                &tally.spent,
                &self.possibilities_spent(),
            ));
        }
        surprise
    }

    fn spreads(&self, tally: Option<&TrainingTally>) -> Vec<Spread> {
        let tries = self.tries(Harder::default());
        let (success, failure) = (tries.success_rate(), tries.failure);
        let bill = |figure, (taught, failed): (f64, f64)| {
            let mut shares = vec![
                Share {
                    value: taught,
                    exact: success,
                    trials: tally.map(|tally| tally.successes),
                },
                Share {
                    value: failed,
                    exact: failure,
                    trials: tally.map(|tally| tally.attempts.trials() - tally.successes),
                },
            ];
            shares.sort_by(|a, b| a.value.total_cmp(&b.value));
            Spread { figure, shares }
        };
        let mut spreads = vec![
            bill(
                Figure::Cost,
                (self.bills.paid().0.into(), self.bills.paid().1.into()),
            ),
            Spread::of_counts(
                Figure::DaysSpent,
                self.days.into(),
                &self.attempts_made(),
                tally.map(|tally| tally.attempts.counts()),
            ),
            Spread::of_counts(
                Figure::TeacherCost,
                1.0,
                &self.possibilities_spent(),
                tally.map(|tally| tally.spent.counts()),
            ),
        ];
        spreads.extend(
            self.bills
                .eventual()
                .map(|bills| bill(Figure::EventualCost, bills)),
        );
        spreads
    }
}
