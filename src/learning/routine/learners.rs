//! A block of learners, moved on by the waits that the [kernel](super::kernel) has drawn.
//!
//! The loops have no branches, so that the compiler turns them into vector instructions.

use super::week::{Moment, Week};
use crate::dice::wait::BLOCK;

/// A learner who knows the skill.
#[derive(Clone, Copy, Default)]
struct Learner {
    now: Moment,
    /// The hours taken and the uses made so far.
    hours: u32,
    uses: u32,
    /// The levels gained since the skill was known.
    gained: u32,
}

/// A block of [`Learner`]s with an array for each field, so that the compiler can step many at once.
pub struct Learners {
    hours_gone: [u32; BLOCK],
    uses_gone: [u32; BLOCK],
    pub week: [u32; BLOCK],
    pub hours: [u32; BLOCK],
    pub uses: [u32; BLOCK],
    pub gained: [u32; BLOCK],
}

impl Learners {
    /// As they are before any roll.
    pub const AT_THE_START: Self = Self {
        hours_gone: [0; BLOCK],
        uses_gone: [0; BLOCK],
        week: [0; BLOCK],
        hours: [0; BLOCK],
        uses: [0; BLOCK],
        gained: [0; BLOCK],
    };

    #[inline(always)]
    fn get(&self, position: usize) -> Learner {
        Learner {
            now: Moment {
                hours: self.hours_gone[position],
                uses: self.uses_gone[position],
                week: self.week[position],
            },
            hours: self.hours[position],
            uses: self.uses[position],
            gained: self.gained[position],
        }
    }

    #[inline(always)]
    fn set(&mut self, position: usize, learner: Learner) {
        self.hours_gone[position] = learner.now.hours;
        self.uses_gone[position] = learner.now.uses;
        self.week[position] = learner.now.week;
        self.hours[position] = learner.hours;
        self.uses[position] = learner.uses;
        self.gained[position] = learner.gained;
    }

    /// Takes a student for each of the `lesson_hours` to the moment when the skill is known.
    /// Returns how many got there by use.
    #[inline(always)]
    pub fn learn(
        &mut self,
        race: Race,
        is_usable: bool,
        lesson_hours: &[u32],
        uses_needed: &[i32; BLOCK],
    ) -> u32 {
        let mut by_use = 0;
        for (position, (&hours, &uses)) in (0..BLOCK).zip(lesson_hours.iter().zip(uses_needed)) {
            let Success { moment, is_use } = race.first_of(hours, uses as u32);
            by_use += u32::from(is_use);
            let learner = Learner {
                now: moment,
                // Lessons that are stuck take no more hours.
                hours: moment.hours.min(hours),
                uses: if is_usable { moment.uses } else { 0 },
                gained: 0,
            };
            self.set(position, learner);
        }
        by_use
    }

    /// Takes those who have `gained` so many levels to their next, where a successful hour is worth so
    /// many `points`. Any whom an hour has taken past this level make no use of their waits.
    #[inline(always)]
    pub fn improve(
        &mut self,
        race: Race,
        gained: u32,
        points: u32,
        hours_needed: &[i32],
        uses_needed: &[i32; BLOCK],
    ) {
        for (position, (&hours, &uses)) in (0..BLOCK).zip(hours_needed.iter().zip(uses_needed)) {
            let before = self.get(position);
            let start = before.now;
            let Success { moment, is_use } =
                race.first_of(start.hours + hours as u32, start.uses + uses as u32);
            let hours_taken = if race.has_hours {
                moment.hours - start.hours
            } else {
                0
            };
            let after = Learner {
                now: moment,
                hours: before.hours + hours_taken,
                uses: before.uses + (moment.uses - start.uses),
                gained: gained + if is_use { 1 } else { points },
            };
            self.set(
                position,
                if before.gained == gained {
                    after
                } else {
                    before
                },
            );
        }
    }
}

/// Between a successful hour and an exact roll. A learner who is not stuck has at least one of the two.
#[derive(Clone, Copy)]
pub struct Race {
    pub week: Week,
    pub has_hours: bool,
    pub has_uses: bool,
}

/// The earlier of a successful hour and an exact roll.
struct Success {
    moment: Moment,
    is_use: bool,
}

impl Race {
    /// The `hour` and the `exact_use` are numbered from 1. One that never comes may be given as 0.
    #[inline(always)]
    fn first_of(self, hour: u32, exact_use: u32) -> Success {
        let hour = self.week.after_hour(hour.max(1));
        let exact_use = self.week.after_use(exact_use.max(1));
        let is_use = !self.has_hours | (self.has_uses & !hour.is_before_use(exact_use));
        let moment = if is_use { exact_use } else { hour };
        Success { moment, is_use }
    }
}
