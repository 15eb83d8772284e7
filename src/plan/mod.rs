//! The best way to spend some downtime on one skill.

pub mod ladder;
pub mod levers;
mod search;
#[cfg(test)]
mod tests;

use crate::error::{Error, Result};
use crate::input::form::Form;
use crate::input::typed;
use crate::learning::figure::{Figure, Status};
use crate::learning::setup::Kind;
use crate::learning::training::Training;
use crate::rules::Rules;
use ladder::Ladder;

/// The search keeps a byte for each day of downtime and each attempt.
const MOST_STATES: u128 = 1_000_000;
pub const WEEK_COST: Form = Form::Decimal(0.0, 1000.0);
/// The columns of the training keys that a plan decides, or has no use for.
pub const DECIDED: [&str; 6] =
    ["length_days", "committed", "on_failure", "method", "hours_per_day", "days_per_month"];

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
}

/// One session of a [`Plan`]. See [`plan`](crate::plan()) for an example.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Session {
    /// How long it lasts.
    pub length_days: u32,
    /// Whether the student commits.
    pub committed: bool,
}

/// Sessions to try in order, until one succeeds. See [`plan`](crate::plan()) for an example.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub(crate) sessions: Vec<Session>,
    pub(crate) success_rate: f64,
    pub(crate) learned_rate: f64,
    pub(crate) cost: f64,
    pub(crate) eventual_cost: f64,
    pub(crate) teacher_cost: f64,
    pub(crate) days_spent: f64,
}

/// The answer to a request for a plan. See [`plan`](crate::plan()) for an example.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Advice {
    /// The best plan.
    Best(Plan),
    /// No plan reaches the chance asked for. This one comes nearest.
    OutOfReach(Plan),
    /// The student can pay neither the taught cost nor the self-taught one.
    CannotAfford,
}

impl Default for PlanOptions {
    fn default() -> Self {
        Self { downtime_days: 56, week_cost: 0.0, chance: None, whole_weeks: false }
    }
}

impl PlanOptions {
    /// A plan's cost with its expected weeks counted in.
    pub(crate) fn score(&self, plan: &Plan) -> f64 {
        plan.eventual_cost + self.week_cost * plan.days_spent / 7.0
    }

    pub(crate) fn check(&self, attempts: i32) -> Result<()> {
        typed::whole_days(self.downtime_days.into()).map_err(|error| error.about("downtime"))?;
        WEEK_COST.value(self.week_cost).map_err(|error| error.about("week cost"))?;
        if self.chance.is_some_and(|chance| !(chance > 0.0 && chance <= 1.0)) {
            return Err(Error::input("the chance must be above 0 and at most 1"));
        }
        match u128::from(self.downtime_days) * attempts as u128 {
            states if states > MOST_STATES => {
                Err(Error::past_limit("days of downtime times attempts", states, MOST_STATES))
            }
            _ => Ok(()),
        }
    }
}

impl Plan {
    /// The sessions in order. With none, the skill is bought self-taught.
    pub fn sessions(&self) -> &[Session] {
        &self.sessions
    }

    /// One of the plan's exact training figures.
    pub fn get(&self, figure: Figure) -> Option<f64> {
        let figures = [
            self.success_rate,
            self.learned_rate,
            self.cost,
            self.eventual_cost,
            self.teacher_cost,
            self.days_spent,
        ];
        Kind::Training.position(figure).map(|index| figures[index])
    }

    /// The days taken if every session is needed.
    pub(crate) fn total_days(&self) -> u32 {
        self.sessions.iter().map(|session| session.length_days).sum()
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

    pub(crate) fn status(&self) -> Status {
        match self {
            Self::Best(_) => Status::Ok,
            Self::OutOfReach(_) => Status::OutOfReach,
            Self::CannotAfford => Status::CannotAfford,
        }
    }

    /// The best plan, or the nearest.
    pub(crate) fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Best(plan) | Self::OutOfReach(plan) => Some(plan),
            Self::CannotAfford => None,
        }
    }
}
