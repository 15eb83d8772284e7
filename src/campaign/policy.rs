//! A strategy made ready for one party: all that does not depend on the dice.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::menu::{Menus, NONE};
use super::model::{BUY, Step, Turn, WAIT};
use super::party::{Party, Tutor};
use super::solver::cost_to_go::{CostToGo, StateSpace, TooLarge};
use super::strategy::{Fallback, Habit, Length, Strategy};
use crate::learning::figure::Status;
use crate::learning::training::terms::Terms;

pub struct Policy<'a> {
    pub party: &'a Party<'a>,
    pub menus: Menus,
    pub chooser: Chooser,
}

pub enum Chooser {
    Habit(Habit),
    /// By member.
    LookAhead(Vec<CostToGo>),
}

impl<'a> Party<'a> {
    /// Every session worth considering, which is what look-ahead chooses among.
    pub fn every_session(&self) -> Menus {
        Menus::new(self, Length::Longest.days(self.rules), 0.0)
    }

    /// The states that the solver needs.
    pub fn states(&self) -> Result<usize, TooLarge> {
        StateSpace::of_party(self, &self.every_session()).map(|(_, states)| states)
    }
}

impl<'a> Policy<'a> {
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
            chooser: Chooser::Habit(habit),
        })
    }

    pub fn looking_ahead(party: &'a Party<'a>) -> Result<Self, TooLarge> {
        let menus = party.every_session();
        let grounds = StateSpace::of_party(party, &menus)?
            .0
            .into_par_iter()
            .enumerate();
        let solved = grounds
            .map(|(member, ground)| CostToGo::solve(party, &menus, member, ground))
            .collect();
        Ok(Self {
            party,
            chooser: Chooser::LookAhead(solved),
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
        match &self.chooser {
            Chooser::Habit(habit) => Step::of(
                self.by_habit(
                    habit,
                    [turn.member, turn.want, turn.failed],
                    &[turn.in_hand as u16],
                    |tutor| [together(tutor) as u16],
                )[0],
            ),
            Chooser::LookAhead(members) => {
                members[turn.member].step(self.party, &self.menus, turn, together)
            }
        }
    }

    /// The two make the same choice in every state.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let plain = |policy: &Self| match policy.chooser {
            Chooser::Habit(habit) => Some(Habit {
                length: Length::None,
                ..habit
            }),
            Chooser::LookAhead(_) => None,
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
