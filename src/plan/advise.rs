//! The advice for one pair, searched for once among all the pairs that are alike.

use std::sync::Arc;

use super::ladder::{Ladder, Rung};
use super::{Advice, PlanOptions};
use crate::engine::memo::Memo;
use crate::engine::tolerance;
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::learning::training::commitment::Harder;
use crate::learning::training::terms::Terms;
use crate::rules::Rules;

/// All that a search needs to know of a pair.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Question {
    checks: Arc<[Check]>,
    terms: Terms,
    attempts: usize,
}

impl Question {
    /// The advice after a change in difficulty.
    pub fn harder(&self, by: Harder, options: &PlanOptions) -> Advice {
        let checks: Arc<[Check]> = self.checks.iter().map(|check| check.harder(by)).collect();
        Ladder {
            rungs: checks.iter().map(Rung::of).collect(),
            terms: self.terms,
            checks,
        }
        .advise(self.attempts, options)
    }
}

impl Advice {
    /// The options must be [checked](PlanOptions::check).
    pub(crate) fn of(training: &Training, rules: &Rules, options: &PlanOptions) -> Self {
        match Ladder::of(training, rules, options) {
            Some(ladder) => ladder.advise(training.attempts as usize, options),
            None => Self::CannotAfford,
        }
    }
}

impl Ladder {
    pub fn question(&self, attempts: usize) -> Question {
        Question {
            checks: Arc::clone(&self.checks),
            terms: self.terms,
            attempts,
        }
    }

    pub fn advise(&self, attempts: usize, options: &PlanOptions) -> Advice {
        static ANSWERS: Memo<(Question, [u64; 5]), Advice> = Memo::new();
        ANSWERS.get(&(self.question(attempts), options.bits()), || {
            let plan = self.plan(&self.search(attempts, options));
            let bytes = size_of_val(&*self.checks) + size_of_val(plan.sessions());
            match options.chance {
                Some(chance) if !tolerance::reaches(plan.success_rate, chance) => {
                    (Advice::OutOfReach(plan), bytes)
                }
                _ => (Advice::Best(plan), bytes),
            }
        })
    }
}
