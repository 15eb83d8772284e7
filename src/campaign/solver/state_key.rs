//! A key that is the same for two states from which the same can happen, whatever the purses.
//!
//! It leaves out what can no longer matter: a teacher whom nobody needs, a failure at a want that is
//! settled, and days that no session can use. If sessions take 7 or 11 days and one more is to come,
//! then 7 to 10 days left are all alike, and count as 7.
//!
//! Each person's days can be rounded by themselves, even though people wait for each other. A session
//! starts when the busier of its two people is free, so the days that are left after it are one person's
//! days now, less the lengths of a chain of sessions. Say that A has 20 days and B has 16, B teaches C for 7,
//! and C then teaches A for 7: that fits if B's days reach 14 and A's reach 7. Every question of what fits is
//! of that form, "do these days reach that sum of lengths?", and no chain is longer than the sessions still to
//! come. So rounding each person's days down to such a sum changes no answer.
//! The test `the_solver_equals_a_brute_force` holds that on random parties.

use crate::campaign::party_state::PartyState;

/// With more sessions to come than this, any number is taken to be.
const MOST_SESSIONS_COUNTED: usize = 8;
/// The position in [`StateKeys::usable`] that stands for any number.
const ANY_NUMBER: usize = MOST_SESSIONS_COUNTED + 1;

pub type StateKey = Box<[u16]>;

pub struct StateKeys {
    /// `usable[sessions][days]` is the most of so many days that at most so many sessions can fill.
    /// The last entry is for any number of sessions.
    usable: Vec<Vec<u16>>,
    /// A habit acts on a failure even when no session fits any more.
    is_for_habit: bool,
}

impl StateKeys {
    /// For sessions of these `lengths`, in downtimes of up to `most_days`.
    pub fn new(lengths: &[u32], most_days: u32, is_for_habit: bool) -> Self {
        let fewest = fewest_sessions(lengths, most_days as usize);
        let usable_with = |most_sessions: usize| {
            let mut longest = 0;
            let mut usable = Vec::new();
            for (days, sessions) in fewest.iter().enumerate() {
                if sessions.is_some_and(|sessions| sessions <= most_sessions) {
                    longest = days as u16;
                }
                usable.push(longest);
            }
            usable
        };
        let counts = (0..=MOST_SESSIONS_COUNTED).chain([usize::MAX]);
        Self {
            usable: counts.map(usable_with).collect(),
            is_for_habit,
        }
    }

    pub fn of(&self, state: &PartyState<'_>) -> StateKey {
        let party = state.party;
        let mut key = Vec::with_capacity(32);
        for student in &state.students {
            key.extend([student.missing, student.postponed]);
        }

        // By person: the most days that they have with anybody who may still want a session.
        let mut days_of_use = vec![0; state.days_left.len()];
        let mut sessions_to_come = 0;
        for id in state.open_wants() {
            let student = party.person(id.member);
            let failures = state.students[id.member].failures(id);
            // The shortest session still fits.
            let can_train = self.usable[1][state.days_left[student] as usize] > 0;
            let is_running = state.running.iter().any(|session| session.offer.id == id);
            let failures_matter = can_train || is_running || self.is_for_habit;
            key.push(if failures_matter { failures as u16 } else { 0 });
            if !can_train || state.menu(id).is_none() {
                continue;
            }
            sessions_to_come += party.attempts() - failures;
            for tutor in &party.want(id).tutors {
                let days = state.days_left[student].min(state.days_left[tutor.person]);
                for person in [student, tutor.person] {
                    days_of_use[person] = days.max(days_of_use[person]);
                }
            }
        }
        let usable = &self.usable[sessions_to_come.min(ANY_NUMBER)];
        key.extend(days_of_use.iter().map(|&days| usable[days as usize]));

        // While sessions run, the very days decide which roll is known before which choice.
        if !state.running.is_empty() {
            key.push(state.today as u16);
            key.extend(state.days_left.iter().map(|&days| days as u16));
        }
        for session in &state.running {
            let offer = session.offer;
            key.extend([offer.id.member as u16, offer.id.want as u16, offer.rank]);
        }
        key.into()
    }
}

/// For each number of days up to `most_days`: the fewest sessions of these `lengths` that add up to
/// exactly so many, if any do.
fn fewest_sessions(lengths: &[u32], most_days: usize) -> Vec<Option<usize>> {
    let mut fewest = vec![Some(0)];
    for days in 1..=most_days {
        let before_the_last = lengths
            .iter()
            .filter_map(|&length| fewest[days.checked_sub(length as usize)?])
            .min();
        fewest.push(before_the_last.map(|sessions| sessions + 1));
    }
    fewest
}
