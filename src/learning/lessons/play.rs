//! One student, hour by hour.

use super::course::Course;
use crate::dice::roller::Roller;
use crate::error::Result;
use crate::learning::level::{self, Learner, SheetChange};

impl Course {
    /// The sheet's columns after so many `gains`.
    pub fn sheet(&self, gains: usize) -> [String; 3] {
        let earned = self.start + self.points * gains as i32;
        match gains == self.climb.steps.faces.len() {
            true => level::known(self.goal),
            false => [0, earned, earned].map(|column| column.to_string()),
        }
    }

    pub fn trial(&self, roller: &mut Roller) -> Result<Learner> {
        let mut learner = Learner::default();
        while let Some(&faces) = self.climb.steps.faces.get(learner.changes.len()) {
            let roll =
                roller.roll(self.lowest..=self.lowest + self.climb.steps.sides as i32 - 1)?;
            learner.rolls.push(roll);
            if roll < self.lowest + faces as i32 {
                learner.successes += 1;
                let sheet = self.sheet(learner.changes.len() + 1);
                learner.changes.push(SheetChange {
                    at: learner.rolls.len() as u32,
                    roll,
                    against: faces as i32,
                    sheet,
                });
            }
        }
        Ok(learner)
    }
}
