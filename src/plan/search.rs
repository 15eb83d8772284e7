//! The best sequence of sessions, by dynamic programming.
//!
//! After a failure, all that matters is how many attempts and days are left. So the best plan for
//! each such pair is its best first session followed by the best plan for what then remains, and
//! trying every first session proves the whole best.

use std::ops::RangeInclusive;

use super::PlanOptions;
use super::ladder::{Ladder, Rung};
use crate::engine::tolerance::{equal, reaches};
use crate::learning::training::terms::expected;
use crate::learning::training::tries::Tries;

/// The best plans with some number of attempts left.
struct Layer {
    /// The days left that can come about. With more than the last, every session fits anyway.
    days: RangeInclusive<usize>,
    /// By days left: the rung to start with, if any.
    first: Vec<Option<u8>>,
}

struct Solved {
    /// By attempts left.
    layers: Vec<Layer>,
    /// With every attempt left, by days left.
    best: Vec<Tries>,
}

/// Each comes with the value that is minimised. A tie goes to fewer expected days, and then
/// to not committing.
fn beats((value, this): (f64, Tries), (to_beat, other): (f64, Tries)) -> bool {
    match equal(value, to_beat) {
        true if equal(this.days, other.days) => other.committed && !this.committed,
        true => this.days < other.days,
        false => value < to_beat,
    }
}

impl Ladder {
    /// The rungs of the best plan, in order.
    pub(super) fn search(&self, attempts: usize, options: &PlanOptions) -> Vec<Rung> {
        let downtime = options.downtime_days as usize;
        let Some(chance) = options.chance else {
            let aim = self.cheapness(options);
            return self
                .solve(&aim, attempts, downtime..=downtime)
                .rungs(self, downtime);
        };
        // A certainty beats a chance that differs from it only by rounding.
        let aim = |tries: Tries| -tries.success_rate() - f64::from(tries.failure == 0.0);
        let likeliest = self.solve(&aim, attempts, downtime..=downtime).best[0].success_rate();
        let wanted = if reaches(likeliest, chance) {
            chance
        } else {
            likeliest
        };
        // Most plans are far shorter than the downtime, so short ones are tried first.
        let mut bounds = (3..).map(|power| downtime.min(1 << (2 * power)));
        let shortest = bounds.find_map(|most| {
            let solved = self.solve(&aim, attempts, 0..=most);
            let days = solved
                .best
                .iter()
                .position(|tries| reaches(tries.success_rate(), wanted));
            days.or((most == downtime).then_some(most))
                .map(|days| solved.rungs(self, days))
        });
        shortest.unwrap_or_default()
    }

    /// For each rung, which of those up to it is the cheapest single session, if any beats not training.
    pub fn cheapest_so_far(&self) -> impl Iterator<Item = Option<usize>> {
        let aim = self.cheapness(&PlanOptions::default());
        self.rungs
            .iter()
            .enumerate()
            .scan(None, move |best: &mut Option<usize>, (index, rung)| {
                let so_far = best.map_or(Tries::NONE, |best| self.rungs[best].tries);
                if beats((aim(rung.tries), rung.tries), (aim(so_far), so_far)) {
                    *best = Some(index);
                }
                Some(*best)
            })
    }

    fn cheapness(&self, options: &PlanOptions) -> impl Fn(Tries) -> f64 + use<> {
        let (bills, options) = (
            [false, true].map(|committed| self.bills(committed).eventual().unwrap_or_default()),
            *options,
        );
        move |tries| {
            options.weigh(
                expected(
                    tries.success_rate(),
                    tries.failure,
                    bills[usize::from(tries.committed)],
                ),
                tries.days,
                tries.teacher_cost,
            )
        }
    }

    /// Minimises the `aim` for each of the `downtimes`.
    fn solve(
        &self,
        aim: &impl Fn(Tries) -> f64,
        attempts: usize,
        downtimes: RangeInclusive<usize>,
    ) -> Solved {
        let length = |rung: &Rung| rung.session.length_days as usize;
        let attempts = attempts.min(
            self.rungs
                .first()
                .map_or(0, |rung| downtimes.end() / length(rung)),
        );
        let longest = self.rungs.last().map_or(0, length);
        let mut solved = Solved {
            layers: vec![Layer {
                days: 0..=0,
                first: vec![None],
            }],
            best: vec![Tries::NONE],
        };
        for left in 1..=attempts {
            let (least, ample) = (
                downtimes
                    .start()
                    .saturating_sub((attempts - left) * longest),
                left * longest,
            );
            let days = least.min(ample)..=ample.min(*downtimes.end());
            let after = &solved.layers[left - 1];
            let start = |days: usize| {
                let (mut first, mut best) = (None, (aim(Tries::NONE), Tries::NONE));
                for (index, rung) in self.rungs.iter().enumerate() {
                    let Some(rest) = days.checked_sub(length(rung)) else {
                        break;
                    };
                    let tries = rung.tries.then(solved.best[after.position(rest)]);
                    let valued = (aim(tries), tries);
                    if beats(valued, best) {
                        (first, best) = (Some(index as u8), valued);
                    }
                }
                (first, best.1)
            };
            let (first, best) = days.clone().map(start).unzip();
            solved.layers.push(Layer { days, first });
            solved.best = best;
        }
        solved
    }
}

impl Layer {
    fn position(&self, days: usize) -> usize {
        days.min(*self.days.end()) - self.days.start()
    }
}

impl Solved {
    fn rungs(&self, ladder: &Ladder, mut days: usize) -> Vec<Rung> {
        let mut rungs = Vec::new();
        for layer in self.layers.iter().rev() {
            let Some(index) = layer.first[layer.position(days)] else {
                break;
            };
            let rung = ladder.rungs[usize::from(index)];
            rungs.push(rung);
            days -= rung.session.length_days as usize;
            if rung.tries.is_over() {
                break;
            }
        }
        rungs
    }
}
