//! The moves that have been planned already, by the state that they are for.
//!
//! Every trial starts alike, and its first downtime, with the most wants open, is the slowest to plan.
//! The moves depend on nothing but the state, so it changes no result whether they are remembered.

use quick_cache::sync::Cache;

use crate::campaign::offer::Rank;
use crate::campaign::party::WantId;
use crate::campaign::party_state::{Move, PartyState, Student};

/// A party of four with three teachers meets some hundreds of states in its first downtime.
const MOST_STATES: usize = 2048;

pub struct KnownMoves(Cache<StateKey, Vec<Move>>);

/// All of a [`PartyState`] that can differ within one downtime.
#[derive(Clone, PartialEq, Eq, Hash)]
struct StateKey {
    students: Vec<Student>,
    today: u32,
    days_left: Vec<u32>,
    /// When each ends is among the `days_left`.
    running: Vec<(WantId, Rank)>,
}

impl KnownMoves {
    pub fn new() -> Self {
        Self(Cache::new(MOST_STATES))
    }

    /// Calls `plan` unless the moves in this `state` are known.
    pub fn get_or_plan(
        &self,
        state: &PartyState<'_>,
        plan: impl FnOnce() -> Vec<Move>,
    ) -> Vec<Move> {
        // Later states seldom come twice.
        if state.adventure > 0 {
            return plan();
        }
        let running = state.running.iter().map(|session| session.offer);
        let key = StateKey {
            students: state.students.clone(),
            today: state.today,
            days_left: state.days_left.clone(),
            running: running.map(|offer| (offer.id, offer.rank)).collect(),
        };
        self.0.get(&key).unwrap_or_else(|| {
            let moves = plan();
            self.0.insert(key, moves.clone());
            moves
        })
    }
}
