//! One setup's odds, explained as a GM would work them out.

use serde_json::{Map, Value, json};

use super::figures;
use super::forbidden::{reason, refusal};
use super::rules::row_value;
use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::document::text::{Block, Text};
use crate::input::choice::Choice;
use crate::input::form;
use crate::learning::figure::Figure;
use crate::learning::lessons::Lessons;
use crate::learning::outcome::Outcome;
use crate::learning::practice::Practice;
use crate::learning::practice::stages::Stage;
use crate::learning::setup::Setup;
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::learning::training::commitment::Commitment;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::rules::dice::TeacherType;
use crate::words::{self, percent, plural};

pub const MODIFIER: &str = "the GM's modifier";

/// What a row is called in this setup's difficulty.
pub fn row_label(training: &Training, row: Row, rules: &Rules) -> String {
    match row {
        Row::PER_TIME_VALUE => format!(
            "{}: time value {}",
            words::length(training.days()),
            rules.time.value(training.days())
        ),
        Row::COMMITTED if Commitment::of(training) == Commitment::AsIf => {
            "learning over time, as if committed".to_owned()
        }
        _ => rules.chart.label(row),
    }
}

/// Each line of the difficulty: its key, its label and what it adds.
fn modifiers(training: &Training, rules: &Rules) -> Vec<(String, String, Cell)> {
    let line = |(row, times): (Row, i32)| {
        (
            rules.chart.key(row),
            row_label(training, row, rules),
            row_value(row, rules.chart[row] * times),
        )
    };
    let own = Cell::number(training.modifier, words::signed(training.modifier.into()));
    training
        .rows(rules)
        .map(line)
        .chain((training.modifier != 0).then(|| ("modifier".to_owned(), MODIFIER.to_owned(), own)))
        .collect()
}

pub fn difficulty(training: &Training, check: &Check, rules: &Rules) -> Table {
    let lines = modifiers(training, rules)
        .into_iter()
        .map(|(_, label, value)| vec![label.into(), value]);
    Table::new(
        "",
        ["", ""],
        lines.chain([vec!["= difficulty".into(), Cell::whole(check.last)]]),
    )
}

/// How this type of teacher rolls, in sentences that follow another.
pub fn dice(teacher: TeacherType, rules: &Rules) -> String {
    let (count, sides) = (rules.dice.count, rules.dice.sides);
    let again = rules.dice.roll_again[teacher as usize]
        .list()
        .into_iter()
        .filter(|&face| face <= rules.dice.sides as u32);
    let mut text = match words::list(again.map(|face| face.to_string()), "or") {
        faces if faces.is_empty() && count > 1 => {
            format!(" The roll is {count}d{sides}, and this teacher never rolls again.")
        }
        faces if count > 1 => format!(
            " The roll is {count}d{sides}, and this teacher rolls each die again on {faces}."
        ),
        faces if faces.is_empty() => " This teacher never rolls again.".to_owned(),
        faces => format!(" This teacher rolls again on {faces}."),
    };
    match words::list(rules.dice.mishap.list().iter().map(u32::to_string), "or") {
        faces if faces.is_empty() => {}
        sums if count > 1 => {
            text += &format!(" First dice that add up to {sums} fail whatever follows.")
        }
        faces => text += &format!(" A first die of {faces} fails whatever the total."),
    }
    text
}

/// The same, on a teacher who is willing to spend, and who `can` or not.
pub fn spending(can: bool) -> &'static str {
    if can {
        " The chance counts the teacher's possibility."
    } else {
        " An ord has no possibility to spend."
    }
}

pub const SPECIALIZED: &str = " with the specialization";

fn training(training: &Training, check: &Check, rules: &Rules) -> Text {
    let need = |difficulty: i32| {
        let (bonus, total) = (
            words::signed((difficulty - check.value).into()),
            check.need(difficulty),
        );
        format!(
            "needs a bonus of {bonus}: a die total of {total} or more ({})",
            percent(check.attempt(difficulty).success)
        )
    };
    let special = if training.specialized {
        SPECIALIZED
    } else {
        ""
    };
    let mut text = format!("Training {}{special} {}.", check.value, need(check.last));
    text += &dice(check.teacher, rules);
    let usual = Training::default();
    if check.bills.price.is_some()
        && (training.hours_per_day, training.days_per_month)
            != (usual.hours_per_day, usual.days_per_month)
    {
        text += " The schedule counts only with --method time; here, part-timers need --teacher-distracted and --student-distracted.";
    }
    if training.teacher_spends {
        text += spending(check.spends);
    }
    match check.attempts {
        1 => {}
        _ if check.early == check.last => {
            text += &format!(" Up to {} attempts are made.", check.attempts)
        }
        _ => {
            text += &format!(
                " That is the last of {} attempts. The earlier ones are not committed: difficulty {} {}.",
                check.attempts,
                check.early,
                need(check.early)
            )
        }
    }
    if let Some(price) = check.bills.price {
        text += &format!(
            " Taught, the skill costs {}; self-taught, {}.",
            plural(price.taught, "possibility"),
            price.self_taught
        );
        text += &match (
            check.bills.buys(),
            check.bills.eventual().map_or(0.0, |bills| bills.1),
        ) {
            (true, bill) if bill > price.self_taught.into() => {
                format!(" A failed commitment costs {bill}.")
            }
            (true, _) => String::new(),
            (false, bill) if bill < price.self_taught.into() => format!(
                " After a failure this student goes without, which counts as the skill's worth of {bill}."
            ),
            (false, _) => " After a failure this student goes without.".to_owned(),
        };
    }
    Text::default()
        .and(difficulty(training, check, rules))
        .and(text)
}

