//! A plan: sessions to try in order, and what they come to.

use crate::engine::tolerance;
use crate::learning::figure::{Figure, Status};

/// Costs are shown to two decimals, so a smaller saving would not show.
pub(crate) const LEAST_SAVING: f64 = 0.01;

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
    // The next six are the `Figure`s of the same names, over all the sessions.
    pub(crate) success_rate: f64,
    pub(crate) learned_rate: f64,
    pub(crate) cost: f64,
    pub(crate) eventual_cost: f64,
    pub(crate) teacher_cost: f64,
    pub(crate) days_spent: f64,
    /// The possibilities that it saves against taking no session.
    pub(crate) saving: f64,
}

/// The answer to a request for a plan. See [`plan`](crate::plan()) for an example.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Advice {
    /// The best plan.
    Best(Plan),
    /// No plan reaches the chance asked for. This one comes nearest.
    OutOfReach(Plan),
    /// The student can pay neither the taught price nor the self-taught one.
    CannotAfford,
}

impl Plan {
    /// The sessions in order. With none, the student buys the skill self-taught, or goes without
    /// if it is worth less than that.
    pub fn sessions(&self) -> &[Session] {
        &self.sessions
    }

    /// One of the plan's exact training figures, or its `BestCost`, `BestDays` or `BestCommits`.
    pub fn get(&self, figure: Figure) -> Option<f64> {
        match figure {
            Figure::SuccessRate => Some(self.success_rate),
            Figure::LearnedRate => Some(self.learned_rate),
            Figure::Cost => Some(self.cost),
            Figure::EventualCost | Figure::BestCost => Some(self.eventual_cost),
            Figure::TeacherCost => Some(self.teacher_cost),
            Figure::DaysSpent => Some(self.days_spent),
            Figure::BestDays => Some(self.total_days().into()),
            Figure::BestCommits => Some(self.commits().into()),
            _ => None,
        }
    }

    pub(crate) fn commits(&self) -> bool {
        self.sessions.iter().any(|session| session.committed)
    }

    /// Whether its chance of success is as good as the one `wanted`.
    pub(crate) fn reaches(&self, wanted: f64) -> bool {
        tolerance::reaches(self.success_rate, wanted)
    }

    /// It has sessions, but they save too little to show in a cost.
    pub(crate) fn saves_too_little(&self) -> bool {
        !self.sessions.is_empty() && tolerance::less(self.saving, LEAST_SAVING)
    }

    /// For one session with no fee: the highest fee at which it would still be worth taking.
    pub(crate) fn most_fee_worth_paying(&self) -> i32 {
        let most = self.saving.floor();
        let saves_too_little = tolerance::less(self.saving, most + LEAST_SAVING);
        most as i32 - i32::from(saves_too_little)
    }

    /// The days taken if every session is needed.
    pub(crate) fn total_days(&self) -> u32 {
        self.sessions
            .iter()
            .map(|session| session.length_days)
            .sum()
    }
}

impl Advice {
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
