//! Look-ahead for a party that is too large to solve.
//!
//! It splits the question in two. What the rest of the campaign will cost is worked out beforehand
//! for each member apart, in [`future`], from the rough picture of later downtimes in [`outlook`].
//! [`fellows`] adds what members gain by being able to teach each other. [`closing`] puts those
//! together into the cost of ending this downtime in any state.
//!
//! This downtime is then planned for the whole party. [`search`] builds a [`plan`] out of small
//! [`changes`], each weighed by its student's [`forecast`]. [`dispatch`] starts those that can start
//! today. After every roll the rest is planned anew, so no move rests on a later roll.
//! [`known_moves`] spares planning the same again in another trial.

mod changes;
mod closing;
mod dispatch;
mod fellows;
mod forecast;
mod future;
mod known_moves;
mod outlook;
mod plan;
mod search;
mod table;

use rayon::prelude::*;

use self::changes::TutorsByMerit;
use self::closing::ClosingCosts;
use self::fellows::FellowSavings;
use self::forecast::Forecaster;
use self::future::FutureCosts;
use self::known_moves::KnownMoves;
use self::outlook::Outlook;
use super::menu::Menus;
use super::party::Party;
use super::party_state::{Move, PartyState};

/// All of the approximation's work that does not depend on the dice.
pub struct Approximation {
    /// By member.
    futures: Vec<FutureCosts>,
    fellow_savings: FellowSavings,
    tutors_by_merit: TutorsByMerit,
    known_moves: KnownMoves,
}

impl Approximation {
    /// The `menus` must hold every session. The more `caution`, the less a member counts on tutors
    /// whom others want too: it is the sessions that each of their wants is taken to need in a downtime.
    /// The `progress` gets a [heartbeat](crate::engine::heartbeat).
    pub fn of(
        party: &Party<'_>,
        menus: &Menus,
        caution: f64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let outlook = Outlook::new(party, menus, caution);
        Self {
            futures: (0..party.members())
                .into_par_iter()
                .map(|member| FutureCosts::of(&outlook, member, progress))
                .collect(),
            fellow_savings: FellowSavings::of(&outlook, progress),
            tutors_by_merit: TutorsByMerit::of(&outlook),
            known_moves: KnownMoves::new(),
        }
    }

    /// The next moves in a `state` in which no session is due. They are all for today, and end with
    /// waiting unless there is more to decide after them.
    pub fn next_moves(&self, state: &PartyState<'_>) -> Vec<Move> {
        if !state.can_move() {
            return vec![Move::Wait];
        }
        self.known_moves
            .get_or_plan(state, || self.plan_moves(state))
    }

    fn plan_moves(&self, state: &PartyState<'_>) -> Vec<Move> {
        let closing = ClosingCosts::new(state, &self.futures, &self.fellow_savings);
        let forecaster = Forecaster {
            state,
            closing: &closing,
        };
        let plan = search::best_plan(forecaster, &self.tutors_by_merit);
        dispatch::todays_moves(forecaster, &plan)
    }
}