fn practice(practice: &Practice, rules: &Rules) -> Text {
    let (stages, window) = (practice.stages(), rules.percentile.window);
    let row = |(index, stage): (usize, &Stage)| {
        let exact = rules.percentile.exact(stage.effective);
        let next = stages.get(index + 1).map_or("known".to_owned(), |next| {
            format!("partially known at {}", form::Value::Eighths(next.eighths))
        });
        vec![
            form::Value::Eighths(stage.eighths).to_string().into(),
            Cell::whole(stage.effective),
            if window > 1 {
                format!("{} to {}", exact.start(), exact.end()).into()
            } else {
                Cell::default()
            },
            next.into(),
        ]
    };
    let table = Table::new(
        "",
        [
            "fraction",
            "effective level",
            "counts as exact",
            "rolling exactly that makes it",
        ],
        stages.iter().enumerate().map(row),
    )
    .without_empty_columns();
    let heading = format!(
        "At proper level {}, the skill takes {}:",
        practice.proper_level(),
        plural(stages.len(), "exact roll")
    );
    Text::default().and_all([heading.into(), Block::Table(table)])
}

fn lessons(lessons: &Lessons, rules: &Rules) -> Text {
    let sides = rules.percentile.sides;
    let chance = |level| {
        let faces = lessons.faces(level, rules);
        let percent = percent(f64::from(faces) / f64::from(sides));
        match lessons.chance(level) {
            worked_out if sides == 100 && worked_out == faces => percent,
            worked_out if worked_out == faces => {
                format!("{faces} of the die's {sides} faces, or {percent}")
            }
            worked_out => {
                format!("{worked_out}, which covers all {sides} faces of the die, so {percent}")
            }
        }
    };
    let (teacher, start, goal) = (lessons.teacher_level, lessons.student_level, lessons.goal());
    let (gain, last) = match rules.percentile.points {
        1 => ("one".to_owned(), "point"),
        points => (points.to_string(), "of them"),
    };
    Text::default().and(format!( "The student needs {} to go from {start} to {goal}. The first hour gives {gain} on ({teacher} - {start}) x {} / 100, rounded down: {}. An hour gives the last {last} on {}.",
        plural(goal - start, "point"),
        lessons.teaching,
        chance(start),
        chance(lessons.levels(rules).last().unwrap_or(start))
    ))
}

pub fn document(setup: &Setup, outcome: &Outcome, rules: &Rules) -> Document {
    Document::new(text(setup, outcome, rules), json(setup, outcome, rules))
}

fn text(setup: &Setup, outcome: &Outcome, rules: &Rules) -> Text {
    if let Some(refusal) = refusal(setup, outcome.status, rules) {
        return refusal;
    }
    let (working, within, per_week) = match setup {
        Setup::Training(own) => (
            own.resolve(rules)
                .map(|check| training(own, &check, rules))
                .unwrap_or_default(),
            String::new(),
            None,
        ),
        Setup::Practice(own) => (
            practice(own, rules),
            plural(own.within, "use"),
            own.per_week,
        ),
        Setup::Lessons(own) => (
            lessons(own, rules),
            plural(own.within, "hour"),
            own.per_week,
        ),
    };
    let row = |figure: Figure| {
        let value = outcome
            .exact(figure)
            .filter(|&value| figure != Figure::TeacherCost || value > 0.0)?;
        let label = match figure {
            Figure::KnownRate => format!("known within {within}"),
            _ => outcome.kind.label(figure).to_owned(),
        };
        let weeks = per_week
            .filter(|_| figure.is_percentile())
            .map(|per_week| format!("{} weeks", Figure::Weeks.say(value / per_week)));
        Some(vec![
            label.into(),
            Cell::figure(figure, Some(value)),
            weeks.unwrap_or_default().into(),
        ])
    };
    // The percentiles stand together, each with its weeks beside it.
    let mut figures: Vec<Figure> = outcome
        .kind
        .figures()
        .filter(|figure| !(figure.is_percentile() && figure.is_in_weeks()))
        .collect();
    if let Some(tenth) = figures.pop_if(|figure| figure.is_percentile()) {
        figures.insert(1, tenth);
    }
    working.and(Table::new(
        "",
        ["", "", ""],
        figures.into_iter().filter_map(row),
    ))
}

fn json(setup: &Setup, outcome: &Outcome, rules: &Rules) -> Value {
    let mut json = Map::from_iter([
        ("status".to_owned(), outcome.status.word().into()),
        (
            "reason".to_owned(),
            reason(setup, outcome.status, rules).into(),
        ),
    ]);
    if let Some(training) = setup.training() {
        let check = training.resolve(rules).ok();
        let lines = modifiers(training, rules)
            .into_iter()
            .filter(|_| check.is_some());
        json.insert("difficulty".to_owned(), outcome.difficulty.into());
        let line = |(name, label, cell): (String, String, Cell)| json!({ "name": name, "label": label, "value": cell.value.map(|value| value as i32) });
        json.insert("modifiers".to_owned(), lines.map(line).collect());
        json.insert(
            "die_total_needed".to_owned(),
            check.map(|check| check.need(check.last)).into(),
        );
    }
    json.extend(figures::json(outcome.kind, |figure| outcome.exact(figure)));
    json.into()
}
