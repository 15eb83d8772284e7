//! What one strategy's trials add up to, and the estimates that follow.

use std::ops::Range;

use super::batch::Batch;
use super::scores::{self, Scores};
use super::sums::Sums;
use crate::campaign::figures::{
    self, FIGURES, Measured, PerFigure, SimulatedFigures, StrategyFigures,
};
use crate::campaign::party::Party;
use crate::campaign::policy::Policy;
use crate::engine::bounds;
use crate::engine::interval::{self, Estimate, Z};
use crate::learning::figure::Figure;

/// The sums over one strategy's trials.
#[derive(Debug, Clone, PartialEq)]
pub struct StrategyTally {
    pub trials: u64,
    party: PerFigure<Sums>,
    characters: Vec<PerFigure<Sums>>,
    /// `waits[member][want][n]` counts the trials in which `n` adventures were played without that
    /// skill. The last entry is for those in which it was never learned.
    waits: Vec<Vec<Vec<u64>>>,
}

impl StrategyTally {
    pub fn blank(party: &Party<'_>) -> Self {
        let no_trials = vec![0; party.adventures() + 1];
        let members = party.wants.iter();
        Self {
            trials: 0,
            party: PerFigure::default(),
            characters: vec![PerFigure::default(); party.wants.len()],
            waits: members
                .map(|wants| vec![no_trials.clone(); wants.len()])
                .collect(),
        }
    }

    /// Adds the first `trials` lanes of a finished batch, and leaves the party's scores in `totals`.
    #[inline(always)]
    pub fn add(&mut self, batch: &Batch<'_>, trials: usize, cost_scale: f64, totals: &mut Scores) {
        let party = batch.policy.party;
        self.trials += trials as u64;
        *totals = scores::zero();
        for (member, student) in batch.students.iter().enumerate() {
            let wants = &party.wants[member];
            let scores = scores::of_student(student, wants, party.adventures(), cost_scale);
            add_scores(&mut self.characters[member], &scores, trials);
            for figure in FIGURES {
                for (total, score) in totals[figure].iter_mut().zip(&scores[figure]) {
                    *total += score;
                }
            }
            for (counts, waited) in self.waits[member].iter_mut().zip(&student.waited) {
                for &adventures in &waited[..trials] {
                    counts[usize::from(adventures)] += 1;
                }
            }
        }
        // So far this counts the members who have every skill. The party has them if all do.
        for members in &mut totals.learned_rate {
            *members = u64::from(*members == batch.students.len() as u64);
        }
        add_scores(&mut self.party, totals, trials);
    }

    pub fn merge(&mut self, other: &Self) {
        self.trials += other.trials;
        for figure in FIGURES {
            self.party[figure].merge(other.party[figure]);
            for (sums, other_sums) in self.characters.iter_mut().zip(&other.characters) {
                sums[figure].merge(other_sums[figure]);
            }
        }
        let counts = self.waits.iter_mut().flatten().flatten();
        for (count, other_count) in counts.zip(other.waits.iter().flatten().flatten()) {
            *count += other_count;
        }
    }

    /// The whole party's part of a tally under this `policy`.
    pub fn of_party<'a>(&'a self, policy: &'a Policy<'a>) -> Sample<'a> {
        Sample {
            policy,
            trials: self.trials,
            sums: &self.party,
            members: 0..self.characters.len(),
            waits: &self.waits,
        }
    }

    fn of_member<'a>(&'a self, member: usize, policy: &'a Policy<'a>) -> Sample<'a> {
        Sample {
            sums: &self.characters[member],
            members: member..member + 1,
            ..self.of_party(policy)
        }
    }

    pub fn figures(&self, policy: &Policy<'_>) -> SimulatedFigures {
        let estimates = |sample: Sample<'_>| PerFigure::from_fn(|figure| sample.measured(figure));
        let known_rates = |waits: &Vec<u64>| {
            trials_with_skill(waits)
                .map(|count| interval::rate(count, self.trials))
                .collect()
        };
        let mean_wait = |waits: &Vec<u64>| all_adventures_waited(waits) as f64 / self.trials as f64;
        StrategyFigures {
            party: estimates(self.of_party(policy)),
            characters: (0..self.characters.len())
                .map(|member| estimates(self.of_member(member, policy)))
                .collect(),
            timeline: self
                .waits
                .iter()
                .map(|wants| wants.iter().map(known_rates).collect())
                .collect(),
            waits: self
                .waits
                .iter()
                .map(|wants| wants.iter().map(mean_wait).collect())
                .collect(),
        }
    }

    /// How far the trials stray from the `exact` figures: the largest [surprise](bounds) of any, less
    /// what so many comparisons would show by chance.
    pub fn surprise(&self, policy: &Policy<'_>, exact: &StrategyFigures<f64>) -> f64 {
        let mut surprises = Vec::from(self.of_party(policy).surprises(&exact.party));
        for (member, exact_figures) in exact.characters.iter().enumerate() {
            surprises.extend(self.of_member(member, policy).surprises(exact_figures));
        }
        let by_want = self
            .waits
            .iter()
            .flatten()
            .zip(exact.timeline.iter().flatten());
        for (waits, chances) in by_want {
            for (count, &chance) in trials_with_skill(waits).zip(chances) {
                surprises.push(bounds::of_count(count, self.trials, chance));
            }
        }
        let largest = surprises.iter().copied().fold(0.0, f64::max);
        largest - (surprises.len() as f64).ln()
    }
}

