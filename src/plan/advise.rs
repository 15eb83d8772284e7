//! The advice for one pair, searched for once among all the pairs that are alike.

use std::sync::Arc;

use super::ladder::Ladder;
use super::{Advice, PlanOptions};
use crate::alike::Memo;
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::learning::training::terms::Terms;
use crate::rules::Rules;
use crate::tolerance;

/// All that a search is given.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Question {
    checks: Arc<[Check]>,
    terms: Terms,
    attempts: usize,
    options: [u64; 5],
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
    pub fn advise(&self, attempts: usize, options: &PlanOptions) -> Advice {
        static ANSWERS: Memo<Question, Advice> = Memo::new();
        let question = Question {
            checks: Arc::clone(&self.checks),
            terms: self.terms,
            attempts,
            options: options.bits(),
        };
        ANSWERS.get(&question, || {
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
