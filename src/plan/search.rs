//! The best sequence of sessions, by dynamic programming.
//!
//! A plan stops at its first success. After a failure, all that matters is how many attempts and
//! days are left. So, with `best(attempts, days)` for the best plan within those limits:
//!
//! ```text
//! best(0, days)        = no session
//! best(attempts, days) = the best of: no session; and, for each rung of the ladder that fits,
//!                        that rung, then on a failure best(attempts - 1, days - its length)
//! ```
//!
//! The attempts left also tell how many have failed, and so how hard the next is and what the fees
//! have left in hand. The rungs are therefore the same throughout one number of attempts.
//!
//! Nothing follows a session that is committed or cannot fail. Every first session is tried, so no
//! better plan exists. The table is filled one [`Layer`] of attempts at a time, in about
//! attempts × days × rungs steps. Only the last layer's figures are kept. Each layer keeps its
//! choice of first session, and the plan is read back from those.
//!
//! What is "best" depends on the options. The cheapest plan minimises the expected cost. The
//! shortest plan with a given chance maximises the chance for every number of days, and takes the
//! fewest days that reach it.

use std::ops::RangeInclusive;

use super::PlanOptions;
use super::ladder::{Ladder, Rung};
use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::learning::training::tries::Tries;

/// The search for the shortest plan first looks within this many days.
const FIRST_HORIZON_DAYS: usize = 64;
/// Each further look is this many times as long.
const HORIZON_GROWTH: usize = 4;

/// Some sessions, with the score that the search minimises.
#[derive(Clone, Copy)]
struct Candidate {
    score: f64,
    tries: Tries,
}

impl Candidate {
    fn new(tries: Tries, score: &impl Fn(Tries) -> f64) -> Self {
        Self {
            score: score(tries),
            tries,
        }
    }

    /// A tie goes to fewer expected days, and then to not committing.
    fn beats(self, other: Self) -> bool {
        if !tolerance::equal(self.score, other.score) {
            self.score < other.score
        } else if !tolerance::equal(self.tries.days, other.tries.days) {
            self.tries.days < other.tries.days
        } else {
            other.tries.committed && !self.tries.committed
        }
    }
}

/// The best first sessions with one number of attempts left.
struct Layer {
    /// The numbers of days left that this layer covers. Fewer cannot come about. More are no
    /// better than the last, with which every session fits.
    days_left: RangeInclusive<usize>,
    /// For each of `days_left`, the index of the rung to start with, among those that are open
    /// after the failures so far. `None` is "do not train".
    first_rung: Vec<Option<u8>>,
}

impl Layer {
    /// Where this layer keeps the entry for so many days left.
    fn index(&self, days: usize) -> usize {
        days.min(*self.days_left.end()) - self.days_left.start()
    }
}

/// The filled table of the recurrence.
struct PlanTable {
    /// Indexed by the attempts left.
    layers: Vec<Layer>,
    /// What the best plan comes to, for each entry of the last layer.
    best: Vec<Tries>,
}

impl PlanTable {
    /// The sessions of the best plan for a downtime of `days`, in order.
    fn read_plan(&self, ladder: &Ladder, mut days: usize) -> Vec<Rung> {
        let mut rungs = Vec::new();
        for (failures, layer) in (0..).zip(self.layers.iter().rev()) {
            let Some(index) = layer.first_rung[layer.index(days)] else {
                break;
            };
            let rung = ladder.rungs_after(failures)[usize::from(index)];
            rungs.push(rung);
            days -= rung.days();
            if rung.tries.is_over() {
                break;
            }
        }
        rungs
    }
}

/// The score of a search for the highest chance of success.
fn chance_score(tries: Tries) -> f64 {
    // A certainty must beat a chance that differs from it only by rounding.
    let is_certain = tries.failure == 0.0;
    -tries.success_rate() - f64::from(is_certain)
}

impl Ladder {
    /// The sessions of the best plan, in order.
    pub(super) fn search(
        &self,
        attempts: usize,
        options: &PlanOptions,
        progress: &dyn Progress,
    ) -> Vec<Rung> {
        let downtime = options.downtime_days as usize;
        if let Some(chance) = options.chance {
            return self.shortest_plan(chance, attempts, downtime, progress);
        }
        let score = self.cost_score(*options);
        let table = self.fill_table(&score, attempts, downtime..=downtime, progress);
        table.read_plan(self, downtime)
    }

