//! A routine in a player's words: when they get there, and what more lessons would save.

use polars::prelude::DataFrame;

use crate::analysis::routine::further_hours::FurtherHours;
use crate::analysis::routine::outlook::RoutineOutlook;
use crate::analysis::routine::ways::Needed;
use crate::engine::progress::{Progress, Unshown};
use crate::error::Result;
use crate::learning::figure::{Figure, Status};
use crate::learning::outcome::SetupOutcome;
use crate::learning::setup::StudyKind;
use crate::report::forbidden;
use crate::rules::Rules;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;
use crate::words::{self, plural};

/// The most steps of a sweep of the hours that a sentence tells.
const MOST_STEPS_TOLD: usize = 8;
/// Fewer weeks than this are not worth a number.
const LEAST_SAVING: f64 = 0.01;

/// What there is to say of a study beyond its table, if it is a routine. The `frame` has a row for
/// each setup, with its weight and a column of its mean `weeks`.
pub fn of_study(
    study: &Study,
    frame: &DataFrame,
    weeks: &str,
    rules: &Rules,
    progress: &dyn Progress,
) -> Result<Option<String>> {
    if study.kind != StudyKind::Routine {
        return Ok(None);
    }
    if study.setups() > 1 {
        return Ok(say_further_hours(
            study,
            &FurtherHours::all(study, frame, weeks)?,
        ));
    }
    let case = study.case(0, rules)?;
    let outlook = |routine| RoutineOutlook::of(routine, &case.rules, &Unshown(progress));
    let outlook = case.setup.routine().map(outlook);
    Ok(outlook.map(|outlook| answer(&outlook, &case.rules).join(" ")))
}

/// The player's answer, in sentences.
pub fn answer(outlook: &RoutineOutlook, rules: &Rules) -> Vec<String> {
    let routine = &outlook.routine;
    let goal = routine.goal_level();
    let mut sentences = Vec::new();
    if let Some(when) = say_when(&outlook.until_known) {
        sentences.push(format!("The skill is known {when}."));
    }
    let status = outlook.outcome.status;
    sentences.extend(forbidden::reason(&routine.clone().into(), status, rules));
    if goal > routine.proper_level()
        && let Some(when) = say_when(&outlook.outcome)
    {
        sentences.push(format!("Level {goal} is reached {when}."));
    }
    match (
        outlook.saved_by_another_hour(),
        outlook.weeks_with_another_hour,
    ) {
        (Some(saved), _) => sentences.push(format!(
            "One more hour a week would {}.",
            say_saving("save", "cost", saved)
        )),
        (None, Some(weeks)) if status == Status::Never => sentences.push(format!(
            "With one more hour a week it would take {}.",
            say_weeks(weeks)
        )),
        _ => {}
    }
    sentences.extend(say_each_way_alone(outlook));
    sentences
}

fn say_weeks(weeks: f64) -> String {
    match Figure::Weeks.say(weeks).as_str() {
        "1" => "1 week".to_owned(),
        number => format!("{number} weeks"),
    }
}

/// "after 34.7 weeks on average, and within 48 for nine learners in ten".
fn say_when(outcome: &SetupOutcome) -> Option<String> {
    Some(format!(
        "after {} on average, and within {} for nine learners in ten",
        say_weeks(outcome.exact(Figure::Weeks)?),
        say_weeks(outcome.exact(Figure::WeeksP90)?)
    ))
}

/// A saving after the right verb. More points an hour can make one under 0, by spoiling a leap.
fn say_saving(saves: &str, costs: &str, weeks: f64) -> String {
    if weeks == 0.0 {
        format!("{saves} nothing")
    } else if weeks.abs() < LEAST_SAVING {
        format!("{saves} next to nothing")
    } else if weeks > 0.0 {
        format!("{saves} {}", say_weeks(weeks))
    } else {
        format!("{costs} {} more", say_weeks(-weeks))
    }
}

/// None unless the routine has both ways.
fn say_each_way_alone(outlook: &RoutineOutlook) -> Option<String> {
    if outlook.routine.uses_per_week == 0 || outlook.routine.hours_per_week == 0 {
        return None;
    }
    let weeks = outlook.outcome.exact(Figure::Weeks)?;
    let by_use = outlook.weeks_by_use_alone;
    let by_lessons = outlook.weeks_by_lessons_alone;
    let say = |alone: Option<f64>| match alone {
        Some(weeks) => format!("would take {}", say_weeks(weeks)),
        None => "can get stuck".to_owned(),
    };
    let verdict = match Needed::of(weeks, by_use, by_lessons) {
        Needed::Both => "both count",
        Needed::Use => "the lessons add little or nothing",
        Needed::Lessons => "the uses add little or nothing",
        Needed::Either => "either would do alone",
    };
    Some(format!(
        "Use alone {}, and lessons alone {}, so {verdict}.",
        say(by_use),
        say(by_lessons)
    ))
}

/// None if there are no `steps`, or none has a figure.
fn say_further_hours(study: &Study, steps: &[FurtherHours]) -> Option<String> {
    let mut told: Vec<String> = steps.iter().filter_map(say_step).collect();
    if told.len() > MOST_STEPS_TOLD {
        let left_out = told.len() - MOST_STEPS_TOLD;
        let last = told.pop()?;
        told.truncate(MOST_STEPS_TOLD - 1);
        told.push(format!(
            "and after {}, {last}",
            plural(left_out, "more step")
        ));
    }
    let over = if Dimension::varying(study).len() > 1 {
        ", as a weighted mean over the setups that reach the goal with and without it"
    } else {
        ", on average"
    };
    (!told.is_empty()).then(|| {
        format!(
            "What each further hour a week saves{over}: {}.",
            told.join("; ")
        )
    })
}

fn say_step(step: &FurtherHours) -> Option<String> {
    let FurtherHours { from, to, .. } = *step;
    let hours = to - from;
    let subject = if hours == 1 {
        format!("the {}", words::ordinal(to as usize))
    } else {
        format!(
            "each from the {} to the {}",
            words::ordinal(from as usize + 1),
            words::ordinal(to as usize)
        )
    };
    let Some(saved) = step.weeks_saved else {
        let from_to = format!("going from {from} to {}", plural(to, "hour"));
        return step
            .frees_some
            .then(|| format!("{from_to} brings the goal within reach"));
    };
    let mut text = format!(
        "{subject} {}",
        say_saving("saves", "costs", saved / f64::from(hours))
    );
    if step.frees_some {
        text += ", and brings the goal within reach in other setups";
    }
    Some(text)
}
