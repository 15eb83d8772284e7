//! One learner by use, roll by roll.

use super::stages::{Stage, Stages};
use crate::dice::roller::Roller;
use crate::error::Result;
use crate::input::form::Value;
use crate::learning::level::{self, Learner, SheetChange, SheetColumns};

impl Stage {
    /// The sheet's columns while a skill of this `proper` level is partially known.
    pub fn sheet(self, proper: i32) -> SheetColumns {
        [
            proper.to_string(),
            Value::Eighths(self.eighths).to_string(),
            self.product.to_string(),
        ]
    }
}

impl Stages {
    pub fn trial(&self, roller: &mut Roller) -> Result<Learner> {
        let mut learner = Learner::default();
        // The sheet changes once for each stage, so its changes count the stages passed.
        while let Some(stage) = self.stages.get(learner.changes.len()) {
            let roll = roller.roll(self.die.faces())?;
            learner.rolls.push(roll);
            learner.successes += u32::from(roll <= stage.effective);
            if self.die.exact(stage.effective).contains(&roll) {
                let sheet = match self.stages.get(learner.changes.len() + 1) {
                    Some(&next) => next.sheet(self.level),
                    None => level::known(self.level, 0),
                };
                learner.changes.push(SheetChange {
                    at: learner.rolls.len() as u32,
                    roll,
                    against: stage.effective,
                    sheet,
                });
            }
        }
        Ok(learner)
    }
}
