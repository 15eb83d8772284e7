//! One training trial, die by die, as it goes at the table.

use serde::Serialize;

use super::check::Check;
use crate::dice::roller::Roller;
use crate::error::Error;
use crate::rules::throw::{Die, Throw};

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
    /// The faces as they fell, the possibility's among them.
    pub rolls: Vec<i32>,
    pub die_total: u32,
    pub bonus: i32,
    pub skill_total: i32,
    pub success: bool,
    pub mishap: bool,
    /// Which of `rolls`, from 0, is the first that the teacher bought with a possibility.
    pub possibility_roll: Option<usize>,
}

impl Check {
    pub fn trial(&self, roller: &mut Roller) -> Result<Trial, Error> {
        let mut attempts = Vec::new();
        for attempt in 1..=self.attempts {
            let session = self.session(self.difficulty(attempt), || {
                roller.roll(1..=self.dice.sides).map(|face| face as u32)
            })?;
            let success = session.success;
            attempts.push(session);
            if success {
                return Ok(Trial {
                    attempts,
                    learned: true,
                    cost: self.bills.paid().0,
                });
            }
        }
        Ok(Trial {
            attempts,
            learned: self.bills.buys(),
            cost: self.bills.paid().1,
        })
    }

    /// One session, with each face from `next_face`.
    pub fn session<E>(
        &self,
        difficulty: i32,
        mut next_face: impl FnMut() -> Result<u32, E>,
    ) -> Result<Played, E> {
        let (mut rolls, mut possibility_roll) = (Vec::new(), None);
        let die = |die: Die| {
            let face = next_face()?;
            possibility_roll = possibility_roll.or((die == Die::Bought).then_some(rolls.len()));
            rolls.push(face as i32);
            Ok(face)
        };
        let Throw {
            total: die_total,
            mishap,
            success,
        } = self
            .dice
            .roll(self.teacher)
            .throw(self.need(difficulty), self.spends, die)?;
        let bonus = self.dice.bonus(die_total);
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
