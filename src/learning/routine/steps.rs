//! A routine resolved against the rules: the chance of every step on the way to the goal.
//!
//! Until the skill is known, use and lessons each take their own steps, as in practice and lessons.
//! From then on there is one level, which an exact roll and a successful hour both raise.

use super::Routine;
use super::week::Week;
use crate::learning::figure::Status;
use crate::rules::Rules;

/// All that decides how a routine turns out.
#[derive(Debug, Clone)]
pub struct RoutineSteps {
    pub sides: u32,
    pub week: Week,
    /// None if the skill is known at the start.
    pub learning: Option<Learning>,
    /// For each level from that at which the skill is first known, up to the one under the goal.
    pub improving: Vec<LevelFaces>,
    /// The levels that a successful hour adds.
    pub points: usize,
    /// The weeks within which the goal counts as reached in time.
    pub within: usize,
}

/// The two ways that run side by side until the skill is known.
#[derive(Debug, Clone)]
pub struct Learning {
    pub by_use: Way,
    pub by_lessons: Way,
    /// Whether the skill can be used while it is unknown.
    pub is_usable: bool,
}

/// The steps of one way of learning, as far as they can be taken.
#[derive(Debug, Clone, Default)]
pub struct Way {
    /// For each step, how many faces take it: 1 or more.
    pub faces: Vec<u32>,
    /// Whether the skill is known after those steps. If not, this way is stuck there.
    pub finishes: bool,
}

/// How many faces raise one level of a known skill. A way that the week has no room for has 0.
#[derive(Debug, Clone, Copy)]
pub struct LevelFaces {
    pub by_use: u32,
    pub by_hour: u32,
}

/// Where a learner can be left with no chance of getting further.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stuck {
    BeforeKnown,
    AtLevel(i32),
}

impl Way {
    /// Up to the first of these steps that no face takes.
    fn of(steps: impl IntoIterator<Item = u32>) -> Self {
        let mut faces = Vec::new();
        for step in steps {
            if step == 0 {
                return Self {
                    faces,
                    finishes: false,
                };
            }
            faces.push(step);
        }
        Self {
            finishes: !faces.is_empty(),
            faces,
        }
    }
}

impl Routine {
    /// The level at which the skill is known, before any improvement.
    pub(crate) fn first_known_level(&self) -> i32 {
        self.proper_level().max(self.student_level)
    }

    /// The level that a use of the known skill is rolled against.
    pub(crate) fn effective_level(&self, level: i32) -> i32 {
        level + self.modifier
    }

    fn learning(&self, rules: &Rules) -> Learning {
        let stages = self.practice().stages();
        let mut by_use = Way::default();
        if self.uses_per_week > 0 {
            let levels = stages.iter().map(|stage| stage.effective);
            by_use = Way::of(levels.map(|level| rules.percentile.exact_faces(level)));
        }
        let lessons = self.lessons();
        let mut by_lessons = Way::default();
        if self.hours_per_week > 0 && lessons.can_teach_new_skill(rules) {
            let levels = lessons.levels(rules);
            by_lessons = Way::of(levels.map(|level| lessons.faces(level, rules) as u32));
        }
        Learning {
            by_use,
            by_lessons,
            is_usable: !stages.is_empty(),
        }
    }

    fn improving(&self, rules: &Rules) -> Vec<LevelFaces> {
        let lessons = self.lessons();
        let has_lessons = self.hours_per_week > 0 && lessons.can_teach();
        let mut improving = Vec::new();
        for level in self.first_known_level()..self.goal_level() {
            let mut faces = LevelFaces {
                by_use: 0,
                by_hour: 0,
            };
            if self.uses_per_week > 0 {
                faces.by_use = rules.percentile.exact_faces(self.effective_level(level));
            }
            if has_lessons {
                faces.by_hour = lessons.faces(level, rules) as u32;
            }
            improving.push(faces);
        }
        improving
    }

    /// The steps, whether or not they lead to the goal.
    pub(crate) fn steps(&self, rules: &Rules) -> RoutineSteps {
        RoutineSteps {
            sides: rules.percentile.sides as u32,
            week: Week::new(self.hours_per_week as u32, self.uses_per_week as u32),
            learning: (!self.is_known_at_start()).then(|| self.learning(rules)),
            improving: self.improving(rules),
            points: rules.percentile.points as usize,
            within: self.within as usize,
        }
    }

    /// The first place at which the learner can get stuck short of the goal.
    pub(crate) fn stuck(&self, steps: &RoutineSteps) -> Option<Stuck> {
        if let Some(learning) = &steps.learning
            && !learning.by_use.finishes
            && !learning.by_lessons.finishes
        {
            return Some(Stuck::BeforeKnown);
        }
        // An hour that gives several points may always leap over a dead end.
        let mut is_landed_on = vec![false; steps.improving.len() + steps.points];
        is_landed_on[0] = true;
        for (gained, faces) in steps.improving.iter().enumerate() {
            if !is_landed_on[gained] {
                continue;
            }
            if faces.by_use == 0 && faces.by_hour == 0 {
                return Some(Stuck::AtLevel(self.first_known_level() + gained as i32));
            }
            is_landed_on[gained + 1] |= faces.by_use > 0;
            is_landed_on[gained + steps.points] |= faces.by_hour > 0;
        }
        None
    }

    /// The steps to the goal, or why there are none.
    pub(crate) fn resolve(&self, rules: &Rules) -> Result<RoutineSteps, Status> {
        if self.student_level >= self.goal_level() {
            return Err(Status::AlreadyKnown);
        }
        let steps = self.steps(rules);
        match self.stuck(&steps) {
            Some(_) => Err(Status::Never),
            None => Ok(steps),
        }
    }
}

impl RoutineSteps {
    /// The share of learners who come to know the skill by use, unless luck decides it.
    pub fn fixed_by_use_rate(&self) -> Option<f64> {
        match &self.learning {
            Some(learning) if learning.by_use.finishes => {
                (!learning.by_lessons.finishes).then_some(1.0)
            }
            _ => Some(0.0),
        }
    }

    /// Whether any hour has a chance, and so is taken.
    pub fn has_hours(&self) -> bool {
        let while_learning = |learning: &Learning| !learning.by_lessons.faces.is_empty();
        self.learning.as_ref().is_some_and(while_learning)
            || self.improving.iter().any(|faces| faces.by_hour > 0)
    }

    /// Whether the skill is ever used.
    pub fn has_uses(&self) -> bool {
        let is_usable = |learning: &Learning| learning.is_usable;
        self.week.uses > 0
            && (self.learning.as_ref().is_some_and(is_usable) || !self.improving.is_empty())
    }

    /// Whether some way to the goal has no roll that can fail.
    pub fn has_sure_way(&self) -> bool {
        let is_sure = |faces: u32| faces == self.sides;
        let is_sure_way = |way: &Way| way.finishes && way.faces.iter().copied().all(is_sure);
        let learns_surely = self.learning.as_ref().is_none_or(|learning| {
            is_sure_way(&learning.by_use) || is_sure_way(&learning.by_lessons)
        });
        let mut levels = self.improving.iter();
        learns_surely && levels.all(|faces| is_sure(faces.by_use) || is_sure(faces.by_hour))
    }
}
