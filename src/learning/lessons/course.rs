//! A lessons setup resolved against the rules: the chance of each gain on the way to the goal.

use super::Lessons;
use crate::learning::climb::{Climb, ClimbSteps};
use crate::learning::figure::Status;
use crate::learning::level;
use crate::rules::{Percentile, Rules};

/// All that decides how a lessons setup turns out.
#[derive(Debug, Clone)]
pub struct Course {
    /// The student's level at first.
    pub start: i32,
    /// The level at which the skill is known.
    pub goal: i32,
    pub die: Percentile,
    /// A step for each successful hour that is needed.
    pub climb: Climb,
}

impl Lessons {
    pub(crate) fn goal(&self) -> i32 {
        self.level.unwrap_or(level::DEFAULT)
    }

    /// The book's chance that an hour gives a point to a student at `level`: the teacher's lead,
    /// times Teaching as a percentage. It counts faces of the die, and may be more than it has.
    pub(crate) fn chance(&self, level: i32) -> i32 {
        // Two negatives must not make a chance.
        let lead = (self.teacher_level - level).max(0);
        (lead * self.teaching.max(0)).div_euclid(100)
    }

    /// How many of the die's faces give that point.
    pub(crate) fn faces(&self, level: i32, rules: &Rules) -> i32 {
        self.chance(level).min(rules.percentile.sides)
    }

    /// The levels short of the goal that the student lands on.
    pub(crate) fn levels(&self, rules: &Rules) -> impl Iterator<Item = i32> + use<> {
        (self.student_level..self.goal()).step_by(rules.percentile.points as usize)
    }

    /// The first of those at which no hour can give a point.
    pub(crate) fn stalls_at(&self, rules: &Rules) -> Option<i32> {
        self.levels(rules).find(|&level| self.chance(level) <= 0)
    }

    /// Whether the teacher can help one who knows the skill. That asks for no least Teaching.
    pub(crate) fn can_teach(&self) -> bool {
        !self.teacher_partial
    }

    pub(crate) fn can_teach_new_skill(&self, rules: &Rules) -> bool {
        self.can_teach() && self.teaching >= rules.percentile.minimum_teaching
    }

    /// The course to be taken, or why the game does not allow one.
    pub(crate) fn resolve(&self, rules: &Rules) -> Result<Course, Status> {
        let die = rules.percentile;
        if !self.can_teach_new_skill(rules) {
            return Err(Status::TeacherUnqualified);
        }
        if self.student_level >= self.goal() {
            return Err(Status::AlreadyKnown);
        }
        if self.stalls_at(rules).is_some() {
            return Err(Status::Never);
        }
        let faces = self
            .levels(rules)
            .map(|level| self.faces(level, rules) as u32)
            .collect();
        let climb = Climb {
            steps: ClimbSteps {
                sides: die.sides as u32,
                faces,
                within: self.within as usize,
            },
            per_week: self.per_week,
        };
        Ok(Course {
            start: self.student_level,
            goal: self.goal(),
            die,
            climb,
        })
    }
}
