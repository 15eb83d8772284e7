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
    /// What going without is charged at.
    pub without: Charge,
}

/// What the end of the last attempt costs the student.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bills {
    /// None when learning over time.
    pub price: Option<Price>,
    /// What the student pays for the skill if every attempt fails, unless they go without.
    bought: Option<i32>,
    without: Charge,
}

/// A number of possibilities that need not be whole, in a form that can be a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Charge(u64);

impl Charge {
    #[inline(always)]
    fn of(possibilities: f64) -> Self {
        Self(possibilities.to_bits())
    }

    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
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
            without: Charge::of(price.self_taught.into()),
        }
    }

    /// For a student to whom the skill has this `worth`.
    pub fn valuing(self, worth: Option<f64>) -> Self {
        Self {
            without: Charge::of(worth.unwrap_or(f64::INFINITY).min(self.without.get())),
            ..self
        }
    }

    /// What a sensible student does about a skill that no session has given.
    pub fn fallback(self) -> OnFailure {
        if self.without.get() < self.price.self_taught.into() {
            OnFailure::GiveUp
        } else {
            OnFailure::Buy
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

    #[inline(always)]
    pub fn bills(self, committed: bool, on_failure: OnFailure) -> Bills {
        let bought = match committed {
            true => Some(self.price.failed_commitment),
            false => {
                (self.can_buy && on_failure == OnFailure::Buy).then_some(self.price.self_taught)
            }
        };
        Bills {
            price: Some(self.price),
            bought,
            without: self.without,
        }
    }
}

impl Bills {
    pub const OVER_TIME: Self = Self {
        price: None,
        bought: None,
        without: Charge(0),
    };

    /// The student ends with the skill even if every attempt fails.
    pub fn buys(self) -> bool {
        self.bought.is_some()
    }

    /// What the student pays after a success, and after a failure.
    #[inline(always)]
    pub fn paid(self) -> (i32, i32) {
        (
            self.price.map_or(0, |price| price.taught),
            self.bought.unwrap_or(0),
        )
    }

    /// The same, with going without charged for.
    pub fn eventual(self) -> Option<(f64, f64)> {
        self.price.map(|price| {
            (
                price.taught.into(),
                self.bought.map_or(self.without.get(), f64::from),
            )
        })
    }
}

/// The mean of two bills, by the chances of success and of failure.
pub fn expected<Bill: Into<f64>>(
    success: f64,
    failure: f64,
    (taught, failed): (Bill, Bill),
) -> f64 {
    let (taught, failed) = (taught.into(), failed.into());
    if taught == failed {
        taught
    } else {
        success * taught + failure * failed
    }
}
