//! What a habit does next.
//!
//! The members take their turns in the party's order, and each goes once down their wants. So a
//! habit knows how an earlier member's session went, even if that ends after the one it now chooses.

use super::offer::{Offer, Rank};
use super::party::WantId;
use super::party_state::PartyState;
use super::strategy::Habit;

/// A habit's move about the want whose turn it is.
#[derive(Clone, Copy, PartialEq)]
pub enum HabitMove {
    /// Holds the session of this rank as soon as both people are free.
    Train(Rank),
    Buy,
    Postpone,
}

impl Habit {
    /// The likeliest session that the habit allows and the student can pay for, or else its fallback.
    pub(super) fn choose(&self, state: &PartyState<'_>, id: WantId) -> HabitMove {
        let student = &state.students[id.member];
        let want = state.party.want(id);
        let commits_with = |offer: &Offer| {
            self.committed && student.in_hand >= want.price.needed_with_fee(true, offer.fee)
        };
        let sessions = state.sessions(id, false).chain(state.sessions(id, true));
        let likeliest = sessions
            .filter(|offer| offer.committed == commits_with(offer))
            .min_by_key(|offer| offer.rank);
        match likeliest {
            Some(offer) => HabitMove::Train(offer.rank),
            None if self.buys_after(student.failures(id)) && state.can_buy(id) => HabitMove::Buy,
            None => HabitMove::Postpone,
        }
    }
}
