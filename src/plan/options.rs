//! What a plan must fit, and what it aims for.

use std::cmp::Ordering;

use super::sessions::{Advice, Plan};
use crate::engine::tolerance;
use crate::error::{Error, Result};
use crate::input::form::Form;
use crate::input::typed;

/// The limit on days of downtime times attempts. The search keeps an entry for each.
const MOST_STATES: u128 = 1_000_000;
/// Where the aim is a chance, a plan is worth a try unless its own chance is under this.
const NEGLIGIBLE_CHANCE: f64 = 0.01;

/// The values that a week's cost and the teacher's weight may take.
pub const WEIGHT_FORM: Form = Form::Decimal(0.0, 1000.0);

/// The columns of the training keys that a plan decides, or has no use for.
pub const KEYS_A_PLAN_IGNORES: [&str; 6] = [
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

/// [`PlanOptions`] in a form that can be hashed, with each decimal as its bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct OptionsKey {
    downtime_days: u32,
    week_cost: u64,
    chance: Option<u64>,
    whole_weeks: bool,
    teacher_weight: u64,
}

impl PlanOptions {
    /// A plan's expected cost, with its expected weeks and the teacher's possibilities counted in.
    pub(crate) fn score(&self, plan: &Plan) -> f64 {
        self.weigh(plan.eventual_cost, plan.days_spent, plan.teacher_cost)
    }

    #[inline(always)]
    pub(super) fn weigh(&self, cost: f64, days: f64, teacher_cost: f64) -> f64 {
        cost + self.week_cost / 7.0 * days + self.teacher_weight * teacher_cost
    }

    /// Whether a plan has sessions that are not worth taking. Where the aim is a chance, a plan
    /// that saves nothing is still worth it, unless it misses that chance and has next to none.
    pub(crate) fn has_pointless_sessions(&self, plan: &Plan) -> bool {
        if !plan.saves_too_little() {
            return false;
        }
        match self.chance {
            Some(chance) => !plan.reaches(chance) && plan.success_rate < NEGLIGIBLE_CHANCE,
            None => true,
        }
    }

    /// Whether the advice is to train.
    pub(crate) fn advises_training(&self, advice: &Advice) -> bool {
        advice
            .plan()
            .is_some_and(|plan| !plan.sessions().is_empty() && !self.has_pointless_sessions(plan))
    }

    /// Orders two plans with the better first. Figures that differ only by rounding tie.
    pub(crate) fn rank(&self, this: &Plan, other: &Plan) -> Ordering {
        let this = self.rank_key(this);
        let other = self.rank_key(other);
        this.misses_aim
            .cmp(&other.misses_aim)
            .then(compare(this.first, other.first))
            .then(compare(this.second, other.second))
    }

    pub(crate) fn rank_key(&self, plan: &Plan) -> RankKey {
        let likelier = -plan.success_rate;
        match self.chance {
            None => RankKey {
                misses_aim: false,
                first: self.score(plan),
                second: plan.days_spent,
            },
            Some(chance) if plan.reaches(chance) => RankKey {
                misses_aim: false,
                first: plan.total_days().into(),
                second: likelier,
            },
            Some(_) => RankKey {
                misses_aim: true,
                first: likelier,
                second: plan.days_spent,
            },
        }
    }

    pub(super) fn key(&self) -> OptionsKey {
        // Taken apart so that a new option cannot be left out of the key.
        let Self {
            downtime_days,
            week_cost,
            chance,
            whole_weeks,
            teacher_weight,
        } = *self;
        OptionsKey {
            downtime_days,
            week_cost: week_cost.to_bits(),
            chance: chance.map(f64::to_bits),
            whole_weeks,
            teacher_weight: teacher_weight.to_bits(),
        }
    }

    /// Refuses options that are out of range, or too large a search with so many `attempts`.
    pub(crate) fn check(&self, attempts: i32) -> Result<()> {
        typed::whole_days(self.downtime_days.into()).map_err(|error| error.about("downtime"))?;
        WEIGHT_FORM
            .value(self.week_cost)
            .map_err(|error| error.about("week cost"))?;
        WEIGHT_FORM
            .value(self.teacher_weight)
            .map_err(|error| error.about("teacher weight"))?;
        let is_valid = |chance: f64| chance > 0.0 && chance <= 1.0;
        if !self.chance.is_none_or(is_valid) {
            return Err(Error::input("the chance must be above 0 and at most 1"));
        }
        let states = u128::from(self.downtime_days) * attempts as u128;
        if states > MOST_STATES {
            let what = "days of downtime times attempts";
            return Err(Error::past_limit(what, states, MOST_STATES));
        }
        Ok(())
    }
}

/// What plans are ordered by, field after field. In each, less is better.
#[derive(Clone, Copy, Default)]
pub(crate) struct RankKey {
    /// A chance is aimed at, and the plan falls short of it.
    pub misses_aim: bool,
    pub first: f64,
    pub second: f64,
}

/// The order of two figures, which are equal if they differ only by rounding.
fn compare(a: f64, b: f64) -> Ordering {
    if tolerance::equal(a, b) {
        Ordering::Equal
    } else {
        a.total_cmp(&b)
    }
}
