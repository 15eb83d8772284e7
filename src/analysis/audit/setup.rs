//! One setup under audit, and how it would fare if something changed.

use crate::learning::figure::Figure;
use crate::learning::setup::StudyKind;
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::learning::training::commitment::DifficultyChange;
use crate::rules::Rules;
use crate::scenario::field::Case;

/// The two exact figures that an audit looks at.
#[derive(Clone, Copy)]
pub struct SuccessAndCost {
    /// The chance of success.
    pub success: f64,
    /// The expected cost, in possibilities. Learning over time has none.
    pub cost: Option<f64>,
}

impl SuccessAndCost {
    fn of(check: &Check, harder: DifficultyChange) -> Self {
        let figures = check.solve_harder(harder);
        let get = |figure| figures[StudyKind::Training.position(figure)?];
        Self {
            success: get(Figure::SuccessRate).unwrap_or(0.0),
            cost: get(Figure::EventualCost),
        }
    }
}

/// A training setup that the game allows.
pub struct AuditedSetup<'a> {
    pub training: &'a Training,
    pub rules: &'a Rules,
    pub weight: f64,
    /// How it fares as it is.
    pub odds: SuccessAndCost,
    check: Check,
}

impl<'a> AuditedSetup<'a> {
    /// None if the game forbids the setup.
    pub fn of(case: &'a Case<'_>) -> Option<Self> {
        let training = case.setup.training()?;
        let check = training.resolve(&case.rules).ok()?;
        Some(Self {
            training,
            rules: &case.rules,
            weight: case.weight,
            odds: SuccessAndCost::of(&check, DifficultyChange::default()),
            check,
        })
    }

    /// How it fares after a change in difficulty.
    pub fn odds_if_harder(&self, by: DifficultyChange) -> SuccessAndCost {
        SuccessAndCost::of(&self.check, by)
    }

    /// How it fares if each failure adds so much `more` to the difficulty.
    pub fn odds_if_retries_harder(&self, more: i32) -> SuccessAndCost {
        SuccessAndCost::of(
            &self.check.with_harder_retries(more),
            DifficultyChange::default(),
        )
    }

    /// Whether its failures change the difficulty of a later attempt.
    pub fn has_harder_retries(&self) -> bool {
        self.check.per_failure != 0 && self.check.attempts > 1
    }

    /// Without either, the cost follows from the chance of success alone.
    pub fn has_fee_or_discount(&self) -> bool {
        self.check.fee > 0 || self.check.outstanding_margin.is_some()
    }

    /// How it fares after a `change` to the setup itself. None if the game then forbids it.
    pub fn odds_if(&self, change: impl FnOnce(&mut Training)) -> Option<SuccessAndCost> {
        let mut changed = self.training.clone();
        change(&mut changed);
        let check = changed.resolve(self.rules).ok()?;
        Some(SuccessAndCost::of(&check, DifficultyChange::default()))
    }
}
