//! Training's figures: solved exactly, estimated from a tally, and the two compared.
//!
//! One attempt's chances come from the dice's tables ([`reach`](crate::rules::reach)). Attempts are
//! independent and stop at the first success, so every mean follows from those by [`Tries`]. Only
//! the distributions need more: see [`Check::possibilities_spent`] and [`super::endings`].

use super::check::Check;
use super::commitment::{Commitment, DifficultyChange};
use super::kernel::TrainingTally;
use super::tries::Tries;
use crate::dice::seed::Seed;
use crate::engine::bounds;
use crate::engine::interval::{self, Estimate};
use crate::engine::tolerance;
use crate::learning::figure::{Figure, Figures, padded};
use crate::learning::model::{Distribution, Model};
use crate::rules::SessionResult;

/// A chance of still failing that is too small to be worth carrying on.
const NEGLIGIBLE: f64 = 1e-20;

/// The chances in one attempt.
#[derive(Debug, Clone, Copy)]
pub struct AttemptChances {
    /// Any success, outstanding or not.
    pub success: f64,
    /// A success that earns a discount.
    pub outstanding: f64,
    /// Success with no possibility spent.
    unaided: f64,
    /// The teacher spends a possibility.
    pub spend: f64,
}

impl AttemptChances {
    pub fn of(self, result: SessionResult) -> f64 {
        match result {
            SessionResult::Failure => 1.0 - self.success,
            SessionResult::Success => tolerance::difference(self.success, self.outstanding),
            SessionResult::Outstanding => self.outstanding,
        }
    }
}

impl Check {
    pub fn attempt(&self, difficulty: i32) -> AttemptChances {
        let chances = self.dice.roll(self.teacher).chances(self.need(difficulty));
        let success = if self.spends {
            chances.aided
        } else {
            chances.unaided
        };
        AttemptChances {
            success,
            outstanding: self.chance_of_outstanding(difficulty, success),
            unaided: chances.unaided,
            spend: if self.spends { chances.short } else { 0.0 },
        }
    }

    /// At a `difficulty` that has this chance of `success`.
    fn chance_of_outstanding(&self, difficulty: i32, success: f64) -> f64 {
        let Some(outstanding_need) = self.outstanding_need(difficulty) else {
            return 0.0;
        };
        let need = self.need(difficulty);
        if outstanding_need == need {
            return success;
        }
        let roll = self.dice.roll(self.teacher);
        let mut chance = roll.chances(outstanding_need).unaided;
        if self.spends {
            // The teacher spends only on a roll that fails, and never to improve a plain success.
            chance += roll.chance_bought_up_to(need, outstanding_need);
        }
        chance.min(success)
    }

    /// What all the attempts come to, after a change in difficulty.
    pub fn tries(&self, change: DifficultyChange) -> Tries {
        let session =
            |difficulty: i32, committed: bool| {
                let chances = self.attempt(difficulty);
                Tries::one(chances.success, chances.spend, self.days, committed)
                    .with_fee_and_discount(self.fee, self.bills.discount(), chances.outstanding)
            };
        let is_committed = self.commitment == Commitment::LastAttempt;
        let last = session(self.last_after(change), is_committed);
        if self.attempts == 1 {
            return last;
        }
        let first_difficulty = self.early_after(change);
        let mut early = session(first_difficulty, false);
        if self.per_failure == 0 {
            return early.repeated(self.attempts - 1).then(last);
        }
        for failures in 1..self.attempts - 1 {
            if early.is_over() {
                break;
            }
            early = early.then(session(first_difficulty + self.added_by(failures), false));
        }
        early.then(last)
    }

    /// The figures after a change in difficulty.
    pub fn solve_harder(&self, change: DifficultyChange) -> Figures<f64> {
        padded(self.tries(change).figures(self.bills))
    }

    /// The chances of at most 0, 1, 2... attempts.
    fn attempts_made(&self) -> Vec<f64> {
        let mut cumulative = Vec::with_capacity(self.attempts as usize + 1);
        let mut so_far = Tries::NONE;
        for attempt in 1..=self.attempts {
            cumulative.push(so_far.success_rate());
            let success = self.attempt(self.difficulty(attempt)).success;
            so_far = so_far.then(Tries::one(success, 0.0, self.days, false));
        }
        cumulative.push(1.0);
        cumulative
    }

