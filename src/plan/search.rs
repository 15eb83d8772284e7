//! The best sequence of sessions, by dynamic programming.
//!
//! After a failure, all that matters is how many attempts and days are left. So the best plan for
//! each such pair is its best first session followed by the best plan for what then remains, and
//! trying every first session proves the whole best.

use super::ladder::Ladder;
use super::{Advice, Plan, PlanOptions};
use crate::learning::training::tries::Tries;
use crate::learning::training::{OnFailure, Training};
use crate::rules::Rules;
use crate::tolerance::{equal, less, reaches};

/// What is minimised. A tie goes to fewer expected days.
type Aim<'a> = &'a dyn Fn(Tries) -> f64;

struct Solved {
    /// By attempts left less one, then by days left: the rung to start with, if any.
    first: Vec<Vec<Option<u8>>>,
    /// With every attempt left, by days left.
    best: Vec<Tries>,
}

impl Advice {
    /// The options must be [checked](PlanOptions::check).
    pub(crate) fn of(training: &Training, rules: &Rules, options: &PlanOptions) -> Self {
        match Ladder::of(training, rules, options) {
            Some(ladder) => ladder.advise(training.attempts as usize, options),
            None => Self::CannotAfford,
        }
    }
}

impl Ladder {
    pub fn advise(&self, attempts: usize, options: &PlanOptions) -> Advice {
        let downtime = options.downtime_days as usize;
        let Some(chance) = options.chance else {
            let aim = |tries: Tries| {
                let bills = self.terms.bills(tries.committed, OnFailure::Buy);
                tries.eventual_cost(bills).unwrap_or_default()
                    + options.week_cost / 7.0 * tries.days
            };
            return Advice::Best(
                solve(self, &aim, attempts, downtime, downtime).plan(self, downtime),
            );
        };
        // A certainty beats a chance that differs from it only by rounding.
        let aim = |tries: Tries| -tries.success_rate() - f64::from(tries.failure == 0.0);
        let solved = solve(self, &aim, attempts, 0, downtime);
        let shortest = |chance: f64| {
            solved.best.iter().position(|tries| reaches(tries.success_rate(), chance))
        };
        match shortest(chance) {
            Some(days) => Advice::Best(solved.plan(self, days)),
            None => Advice::OutOfReach(
                solved
                    .plan(self, shortest(solved.best[downtime].success_rate()).unwrap_or(downtime)),
            ),
        }
    }
}

/// Solves for every downtime from `least` to `most` days.
fn solve(ladder: &Ladder, aim: Aim<'_>, attempts: usize, least: usize, most: usize) -> Solved {
    let fitting = ladder.rungs.first().map_or(0, |rung| most / rung.session.length_days as usize);
    let attempts = attempts.min(fitting);
    let mut solved = Solved { first: Vec::new(), best: vec![Tries::NONE; most + 1] };
    for left in 1..=attempts {
        let (mut best, mut first) = (vec![Tries::NONE; most + 1], vec![None; most + 1]);
        for days in if left == attempts { least } else { 0 }..=most {
            for (index, rung) in ladder.rungs.iter().enumerate() {
                let Some(rest) = days.checked_sub(rung.session.length_days as usize) else { break };
                let tries = rung.tries.then(solved.best[rest]);
                let (value, to_beat) = (aim(tries), aim(best[days]));
                if less(value, to_beat)
                    || equal(value, to_beat) && less(tries.days, best[days].days)
                {
                    (best[days], first[days]) = (tries, Some(index as u8));
                }
            }
        }
        solved.best = best;
        solved.first.push(first);
    }
    solved
}

impl Solved {
    fn plan(&self, ladder: &Ladder, mut days: usize) -> Plan {
        let mut rungs = Vec::new();
        for first in self.first.iter().rev() {
            let Some(rung) = first[days].map(|index| ladder.rungs[usize::from(index)]) else {
                break;
            };
            rungs.push(rung);
            days -= rung.session.length_days as usize;
            if rung.tries.is_over() {
                break;
            }
        }
        ladder.plan(&rungs)
    }
}