    /// The shortest plan that reaches the `chance`. If none does, the shortest of the likeliest.
    fn shortest_plan(
        &self,
        chance: f64,
        attempts: usize,
        downtime: usize,
        progress: &dyn Progress,
    ) -> Vec<Rung> {
        let in_full = self.fill_table(&chance_score, attempts, downtime..=downtime, progress);
        let highest_chance = in_full.best[0].success_rate();
        let wanted = if tolerance::reaches(highest_chance, chance) {
            chance
        } else {
            highest_chance
        };
        let is_enough = |tries: &Tries| tolerance::reaches(tries.success_rate(), wanted);

        // Most plans are far shorter than the downtime, so small tables are tried first.
        let mut horizon = FIRST_HORIZON_DAYS.min(downtime);
        loop {
            let table = self.fill_table(&chance_score, attempts, 0..=horizon, progress);
            if let Some(days) = table.best.iter().position(is_enough) {
                return table.read_plan(self, days);
            }
            if horizon == downtime {
                return table.read_plan(self, downtime);
            }
            horizon = downtime.min(horizon * HORIZON_GROWTH);
        }
    }

    /// For each rung, the index of the cheapest single session among the rungs up to it. `None`
    /// where none of them beats not training.
    pub fn cheapest_so_far(&self) -> impl Iterator<Item = Option<usize>> {
        let score = self.cost_score(PlanOptions::default());
        let mut best = Candidate::new(Tries::NONE, &score);
        let mut best_index = None;
        self.rungs.iter().enumerate().map(move |(index, rung)| {
            let candidate = Candidate::new(rung.tries, &score);
            if candidate.beats(best) {
                best = candidate;
                best_index = Some(index);
            }
            best_index
        })
    }

    /// The score of a search for the cheapest plan: the expected cost, with the weeks and the
    /// teacher's possibilities counted as the options say.
    fn cost_score(&self, options: PlanOptions) -> impl Fn(Tries) -> f64 + use<> {
        // A student whom the fees leave unable to buy the skill is charged its price all the same.
        // So the expected cost at the end does not depend on how many sessions were held.
        let uncommitted = self.bills(1, false).eventual().unwrap_or_default();
        let committed = self.bills(1, true).eventual().unwrap_or_default();
        move |tries| {
            let bills = if tries.committed {
                committed
            } else {
                uncommitted
            };
            options.weigh(tries.cost(bills), tries.days, tries.teacher_cost)
        }
    }

    /// Finds the plan with the least `score` for each of the `downtimes`, which are in days.
    fn fill_table(
        &self,
        score: &impl Fn(Tries) -> f64,
        attempts: usize,
        downtimes: RangeInclusive<usize>,
        progress: &dyn Progress,
    ) -> PlanTable {
        let longest = self.rungs.last().map_or(0, Rung::days);
        let most_sessions = match self.rungs.first() {
            Some(shortest) => downtimes.end() / shortest.days(),
            None => 0,
        };
        let attempts = attempts.min(most_sessions);

        let mut layers = vec![Layer {
            days_left: 0..=0,
            first_rung: vec![None],
        }];
        let mut best = vec![Tries::NONE];
        for attempts_left in 1..=attempts {
            // The largest tables take seconds, and the user may stop the work.
            progress.advance(0);

            let most_days_used = (attempts - attempts_left) * longest;
            let most_days_needed = attempts_left * longest;
            let fewest_days = downtimes.start().saturating_sub(most_days_used);
            let most_days = *downtimes.end();
            let days_left = fewest_days.min(most_days_needed)..=most_days.min(most_days_needed);

            let rungs = self.rungs_after((attempts - attempts_left) as u32);
            let previous = &layers[attempts_left - 1];
            let after_failure = |days: usize| best[previous.index(days)];
            let (first_rung, layer_best) = days_left
                .clone()
                .map(|days| best_start(&rungs, score, days, &after_failure))
                .unzip();
            best = layer_best;
            layers.push(Layer {
                days_left,
                first_rung,
            });
        }
        PlanTable { layers, best }
    }
}

/// One step of the recurrence: the best of the `rungs` to start with when so many `days` are left, and
/// what that plan comes to. `after_failure` gives the best plan for the days that then remain.
#[inline]
fn best_start(
    rungs: &[Rung],
    score: &impl Fn(Tries) -> f64,
    days: usize,
    after_failure: &impl Fn(usize) -> Tries,
) -> (Option<u8>, Tries) {
    let mut first_rung = None;
    let mut best = Candidate::new(Tries::NONE, score);
    for (index, rung) in rungs.iter().enumerate() {
        // The rungs rise in length, so no later one fits either.
        let Some(days_after) = days.checked_sub(rung.days()) else {
            break;
        };
        let candidate = Candidate::new(rung.tries.then(after_failure(days_after)), score);
        if candidate.beats(best) {
            first_rung = Some(index as u8);
            best = candidate;
        }
    }
    (first_rung, best.tries)
}
