//! A strategy made ready for one party: all that does not depend on the dice.

use rayon::prelude::*;

use super::foresight::{Foresight, Ground, TooLarge};
use super::menu::{Menus, NONE};
use super::party::{Party, Tutor};
use super::strategy::{Fallback, Habit, Length, Strategy};
use super::turn::{Step, Turn};
use crate::learning::figure::Status;
use crate::learning::training::terms::Terms;

pub struct Player<'a> {
    pub party: &'a Party<'a>,
    pub menus: Menus,
    pub mind: Mind,
}

pub enum Mind {
    Habit(Habit),
    /// By member.
    Foresight(Vec<Foresight>),
}

impl<'a> Party<'a> {
    /// Every session worth considering, which is what look-ahead chooses among.
    pub fn every_session(&self) -> Menus {
        Menus::new(self, Length::Longest.days(self.rules), 0.0)
    }

    /// The states that the solver needs.
    pub fn states(&self) -> Result<usize, TooLarge> {
        Ground::of_party(self, &self.every_session()).map(|(_, states)| states)
    }
}

impl<'a> Player<'a> {
    pub fn of(party: &'a Party<'a>, strategy: &Strategy) -> Result<Self, Status> {
        let Some(habit) = strategy.habit() else {
            return Self::looking_ahead(party).map_err(|_| Status::TooLarge);
        };
        if matches!(habit.length, Length::Days(days) if party.rules.time.is_too_short(days)) {
            return Err(Status::TooShort);
        }
        Ok(Self {
            party,
            menus: Menus::new(party, habit.length.days(party.rules), habit.min_chance),
            mind: Mind::Habit(habit),
        })
    }

    pub fn looking_ahead(party: &'a Party<'a>) -> Result<Self, TooLarge> {
        let menus = party.every_session();
        let grounds = Ground::of_party(party, &menus)?.0.into_par_iter().enumerate();
        let solved =
            grounds.map(|(member, ground)| Foresight::solve(party, &menus, member, ground));
        Ok(Self { party, mind: Mind::Foresight(solved.collect()), menus })
    }

    /// What the character does. A session with a tutor must end within the days that the two have
    /// `together`, which are 0 for one who cannot teach now.
    #[inline(always)]
    pub fn step(&self, turn: Turn, together: impl Fn(&Tutor) -> u32) -> Step {
        let (want, menu) =
            (&self.party.wants[turn.member][turn.want], &self.menus.of[turn.member][turn.want]);
        let habit = match &self.mind {
            Mind::Habit(habit) => habit,
            Mind::Foresight(members) => {
                return members[turn.member].step(self.party, menu, turn, together);
            }
        };
        let (terms, mut likeliest) = (Terms::of(want.price, Some(turn.in_hand)), NONE);
        if turn.failed < self.party.attempts() && !menu.offers.is_empty() {
            for (number, tutor) in want.tutors.iter().enumerate() {
                likeliest = likeliest.min(menu.best(
                    number,
                    habit.committed & terms.can_commit,
                    self.menus.fitting(together(tutor)),
                ));
            }
        }
        let fallback = if turn.failed > 0 { habit.on_failure } else { habit.without_teacher };
        let otherwise =
            if (fallback == Fallback::Buy) & terms.can_buy { Step::Buy } else { Step::Wait };
        std::hint::select_unpredictable(
            terms.can_train & (likeliest != NONE),
            Step::Train(likeliest),
            otherwise,
        )
    }

    /// What the character would do if every tutor who is there were free whenever they are.
    pub fn step_alone(&self, turn: Turn) -> Step {
        self.step(
            turn,
            |tutor| if tutor.serves_alone(self.party, turn.there) { turn.days } else { 0 },
        )
    }

    /// The two make the same choice in every state.
    pub fn is_twin(&self, other: &Self) -> bool {
        let plain = |player: &Self| match player.mind {
            Mind::Habit(habit) => Some(Habit { length: Length::None, ..habit }),
            Mind::Foresight(_) => None,
        };
        self.party.rules == other.party.rules
            && self.menus.lengths == other.menus.lengths
            && plain(self) == plain(other)
    }
}
