//! The advice for one teacher and student. Pairs with the same odds and prices share one search.

use std::sync::Arc;

use super::ladder::{Ladder, Rung};
use super::options::OptionsKey;
use super::{Advice, PlanOptions};
use crate::engine::memo::{Memo, Remembered};
use crate::engine::progress::{Progress, Silent};
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::learning::training::commitment::DifficultyChange;
use crate::learning::training::terms::Affordability;
use crate::rules::Rules;

/// All that the search needs to know of a teacher and student. Pairs for which this is equal get
/// the same advice.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct SearchInput {
    /// One for each rung of the ladder.
    checks: Arc<[Check]>,
    terms: Affordability,
    attempts: usize,
}

impl SearchInput {
    /// The advice after a change in difficulty.
    pub fn advice_if_harder(&self, by: DifficultyChange, options: &PlanOptions) -> Advice {
        let checks: Arc<[Check]> = self.checks.iter().map(|check| check.harder(by)).collect();
        let ladder = Ladder {
            rungs: checks.iter().map(Rung::of).collect(),
            terms: self.terms,
            checks,
        };
        ladder.advise(self.attempts, options, &Silent)
    }
}

impl Advice {
    /// The options must have been [checked](PlanOptions::check).
    pub(crate) fn of(training: &Training, rules: &Rules, options: &PlanOptions) -> Self {
        Self::with_progress(training, rules, options, &Silent)
    }

    /// The same as [`Self::of`], but `progress` can stop a long search. No work is counted.
    pub(crate) fn with_progress(
        training: &Training,
        rules: &Rules,
        options: &PlanOptions,
        progress: &dyn Progress,
    ) -> Self {
        match Ladder::of(training, rules, options) {
            Some(ladder) => ladder.advise(training.attempts as usize, options, progress),
            None => Self::CannotAfford,
        }
    }
}

impl Ladder {
    pub fn search_input(&self, attempts: usize) -> SearchInput {
        SearchInput {
            checks: Arc::clone(&self.checks),
            terms: self.terms,
            attempts,
        }
    }

    fn advise(&self, attempts: usize, options: &PlanOptions, progress: &dyn Progress) -> Advice {
        static ANSWERS: Memo<(SearchInput, OptionsKey), Advice> = Memo::new();
        let key = (self.search_input(attempts), options.key());
        ANSWERS.get(&key, || {
            let plan = self.plan(&self.search(attempts, options, progress));
            let heap_bytes = size_of_val(&*self.checks) + size_of_val(plan.sessions());
            let advice = if options.chance.is_none_or(|chance| plan.reaches(chance)) {
                Advice::Best(plan)
            } else {
                Advice::OutOfReach(plan)
            };
            Remembered {
                answer: advice,
                heap_bytes,
            }
        })
    }
}
