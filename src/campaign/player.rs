//! A strategy made ready for one party: all that does not depend on the dice.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::foresight::{Foresight, Ground, TooLarge};
use super::menu::{Menus, NONE};
use super::party::{Party, Tutor};
use super::strategy::{Fallback, Habit, Length, Strategy};
use super::turn::{BUY, Step, Turn, WAIT};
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
        let grounds = Ground::of_party(party, &menus)?
            .0
            .into_par_iter()
            .enumerate();
        let solved = grounds
            .map(|(member, ground)| Foresight::solve(party, &menus, member, ground))
            .collect();
        Ok(Self {
            party,
            mind: Mind::Foresight(solved),
            menus,
        })
    }

    /// What a `habit` does about one want in each of `N` trials. A session with a tutor must end
    /// within the days that the two have `together`, which are 0 for one who cannot teach now.
    #[inline(always)]
    pub fn by_habit<const N: usize>(
        &self,
        habit: &Habit,
        [member, want, failed]: [usize; 3],
        in_hand: &[u16; N],
        together: impl Fn(&Tutor) -> [u16; N],
    ) -> [u16; N] {
        let (want, menu) = (
            &self.party.wants[member][want],
            &self.menus.of[member][want],
        );
        let (mut free, mut committed, commits) = ([NONE; N], [NONE; N], habit.committed);
        if failed < self.party.attempts() && !menu.offers.is_empty() {
            for (number, tutor) in want.tutors.iter().enumerate() {
                let days = together(tutor);
                take_likelier(&mut free, &menu.ladders[0][number], &days);
                if commits {
                    take_likelier(&mut committed, &menu.ladders[1][number], &days);
                }
            }
        }
        let buys = Fallback::Buy
            == if failed > 0 {
                habit.on_failure
            } else {
                habit.without_teacher
            };
        let (price, mut steps) = (want.price.narrow(), [WAIT; N]);
        for lane in 0..N {
            let terms = Terms::of(price, Some(in_hand[lane].into()));
            let likeliest =
                select_unpredictable(commits & terms.can_commit, committed[lane], free[lane]);
            let otherwise = select_unpredictable(buys & terms.can_buy, BUY, WAIT);
            steps[lane] =
                select_unpredictable(terms.can_train & (likeliest != NONE), likeliest, otherwise);
        }
        steps
    }

    /// What the character would do if every tutor who is there were free whenever they are.
    pub fn step_alone(&self, turn: Turn) -> Step {
        let together = |tutor: &Tutor| {
            if tutor.serves_alone(self.party, turn.there) {
                turn.days
            } else {
                0
            }
        };
        match &self.mind {
            Mind::Habit(habit) => Step::of(
                self.by_habit(
                    habit,
                    [turn.member, turn.want, turn.failed],
                    &[turn.in_hand as u16],
                    |tutor| [together(tutor) as u16],
                )[0],
            ),
            Mind::Foresight(members) => {
                members[turn.member].step(self.party, &self.menus, turn, together)
            }
        }
    }

    /// The two make the same choice in every state.
    pub fn is_twin(&self, other: &Self) -> bool {
        let plain = |player: &Self| match player.mind {
            Mind::Habit(habit) => Some(Habit {
                length: Length::None,
                ..habit
            }),
            Mind::Foresight(_) => None,
        };
        self.party.rules == other.party.rules
            && self.menus.lengths == other.menus.lengths
            && plain(self) == plain(other)
    }
}

/// Takes each offer of a `ladder` wherever it fits the `days`, and is preferred to the `best` so far.
#[inline(always)]
fn take_likelier<const N: usize>(best: &mut [u16; N], ladder: &[(u16, u16)], days: &[u16; N]) {
    for &(length, offer) in ladder {
        for (best, &days) in best.iter_mut().zip(days) {
            *best = (*best).min(select_unpredictable(days >= length, offer, NONE));
        }
    }
}
