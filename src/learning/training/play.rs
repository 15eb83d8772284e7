//! One training trial, die by die, as it goes at the table.

use serde::Serialize;

use super::check::Check;
use crate::dice::roller::Roller;
use crate::error::Error;
use crate::rules::SessionResult;
use crate::rules::throw::DiePurpose;

/// A student's attempts, up to the first success.
#[derive(Debug, Clone, Serialize)]
pub struct Trial {
    pub attempts: Vec<PlayedSession>,
    /// The student ends with the skill, taught or bought.
    pub learned: bool,
    /// The possibilities paid, fees included.
    pub cost: i32,
}

/// One session as its dice fell.
#[derive(Debug, Clone, Serialize)]
pub struct PlayedSession {
    pub difficulty: i32,
    /// The faces as they fell, the possibility's among them.
    pub rolls: Vec<i32>,
    pub die_total: u32,
    pub bonus: i32,
    /// The teacher's value plus the bonus, which must meet the difficulty.
    pub skill_total: i32,
    pub success: bool,
    /// It succeeds by enough to earn a discount.
    pub outstanding: bool,
    pub mishap: bool,
    /// Which of `rolls`, from 0, is the first that the teacher bought with a possibility.
    pub possibility_roll: Option<usize>,
}

impl PlayedSession {
    pub fn result(&self) -> SessionResult {
        if self.outstanding {
            SessionResult::Outstanding
        } else if self.success {
            SessionResult::Success
        } else {
            SessionResult::Failure
        }
    }
}

impl Check {
    pub fn trial(&self, roller: &mut Roller) -> Result<Trial, Error> {
        let mut attempts = Vec::new();
        for attempt in 1..=self.attempts {
            let session = self.session(self.difficulty(attempt), || {
                roller.roll(1..=self.dice.sides).map(|face| face as u32)
            })?;
            let result = session.result();
            attempts.push(session);
            if result != SessionResult::Failure {
                return Ok(Trial {
                    attempts,
                    learned: true,
                    cost: self.paid(attempt, result),
                });
            }
        }
        Ok(Trial {
            attempts,
            learned: self.bills.buys(),
            cost: self.paid(self.attempts, SessionResult::Failure),
        })
    }

    /// One session, with each face from `next_face`.
    pub fn session<E>(
        &self,
        difficulty: i32,
        mut next_face: impl FnMut() -> Result<u32, E>,
    ) -> Result<PlayedSession, E> {
        let mut rolls = Vec::new();
        let mut possibility_roll = None;
        let recorded_face = |die: DiePurpose| {
            if die == DiePurpose::Bought && possibility_roll.is_none() {
                possibility_roll = Some(rolls.len());
            }
            let face = next_face()?;
            rolls.push(face as i32);
            Ok(face)
        };
        let roll = self.dice.roll(self.teacher);
        let throw = roll.throw(self.need(difficulty), self.spends, recorded_face)?;
        let bonus = self.dice.bonus(throw.total);
        let outstanding_need = self.outstanding_need(difficulty);
        let beats_margin = outstanding_need.is_some_and(|need| throw.total >= need);
        Ok(PlayedSession {
            difficulty,
            rolls,
            die_total: throw.total,
            bonus,
            skill_total: self.value + bonus,
            success: throw.success,
            outstanding: throw.success && beats_margin,
            mishap: throw.mishap,
            possibility_roll,
        })
    }
}
