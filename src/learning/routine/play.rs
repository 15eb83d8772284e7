//! One learner in a routine, die by die.

use serde::Serialize;

use super::Routine;
use crate::dice::roller::Roller;
use crate::error::{Error, Result};
use crate::learning::lessons::Lessons;
use crate::learning::level::{self, SheetChange, SheetColumns};
use crate::learning::practice::stages::Stage;
use crate::rules::Rules;
use crate::words;

/// The most dice in one learner's story.
const MOST_ROLLS: usize = 1_000_000;

/// What a die is rolled for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RollKind {
    Hour,
    Use,
}

/// A roll that changed the sheet.
#[derive(Debug, Clone, Serialize)]
pub struct RoutineChange {
    pub week: u32,
    pub by: RollKind,
    /// Its `at` counts the rolls of its own kind.
    #[serde(flatten)]
    pub change: SheetChange,
}

/// When and how the skill became known.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct BecameKnown {
    pub week: u32,
    pub by: RollKind,
}

/// One learner, from the first roll to the goal.
#[derive(Debug, Clone, Default)]
pub struct RoutineTrial {
    pub weeks: u32,
    pub hours: u32,
    pub uses: u32,
    /// None if it was known at the start.
    pub known: Option<BecameKnown>,
    pub rolls: Vec<i32>,
    pub changes: Vec<RoutineChange>,
}

struct Player<'a> {
    routine: &'a Routine,
    rules: &'a Rules,
    lessons: Lessons,
    /// The exact rolls that would still make the unknown skill known, the next one first.
    stages: &'a [Stage],
    /// The points from lessons, and once the skill is known, its level.
    level: i32,
    is_known: bool,
    trial: RoutineTrial,
}

impl Routine {
    /// The sheet at the start, unless the skill is not on it.
    pub(crate) fn first_sheet(&self) -> Option<SheetColumns> {
        let proper = self.proper_level();
        if self.is_known_at_start() {
            return Some(level::known(proper, self.student_level - proper));
        }
        match self.practice().stages().first() {
            Some(stage) if self.partially_known => Some(stage.sheet(proper)),
            _ => (self.student_level != 0).then(|| level::during_lessons(self.student_level)),
        }
    }

    /// The routine must [resolve](Self::resolve).
    pub(crate) fn trial(&self, rules: &Rules, roller: &mut Roller) -> Result<RoutineTrial> {
        let mut player = Player {
            routine: self,
            rules,
            lessons: self.lessons(),
            stages: &self.practice().stages(),
            level: self.student_level,
            is_known: self.is_known_at_start(),
            trial: RoutineTrial::default(),
        };
        while !player.has_reached_goal() {
            player.trial.weeks += 1;
            for _ in 0..self.hours_per_week {
                if !player.has_reached_goal() {
                    player.take_hour(roller)?;
                }
            }
            for _ in 0..self.uses_per_week {
                if !player.has_reached_goal() {
                    player.make_use(roller)?;
                }
            }
        }
        Ok(player.trial)
    }
}

impl Player<'_> {
    fn has_reached_goal(&self) -> bool {
        self.is_known && self.level >= self.routine.goal_level()
    }

    fn take_hour(&mut self, roller: &mut Roller) -> Result<()> {
        let can_teach = if self.is_known {
            self.lessons.can_teach()
        } else {
            self.lessons.can_teach_new_skill(self.rules)
        };
        let faces = self.lessons.faces(self.level, self.rules);
        if !can_teach || faces == 0 {
            return Ok(());
        }
        self.trial.hours += 1;
        let roll = self.roll(RollKind::Hour, roller)?;
        if !self.rules.percentile.is_among_lowest(faces as u32, roll) {
            return Ok(());
        }
        self.level += self.rules.percentile.points;
        if !self.is_known && self.level >= self.routine.proper_level() {
            self.become_known(RollKind::Hour);
        }
        let while_unknown = level::during_lessons(self.level);
        self.record(RollKind::Hour, faces, Some(while_unknown));
        Ok(())
    }

    fn make_use(&mut self, roller: &mut Roller) -> Result<()> {
        let effective = match self.stages.first() {
            _ if self.is_known => self.routine.effective_level(self.level),
            Some(stage) => stage.effective,
            None => return Ok(()),
        };
        self.trial.uses += 1;
        let roll = self.roll(RollKind::Use, roller)?;
        if !self.rules.percentile.exact(effective).contains(&roll) {
            return Ok(());
        }
        if self.is_known {
            self.level += 1;
        } else {
            self.stages = &self.stages[1..];
            if self.stages.is_empty() {
                self.become_known(RollKind::Use);
            }
        }
        let proper = self.routine.proper_level();
        let while_unknown = self.stages.first().map(|stage| stage.sheet(proper));
        self.record(RollKind::Use, effective, while_unknown);
        Ok(())
    }

    fn roll(&mut self, kind: RollKind, roller: &mut Roller) -> Result<i32> {
        if self.trial.rolls.len() == MOST_ROLLS {
            return Err(Error::input(format!(
                "this learner needs more than {} rolls, which is the limit for a trace; \
                 `tutelage odds routine` gives the figures",
                words::count(MOST_ROLLS as u128)
            )));
        }
        let roll = roller
            .roll(self.rules.percentile.faces())
            .map_err(|error| {
                let purpose = match kind {
                    RollKind::Hour => "an hour of lessons",
                    RollKind::Use => "a use",
                };
                error.adding(format!(
                    "That roll is for {purpose}, in week {}",
                    self.trial.weeks
                ))
            })?;
        self.trial.rolls.push(roll);
        Ok(roll)
    }

    fn become_known(&mut self, by: RollKind) {
        self.is_known = true;
        self.level = self.routine.proper_level();
        self.trial.known = Some(BecameKnown {
            week: self.trial.weeks,
            by,
        });
    }

    /// Notes the change that the last roll made.
    fn record(&mut self, by: RollKind, against: i32, while_unknown: Option<SheetColumns>) {
        let proper = self.routine.proper_level();
        let sheet = match while_unknown {
            Some(sheet) if !self.is_known => sheet,
            _ => level::known(proper, self.level - proper),
        };
        let trial = &mut self.trial;
        let at = match by {
            RollKind::Hour => trial.hours,
            RollKind::Use => trial.uses,
        };
        trial.changes.push(RoutineChange {
            week: trial.weeks,
            by,
            change: SheetChange {
                at,
                roll: trial.rolls[trial.rolls.len() - 1],
                against,
                sheet,
            },
        });
    }
}
