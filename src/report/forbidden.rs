//! Why the game forbids a setup, and what would allow it.

use std::fmt::Display;

use crate::input::form;
use crate::learning::figure::Status;
use crate::learning::lessons::Lessons;
use crate::learning::practice::Practice;
use crate::learning::routine::Routine;
use crate::learning::routine::steps::Stuck;
use crate::learning::setup::Setup;
use crate::learning::training::Training;
use crate::rules::{Price, Rules};
use crate::words::plural;

/// How far above the goal to look for a teacher's level that would do.
const MOST_EXTRA_LEVELS: i32 = 100;

/// What stands in the way, and then what would allow it. `None` for a setup that is allowed.
pub fn reason(setup: &Setup, status: Status, rules: &Rules) -> Option<String> {
    if status == Status::Ok {
        return None;
    }
    Some(match setup {
        Setup::Training(training) => training_reason(training, status, rules),
        Setup::Practice(practice) => practice_reason(practice, rules),
        Setup::Lessons(lessons) => match status {
            Status::AlreadyKnown => already_known(lessons.student_level, lessons.goal()),
            Status::TeacherUnqualified => teacher_unqualified(lessons, rules),
            _ => format!("The student never finishes. They {}", stall(lessons, rules)),
        },
        Setup::Routine(routine) => match routine.stuck(&routine.steps(rules)) {
            Some(Stuck::BeforeKnown) => never_known(routine, rules),
            Some(Stuck::AtLevel(level)) => stuck_at_level(routine, level, rules),
            None => already_known(routine.student_level, routine.goal_level()),
        },
    })
}

/// What a committed student must be able to pay.
fn needed_to_commit(price: Price) -> String {
    let needed = price.failed_commitment;
    if needed == price.self_taught {
        format!("the self-taught price of {needed}")
    } else {
        format!("the {needed} that a failed commitment costs")
    }
}

/// For a student who lacks the possibilities to commit.
pub fn cannot_commit(price: Price, in_hand: impl Display) -> String {
    let needed = needed_to_commit(price);
    format!("The student cannot commit: they have {in_hand} in hand, and need {needed}.")
}

/// The same, where so much in `fees` must be paid as well.
pub fn cannot_commit_with_fees(price: Price, in_hand: impl Display, fees: impl Display) -> String {
    let needed = needed_to_commit(price);
    format!(
        "The student cannot commit: they have {in_hand} in hand, \
         and need {fees} for fees on top of {needed}."
    )
}

pub fn training_reason(training: &Training, status: Status, rules: &Rules) -> String {
    match status {
        Status::TooShort => format!(
            "The session is too short. It must last at least {}, and this one is {}.",
            plural(rules.time.minimum_days, "day"),
            plural(training.days(), "day")
        ),
        Status::CannotAfford => cannot_afford(training, rules),
        _ => cannot_commit_to_last(training, rules),
    }
}

/// For a setup whose last attempt is committed, so that the fees of all its attempts count.
fn cannot_commit_to_last(training: &Training, rules: &Rules) -> String {
    let price = training.price(rules);
    let in_hand = training.possibilities.unwrap_or(0);
    let fees = training.fee * training.attempts;
    let reason = if fees > 0 {
        cannot_commit_with_fees(price, in_hand, fees)
    } else {
        cannot_commit(price, in_hand)
    };
    let needed = price.needed_with_fee(true, fees);
    format!("{reason} Train without committing, or save up to {needed}.")
}

fn cannot_afford(training: &Training, rules: &Rules) -> String {
    let terms = training.terms(rules);
    let self_taught = terms.price.self_taught;
    let to_train = terms.price.needed_with_fee(false, terms.fee);
    let in_hand = plural(training.possibilities.unwrap_or(0), "possibility");
    let mut taught = terms.price.taught.to_string();
    if terms.fee > 0 {
        taught += &format!(", on top of the teacher's fee of {}", terms.fee);
    }
    let remedy = if terms.can_buy {
        format!("They can buy it self-taught, for {self_taught}.")
    } else if self_taught < to_train {
        format!("With {self_taught} in hand they could buy it self-taught.")
    } else {
        format!("With {to_train} in hand they could train.")
    };
    format!(
        "The student cannot afford to train. \
         They have {in_hand}, and the skill's taught price is {taught}. {remedy}"
    )
}

fn practice_reason(practice: &Practice, rules: &Rules) -> String {
    let Some(stage) = practice.stuck_at(rules) else {
        return unusable(practice, rules);
    };
    let faces = rules.percentile.faces();
    format!(
        "The exact roll never comes. \
         At {} the effective level is {}, and the die shows only {} to {}. {}",
        form::Value::Eighths(stage.eighths),
        stage.effective,
        faces.start(),
        faces.end(),
        modifiers_that_allow(practice, rules)
    )
}

