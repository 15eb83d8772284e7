//! What a player could change to get a better plan.

use super::{Advice, Plan, PlanOptions};
use crate::engine::tolerance;
use crate::learning::training::Training;
use crate::rules::Rules;

/// The attempts to assume when saying what repeats would save.
const REPEATS: i32 = 10;

#[derive(Debug, Clone)]
pub struct Lever {
    pub change: Change,
    /// The best plan after the change.
    pub plan: Plan,
    /// Possibilities saved, with the weeks counted at their cost.
    pub gain: f64,
    pub help: Help,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Change {
    TeacherAttends,
    StudentAttends,
    BothAttend,
    SecondAdd,
    TeacherSpends,
    Repeats,
}

/// What a change does for the plan's aim.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Help {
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

impl Help {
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
    change: Change,
    changed: &Training,
    now: &Plan,
    rules: &Rules,
    options: &PlanOptions,
) -> Option<Lever> {
    let plan = Advice::of(changed, rules, options).plan()?.clone();
    let gain = tolerance::difference(options.score(now), options.score(&plan));
    Some(Lever {
        change,
        gain,
        help: Help::of(now, &plan, gain, options),
        plan,
    })
}

/// The changes that are open to this pair, the most helpful first.
pub fn levers(training: &Training, now: &Plan, rules: &Rules, options: &PlanOptions) -> Vec<Lever> {
    let (teacher, student) = (training.teacher_distracted, training.student_distracted);
    let same = || training.clone();
    let changes = [
        (
            teacher,
            Change::TeacherAttends,
            Training {
                teacher_distracted: false,
                ..same()
            },
        ),
        (
            student,
            Change::StudentAttends,
            Training {
                student_distracted: false,
                ..same()
            },
        ),
        (
            teacher && student,
            Change::BothAttend,
            Training {
                teacher_distracted: false,
                student_distracted: false,
                ..same()
            },
        ),
        (
            training.teacher_adds == 1,
            Change::SecondAdd,
            Training {
                teacher_adds: 2,
                ..same()
            },
        ),
        (
            !training.teacher_spends && training.teacher_type.has_possibilities(),
            Change::TeacherSpends,
            Training {
                teacher_spends: true,
                ..same()
            },
        ),
    ];
    let open = changes.into_iter().filter(|(open, ..)| *open);
    let mut levers: Vec<Lever> = open
        .filter_map(|(_, change, changed)| pull(change, &changed, now, rules, options))
        .collect();
    levers.sort_by(|a, b| options.rank(&a.plan, &b.plan));
    levers
}

/// For a plan of one attempt, the plan if the GM allowed more.
pub fn repeats(
    training: &Training,
    now: &Plan,
    rules: &Rules,
    options: &PlanOptions,
) -> Option<Lever> {
    let repeating = (training.attempts == 1).then(|| Training {
        attempts: REPEATS,
        ..training.clone()
    })?;
    pull(Change::Repeats, &repeating, now, rules, options)
}
