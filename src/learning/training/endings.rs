//! The ways in which a student's attempts can end, and the distribution of their cost.
//!
//! What a student pays follows from two things: how many attempts they made, which sets the fees,
//! and the result of the last, which sets the price. Each such pair is an [`Ending`]. The solver
//! knows its chance and a tally its trials, so a cost's distribution is one pass over the endings.

use super::check::Check;
use super::commitment::DifficultyChange;
use super::kernel::TrainingTally;
use super::terms::Payments;
use super::tries::still_possible;
use crate::engine::interval::{self, Estimate};
use crate::engine::tolerance;
use crate::learning::figure::Figure;
use crate::learning::model::{Distribution, ValueChance};
use crate::rules::SessionResult;

/// The attempts end after so many, with this result.
#[derive(Clone, Copy)]
struct Ending {
    attempts: u32,
    result: SessionResult,
}

impl Check {
    /// By rising attempts.
    fn endings(&self) -> Vec<Ending> {
        let mut endings = Vec::new();
        for attempts in 1..=self.attempts {
            let ending = |result| Ending { attempts, result };
            endings.push(ending(SessionResult::Success));
            if self.outstanding_margin.is_some() {
                endings.push(ending(SessionResult::Outstanding));
            }
        }
        endings.push(Ending {
            attempts: self.attempts,
            result: SessionResult::Failure,
        });
        endings
    }

    /// Each ending with its exact chance.
    fn chances_of_endings(&self) -> Vec<(Ending, f64)> {
        let mut chances = Vec::new();
        let mut all_failed = 1.0;
        for of_attempt in self.endings().chunk_by(|a, b| a.attempts == b.attempts) {
            let attempt = self.attempt(self.difficulty(of_attempt[0].attempts));
            let after_failures = |result| {
                let chance = attempt.of(result);
                still_possible(all_failed * chance, all_failed > 0.0 && chance > 0.0)
            };
            for &ending in of_attempt {
                chances.push((ending, after_failures(ending.result)));
            }
            all_failed = after_failures(SessionResult::Failure);
        }
        chances
    }

    /// The chance that the attempts end in an outstanding success.
    pub fn outstanding_rate(&self) -> f64 {
        let mut rate = 0.0;
        for (ending, chance) in self.chances_of_endings() {
            if ending.result == SessionResult::Outstanding {
                rate += chance;
            }
        }
        rate.min(self.tries(DifficultyChange::default()).success_rate())
    }

    /// How many of a tally's trials had this ending, given how many of them `failed`.
    fn trials_with(&self, ending: Ending, tally: &TrainingTally, failed: u64) -> u64 {
        let attempts = ending.attempts as usize;
        let outstanding = tally.outstanding.count(attempts);
        let failed_here = if ending.attempts == self.attempts {
            failed
        } else {
            0
        };
        match ending.result {
            SessionResult::Failure => failed_here,
            SessionResult::Success => tally.attempts.count(attempts) - outstanding - failed_here,
            SessionResult::Outstanding => outstanding,
        }
    }

    /// What an ending costs in all, with these `payments` for the skill itself.
    fn cost_of(&self, ending: Ending, payments: Payments<impl Into<f64>>) -> f64 {
        if ending.result == SessionResult::Failure {
            // Only here does the expected cost differ from what is paid.
            f64::from(self.fees(ending.attempts)) + payments.after_failure.into()
        } else {
            self.paid(ending.attempts, ending.result).into()
        }
    }

    /// The mean of a cost over a tally's trials, with its interval.
    pub(super) fn estimate_cost(
        &self,
        payments: Payments<impl Into<f64> + Copy>,
        tally: &TrainingTally,
    ) -> Estimate {
        let trials = tally.attempts.trials();
        let fees_vary = self.fee > 0 && self.attempts > 1;
        if !fees_vary && self.outstanding_margin.is_none() {
            // The cost follows from the rate alone, so it takes over the rate's interval.
            let success = interval::rate(tally.successes, trials);
            return success.map(|rate| f64::from(self.fee) + payments.mean(rate, 1.0 - rate));
        }
        let failed = trials - tally.successes;
        let mut costs = Vec::new();
        for ending in self.endings() {
            costs.push(interval::CountedValue {
                value: self.cost_of(ending, payments),
                trials: self.trials_with(ending, tally, failed),
            });
        }
        interval::mean_of_values(&costs)
    }

    pub(super) fn spread_of_cost(
        &self,
        figure: Figure,
        payments: Payments<impl Into<f64> + Copy>,
        tally: Option<&TrainingTally>,
    ) -> Distribution {
        let failed = tally.map_or(0, |tally| tally.attempts.trials() - tally.successes);
        let mut shares = Vec::new();
        for (ending, exact) in self.chances_of_endings() {
            shares.push(ValueChance {
                value: self.cost_of(ending, payments),
                exact,
                trials: tally.map(|tally| self.trials_with(ending, tally, failed)),
            });
        }
        shares.sort_by(|a, b| a.value.total_cmp(&b.value));
        shares.dedup_by(|later, earlier| {
            let is_same_cost = later.value == earlier.value;
            if is_same_cost {
                earlier.exact += later.exact;
                earlier.trials = earlier.trials.zip(later.trials).map(|(a, b)| a + b);
            }
            is_same_cost
        });
        // Rounding in those sums must neither make a certainty nor hide one.
        let possible_costs = shares.iter().filter(|share| share.exact > 0.0).count();
        for share in &mut shares {
            if possible_costs == 1 && share.exact > 0.0 {
                share.exact = 1.0;
            } else {
                share.exact = tolerance::short_of_certain(share.exact);
            }
        }
        Distribution { figure, shares }
    }
}