    /// The chances that the teacher spends at most 0, 1, 2... possibilities.
    ///
    /// The chance of having failed so far is kept apart for each number spent. An attempt splits
    /// each of those four ways: a success or a failure, with or without one more possibility.
    fn possibilities_spent(&self) -> Vec<f64> {
        let mut succeeded = vec![0.0; self.attempts as usize + 1];
        let mut failing = succeeded.clone();
        failing[0] = 1.0;
        for attempt in 1..=self.attempts {
            let chances = self.attempt(self.difficulty(attempt));
            let rescued = chances.success - chances.unaided;
            let spent_in_vain = chances.spend - rescued;
            let failed_unspent = (1.0 - chances.unaided - chances.spend).max(0.0);
            // From the top down, so that what moves up is not split again in this attempt.
            for spent in (0..attempt as usize).rev() {
                let chance = std::mem::take(&mut failing[spent]);
                if chance > NEGLIGIBLE {
                    succeeded[spent] += chance * chances.unaided;
                    succeeded[spent + 1] += chance * rescued;
                    failing[spent + 1] += chance * spent_in_vain;
                    failing[spent] = chance * failed_unspent;
                }
            }
        }
        let mut cumulative = Vec::with_capacity(succeeded.len());
        let mut at_most = 0.0;
        for (succeeded, failed) in succeeded.into_iter().zip(failing) {
            at_most += succeeded + failed;
            cumulative.push(at_most);
        }
        cumulative
    }
}

impl Model for Check {
    fn seed(&self, seed: Seed) -> Seed {
        let mut seed = seed
            .with(self.need(self.early).into())
            .with(self.need(self.last).into());
        // A house rule that is off stays out, so that it does not change the figures of a seed.
        if self.per_failure != 0 {
            seed = seed.with(self.per_failure as u64);
        }
        if let Some(need) = self.outstanding_need(self.last) {
            seed = seed.with(need.into());
        }
        seed
    }

    fn solve(&self) -> Figures<f64> {
        self.solve_harder(DifficultyChange::default())
    }

    fn estimate(&self, tally: &TrainingTally) -> Figures<Estimate> {
        let trials = tally.attempts.trials();
        let success = interval::rate(tally.successes, trials);
        let learned = if self.bills.buys() {
            Estimate::fixed(1.0)
        } else {
            success
        };
        let paid = self.estimate_cost(self.bills.paid(), tally);
        let eventual = self.bills.eventual();
        let expected_cost = eventual.map(|payments| self.estimate_cost(payments, tally));
        let teacher_cost = if !self.spends {
            Estimate::fixed(0.0)
        } else if self.attempts == 1 {
            interval::rate(trials - tally.spent.at_most(0), trials)
        } else {
            interval::bounded_mean(&tally.spent, 0, self.attempts)
        };
        let attempts = interval::bounded_mean(&tally.attempts, 1, self.attempts);
        let days = attempts.map(|made| made * f64::from(self.days));
        padded([
            Some(success),
            Some(learned),
            Some(paid),
            expected_cost,
            Some(teacher_cost),
            Some(days),
        ])
    }

    fn surprise(&self, tally: &TrainingTally) -> f64 {
        let success_rate = self.tries(DifficultyChange::default()).success_rate();
        let mut surprise = bounds::of_count(tally.successes, tally.attempts.trials(), success_rate);
        if self.attempts > 1 {
            let of_attempts = bounds::of_histogram(&tally.attempts, &self.attempts_made());
            surprise = surprise.max(of_attempts);
        }
        if self.outstanding_margin.is_some() {
            let outstanding = tally.outstanding.trials();
            let chance = self.outstanding_rate();
            surprise = surprise.max(bounds::of_count(
                outstanding,
                tally.attempts.trials(),
                chance,
            ));
        }
        if self.spends {
            let of_spending = bounds::of_histogram(&tally.spent, &self.possibilities_spent());
            surprise = surprise.max(of_spending);
        }
        surprise
    }

    fn spreads(&self, tally: Option<&TrainingTally>) -> Vec<Distribution> {
        let paid = self.spread_of_cost(Figure::Cost, self.bills.paid(), tally);
        let days = Distribution::of_counts(
            Figure::DaysSpent,
            self.days.into(),
            &self.attempts_made(),
            tally.map(|tally| tally.attempts.counts()),
        );
        let teacher_cost = Distribution::of_counts(
            Figure::TeacherCost,
            1.0,
            &self.possibilities_spent(),
            tally.map(|tally| tally.spent.counts()),
        );
        let mut spreads = vec![paid, days, teacher_cost];
        if let Some(payments) = self.bills.eventual() {
            spreads.push(self.spread_of_cost(Figure::EventualCost, payments, tally));
        }
        spreads
    }
}
