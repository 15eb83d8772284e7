//! One student, hour by hour.

use super::course::Course;
use crate::dice::roller::Roller;
use crate::error::Result;
use crate::learning::level::{self, Learner, SheetChange};

impl Course {
    /// The sheet's columns after so many `gains`.
    pub fn sheet(&self, gains: usize) -> [String; 3] {
        if gains == self.climb.steps.faces.len() {
            return level::known(self.goal);
        }
        let earned = self.start + self.points * gains as i32;
        [0, earned, earned].map(|column| column.to_string())
    }

    pub fn trial(&self, roller: &mut Roller) -> Result<Learner> {
        let highest = self.lowest + self.climb.steps.sides as i32 - 1;
        let mut learner = Learner::default();
        // The sheet changes once for each step, so its changes count the steps taken.
        while let Some(&faces) = self.climb.steps.faces.get(learner.changes.len()) {
            let roll = roller.roll(self.lowest..=highest)?;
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
