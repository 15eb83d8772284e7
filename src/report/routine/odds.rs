//! What `odds routine` says: the player's answer, how the learning goes, and the exact figures.

use serde_json::{Value, json};

use super::findings;
use crate::analysis::routine::outlook::RoutineOutlook;
use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::document::text::{Block, Text};
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::learning::routine::Routine;
use crate::learning::routine::steps::{Learning, RoutineSteps, Stuck};
use crate::report::{figures, forbidden};
use crate::rules::Rules;
use crate::words::{percent, plural};

pub fn document(outlook: &RoutineOutlook, rules: &Rules) -> Document {
    let routine = &outlook.routine;
    let steps = routine.steps(rules);
    let mut text = Text::default().and(findings::answer(outlook, rules).join(" "));
    if outlook.outcome.status == Status::Ok {
        text = text
            .and_all(working(routine, &steps, rules))
            .and(figure_table(outlook, &steps));
    }
    Document::new(text, json(outlook, &steps, rules))
}

/// The week, and what each way has to do in it.
fn working(routine: &Routine, steps: &RoutineSteps, rules: &Rules) -> Vec<Block> {
    let mut blocks = vec![Block::from(format!(
        "Each week has {} of lessons, and then {}.",
        plural(steps.week.hours, "hour"),
        plural(steps.week.uses, "use")
    ))];
    let chance = |faces: u32| percent(f64::from(faces) / f64::from(steps.sides));
    if let Some(learning) = &steps.learning {
        if steps.week.uses > 0 {
            blocks.push(Block::Item(say_by_use(learning)));
        }
        if steps.week.hours > 0 {
            let way = &learning.by_lessons;
            blocks.push(Block::Item(match way.faces.first() {
                Some(&first) if way.finishes => format!(
                    "Lessons make the skill known after {}. The first hour's chance is {}.",
                    plural(way.faces.len(), "successful hour"),
                    chance(first)
                ),
                _ => forbidden::lessons_fall_short(routine, rules),
            }));
        }
    }
    if let Some(first) = steps.improving.first() {
        let mut gains = Vec::new();
        if first.by_hour > 0 {
            gains.push(format!(
                "an hour adds {} with a chance of {}",
                steps.points,
                chance(first.by_hour)
            ));
        }
        if first.by_use > 0 {
            gains.push(format!(
                "a use adds 1 with a chance of {}",
                chance(first.by_use)
            ));
        }
        blocks.push(Block::Item(format!(
            "Once it is known, at level {}, {}.",
            routine.first_known_level(),
            gains.join(", and ")
        )));
    }
    blocks
}

fn say_by_use(learning: &Learning) -> String {
    let way = &learning.by_use;
    if way.finishes {
        format!(
            "Use makes the skill known after {}.",
            plural(way.faces.len(), "exact roll")
        )
    } else if learning.is_usable {
        "Use cannot make the skill known: it needs an exact roll that the die does not show."
            .to_owned()
    } else {
        "The skill cannot be used until it is known.".to_owned()
    }
}

fn figure_table(outlook: &RoutineOutlook, steps: &RoutineSteps) -> Table {
    let kind = outlook.outcome.kind;
    let mut rows = Vec::new();
    for figure in kind.figures() {
        if figure == Figure::ByUseRate && steps.learning.is_none() {
            continue;
        }
        let label = match figure {
            Figure::KnownRate => kind.within_label(outlook.routine.within),
            _ => kind.label(figure).to_owned(),
        };
        rows.push(vec![
            label.into(),
            Cell::figure(figure, outlook.outcome.exact(figure)),
        ]);
    }
    Table::new("", ["", ""], rows)
}

fn json(outlook: &RoutineOutlook, steps: &RoutineSteps, rules: &Rules) -> Value {
    let outcome = &outlook.outcome;
    let stuck_at = match outlook.routine.stuck(steps) {
        Some(Stuck::AtLevel(level)) => Some(level),
        _ => None,
    };
    let mut json = json!({
        "status": outcome.status.word(),
        "reason": forbidden::reason(&outlook.routine.clone().into(), outcome.status, rules),
        "stuck_at": stuck_at,
    });
    for (name, value) in figures::json(outcome.kind, |figure| outcome.exact(figure)) {
        json[name] = value;
    }
    json["weeks_until_known"] = outlook.until_known.exact(Figure::Weeks).into();
    json["weeks_with_another_hour"] = outlook.weeks_with_another_hour.into();
    json["weeks_by_use_alone"] = outlook.weeks_by_use_alone.into();
    json["weeks_by_lessons_alone"] = outlook.weeks_by_lessons_alone.into();
    json
}
