//! What a player could change to get a better plan.

use super::{Advice, Plan, PlanOptions};
use crate::engine::tolerance;
use crate::learning::training::Training;
use crate::rules::Rules;

/// The attempts to assume when saying what repeats would save.
const REPEATS: i32 = 10;

#[derive(Debug, Clone)]
pub struct Improvement {
    pub change: SetupChange,
    /// The best plan after the change.
    pub plan: Plan,
    /// Possibilities saved, with the weeks counted at their cost.
    pub gain: f64,
    pub help: Benefit,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SetupChange {
    TeacherNotDistracted,
    StudentNotDistracted,
    NeitherDistracted,
    SecondAdd,
    TeacherSpends,
    Repeats,
}

/// What a change does for the plan's aim.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Benefit {
    Nothing,
    /// The chance asked for is still out of reach, but less so.
    Nearer,
    Reaches,
    /// It reaches that chance in so many days fewer.
    Shorter(u32),
    /// It is cheaper, by the lever's gain.
    Cheaper,
    /// It costs the same, in so many expected days fewer.
    Sooner(f64),
}

impl Benefit {
    fn of(now: &Plan, then: &Plan, gain: f64, options: &PlanOptions) -> Self {
        if options.is_not_worth(then) {
            return Self::Nothing;
        }
        let sooner = now.days_spent - then.days_spent;
        let Some(chance) = options.chance else {
            return match gain {
                0.0 if sooner > 0.05 => Self::Sooner(sooner),
                ..=0.0 => Self::Nothing,
                _ => Self::Cheaper,
            };
        };
        match [now, then].map(|plan| tolerance::reaches(plan.success_rate, chance)) {
            [_, false] if tolerance::less(now.success_rate, then.success_rate) => Self::Nearer,
            [false, true] => Self::Reaches,
            [true, true] if then.total_days() < now.total_days() => {
                Self::Shorter(now.total_days() - then.total_days())
            }
            _ => Self::Nothing,
        }
    }
}

fn pull(
    change: SetupChange,
    changed: &Training,
    now: &Plan,
    rules: &Rules,
    options: &PlanOptions,
) -> Option<Improvement> {
    let plan = Advice::of(changed, rules, options).plan()?.clone();
    let gain = tolerance::difference(options.score(now), options.score(&plan));
    Some(Improvement {
        change,
        gain,
        help: Benefit::of(now, &plan, gain, options),
        plan,
    })
}

/// The changes that are open to this pair, the most helpful first.
pub fn improvements(
    training: &Training,
    now: &Plan,
    rules: &Rules,
    options: &PlanOptions,
) -> Vec<Improvement> {
    let (teacher, student) = (training.teacher_distracted, training.student_distracted);
    let same = || training.clone();
    let changes = [
        (
            teacher,
            SetupChange::TeacherNotDistracted,
            Training {
                teacher_distracted: false,
                ..same()
            },
        ),
        (
            student,
            SetupChange::StudentNotDistracted,
            Training {
                student_distracted: false,
                ..same()
            },
        ),
        (
            teacher && student,
            SetupChange::NeitherDistracted,
            Training {
                teacher_distracted: false,
                student_distracted: false,
                ..same()
            },
        ),
        (
            training.teacher_adds == 1,
            SetupChange::SecondAdd,
            Training {
                teacher_adds: 2,
                ..same()
            },
        ),
        (
            !training.teacher_spends && training.teacher_type.has_possibilities(),
            SetupChange::TeacherSpends,
            Training {
                teacher_spends: true,
                ..same()
            },
        ),
    ];
    let open = changes.into_iter().filter(|(open, ..)| *open);
    let mut improvements: Vec<Improvement> = open
        .filter_map(|(_, change, changed)| pull(change, &changed, now, rules, options))
        .collect();
    improvements.sort_by(|a, b| options.rank(&a.plan, &b.plan));
    improvements
}

/// For a plan of one attempt, the plan if the GM allowed more.
pub fn repeats(
    training: &Training,
    now: &Plan,
    rules: &Rules,
    options: &PlanOptions,
) -> Option<Improvement> {
    let repeating = (training.attempts == 1).then(|| Training {
        attempts: REPEATS,
        ..training.clone()
    })?;
    pull(SetupChange::Repeats, &repeating, now, rules, options)
}