fn unusable(practice: &Practice, rules: &Rules) -> String {
    let with_related_skill = Practice {
        related: true,
        ..practice.clone()
    };
    let remedy = if with_related_skill.resolve(rules).is_ok() {
        "A related skill would allow it at 1/8. Otherwise it takes lessons."
    } else {
        "It takes lessons."
    };
    format!("The skill cannot be practised, since it cannot be used unknown. {remedy}")
}

/// Names the modifiers with which the die can show an exact roll at every stage.
fn modifiers_that_allow(practice: &Practice, rules: &Rules) -> String {
    let faces = rules.percentile.faces();
    let lowest_level = *faces.start();
    // The faces that count as exact reach down from the effective level.
    let highest_level = faces.end() + rules.percentile.window - 1;
    let mut least = i32::MIN;
    let mut most = i32::MAX;
    for stage in practice.stages().iter() {
        least = least.max(lowest_level - stage.product);
        most = most.min(highest_level - stage.product);
    }
    if least <= most {
        format!("A modifier from {least} to {most} would allow it.")
    } else {
        "No one modifier suits every step, so it takes lessons.".to_owned()
    }
}

fn already_known(level: i32, goal: i32) -> String {
    format!("There is nothing left to learn. The student is at {level}, and the goal is {goal}.")
}

fn teacher_unqualified(lessons: &Lessons, rules: &Rules) -> String {
    let partially = if lessons.teacher_partial {
        ", and knows the skill only partially"
    } else {
        ""
    };
    format!(
        "This teacher cannot teach it as a new skill. \
         For that they must know it fully and have Teaching {} or more. \
         This one has Teaching {}{partially}.",
        rules.percentile.minimum_teaching, lessons.teaching
    )
}

/// Where students stall, to follow "they" or "lessons", and what teacher would get them further.
fn stall(lessons: &Lessons, rules: &Rules) -> String {
    let goal = lessons.goal();
    let is_enough = |&teacher_level: &i32| {
        let with_better_teacher = Lessons {
            teacher_level,
            ..lessons.clone()
        };
        with_better_teacher.stalls_at(rules).is_none()
    };
    let remedy = match (goal..=goal + MOST_EXTRA_LEVELS).find(is_enough) {
        None => " It takes a teacher with Teaching above 0.".to_owned(),
        Some(level) if level <= form::MOST => {
            format!(" A teacher of level {level} or more would get there.")
        }
        // No teacher can be given so high a level.
        Some(_) => String::new(),
    };
    let stall = lessons.stalls_at(rules).unwrap_or(0);
    format!("stall at {stall}, short of {goal}, where no hour can give a point.{remedy}")
}

/// Why a routine's lessons do not make its unknown skill known.
pub fn lessons_fall_short(routine: &Routine, rules: &Rules) -> String {
    let lessons = routine.lessons();
    if lessons.can_teach_new_skill(rules) {
        format!("Lessons {}", stall(&lessons, rules))
    } else {
        teacher_unqualified(&lessons, rules)
    }
}

fn never_known(routine: &Routine, rules: &Rules) -> String {
    let by_use = if routine.uses_per_week == 0 {
        "There are no uses in the week.".to_owned()
    } else if routine.practice().stages().is_empty() {
        "It cannot be used while it is unknown.".to_owned()
    } else {
        practice_reason(&routine.practice(), rules)
    };
    let by_lessons = if routine.hours_per_week == 0 {
        "There are no hours of lessons in the week.".to_owned()
    } else {
        lessons_fall_short(routine, rules)
    };
    format!("The skill never becomes known. {by_use} {by_lessons}")
}

fn stuck_at_level(routine: &Routine, level: i32, rules: &Rules) -> String {
    let faces = rules.percentile.faces();
    let by_use = if routine.uses_per_week == 0 {
        "There are no uses in the week.".to_owned()
    } else {
        format!(
            "A use is then rolled against {}, and the die shows only {} to {}.",
            routine.effective_level(level),
            faces.start(),
            faces.end()
        )
    };
    let by_lessons = if routine.hours_per_week == 0 {
        "There are no hours of lessons in the week.".to_owned()
    } else if routine.lessons().can_teach() {
        format!(
            "A teacher of level {} with Teaching {} has no chance to raise it.",
            routine.teacher_level, routine.teaching
        )
    } else {
        "The teacher knows the skill only partially, and cannot teach it.".to_owned()
    };
    format!(
        "The learner can get stuck at level {level}, short of {}. {by_use} {by_lessons}",
        routine.goal_level()
    )
}
