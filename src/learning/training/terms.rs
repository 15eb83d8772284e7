//! What a student can afford, and what they pay in the end.
//!
//! A student who fails and goes without the skill pays nothing, which would make failing look
//! cheap. So the expected cost charges them for going without: the self-taught price, or what the
//! skill is worth to them if that is less.
//!
//! A teacher's fee is paid as each session starts. So with a fee, what a student can afford changes
//! from one attempt to the next: see [`Affordability::after_sessions`].

use super::OnFailure;
use crate::learning::figure::Status;
use crate::rules::{Price, SessionResult};

/// A skill's price, and what one student can afford of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Affordability {
    pub price: Price,
    /// What the teacher takes for each session.
    pub fee: i32,
    /// The possibilities that the fees come out of. It is `None` if there are enough, and also if
    /// there is no fee, so that students who can afford the same things are then equal.
    fees_paid_from: Option<i32>,
    /// The fee and the taught price are in hand.
    pub can_train: bool,
    /// The self-taught price is in hand.
    pub can_buy: bool,
    /// The fee is in hand, and enough for either end of a committed session.
    pub can_commit: bool,
    /// The charge for going without the skill.
    pub without: Charge,
}

/// What the end of the last attempt costs the student, fees apart.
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
    /// For a student with so many possibilities `in_hand`, and no fee to pay. `None` is enough for
    /// anything.
    #[inline(always)]
    pub fn of(price: Price, in_hand: Option<i32>) -> Self {
        Self::with_fee(price, 0, in_hand)
    }

    /// The same, with a teacher who takes a `fee` for each session.
    #[inline(always)]
    pub fn with_fee(price: Price, fee: i32, in_hand: Option<i32>) -> Self {
        let affords = |cost: i32| in_hand.is_none_or(|in_hand| in_hand >= cost);
        Self {
            price,
            fee,
            fees_paid_from: in_hand.filter(|_| fee > 0),
            can_train: affords(price.needed_with_fee(false, fee)),
            can_buy: affords(price.self_taught),
            can_commit: affords(price.needed_with_fee(true, fee)),
            without: Charge::of(price.self_taught.into()),
        }
    }

    /// What the student can still afford once the fees of so many `sessions` are paid.
    pub fn after_sessions(self, sessions: u32) -> Self {
        let Some(in_hand) = self.fees_paid_from else {
            return self;
        };
        let left = in_hand - self.fee * sessions as i32;
        Self {
            without: self.without,
            ..Self::with_fee(self.price, self.fee, Some(left))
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

    /// How many of so many `attempts` the student can pay for, or why they cannot begin. One whose
    /// last attempt is `committed` must be able to pay for them all.
    pub fn attempts_paid_for(self, attempts: u32, committed: bool) -> Result<u32, Status> {
        self.allow(committed)?;
        if self.fees_paid_from.is_none() {
            return Ok(attempts);
        }
        if committed && !self.after_sessions(attempts - 1).can_commit {
            return Err(Status::CannotCommit);
        }
        let is_paid_for = |&earlier: &u32| self.after_sessions(earlier).can_train;
        Ok((0..attempts).take_while(is_paid_for).count() as u32)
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
            SessionResult::Outstanding => self.paid().after_success - self.discount(),
        }
    }

    /// What an outstanding success saves.
    #[inline(always)]
    pub fn discount(self) -> i32 {
        self.price.map_or(0, Price::discount)
    }

    /// What the student pays for the skill, before any discount.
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
