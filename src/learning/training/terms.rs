//! What a student can afford, and what they pay in the end.
//!
//! A student who fails and goes without the skill pays nothing, which would make failing look
//! cheap. So the expected cost charges them for going without: the self-taught price, or what the
//! skill is worth to them if that is less.

use super::OnFailure;
use crate::learning::figure::Status;
use crate::rules::{Price, SessionResult};

/// A skill's price, and what one student can afford of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Affordability {
    pub price: Price,
    /// The taught price is in hand.
    pub can_train: bool,
    /// The self-taught price is in hand.
    pub can_buy: bool,
    /// Enough is in hand for either end of a committed session.
    pub can_commit: bool,
    /// The charge for going without the skill.
    pub without: Charge,
}

/// What the end of the last attempt costs the student.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct EndCosts {
    /// None when learning over time.
    pub price: Option<Price>,
    /// What the student pays for the skill if every attempt fails, unless they go without.
    bought: Option<i32>,
    /// The charge for going without the skill.
    without: Charge,
}

/// An amount for each way that the attempts can end.
#[derive(Debug, Clone, Copy, Default)]
pub struct Payments<Amount> {
    pub after_success: Amount,
    pub after_failure: Amount,
}

/// A number of possibilities that need not be whole. It holds a float's bits, so that it can be
/// hashed.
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

impl Affordability {
    /// For a student with so many possibilities `in_hand`. `None` is enough for anything.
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
    pub fn with_worth(self, worth: Option<f64>) -> Self {
        let Some(worth) = worth else {
            return self;
        };
        let without = Charge::of(worth.min(self.without.get()));
        Self { without, ..self }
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
        if !self.can_train {
            Err(Status::CannotAfford)
        } else if committed && !self.can_commit {
            Err(Status::CannotCommit)
        } else {
            Ok(())
        }
    }

    /// The costs for a student whose last attempt is `committed` or not.
    #[inline(always)]
    pub fn bills(self, committed: bool, on_failure: OnFailure) -> EndCosts {
        let bought = if committed {
            Some(self.price.failed_commitment)
        } else if self.can_buy && on_failure == OnFailure::Buy {
            Some(self.price.self_taught)
        } else {
            None
        };
        EndCosts {
            price: Some(self.price),
            bought,
            without: self.without,
        }
    }
}

impl EndCosts {
    /// Learning over time costs no possibilities.
    pub const OVER_TIME: Self = Self {
        price: None,
        bought: None,
        without: Charge(0),
    };

    /// The student ends with the skill even if every attempt fails.
    pub fn buys(self) -> bool {
        self.bought.is_some()
    }

    /// What the student pays for the skill when the last attempt has this `result`.
    #[inline(always)]
    pub fn paid_after(self, result: SessionResult) -> i32 {
        match result {
            SessionResult::Failure => self.paid().after_failure,
            SessionResult::Success => self.paid().after_success,
        }
    }

    /// What the student pays after a success, and after a failure.
    #[inline(always)]
    pub fn paid(self) -> Payments<i32> {
        Payments {
            after_success: self.price.map_or(0, |price| price.taught),
            after_failure: self.bought.unwrap_or(0),
        }
    }

    /// The same, but with the charge for going without. Learning over time has no such cost.
    pub fn eventual(self) -> Option<Payments<f64>> {
        Some(Payments {
            after_success: self.price?.taught.into(),
            after_failure: self.bought.map_or(self.without.get(), f64::from),
        })
    }
}

impl<Amount: Into<f64>> Payments<Amount> {
    /// Their mean, by the chances of `success` and of `failure`.
    pub fn mean(self, success: f64, failure: f64) -> f64 {
        let after_success = self.after_success.into();
        let after_failure = self.after_failure.into();
        // The chances may not add up to exactly 1, and a certain cost must read as one.
        if after_success == after_failure {
            return after_success;
        }
        success * after_success + failure * after_failure
    }
}
