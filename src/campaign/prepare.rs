//! Makes a strategy ready for one party.
//!
//! Look-ahead is solved where it can be. Otherwise it is approximated, and the approximation must
//! guess how hard it will be to get a tutor whom others want too. If it guesses too low, everybody
//! waits for a teacher who never has time. So a few guesses play some trials, and the cheapest is kept.

use rayon::prelude::*;

use super::approximate::Approximation;
use super::menu::Menus;
use super::party::{Downtime, Party};
use super::policy::{Chooser, Policy};
use super::solver::solution::Solution;
use super::strategy::{Length, Strategy};
use super::streams::CampaignStreams;
use super::trial::Trial;
use crate::learning::figure::Status;

/// The [guesses](Approximation::of), in the order in which they are tried. The first suits most.
const CAUTIONS: [f64; 3] = [0.2, 1.0, 5.0];
/// The guesses share dice of their own, so that none is chosen for knowing the trials to come.
const REHEARSAL_SEED: u64 = 0x00ca_0710_d1ce_5eed;

impl<'a> Policy<'a> {
    /// The error is why this party cannot play the strategy. While look-ahead is worked out, the
    /// `progress` gets a [heartbeat](crate::engine::heartbeat).
    pub fn of(
        party: &'a Party<'a>,
        strategy: &Strategy,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self, Status> {
        if party.adventures() == 0 {
            return Err(Status::Finished);
        }
        let Some(habit) = strategy.habit() else {
            return Ok(Self::look_ahead(party, None, progress));
        };
        if matches!(habit.length, Length::Days(days) if party.rules.time.is_too_short(days)) {
            return Err(Status::TooShort);
        }
        let lengths = habit.length.days(party.rules, party.longest_downtime(None));
        Ok(Self {
            party,
            menus: Menus::new(party, lengths, habit.min_chance),
            chooser: Chooser::Habit(habit),
        })
    }

    /// For exact figures alone, so that look-ahead is too large where it would be approximated.
    pub fn to_solve(
        party: &'a Party<'a>,
        strategy: &Strategy,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self, Status> {
        if strategy.habit().is_some() || party.adventures() == 0 {
            return Self::of(party, strategy, progress);
        }
        let menus = Menus::of_every_session(party, None);
        let solution = Solution::find(party, &menus, None, progress).ok_or(Status::TooLarge)?;
        Ok(Self {
            party,
            menus,
            chooser: Chooser::BestPlay(Box::new(solution)),
        })
    }

    /// For a party with an adventure to come. If the `first` downtime is given, it may be one that
    /// the dice cannot bring.
    pub fn look_ahead(
        party: &'a Party<'a>,
        first: Option<Downtime>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let menus = Menus::of_every_session(party, first);
        let Some(solution) = Solution::find(party, &menus, first, progress) else {
            return Self::approximate(party, menus, progress);
        };
        Self {
            party,
            menus,
            chooser: Chooser::BestPlay(Box::new(solution)),
        }
    }

    /// The approximation of look-ahead, among the `menus` of every session.
    pub fn approximate(
        party: &'a Party<'a>,
        menus: Menus,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let guess = |menus: &Menus, caution| {
            Chooser::Approximate(Approximation::of(party, menus, caution, progress))
        };
        let mut policy = Self {
            party,
            chooser: guess(&menus, CAUTIONS[0]),
            menus,
        };
        if party.is_alone() {
            return policy;
        }
        let mut costs = policy.rehearse(progress);
        for &caution in &CAUTIONS[1..] {
            let bolder = std::mem::replace(&mut policy.chooser, guess(&policy.menus, caution));
            let cautious_costs = policy.rehearse(progress);
            if !is_clearly_less(&cautious_costs, &costs) {
                policy.chooser = bolder;
                break;
            }
            costs = cautious_costs;
        }
        policy
    }

    /// The party's total cost in each of a few trials. A large party needs fewer, and is slower.
    fn rehearse(&self, progress: &(dyn Fn(u64) + Sync)) -> Vec<f64> {
        let streams = CampaignStreams::new(self.party.campaign, REHEARSAL_SEED);
        let play = |number| {
            let mut trial = Trial::new(self, &streams, number);
            trial.play_to_the_end(|| progress(0));
            trial
                .figures()
                .iter()
                .map(|figures| figures.total_cost)
                .sum()
        };
        let trials = (self.usual_trials() / 16).clamp(12, 96);
        (0..trials).into_par_iter().panic_fuse().map(play).collect()
    }
}

/// Whether the mean of some `costs` is under that of `others` on the same dice, by more than the
/// standard error of their difference.
fn is_clearly_less(costs: &[f64], others: &[f64]) -> bool {
    let trials = costs.len() as f64;
    let savings = || others.iter().zip(costs).map(|(other, cost)| other - cost);
    let mean = savings().sum::<f64>() / trials;
    let squares: f64 = savings().map(|saving| (saving - mean).powi(2)).sum();
    mean > (squares / (trials - 1.0) / trials).sqrt()
}
