//! A strategy made ready for one party, so that it can play any downtime. [`prepare`](super::prepare) makes one.

use super::approximate::Approximation;
use super::figures::StrategyFigures;
use super::menu::Menus;
use super::party::Party;
use super::solver::forward::PolicyEvaluation;
use super::solver::graph::Graph;
use super::solver::solution::Solution;
use super::strategy::Habit;

pub const DEFAULT_TRIALS: u64 = 100_000;

// How few trials look-ahead plays. These are no rules of the game: they only keep its time
// near that of the habits.
/// It never plays more than one trial in so many.
const LEAST_ONE_IN: u64 = 20;
/// Nor fewer than this, which of the default trials leaves 100 for an interval.
const MOST_ONE_IN: u64 = 1000;
/// Between those, it skips one more trial for each so many decisions that a trial holds.
const DECISIONS_PER_SKIPPED_TRIAL: u64 = 6;
/// Later adventures add little work, since most wants are met by then.
const MOST_ADVENTURES_COUNTED: usize = 60;

/// All of a strategy's work that does not depend on the dice.
pub struct Policy<'a> {
    pub party: &'a Party<'a>,
    /// The sessions that it considers.
    pub menus: Menus,
    pub chooser: Chooser,
}

/// How a policy picks its moves.
pub enum Chooser {
    Habit(Habit),
    /// Look-ahead, for a party that is small enough to solve.
    BestPlay(Box<Solution>),
    /// Look-ahead, for any other.
    Approximate(Approximation),
}

impl Policy<'_> {
    pub fn is_approximate(&self) -> bool {
        matches!(self.chooser, Chooser::Approximate(_))
    }

    /// Look-ahead takes far longer over a trial than a habit does, so of so many `trials` it plays
    /// only a share. Where those are few, the share is larger. Returns 20 for one trial in 20.
    pub fn plays_one_trial_in(&self, trials: u64) -> u64 {
        let one_in = self.usual_one_in();
        (trials * one_in).div_ceil(DEFAULT_TRIALS).clamp(1, one_in)
    }

    /// How many it plays of the [`DEFAULT_TRIALS`].
    pub fn usual_trials(&self) -> u64 {
        DEFAULT_TRIALS / self.usual_one_in()
    }

    /// One trial in so many. An approximation plays fewer, the more decisions a trial holds.
    fn usual_one_in(&self) -> u64 {
        match self.chooser {
            Chooser::Habit(_) => 1,
            Chooser::BestPlay(_) => LEAST_ONE_IN,
            Chooser::Approximate(_) => {
                let adventures = self.party.adventures().min(MOST_ADVENTURES_COUNTED);
                let decisions = (self.party.want_ids().count() * adventures) as u64;
                (decisions / DECISIONS_PER_SKIPPED_TRIAL).clamp(LEAST_ONE_IN, MOST_ONE_IN)
            }
        }
    }

    /// None past the solver's limits, and for an approximation.
    pub fn exact_figures(&self, progress: &(dyn Fn(u64) + Sync)) -> Option<StrategyFigures<f64>> {
        match &self.chooser {
            Chooser::Habit(habit) => {
                let evaluation = PolicyEvaluation {
                    party: self.party,
                    graph: &Graph::build(self.party, &self.menus, Some(*habit), None, progress)?,
                    choices: None,
                    first_root: None,
                };
                Some(evaluation.figures(progress))
            }
            Chooser::BestPlay(solution) => Some(solution.figures(self.party, None, progress)),
            Chooser::Approximate(_) => None,
        }
    }

    /// Whether the two are known to make the same move in every state.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let choose_alike = match (&self.chooser, &other.chooser) {
            // Two ways to name the same lengths are no difference, so `length` is left out here, and
            // the menus' days are compared below.
            (Chooser::Habit(habit), Chooser::Habit(other)) => {
                let length = other.length;
                Habit { length, ..*habit } == *other
            }
            (Chooser::BestPlay(_), Chooser::BestPlay(_))
            | (Chooser::Approximate(_), Chooser::Approximate(_)) => true,
            _ => false,
        };
        choose_alike
            && self.menus.lengths == other.menus.lengths
            && self.party.rules == other.party.rules
            && self.party.campaign == other.party.campaign
    }
}
