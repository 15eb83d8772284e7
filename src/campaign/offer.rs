//! One session that a student could take: its odds, and what it costs after each result.

use std::convert::Infallible;

use super::party::{Party, WantId};
use crate::dice::named::Draws;
use crate::learning::training::OnFailure;
use crate::learning::training::check::Check;
use crate::learning::training::terms::Affordability;
use crate::rules::faces::Faces;
use crate::rules::reach::Roll;
use crate::rules::{Price, SessionResult};

/// An offer's position on its menu. 0 is the likeliest.
pub type Rank = u16;
/// Where there is no offer. It is worse than every rank.
pub const NO_OFFER: Rank = Rank::MAX;

/// One session with one tutor.
pub struct Offer {
    pub id: WantId,
    pub rank: Rank,
    /// The tutor's position among the want's tutors.
    pub tutor: u8,
    /// The tutor's position among all the people.
    pub person: u8,
    pub days: u32,
    pub committed: bool,
    pub difficulty: i32,
    /// The die total that the tutor must reach.
    pub need: u32,
    /// The same for an outstanding success, if that earns a discount.
    outstanding_need: Option<u32>,
    /// The chance of success, outstanding or not.
    pub chance: f64,
    pub outstanding_chance: f64,
    /// The possibilities paid as it starts.
    pub fee: i32,
    /// The possibilities that the student must have to start it.
    pub least_in_hand: i32,
    bill: Bill,
    /// By the face of its first die, from 1: how it ends, unless that takes more dice.
    endings: Box<[Option<Ending>]>,
}

/// How a session ends, as far as the student's price and skill depend on it. From the second on they
/// gain the skill, and from the third on they are taught it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    Failure,
    CommittedFailure,
    Success,
    Outstanding,
}

impl Ending {
    #[inline(always)]
    pub fn of(result: SessionResult, committed: bool) -> Self {
        match result {
            SessionResult::Failure if committed => Self::CommittedFailure,
            SessionResult::Failure => Self::Failure,
            SessionResult::Success => Self::Success,
            SessionResult::Outstanding => Self::Outstanding,
        }
    }
}

/// The possibilities that a student pays for the skill when a session ends.
#[derive(Debug, Clone, Copy)]
pub struct Bill {
    pub on_success: i32,
    pub on_outstanding: i32,
    pub on_failure: i32,
}

impl Bill {
    /// That of a committed session. An uncommitted one is the same, but for costing nothing if it fails.
    #[inline(always)]
    pub fn if_committed(price: Price) -> Self {
        let bills = Affordability::of(price, None).bills(true, OnFailure::GiveUp);
        Self {
            on_success: bills.paid_after(SessionResult::Success),
            on_outstanding: bills.paid_after(SessionResult::Outstanding),
            on_failure: bills.paid_after(SessionResult::Failure),
        }
    }
}

impl Offer {
    #[inline]
    pub fn chance_of(&self, result: SessionResult) -> f64 {
        match result {
            SessionResult::Failure => 1.0 - self.chance,
            SessionResult::Success => self.chance - self.outstanding_chance,
            SessionResult::Outstanding => self.outstanding_chance,
        }
    }

    /// Rolls the session with these `dice`.
    #[inline(always)]
    pub fn roll(&self, party: &Party<'_>, mut dice: Draws) -> SessionResult {
        let tutor = party.tutor(self.id, self.tutor.into());
        let next_face = |_| Ok::<_, Infallible>(dice.face(tutor.roll.sides));
        let Ok(throw) = tutor
            .roll
            .throw(self.need, tutor.training.spends(), next_face);
        if !throw.success {
            SessionResult::Failure
        } else if self
            .outstanding_need
            .is_some_and(|need| throw.total >= need)
        {
            SessionResult::Outstanding
        } else {
            SessionResult::Success
        }
    }

    /// What the [roll](Self::roll) comes to. Mostly the first die tells, which takes no branch for the
    /// processor to guess wrong.
    #[inline(always)]
    pub fn ending(&self, party: &Party<'_>, dice: Draws) -> Ending {
        let face = dice.clone().face(self.endings.len() as u32);
        match self.endings[face as usize - 1] {
            Some(ending) => ending,
            None => self.ending_of_all_dice(party, dice),
        }
    }

    #[cold]
    fn ending_of_all_dice(&self, party: &Party<'_>, dice: Draws) -> Ending {
        Ending::of(self.roll(party, dice), self.committed)
    }

    /// The results that can happen.
    #[inline]
    pub fn results(&self) -> impl Iterator<Item = SessionResult> {
        let all = SessionResult::ALL.into_iter();
        all.filter(|&result| self.chance_of(result) > 0.0)
    }

    /// What the student pays for the skill when it ends. None if they go without.
    #[inline]
    pub fn price_after(&self, result: SessionResult) -> Option<i32> {
        match result {
            SessionResult::Failure => self.committed.then_some(self.bill.on_failure),
            SessionResult::Success => Some(self.bill.on_success),
            SessionResult::Outstanding => Some(self.bill.on_outstanding),
        }
    }

    /// After so many `failures` in this downtime. None if the rules forbid such a session.
    pub(super) fn unranked(
        party: &Party<'_>,
        id: WantId,
        tutor: usize,
        days: u32,
        committed: bool,
        failures: usize,
    ) -> Option<Self> {
        let want = party.want(id);
        let check = want.tutors[tutor].check(days, committed, party.rules)?;
        let difficulty = check.last + check.added_by(failures as u32);
        let chances = check.attempt(difficulty);
        let need = check.need(difficulty);
        Some(Self {
            id,
            rank: NO_OFFER,
            tutor: tutor as u8,
            person: want.tutors[tutor].person as u8,
            days,
            committed,
            difficulty,
            need,
            outstanding_need: check.outstanding_need(difficulty),
            chance: chances.success,
            outstanding_chance: chances.outstanding,
            fee: want.tutors[tutor].fee,
            least_in_hand: want
                .price
                .needed_with_fee(committed, want.tutors[tutor].fee),
            bill: Bill::if_committed(want.price),
            endings: endings_by_first_die(&check, difficulty, committed),
        })
    }
}

/// See [`Offer::endings`].
fn endings_by_first_die(check: &Check, difficulty: i32, committed: bool) -> Box<[Option<Ending>]> {
    let roll = check.dice.roll(check.teacher);
    let need = check.need(difficulty);
    let outstanding_need = check.outstanding_need(difficulty);
    let first_die = roll.first_die(need, check.spends);

    // More dice only add. So a face that rolls again settles the roll too, if it is enough by itself.
    let without_more_dice = Roll {
        again: Faces::default(),
        ..roll
    };
    let for_best_result = without_more_dice.first_die(outstanding_need.unwrap_or(need), false);
    let best_result = match outstanding_need {
        Some(_) => SessionResult::Outstanding,
        None => SessionResult::Success,
    };

    let ending = |face| {
        let result = if for_best_result.with(face).succeeds {
            best_result
        } else if first_die.with(face).goes_on {
            return None;
        } else if first_die.with(face).succeeds {
            SessionResult::Success
        } else {
            SessionResult::Failure
        };
        Some(Ending::of(result, committed))
    };
    (1..=roll.sides).map(ending).collect()
}
