//! What a player could change to get a better plan.

use super::{Advice, Plan, PlanOptions};
use crate::learning::training::Training;
use crate::rules::Rules;
use crate::tolerance;

/// The attempts to assume when saying what repeats would save.
const REPEATS: i32 = 10;

#[derive(Debug, Clone)]
pub struct Lever {
    pub change: &'static str,
    /// The best plan after the change.
    pub plan: Plan,
    /// Possibilities saved, with the weeks counted at their cost.
    pub gain: f64,
}

fn pull(
    change: &'static str,
    changed: &Training,
    now: &Plan,
    rules: &Rules,
    options: &PlanOptions,
) -> Option<Lever> {
    let plan = Advice::of(changed, rules, options).plan()?.clone();
    Some(Lever {
        change,
        gain: tolerance::difference(options.score(now), options.score(&plan)),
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
            "ending the teacher's distraction",
            Training { teacher_distracted: false, ..same() },
        ),
        (
            student,
            "ending the student's distraction",
            Training { student_distracted: false, ..same() },
        ),
        (
            teacher && student,
            "ending both distractions",
            Training { teacher_distracted: false, student_distracted: false, ..same() },
        ),
        (
            training.teacher_adds == 1,
            "a teacher with a second add",
            Training { teacher_adds: 2, ..same() },
        ),
        (
            !training.teacher_spends && training.teacher_type.has_possibilities(),
            "the teacher spending a possibility",
            Training { teacher_spends: true, ..same() },
        ),
    ];
    let open = changes.into_iter().filter(|(open, ..)| *open);
    let mut levers: Vec<Lever> = open
        .filter_map(|(_, change, changed)| pull(change, &changed, now, rules, options))
        .collect();
    levers.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    if let Some(chance) = options.chance {
        levers.sort_by_key(|lever| {
            if !tolerance::reaches(lever.plan.success_rate, chance) {
                u32::MAX
            } else {
                lever.plan.total_days()
            }
        });
    }
    levers
}

/// For a plan of one attempt, the plan if the GM allowed more.
pub fn repeats(
    training: &Training,
    now: &Plan,
    rules: &Rules,
    options: &PlanOptions,
) -> Option<Lever> {
    let repeating =
        (training.attempts == 1).then(|| Training { attempts: REPEATS, ..training.clone() })?;
    pull("repeat attempts", &repeating, now, rules, options)
}
