//! What a student can afford, and what they pay in the end.

use super::OnFailure;
use crate::learning::figure::Status;
use crate::rules::Price;

/// A skill's price, as it stands to one student's means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Terms {
    pub price: Price,
    pub can_train: bool,
    pub can_buy: bool,
    pub can_commit: bool,
}

/// What the end of the last attempt costs the student.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bills {
    /// None when learning over time.
    pub price: Option<Price>,
    /// The student pays the self-taught cost if every attempt fails.
    pub buys: bool,
}

impl Terms {
    /// With nothing said of what is `in_hand`, it is enough.
    #[inline(always)]
    pub fn of(price: Price, in_hand: Option<i32>) -> Self {
        let affords = |cost: i32| in_hand.is_none_or(|in_hand| in_hand >= cost);
        Self {
            price,
            can_train: affords(price.needed(false)),
            can_buy: affords(price.self_taught),
            can_commit: affords(price.needed(true)),
        }
    }

    /// Whether the student can take a session, or why not.
    pub fn allow(self, committed: bool) -> Result<(), Status> {
        match (self.can_train, committed && !self.can_commit) {
            (false, _) => Err(Status::CannotAfford),
            (true, true) => Err(Status::CannotCommit),
            (true, false) => Ok(()),
        }
    }

    pub fn bills(self, committed: bool, on_failure: OnFailure) -> Bills {
        let buys = self.can_buy && (committed || on_failure == OnFailure::Buy);
        Bills { price: Some(self.price), buys }
    }
}

impl Bills {
    pub const OVER_TIME: Self = Self { price: None, buys: false };

    /// What the student pays after a success, and after a failure.
    pub fn paid(self) -> (i32, i32) {
        self.price
            .map_or((0, 0), |price| (price.taught, if self.buys { price.self_taught } else { 0 }))
    }

    /// The same, with going without charged at the self-taught price.
    pub fn eventual(self) -> Option<(i32, i32)> {
        self.price.map(|price| (price.taught, price.self_taught))
    }
}

/// The mean of two bills, by the chances of success and of failure.
pub fn expected(success: f64, failure: f64, (taught, failed): (i32, i32)) -> f64 {
    if taught == failed {
        taught.into()
    } else {
        success * f64::from(taught) + failure * f64::from(failed)
    }
}
