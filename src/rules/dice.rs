//! Torg's dice: who rolls again, and what a total is worth.

use super::faces::Faces;
use super::reach::Roll;
use crate::error::{Error, Result};
use crate::input::choice::Choice;

choice! {
    /// What kind of character teaches, which decides the faces that roll again.
    ///
    /// ```
    /// use tutelage::{Figure, TeacherType, Training};
    ///
    /// let mut setup = Training::default();
    /// setup.teacher_type = TeacherType::OrdUnskilled;
    /// setup.modifier = 10; // Out of reach for a die that never rolls again.
    /// let odds = tutelage::odds(setup, &Default::default())?;
    /// assert_eq!(odds.get(Figure::SuccessRate), Some(0.0));
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub enum TeacherType {
        /// Possibility-rated, with adds in Training.
        Rated = "rated",
        /// Possibility-rated, with no adds in Training.
        RatedUnskilled = "rated-unskilled",
        /// An ord with adds in Training.
        Ord = "ord",
        /// An ord with no adds in Training.
        OrdUnskilled = "ord-unskilled",
    }
}

impl TeacherType {
    pub(crate) fn has_possibilities(self) -> bool {
        matches!(self, Self::Rated | Self::RatedUnskilled)
    }
}

/// The `[dice]` table of the rules.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Dice {
    /// How many dice start a roll.
    pub count: i32,
    pub sides: i32,
    /// The bonus for die totals 1, 2, 3 and so on. It never falls.
    pub bonus: Vec<i32>,
    /// That list is worked out from the dice, and follows them: see [`super::fit`].
    pub is_fitted: bool,
    /// Past that list, the bonus rises by 1 for each this many points of the total, or part of
    /// them.
    pub then_every: i32,
    /// The sums of the starting dice that fail outright.
    pub mishap: Faces,
    /// The least that the starting dice count as, in a roll bought with a possibility.
    pub possibility_minimum: i32,
    /// What a specialization adds to the teacher's value.
    pub specialization: i32,
    /// The faces that roll again and add, for each [`TeacherType`].
    pub roll_again: [Faces; 4],
}

impl Dice {
    /// The bonus for a die total.
    pub fn bonus(&self, total: u32) -> i32 {
        let listed = self.bonus.len() as u32;
        let past_list = total
            .saturating_sub(listed)
            .div_ceil(self.then_every as u32);
        self.bonus[total.clamp(1, listed) as usize - 1] + past_list as i32
    }

    /// The least die total that gives `bonus` or more.
    pub fn total_for(&self, bonus: i32) -> u32 {
        let listed_too_low = self.bonus.partition_point(|&listed| listed < bonus) as u32;
        let highest_listed = self.bonus[self.bonus.len() - 1];
        let further_bonuses_too_low = (bonus - 1 - highest_listed).max(0) as u32;
        listed_too_low + further_bonuses_too_low * self.then_every as u32 + 1
    }

    /// How this type of teacher rolls.
    pub fn roll(&self, teacher: TeacherType) -> Roll {
        Roll {
            count: self.count as u32,
            sides: self.sides as u32,
            again: self.roll_again[teacher as usize],
            mishap: self.mishap,
            possibility_minimum: self.possibility_minimum as u32,
        }
    }

    /// Whether some teacher is to roll again, but only on faces that these dice lack.
    pub(crate) fn cannot_show_roll_again(&self) -> bool {
        let on_die = Faces::of_die(self.sides as u32);
        let is_listed = |again: &Faces| again.lowest().is_some();
        let is_shown = |again: &Faces| again.lowest().is_some_and(|face| on_die.has(face));
        self.roll_again.iter().any(is_listed) && !self.roll_again.iter().any(is_shown)
    }

    /// Refuses mishaps and faces that these dice cannot show, and a roll that would never end.
    pub(super) fn check(&self, built_in: &Self) -> Result<()> {
        self.check_mishaps()
            .map_err(|error| error.about("dice.mishap"))?;
        for &teacher in TeacherType::ALL {
            self.check_roll_again(teacher, built_in)
                .map_err(|error| error.about(format_args!("dice.roll_again.{teacher}")))?;
        }
        Ok(())
    }

    fn check_mishaps(&self) -> Result<()> {
        let count = self.count as u32;
        let sides = self.sides as u32;
        let highest = count * sides;
        let mishaps = self.mishap.list();
        match mishaps.iter().find(|sum| !(count..=highest).contains(sum)) {
            None => Ok(()),
            Some(face) if count == 1 => Err(Error::input(format!("a d{sides} has no face {face}"))),
            Some(sum) => Err(Error::input(format!(
                "{count}d{sides} cannot add up to {sum}; list sums from {count} to {highest}"
            ))),
        }
    }

    fn check_roll_again(&self, teacher: TeacherType, built_in: &Self) -> Result<()> {
        let sides = self.sides as u32;
        let on_die = Faces::of_die(sides);
        let again = self.roll_again[teacher as usize];
        // A smaller die just never shows the book's faces, so `dice.sides` can be swept alone.
        let added_by_user = again.without(built_in.roll_again[teacher as usize]);
        if let Some(face) = added_by_user.without(on_die).lowest() {
            return Err(Error::input(format!("a d{sides} has no face {face}")));
        }
        if on_die.without(again).lowest().is_none() {
            return Err(Error::input(
                "every face rolls again, so the roll would never end; leave one out",
            ));
        }
        Ok(())
    }
}
