//! One training trial, die by die, as it goes at the table.

use serde::Serialize;

use super::check::Check;
use crate::dice::roller::Roller;
use crate::error::Result;

#[derive(Debug, Clone, Serialize)]
pub struct Trial {
    pub attempts: Vec<Played>,
    pub learned: bool,
    pub cost: i32,
}

/// One session as its dice fell.
#[derive(Debug, Clone, Serialize)]
pub struct Played {
    pub difficulty: i32,
    /// The faces as they fell, the possibility's die among them.
    pub rolls: Vec<i32>,
    pub die_total: u32,
    pub bonus: i32,
    pub skill_total: i32,
    pub success: bool,
    pub mishap: bool,
    /// Which of `rolls`, from 0, the teacher bought with a possibility.
    pub possibility_roll: Option<usize>,
}

impl Check {
    pub fn trial(&self, roller: &mut Roller) -> Result<Trial> {
        let mut attempts = Vec::new();
        for attempt in 1..=self.attempts {
            let session = self.session(roller, self.difficulty(attempt))?;
            let success = session.success;
            attempts.push(session);
            if success {
                return Ok(Trial { attempts, learned: true, cost: self.bills.paid().0 });
            }
        }
        Ok(Trial { attempts, learned: self.bills.buys, cost: self.bills.paid().1 })
    }

    fn session(&self, roller: &mut Roller, difficulty: i32) -> Result<Played> {
        let again = self.dice.roll_again[self.teacher as usize];
        let mut rolls = Vec::new();
        let mut die = |rolls: &mut Vec<i32>| {
            let face = roller.roll(1..=self.dice.sides)?;
            rolls.push(face);
            Ok(face as u32)
        };
        let meets = |total| self.value + self.dice.bonus(total) >= difficulty;

        let mut face = die(&mut rolls)?;
        let mishap = self.dice.mishap.has(face);
        let (mut die_total, mut possibility_roll) = (face, None);
        loop {
            if mishap {
                break;
            } else if again.has(face) {
                face = die(&mut rolls)?;
                die_total += face;
            } else if self.spends && possibility_roll.is_none() && !meets(die_total) {
                possibility_roll = Some(rolls.len());
                face = die(&mut rolls)?;
                die_total += face.max(self.dice.possibility_minimum as u32);
            } else {
                break;
            }
        }
        let bonus = self.dice.bonus(die_total);
        let success = !mishap && meets(die_total);
        Ok(Played {
            difficulty,
            rolls,
            die_total,
            bonus,
            skill_total: self.value + bonus,
            success,
            mishap,
            possibility_roll,
        })
    }
}
