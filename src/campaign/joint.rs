//! Figures of several parties and strategies, from the same trials, with how they vary together.
//!
//! A campaign's dice are named by their purpose and their trial, so even two different setups meet
//! the same luck. From the sums of the figures and of their products, any weighted sum of them has
//! its variance, and so its paired interval. A ratio, or a choice among strategies, needs that,
//! since its weights are not known until the trials are in.

use std::ops::Range;

use fearless_simd::Level;
use rayon::prelude::*;

use super::figures::{self, PerFigure};
use super::kernel::joint::{JointSums, JointTrials, PolicyFigure};
use super::party::Party;
use super::policy::Policy;
use super::strategy::Strategy;
use crate::engine::interval::{self, Estimate};
use crate::learning::figure::{Figure, Status};

/// Look-ahead plays only a share of the trials, but no fewer than this if so many are asked for.
const FEWEST_SLOW_TRIALS: u64 = 512;

/// A figure of one party under one strategy.
#[derive(Clone, Copy)]
pub struct PartyFigure<'a> {
    pub party: &'a Party<'a>,
    pub strategy: &'a Strategy,
    pub figure: Figure,
}

/// The trials so far of some [`PartyFigure`]s, which are known by their positions.
#[derive(Default)]
pub struct JointSample {
    /// By figure: its series of values. None if its strategy cannot be played. Figures that are
    /// known to be equal in every trial share one.
    series_of: Vec<Option<usize>>,
    series: Vec<Series>,
    sums: JointSums,
}

struct Series {
    /// What its values were multiplied by, to make them whole.
    scale: f64,
    /// How far a value that no trial has shown yet might lie from the others.
    largest_unseen_step: f64,
}

/// A figure's position in a [`JointSample`], and what it is multiplied by in a sum.
#[derive(Clone, Copy)]
pub struct Weighted {
    pub figure: usize,
    pub weight: f64,
}

/// A party's exact figures under one strategy, or None past the solver's limits. The error is why
/// the party cannot play the strategy.
pub fn exact_figures(
    party: &Party<'_>,
    strategy: &Strategy,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Option<PerFigure<f64>>, Status> {
    match Policy::to_solve(party, strategy, progress) {
        Ok(policy) => Ok(policy.exact_figures(progress).map(|figures| figures.party)),
        Err(Status::TooLarge) => Ok(None),
        Err(status) => Err(status),
    }
}

/// Why a party cannot play a strategy, if it cannot. Look-ahead is not worked out for this.
pub fn can_play(party: &Party<'_>, strategy: &Strategy) -> Result<(), Status> {
    if strategy.habit().is_none() && party.adventures() > 0 {
        return Ok(());
    }
    Policy::of(party, strategy, &|_| ()).map(drop)
}

impl JointSample {
    /// Adds the `trials` with these numbers, of at `most` so many in all. The `figures` and the `seed`
    /// must be the same each time. The `progress` gets a heartbeat.
    pub fn play(
        &mut self,
        figures: &[PartyFigure<'_>],
        trials: Range<u64>,
        most: u64,
        seed: u64,
        progress: &(dyn Fn(u64) + Sync),
    ) {
        // Each strategy is made ready only once for each party.
        let first_alike = |wanted: &PartyFigure<'_>| {
            let is_alike = |other: &PartyFigure<'_>| {
                std::ptr::eq(other.party, wanted.party) && other.strategy == wanted.strategy
            };
            figures.iter().position(is_alike)
        };
        let make_policy = |(position, wanted): (usize, &PartyFigure<'_>)| {
            if first_alike(wanted) != Some(position) {
                return None;
            }
            let PartyFigure {
                party, strategy, ..
            } = figures[position];
            Policy::of(party, strategy, progress).ok()
        };
        let made: Vec<Option<Policy<'_>>> =
            figures.par_iter().enumerate().map(make_policy).collect();

        let mut joint = JointTrials {
            policies: Vec::new(),
            series: Vec::new(),
            seed,
            level: Level::new(),
            progress,
        };
        self.series_of.clear();
        for wanted in figures {
            let policy = first_alike(wanted).and_then(|first| made[first].as_ref());
            self.series_of
                .push(policy.map(|policy| joint.series_for(policy, wanted.figure)));
        }
        let describe = |&series: &PolicyFigure| Series {
            scale: joint.scale(series),
            largest_unseen_step: largest_step(joint.policies[series.policy], series.figure),
        };
        self.series = joint.series.iter().map(describe).collect();

        let policies = joint.policies.iter();
        if let Some(one_in) = policies.map(|policy| policy.plays_one_trial_in(most)).max() {
            let share_of = |trials: u64| (trials / one_in).max(trials.min(FEWEST_SLOW_TRIALS));
            self.sums
                .merge(&joint.play(share_of(trials.start)..share_of(trials.end)));
        }
    }

    pub fn trials(&self) -> u64 {
        self.sums.trials
    }

    /// None if the figure's strategy cannot be played.
    pub fn mean(&self, figure: usize) -> Option<f64> {
        let series = self.series_of[figure]?;
        Some(self.sums.mean(series) / self.series[series].scale)
    }

    /// The mean of a weighted sum of figures, with its interval at the normal quantile `z`.
    pub fn estimate(&self, sum: &[Weighted], z: f64) -> Estimate {
        // By series, so that a figure less itself is exactly 0.
        let mut weights = vec![0.0; self.series.len()];
        for term in sum {
            if let Some(series) = self.series_of[term.figure] {
                weights[series] += term.weight;
            }
        }
        let used: Vec<usize> = (0..weights.len())
            .filter(|&series| weights[series] != 0.0)
            .collect();
        let scaled = |series: usize| weights[series] / self.series[series].scale;

        let mut value = 0.0;
        let mut variance = 0.0;
        let mut step = 0.0_f64;
        for &series in &used {
            value += weights[series] * (self.sums.mean(series) / self.series[series].scale);
            step = step.max(weights[series].abs() * self.series[series].largest_unseen_step);
            for &other in &used {
                variance += scaled(series) * scaled(other) * self.sums.covariance(series, other);
            }
        }
        let margin = interval::margin_at(z, variance.max(0.0), self.trials().max(1), step);
        Estimate {
            value,
            low: value - margin,
            high: value + margin,
        }
    }
}

/// The most that any one want can add to a figure.
fn largest_step(policy: &Policy<'_>, figure: Figure) -> f64 {
    let longest_session = policy.menus.lengths.last().copied().unwrap_or(0);
    let wants = policy.party.wants.iter().flatten();
    let steps =
        wants.map(|want| figures::most_added_by(want, policy.party, longest_session)[figure]);
    steps.fold(0.0, f64::max)
}
