//! One student, hour by hour.

use super::course::Course;
use crate::dice::roller::Roller;
use crate::error::Result;
use crate::learning::level::{self, Learner, SheetChange, SheetColumns};

impl Course {
    /// The sheet's columns after so many `gains`.
    pub fn sheet(&self, gains: usize) -> SheetColumns {
        if gains == self.climb.steps.faces.len() {
            return level::known(self.goal, 0);
        }
        level::during_lessons(self.start + self.die.points * gains as i32)
    }

    pub fn trial(&self, roller: &mut Roller) -> Result<Learner> {
        let mut learner = Learner::default();
        // The sheet changes once for each step, so its changes count the steps taken.
        while let Some(&faces) = self.climb.steps.faces.get(learner.changes.len()) {
            let roll = roller.roll(self.die.faces())?;
            learner.rolls.push(roll);
            if self.die.is_among_lowest(faces, roll) {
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