/// The part of a [`StrategyTally`] that is about one character, or about the whole party.
pub struct Sample<'a> {
    policy: &'a Policy<'a>,
    trials: u64,
    sums: &'a PerFigure<Sums>,
    /// Whom the `sums` are about.
    members: Range<usize>,
    /// The tally's, for every member.
    waits: &'a [Vec<Vec<u64>>],
}

impl Sample<'_> {
    fn surprises(&self, exact: &PerFigure<f64>) -> [f64; FIGURES.len()] {
        FIGURES.map(|figure| {
            let mean = self.mean(figure);
            let variance = self.variance(figure);
            // To have every skill is certain for one who wants none, though no want adds to it.
            let highest = if figure == Figure::LearnedRate {
                1.0
            } else {
                self.highest(figure)
            };
            bounds::of_mean(mean, variance, self.trials, highest, exact[figure])
        })
    }

    fn measured(&self, figure: Figure) -> Measured {
        let estimate = self.estimate(figure);
        // A figure that the rules leave no room to vary does not rest on the trials.
        if estimate.reach() == 0.0 {
            return Measured::exact(estimate.value);
        }
        Measured {
            estimate,
            trials_if_all_equal: self.sums[figure].trials_if_all_equal(self.trials),
        }
    }

    pub fn estimate(&self, figure: Figure) -> Estimate {
        let largest_unseen_step = self.most_added_by_one_want(figure);
        // Where nobody wants a skill, to have them all is a certainty and no estimate.
        if figure == Figure::LearnedRate && largest_unseen_step > 0.0 {
            return interval::rate(self.sums.learned_rate.sum() as u64, self.trials);
        }
        let value = self.mean(figure);
        let margin =
            interval::margin_at(Z, self.variance(figure), self.trials, largest_unseen_step);
        Estimate {
            value,
            low: (value - margin).max(0.0),
            high: (value + margin).min(self.highest(figure)).max(value),
        }
    }

    /// The most that any one want can add to the figure. An interval takes that for how far an
    /// outcome that no trial has shown yet might lie from the others.
    pub fn most_added_by_one_want(&self, figure: Figure) -> f64 {
        self.most_added_by_each_want(figure).fold(0.0, f64::max)
    }

    /// The most that the figure can be in one trial.
    fn highest(&self, figure: Figure) -> f64 {
        self.most_added_by_each_want(figure)
            .fold(0.0, |sum, most| sum + most)
    }

    fn most_added_by_each_want(&self, figure: Figure) -> impl Iterator<Item = f64> {
        let party = self.policy.party;
        let longest_session = self.policy.menus.lengths.last().copied().unwrap_or(0);
        let wants = party.wants[self.members.clone()].iter().flatten();
        wants.map(move |want| figures::most_added_by(want, party, longest_session)[figure])
    }

    fn mean(&self, figure: Figure) -> f64 {
        if figure != Figure::TotalCost {
            return self.sums[figure].mean(self.trials);
        }
        // The sums hold total costs with rounded waiting costs, so the mean is put together anew.
        let mut waiting = 0.0;
        for member in self.members.clone() {
            let wants = &self.policy.party.wants[member];
            for (want, waits) in wants.iter().zip(&self.waits[member]) {
                waiting += want.wait_cost * all_adventures_waited(waits) as f64;
            }
        }
        (self.sums.eventual_cost.sum() as f64 + waiting) / self.trials as f64
    }

    fn variance(&self, figure: Figure) -> f64 {
        let variance = self.sums[figure].variance(self.trials);
        if figure == Figure::TotalCost {
            variance / scores::cost_scale(self.policy.party).powi(2)
        } else {
            variance
        }
    }
}

#[inline(always)]
fn add_scores(sums: &mut PerFigure<Sums>, scores: &Scores, trials: usize) {
    for figure in FIGURES {
        let values = &scores[figure][..trials];
        if figure == Figure::TotalCost {
            sums[figure].add(values.iter().map(|&value| value as i64));
        } else {
            sums[figure].add_small(values);
        }
    }
}

/// Summed over the trials that these `waits` count.
fn all_adventures_waited(waits: &[u64]) -> u64 {
    (0..).zip(waits).map(|(waited, count)| waited * count).sum()
}

/// For each adventure, the trials that have the skill in it: those that waited no longer.
fn trials_with_skill(waits: &[u64]) -> impl Iterator<Item = u64> {
    waits[..waits.len() - 1].iter().scan(0, |so_far, count| {
        *so_far += count;
        Some(*so_far)
    })
}
