//! Which attempts the chart's committed row eases.

use super::{Method, Training};
use crate::rules::chart::Row;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Commitment {
    None,
    /// Committing ends the matter, so only the last attempt can be committed.
    LastAttempt,
    /// Learning over time gets the row in every attempt, with nothing at stake.
    AsIf,
}

/// A change in difficulty: to every attempt, and to those that the committed row eases.
#[derive(Debug, Clone, Copy, Default)]
pub struct Harder {
    pub all: i32,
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

    /// How many times the row counts: in an early attempt, and in the last.
    pub fn counts(self) -> [i32; 2] {
        match self {
            Self::None => [0, 0],
            Self::LastAttempt => [0, 1],
            Self::AsIf => [1, 1],
        }
    }
}

impl Harder {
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
