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

    /// For a party that differs only in its waiting costs from the one with these `original` fates.
    ///
    /// Those costs change no move of a habit, so its figures are only charged anew. Nor do they change
    /// the size of a graph, so look-ahead that was too large to solve is not tried again.
    pub fn from_original(
        original: &[Fate],
        contest: Contest<'a>,
        is_to_be_simulated: bool,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let Contest { party, strategies } = contest;
        let prepare = |(strategy, fate): (&Strategy, &Fate)| {
            let was_too_large = fate.is_approximate || fate.status == Status::TooLarge;
            if strategy.habit().is_some() || !was_too_large {
                Policy::of(party, strategy, progress)
            } else if is_to_be_simulated {
                let menus = Menus::of_every_session(party, None);
                Ok(Policy::approximate(party, menus, progress))
            } else {
                Err(Status::TooLarge)
            }
        };
        let policies = strategies.par_iter().zip(original).map(prepare).collect();
        Self::with_figures(strategies, policies, |strategy, policy| {
            if strategies[strategy].habit().is_none() {
                return policy.exact_figures(progress);
            }
            let mut figures = original[strategy].exact.clone()?;
            figures.charge_for_waiting(party);
            Some(figures)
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
