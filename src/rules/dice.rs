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

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Dice {
    pub count: i32,
    pub sides: i32,
    pub bonus: Vec<i32>,
    pub then_every: i32,
    pub mishap: Faces,
    pub possibility_minimum: i32,
    pub specialization: i32,
    /// By [`TeacherType`].
    pub roll_again: [Faces; 4],
}

impl Dice {
    pub fn bonus(&self, total: u32) -> i32 {
        let listed = self.bonus.len() as u32;
        let further = total
            .saturating_sub(listed)
            .div_ceil(self.then_every as u32);
        self.bonus[total.clamp(1, listed) as usize - 1] + further as i32
    }

    /// The least die total that gives `bonus` or more.
    pub fn total_for(&self, bonus: i32) -> u32 {
        let below = self.bonus.partition_point(|&listed| listed < bonus);
        let further = (bonus - 1 - self.bonus[self.bonus.len() - 1]).max(0);
        below as u32 + 1 + further as u32 * self.then_every as u32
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

    pub(super) fn check(&self, built_in: &Self) -> Result<()> {
        let sides = self.sides as u32;
        let on_die = (1 << (sides + 1)) - 2;
        let all_shown = |key: std::fmt::Arguments<'_>, faces: u128| match faces & !on_die {
            0 => Ok(()),
            off => Err(Error::input(format!(
                "{key}: a d{sides} has no face {}",
                off.trailing_zeros()
            ))),
        };
        let (count, sums) = (
            self.count as u32,
            self.count as u32..=self.count as u32 * sides,
        );
        match self
            .mishap
            .list()
            .into_iter()
            .find(|sum| !sums.contains(sum))
        {
            Some(sum) if count == 1 => {
                return Err(Error::input(format!(
                    "dice.mishap: a d{sides} has no face {sum}"
                )));
            }
            Some(sum) => {
                return Err(Error::input(format!(
                    "dice.mishap: {count}d{sides} cannot add up to {sum}; list sums from {count} to {}",
                    sums.end()
                )));
            }
            None => {}
        }
        for &teacher in TeacherType::ALL {
            let faces = self.roll_again[teacher as usize].0;
            // A smaller die just never shows the book's faces, so `dice.sides` can be swept alone.
            let own = faces & !built_in.roll_again[teacher as usize].0;
            all_shown(format_args!("dice.roll_again.{teacher}"), own)?;
            if faces & on_die == on_die {
                return Err(Error::input(format!(
                    "dice.roll_again.{teacher}: every face rolls again, so the roll would never end; leave one out"
                )));
            }
        }
        Ok(())
    }
}
