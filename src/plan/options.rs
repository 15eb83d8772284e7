//! What a plan must fit, and what it aims for.

use std::cmp::Ordering;

use super::sessions::{Advice, Plan};
use crate::engine::tolerance;
use crate::error::{Error, Result};
use crate::input::form::Form;
use crate::input::typed;
/// The search keeps a byte for each day of downtime and each attempt.
const MOST_STATES: u128 = 1_000_000;

/// Where a chance is the aim, only one under this is not worth a try.
const NEXT_TO_NONE: f64 = 0.01;
pub const WEEK_COST: Form = Form::Decimal(0.0, 1000.0);

/// The columns of the training keys that a plan decides, or has no use for.
pub const DECIDED: [&str; 6] = [
    "length_days",
    "committed",
    "on_failure",
    "method",
    "hours_per_day",
    "days_per_month",
];

/// What a plan must fit, and what it aims for. See [`plan`](crate::plan()) for an example.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PlanOptions {
    /// The days that all sessions together may take. The default is eight weeks.
    pub downtime_days: u32,
    /// What a week is worth, in possibilities.
    pub week_cost: f64,
    /// Aim for the shortest plan with this chance of success, in place of the cheapest.
    pub chance: Option<f64>,
    /// Consider only sessions of whole weeks.
    pub whole_weeks: bool,
    /// How many of the student's possibilities each of the teacher's counts as.
    pub teacher_weight: f64,
}

impl Default for PlanOptions {
    fn default() -> Self {
        Self {
            downtime_days: 56,
            week_cost: 0.0,
            chance: None,
            whole_weeks: false,
            teacher_weight: 0.0,
        }
    }
}

impl PlanOptions {
    /// A plan's cost with its expected weeks and the teacher's possibilities counted in.
    pub(crate) fn score(&self, plan: &Plan) -> f64 {
        self.weigh(plan.eventual_cost, plan.days_spent, plan.teacher_cost)
    }

    #[inline(always)]
    pub(super) fn weigh(&self, cost: f64, days: f64, teacher_cost: f64) -> f64 {
        cost + self.week_cost / 7.0 * days + self.teacher_weight * teacher_cost
    }

    /// Whether a plan would not be worth its sessions. One that reaches the chance asked for always is.
    pub(crate) fn is_not_worth(&self, plan: &Plan) -> bool {
        plan.saves_too_little()
            && !self
                .chance
                .is_some_and(|chance| tolerance::reaches(plan.success_rate, chance))
            && (self.chance.is_none() || plan.success_rate < NEXT_TO_NONE)
    }

    /// Whether the advice is to train.
    pub(crate) fn is_worth(&self, advice: &Advice) -> bool {
        advice
            .plan()
            .is_some_and(|plan| !plan.sessions().is_empty() && !self.is_not_worth(plan))
    }

    /// Which of two plans serves the aim better. The better is the lesser.
    pub(crate) fn rank(&self, this: &Plan, other: &Plan) -> Ordering {
        let merits = |plan: &Plan| match self.chance {
            None => [0.0, self.score(plan), plan.days_spent],
            Some(chance) if tolerance::reaches(plan.success_rate, chance) => {
                [0.0, plan.total_days().into(), -plan.success_rate]
            }
            Some(_) => [1.0, -plan.success_rate, plan.days_spent],
        };
        let first_difference = merits(this)
            .into_iter()
            .zip(merits(other))
            .find(|&(a, b)| !tolerance::equal(a, b));
        first_difference.map_or(Ordering::Equal, |(a, b)| a.total_cmp(&b))
    }

    /// The options as whole numbers, which can be a key. A field left out does not compile.
    pub(super) fn bits(&self) -> [u64; 5] {
        let Self {
            downtime_days,
            week_cost,
            chance,
            whole_weeks,
            teacher_weight,
        } = *self;
        [
            downtime_days.into(),
            week_cost.to_bits(),
            chance.map_or(0, f64::to_bits),
            whole_weeks.into(),
            teacher_weight.to_bits(),
        ]
    }

    pub(crate) fn check(&self, attempts: i32) -> Result<()> {
        typed::whole_days(self.downtime_days.into()).map_err(|error| error.about("downtime"))?;
        WEEK_COST
            .value(self.week_cost)
            .map_err(|error| error.about("week cost"))?;
        WEEK_COST
            .value(self.teacher_weight)
            .map_err(|error| error.about("teacher weight"))?;
        if self
            .chance
            .is_some_and(|chance| !(chance > 0.0 && chance <= 1.0))
        {
            return Err(Error::input("the chance must be above 0 and at most 1"));
        }
        match u128::from(self.downtime_days) * attempts as u128 {
            states if states > MOST_STATES => Err(Error::past_limit(
                "days of downtime times attempts",
                states,
                MOST_STATES,
            )),
            _ => Ok(()),
        }
    }
}
