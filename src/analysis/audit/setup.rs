//! One setup under audit, and how it would fare if something changed.

use crate::learning::figure::{Figure, Figures};
use crate::learning::setup::Kind;
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::learning::training::commitment::Harder;
use crate::rules::Rules;
use crate::scenario::field::Case;

/// One allowed setup under audit.
pub struct AuditedSetup<'a> {
    pub training: &'a Training,
    pub rules: &'a Rules,
    pub check: Check,
    pub weight: f64,
    pub odds: SuccessAndCost,
}

#[derive(Clone, Copy)]
pub struct SuccessAndCost {
    pub success: f64,
    /// None when learning over time.
    pub cost: Option<f64>,
}

impl SuccessAndCost {
    pub fn of(check: &Check) -> Self {
        Self::harder(check, Harder::default())
    }

    pub fn harder(check: &Check, by: Harder) -> Self {
        let figures: Figures<f64> = check.solve_harder(by);
        let get = |figure| {
            Kind::Training
                .position(figure)
                .and_then(|index| figures[index])
        };
        Self {
            success: get(Figure::SuccessRate).unwrap_or(0.0),
            cost: get(Figure::EventualCost),
        }
    }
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
            odds: SuccessAndCost::of(&check),
            check,
        })
    }

    /// The odds for a changed setup, if the game allows it.
    pub fn odds_for(&self, changed: &Training) -> Option<SuccessAndCost> {
        changed
            .resolve(self.rules)
            .ok()
            .as_ref()
            .map(SuccessAndCost::of)
    }
}
