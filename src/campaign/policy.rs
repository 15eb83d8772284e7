//! A strategy made ready for one party, so that it can choose a move in any turn.

use rayon::prelude::*;

use super::menu::Menus;
use super::model::{LegalMoves, Move, Turn};
use super::party::{Party, Tutor};
use super::solver::cost_to_go::CostToGo;
use super::solver::state_space::{StateSpace, TooLarge};
use super::strategy::{Habit, Length, Strategy};
use crate::learning::figure::Status;

/// All of a strategy's work that does not depend on the dice.
pub struct Policy<'a> {
    pub party: &'a Party<'a>,
    /// The sessions that it considers.
    pub menus: Menus,
    pub chooser: Chooser,
}

pub enum Chooser {
    Habit(Habit),
    /// By member, each solved as if alone.
    LookAhead(Vec<CostToGo>),
}

impl Party<'_> {
    /// Every session worth considering, which is what look-ahead chooses among.
    pub fn every_session(&self) -> Menus {
        Menus::new(
            self,
            Length::Longest.days(self.rules, self.longest_downtime(None)),
            0.0,
        )
    }

    /// How many states the solver needs for all the members.
    pub fn states(&self) -> Result<usize, TooLarge> {
        let spaces = StateSpace::of_party(self, &self.every_session())?;
        Ok(spaces.iter().map(|space| space.size).sum())
    }
}

impl<'a> Policy<'a> {
    /// The error is why this party cannot play the strategy. While look-ahead is solved, the
    /// `progress` gets a [heartbeat](crate::engine::heartbeat).
    pub fn of(
        party: &'a Party<'a>,
        strategy: &Strategy,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self, Status> {
        let Some(habit) = strategy.habit() else {
            return Self::look_ahead(party, progress).map_err(|_| Status::TooLarge);
        };
        if matches!(habit.length, Length::Days(days) if party.rules.time.is_too_short(days)) {
            return Err(Status::TooShort);
        }
        Ok(Self {
            party,
            menus: Menus::new(
                party,
                habit.length.days(party.rules, party.longest_downtime(None)),
                habit.min_chance,
            ),
            chooser: Chooser::Habit(habit),
        })
    }

    pub fn look_ahead(
        party: &'a Party<'a>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self, TooLarge> {
        let menus = party.every_session();
        let solved = StateSpace::of_party(party, &menus)?
            .into_par_iter()
            .map(|space| CostToGo::solve(party, &menus, space, progress))
            .collect();
        Ok(Self {
            party,
            menus,
            chooser: Chooser::LookAhead(solved),
        })
    }

    /// The move to make in a `turn`. `days_with` is as for [`Turn::legal_moves`].
    #[inline]
    pub fn choose(&self, turn: Turn, days_with: impl Fn(&Tutor) -> u32) -> Move<'_> {
        let moves = turn.legal_moves(self.party, &self.menus, days_with);
        match &self.chooser {
            Chooser::Habit(habit) => move_by_habit(habit, turn, &moves),
            Chooser::LookAhead(members) => members[turn.id.member].best_move(turn, &moves),
        }
    }

    /// The move of a member who is [as if alone](Turn::days_alone_with).
    #[inline]
    pub fn choose_alone(&self, turn: Turn) -> Move<'_> {
        self.choose(turn, |tutor| turn.days_alone_with(self.party, tutor))
    }

    /// Whether the two are known to make the same move in every turn.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let choose_alike = match (&self.chooser, &other.chooser) {
            // Two ways to name the same lengths are no difference, so only the days are compared.
            (Chooser::Habit(habit), Chooser::Habit(other)) => {
                let length = other.length;
                Habit { length, ..*habit } == *other
            }
            (Chooser::LookAhead(_), Chooser::LookAhead(_)) => true,
            _ => false,
        };
        choose_alike
            && self.menus.lengths == other.menus.lengths
            && self.party.rules == other.party.rules
    }
}

/// The likeliest session that the habit allows, or else its fallback.
#[inline]
fn move_by_habit<'a>(
    habit: &Habit,
    turn: Turn,
    moves: &LegalMoves<'a, impl Fn(&Tutor) -> u32>,
) -> Move<'a> {
    let sessions = moves.sessions(habit.committed && moves.terms.can_commit);
    match sessions.min_by_key(|session| session.offer.rank) {
        Some(session) => Move::Train(session),
        None if habit.buys_after(turn.failures) && moves.terms.can_buy => Move::Buy,
        None => Move::Wait,
    }
}
