//! A habit's move in every lane at once.
//!
//! A move is coded as one number: an offer's [rank](crate::campaign::menu), [`BUY`] or [`WAIT`]. A
//! lower rank is a likelier session, so a habit's choice is the least rank among the offers that fit
//! the lane's days. That is a comparison and a minimum for each offer, with no branch, which the
//! compiler turns into vector instructions.

use std::hint::select_unpredictable;

use super::lanes::{LANES, Lanes};
use crate::campaign::menu::Rung;
use crate::campaign::model::{self, Move};
use crate::campaign::offer::{NO_OFFER, Rank};
use crate::campaign::party::{Tutor, WantId};
use crate::campaign::policy::Policy;
use crate::campaign::strategy::Habit;
use crate::learning::training::terms::Affordability;

pub type MoveCode = u16;
pub const BUY: MoveCode = MoveCode::MAX - 1;
pub const WAIT: MoveCode = MoveCode::MAX;

/// The decision that some lanes have all come to.
#[derive(Clone, Copy)]
pub struct SharedTurn {
    pub id: WantId,
    /// The sessions for this want that have failed in this downtime.
    pub failures: usize,
}

#[inline(always)]
pub fn code_of(choice: Move<'_>) -> MoveCode {
    match choice {
        Move::Wait => WAIT,
        Move::Buy => BUY,
        Move::Train(session) => session.offer.rank,
    }
}

/// What a `policy` with this `habit` does in each lane. `days_with` gives the days left that the
/// student has together with a tutor, which are 0 where that tutor cannot teach now.
#[inline(always)]
pub fn by_habit(
    policy: &Policy<'_>,
    habit: &Habit,
    turn: SharedTurn,
    in_hand: &Lanes<u16>,
    days_with: impl Fn(&Tutor) -> Lanes<u16>,
) -> Lanes<MoveCode> {
    let want = policy.party.want(turn.id);
    let menu = policy.menus.first(turn.id);
    let commits = habit.committed;

    let mut best_uncommitted = Lanes::all(NO_OFFER);
    let mut best_committed = Lanes::all(NO_OFFER);
    if model::has_attempt_left(policy.party, turn.failures) && !menu.offers.is_empty() {
        for (position, tutor) in want.tutors.iter().enumerate() {
            let days = days_with(tutor);
            let ladder = |committed| &menu.by_tutor(committed)[position].ladder;
            take_likelier(&mut best_uncommitted, ladder(false), &days);
            if commits {
                take_likelier(&mut best_committed, ladder(true), &days);
            }
        }
    }

    let buys = habit.buys_after(turn.failures);
    let price = want.price.narrow();
    let mut moves = Lanes::all(WAIT);
    for lane in 0..LANES {
        // `&` in place of `&&`, which would be a branch.
        let terms = Affordability::of(price, Some(in_hand[lane].into()));
        let session = select_unpredictable(
            commits & terms.can_commit,
            best_committed[lane],
            best_uncommitted[lane],
        );
        let fallback = select_unpredictable(buys & terms.can_buy, BUY, WAIT);
        let trains = terms.can_train & (session != NO_OFFER);
        moves[lane] = select_unpredictable(trains, session, fallback);
    }
    moves
}

/// Takes each offer of a `ladder` wherever it fits the `days`, and is better than the `best` so far.
#[inline(always)]
fn take_likelier(best: &mut Lanes<Rank>, ladder: &[Rung], days: &Lanes<u16>) {
    for &rung in ladder {
        for (best, &days) in best.iter_mut().zip(days.iter()) {
            *best = (*best).min(select_unpredictable(days >= rung.days, rung.rank, NO_OFFER));
        }
    }
}
