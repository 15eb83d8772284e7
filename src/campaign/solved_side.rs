//! A party's strategies, made ready to play, with the exact figures of those that have any.

use rayon::prelude::*;

use super::fate::Fate;
use super::figures::StrategyFigures;
use super::menu::Menus;
use super::party::Party;
use super::policy::Policy;
use super::strategy::Strategy;
use crate::learning::figure::Status;

/// A party, and the strategies that it is to play.
pub struct Contest<'a> {
    pub party: &'a Party<'a>,
    pub strategies: &'a [Strategy],
}

/// A [`Contest`] before any trials.
pub struct SolvedSide<'a> {
    /// By strategy: its policy, or why it cannot be played.
    pub policies: Vec<Result<Policy<'a>, Status>>,
    /// By strategy.
    pub fates: Vec<Fate>,
}

/// A way to make a strategy ready for a party.
type Prepare<'a> =
    fn(&'a Party<'a>, &Strategy, &(dyn Fn(u64) + Sync)) -> Result<Policy<'a>, Status>;

impl<'a> SolvedSide<'a> {
    /// Solves each strategy that is within the solver's limits.
    pub fn of(contest: Contest<'a>, prepare: Prepare<'a>, progress: &(dyn Fn(u64) + Sync)) -> Self {
        let Contest { party, strategies } = contest;
        let policies = strategies
            .par_iter()
            .map(|strategy| prepare(party, strategy, progress))
            .collect();
        Self::with_figures(strategies, policies, |_, policy| {
            policy.exact_figures(progress)
        })
    }

    /// `exact_figures` is given a strategy's position and its policy.
    fn with_figures(
        strategies: &[Strategy],
        policies: Vec<Result<Policy<'a>, Status>>,
        exact_figures: impl Fn(usize, &Policy<'a>) -> Option<StrategyFigures<f64>>,
    ) -> Self {
        // One at a time, since each takes as much memory as a downtime has states.
        let mut fates = Vec::new();
        for (position, (strategy, policy)) in strategies.iter().zip(&policies).enumerate() {
            let status = policy.as_ref().err().copied().unwrap_or(Status::Ok);
            let mut fate = Fate::without_figures(strategy.label(), status);
            if let Ok(policy) = policy {
                fate.exact = exact_figures(position, policy);
                fate.is_approximate = policy.is_approximate();
            }
            fates.push(fate);
        }
        Self { policies, fates }
    }
}
