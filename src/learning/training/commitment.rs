//! Which attempts the chart's committed row eases.

use super::{Method, Training};
use crate::rules::chart::Row;

/// Whether a setup gets the committed row, and in which attempts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Commitment {
    None,
    /// Committing ends the matter, so only the last attempt can be committed.
    LastAttempt,
    /// Learning over time gets the row in every attempt, with nothing at stake.
    AsIf,
}

/// A change in difficulty. It lets other values of the chart be tried without resolving the setup
/// again.
#[derive(Debug, Clone, Copy, Default)]
pub struct DifficultyChange {
    /// Added in every attempt.
    pub all: i32,
    /// Also added in the attempts that get the committed row.
    pub committed: i32,
}

impl Commitment {
    pub fn of(training: &Training) -> Self {
        match (training.method, training.committed) {
            (Method::Time, _) => Self::AsIf,
            (Method::Possibilities, true) => Self::LastAttempt,
            (Method::Possibilities, false) => Self::None,
        }
    }

    /// How many times the row counts, 0 or 1, in an attempt before the last.
    pub fn times_early(self) -> i32 {
        (self == Self::AsIf).into()
    }

    /// How many times it counts in the last attempt.
    pub fn times_last(self) -> i32 {
        (self != Self::None).into()
    }
}

impl DifficultyChange {
    pub fn by(all: i32) -> Self {
        Self { all, committed: 0 }
    }

    /// What a `change` to one row does to a setup in which it counts so many `times`.
    pub fn row(row: Row, change: i32, times: i32) -> Self {
        if row == Row::COMMITTED {
            Self {
                all: 0,
                committed: change,
            }
        } else {
            Self::by(change * times)
        }
    }
}
