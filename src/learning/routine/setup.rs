//! The keys of a routine study.

use crate::error::{Error, Result};
use crate::input::form::{Form, MOST};
use crate::learning::lessons::Lessons;
use crate::learning::level;
use crate::learning::practice::{Practice, Usage};

setup! {
    /// An Infinite Horizons character who takes lessons and uses the skill, every week.
    ///
    /// ```
    /// let mut setup = tutelage::Routine::default();
    /// setup.hours_per_week = 4;
    /// let odds = tutelage::odds(setup, &Default::default())?;
    /// assert_eq!(odds.get(tutelage::Figure::WeeksP50), Some(23.0));
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub struct Routine {
        /// The proper level in the skill; 41 if neither it nor attributes are given
        level: Option<i32> = None, Form::LEVEL;
        /// The skill's primary attribute, in place of a level
        primary: Option<i32> = None, Form::LEVEL;
        /// The skill's secondary attribute
        secondary: Option<i32> = None, Form::LEVEL;
        /// The level to reach; the proper level if it is not given
        goal: Option<i32> = None, Form::LEVEL;
        /// Uses a week
        uses_per_week: i32 = 10, Form::Whole(0, MOST);
        /// Hours of lessons a week
        hours_per_week: i32 = 2, Form::Whole(0, MOST);
        /// The fraction of its level at which the unknown skill is used: 1/8, 1/4, 1/2 or none
        default_usage: Usage = Practice::default().default_usage, Form::Fraction;
        /// The learner knows a related skill
        related: bool = false, Form::Flag;
        /// The first exact roll is already made, and the fraction is the one on the sheet
        partially_known: bool = false, Form::Flag;
        /// Added to the level that a use is rolled against: more is easier
        modifier: i32 = 0, Form::LEVEL;
        /// The teacher's level in the subject
        teacher_level: i32 = Lessons::default().teacher_level, Form::LEVEL;
        /// The teacher's level in Teaching
        teaching: i32 = Lessons::default().teaching, Form::LEVEL;
        /// The teacher knows the skill only partially
        teacher_partial: bool = false, Form::Flag;
        /// The points from lessons so far; at the proper level or more, the skill is known at this level
        student_level: i32 = 0, Form::LEVEL;
        /// The number of weeks within which to count the goal as reached in time
        within: i32 = 52, Form::Whole(0, 1_000_000);
    }
}

impl Routine {
    pub(crate) fn proper_level(&self) -> i32 {
        self.level.unwrap_or(level::DEFAULT)
    }

    pub(crate) fn goal_level(&self) -> i32 {
        self.goal.unwrap_or(self.proper_level())
    }

    pub(crate) fn is_known_at_start(&self) -> bool {
        self.student_level >= self.proper_level()
    }

    /// Fills in the level and the goal.
    pub(crate) fn complete(&mut self) -> Result<()> {
        let level = level::proper(self.level, self.primary, self.secondary)?;
        self.level = Some(level);
        let goal = *self.goal.get_or_insert(level);
        if goal < level {
            return Err(Error::input(format!(
                "the goal is {goal}, but the skill starts at level {level} once it is known; \
                 give a goal of {level} or more"
            )));
        }
        Ok(())
    }

    /// The same learner, by use alone and until the skill is known.
    pub(crate) fn practice(&self) -> Practice {
        Practice {
            level: self.level,
            default_usage: self.default_usage,
            related: self.related,
            partially_known: self.partially_known,
            modifier: self.modifier,
            ..Practice::default()
        }
    }

    /// The same learner, by lessons alone and until the skill is known.
    pub(crate) fn lessons(&self) -> Lessons {
        Lessons {
            level: self.level,
            teacher_level: self.teacher_level,
            teaching: self.teaching,
            teacher_partial: self.teacher_partial,
            student_level: self.student_level,
            ..Lessons::default()
        }
    }
}
