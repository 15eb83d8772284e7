//! What a player could change to get a better plan. Each change is made in turn, and planned anew.

use super::{Advice, Plan, PlanOptions};
use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::learning::training::Training;
use crate::rules::Rules;

/// The attempts to allow when working out what repeats would save.
const ATTEMPTS_IF_REPEATED: i32 = 10;
/// Days are shown to one decimal, so a smaller saving would read as 0.
const LEAST_DAYS_SAVED: f64 = 0.05;

/// One change to the setup, and what it would do for the plan.
#[derive(Debug, Clone)]
pub struct Improvement {
    pub change: SetupChange,
    /// The best plan after the change.
    pub plan: Plan,
    /// The possibilities saved, with the weeks and the teacher's counted as the options say.
    pub gain: f64,
    pub benefit: Benefit,
}

/// Something that the players, or their GM, could do differently.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SetupChange {
    TeacherNotDistracted,
    StudentNotDistracted,
    NeitherDistracted,
    /// The teacher has two adds in the skill, in place of one.
    SecondAdd,
    TeacherSpends,
    /// The teacher takes no fee.
    NoFee,
    /// The GM allows a failed session to be repeated.
    Repeats,
}

/// What a change does for the plan's aim: the least cost, or a chance asked for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Benefit {
    Nothing,
    /// The plan is cheaper, by [`Improvement::gain`].
    Cheaper,
    /// The plan costs the same, and takes so many days fewer on average.
    Sooner(f64),
    /// The chance asked for is still out of reach, but less so.
    NearerChance,
    /// The chance asked for comes within reach.
    ReachesChance,
    /// The chance asked for is reached in so many days fewer.
    Shorter(u32),
}

impl SetupChange {
    /// The changes that are up to the players.
    const BY_PLAYERS: [Self; 6] = [
        Self::TeacherNotDistracted,
        Self::StudentNotDistracted,
        Self::NeitherDistracted,
        Self::SecondAdd,
        Self::TeacherSpends,
        Self::NoFee,
    ];

    /// Whether this setup leaves room for the change.
    fn applies_to(self, training: &Training) -> bool {
        match self {
            Self::TeacherNotDistracted => training.teacher_distracted,
            Self::StudentNotDistracted => training.student_distracted,
            Self::NeitherDistracted => training.teacher_distracted && training.student_distracted,
            Self::SecondAdd => training.teacher_adds == 1,
            Self::TeacherSpends => {
                !training.teacher_spends && training.teacher_type.has_possibilities()
            }
            Self::NoFee => training.fee > 0,
            Self::Repeats => training.attempts == 1,
        }
    }

    fn apply(self, training: &mut Training) {
        match self {
            Self::TeacherNotDistracted => training.teacher_distracted = false,
            Self::StudentNotDistracted => training.student_distracted = false,
            Self::NeitherDistracted => {
                training.teacher_distracted = false;
                training.student_distracted = false;
            }
            Self::SecondAdd => training.teacher_adds = 2,
            Self::TeacherSpends => training.teacher_spends = true,
            Self::NoFee => training.fee = 0,
            Self::Repeats => training.attempts = ATTEMPTS_IF_REPEATED,
        }
    }
}

impl Benefit {
    fn of(before: &Plan, after: &Plan, gain: f64, options: &PlanOptions) -> Self {
        if options.has_pointless_sessions(after) {
            return Self::Nothing;
        }
        match options.chance {
            Some(chance) => Self::toward_chance(before, after, chance),
            None => Self::toward_least_cost(before, after, gain),
        }
    }

    fn toward_least_cost(before: &Plan, after: &Plan, gain: f64) -> Self {
        let days_saved = before.days_spent - after.days_spent;
        if gain > 0.0 {
            Self::Cheaper
        } else if gain == 0.0 && days_saved > LEAST_DAYS_SAVED {
            Self::Sooner(days_saved)
        } else {
            Self::Nothing
        }
    }

    fn toward_chance(before: &Plan, after: &Plan, chance: f64) -> Self {
        if !after.reaches(chance) {
            if tolerance::less(before.success_rate, after.success_rate) {
                Self::NearerChance
            } else {
                Self::Nothing
            }
        } else if !before.reaches(chance) {
            Self::ReachesChance
        } else if after.total_days() < before.total_days() {
            Self::Shorter(before.total_days() - after.total_days())
        } else {
            Self::Nothing
        }
    }
}

/// A setup and its best plan, which every change is set against.
pub(super) struct Baseline<'a> {
    pub training: &'a Training,
    pub plan: &'a Plan,
    pub rules: &'a Rules,
    pub options: &'a PlanOptions,
}

impl Baseline<'_> {
    /// Every change that is open to the players, the most helpful first.
    pub fn improvements(&self, progress: &dyn Progress) -> Vec<Improvement> {
        let mut improvements: Vec<Improvement> = SetupChange::BY_PLAYERS
            .into_iter()
            .filter_map(|change| self.try_change(change, progress))
            .collect();
        improvements.sort_by(|a, b| self.options.rank(&a.plan, &b.plan));
        improvements
    }

    /// `None` if the setup leaves no room for the change.
    pub fn try_change(&self, change: SetupChange, progress: &dyn Progress) -> Option<Improvement> {
        if !change.applies_to(self.training) {
            return None;
        }
        let mut changed = self.training.clone();
        change.apply(&mut changed);
        let advice = Advice::with_progress(&changed, self.rules, self.options, progress);
        let plan = advice.plan()?.clone();
        let gain = tolerance::difference(self.options.score(self.plan), self.options.score(&plan));
        Some(Improvement {
            change,
            gain,
            benefit: Benefit::of(self.plan, &plan, gain, self.options),
            plan,
        })
    }
}
