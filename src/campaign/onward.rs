//! What look-ahead will cost from a first downtime that is known: exactly, or by playing it onward.

use std::ops::Range;

use rayon::prelude::*;

use super::figures;
use super::party::{Downtime, Party, Want};

use super::policy::{Chooser, Policy};
use super::streams::CampaignStreams;
use super::trial::Trial;
use crate::engine::interval::{self, Estimate};

/// Any number would do that no table picks as its seed.
const OWN_SEED: u64 = 0x0a11_0f7e_d1ce_5eed;

/// Expected total costs, in possibilities. An exact one has an interval of no width.
pub struct TotalCosts {
    pub party: Estimate,
    /// By member.
    pub characters: Vec<Estimate>,
}

/// The trials for one estimate: a quarter of those that look-ahead plays in a run, since a table waits.
pub fn usual_trials(policy: &Policy<'_>) -> u64 {
    policy.usual_trials() / 4
}

/// An approximation plays the `trials` with these numbers, of which there must be two or more. They
/// have dice of their own, so the estimate is the same whatever seed the table rolls with.
pub fn total_costs(
    policy: &Policy<'_>,
    first: Downtime,
    trials: Range<u64>,
    progress: &(dyn Fn(u64) + Sync),
) -> TotalCosts {
    let party = policy.party;
    if let Chooser::BestPlay(solution) = &policy.chooser {
        let figures = solution.figures(party, Some(first), progress);
        let characters = figures.characters.iter();
        return TotalCosts {
            party: Estimate::fixed(figures.party.total_cost),
            characters: characters
                .map(|figures| Estimate::fixed(figures.total_cost))
                .collect(),
        };
    }

    let streams = CampaignStreams::new(party.campaign, OWN_SEED);
    let play = |number| -> Vec<f64> {
        let mut trial = Trial::new(policy, &streams, number);
        trial.play_round(first);
        trial.play_to_the_end(|| progress(0));
        trial
            .figures()
            .iter()
            .map(|figures| figures.total_cost)
            .collect()
    };
    let by_trial: Vec<Vec<f64>> = trials.into_par_iter().panic_fuse().map(play).collect();

    let of_member = |member: usize| {
        let costs: Vec<f64> = by_trial.iter().map(|costs| costs[member]).collect();
        mean(&costs, party, party.wants[member].iter())
    };
    let of_party: Vec<f64> = by_trial.iter().map(|costs| costs.iter().sum()).collect();
    TotalCosts {
        party: mean(&of_party, party, party.wants.iter().flatten()),
        characters: (0..party.members()).map(of_member).collect(),
    }
}

/// Of the total `costs` of some `wants`, trial by trial.
fn mean<'a>(costs: &[f64], party: &Party<'_>, wants: impl Iterator<Item = &'a Want>) -> Estimate {
    let trials = costs.len() as f64;
    let value = costs.iter().sum::<f64>() / trials;
    let squares: f64 = costs.iter().map(|cost| (cost - value).powi(2)).sum();
    let largest_unseen_step = wants
        .map(|want| figures::most_added_by(want, party, 0).total_cost)
        .fold(0.0, f64::max);
    let margin = interval::margin(
        squares / (trials - 1.0),
        costs.len() as u64,
        largest_unseen_step,
    );
    Estimate {
        value,
        low: (value - margin).max(0.0),
        high: value + margin,
    }
}
