//! The best sequence of sessions, by dynamic programming.
//!
//! After a failure, all that matters is how many attempts and days are left. So the best plan for
//! each such pair is its best first session followed by the best plan for what then remains, and
//! trying every first session proves the whole best.

use super::ladder::Ladder;
use super::{Advice, Plan, PlanOptions};
use crate::tolerance::{equal, less};

/// What is minimised: a score for success, one for giving up, and one for each day.
struct Aim {
    success: f64,
    failure: f64,
    day: f64,
}

#[derive(Clone, Copy)]
struct Score {
    value: f64,
    expected_days: f64,
}

struct Solved {
    /// By attempts left less one, then by days left: the rung to start with, if any.
    first: Vec<Vec<Option<u8>>>,
    /// With every attempt left, by days left.
    scores: Vec<Score>,
}

impl Ladder {
    pub fn advise(&self, attempts: usize, options: &PlanOptions) -> Advice {
        let downtime = options.downtime_days as usize;
        let Some(chance) = options.chance else {
            let aim = Aim {
                success: self.price.taught.into(),
                failure: self.price.self_taught.into(),
                day: options.week_cost / 7.0,
            };
            return Advice::Best(
                solve(self, &aim, attempts, downtime, downtime).plan(self, downtime),
            );
        };
        let solved =
            solve(self, &Aim { success: -1.0, failure: 0.0, day: 0.0 }, attempts, 0, downtime);
        let shortest =
            |chance: f64| solved.scores.iter().position(|score| !less(-score.value, chance));
        match shortest(chance) {
            Some(days) => Advice::Best(solved.plan(self, days)),
            None => Advice::OutOfReach(
                solved.plan(self, shortest(-solved.scores[downtime].value).unwrap_or(downtime)),
            ),
        }
    }
}

/// Solves for every downtime from `least` to `most` days.
fn solve(ladder: &Ladder, aim: &Aim, attempts: usize, least: usize, most: usize) -> Solved {
    let stop = Score { value: aim.failure, expected_days: 0.0 };
    let fitting = ladder.rungs.first().map_or(0, |rung| most / rung.session.length_days as usize);
    let attempts = attempts.min(fitting);
    let mut solved = Solved { first: Vec::new(), scores: vec![stop; most + 1] };
    for left in 1..=attempts {
        let (mut scores, mut first) = (vec![stop; most + 1], vec![None; most + 1]);
        for days in if left == attempts { least } else { 0 }..=most {
            for (index, rung) in ladder.rungs.iter().enumerate() {
                let Some(rest) = days.checked_sub(rung.session.length_days as usize) else { break };
                let then = if rung.session.committed { stop } else { solved.scores[rest] };
                let (length, failure) = (f64::from(rung.session.length_days), 1.0 - rung.success);
                let score = Score {
                    value: aim.day * length + rung.success * aim.success + failure * then.value,
                    expected_days: length + failure * then.expected_days,
                };
                let best = scores[days];
                if less(score.value, best.value)
                    || equal(score.value, best.value)
                        && less(score.expected_days, best.expected_days)
                {
                    (scores[days], first[days]) = (score, Some(index as u8));
                }
            }
        }
        solved.scores = scores;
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
            if rung.session.committed || rung.success == 1.0 {
                break;
            }
        }
        ladder.plan(&rungs)
    }
}
