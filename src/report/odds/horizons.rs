//! How the odds come about in Infinite Horizons: for practice, and for lessons.

use crate::document::table::{Cell, Table};
use crate::document::text::{Block, Text};
use crate::input::form::Value;
use crate::learning::lessons::Lessons;
use crate::learning::practice::Practice;
use crate::rules::Rules;
use crate::words::{percent, plural};

/// A table of the exact rolls that the skill takes.
pub fn practice_working(practice: &Practice, rules: &Rules) -> Text {
    let stages = practice.stages();
    let mut rows = Vec::new();
    for (index, stage) in stages.iter().enumerate() {
        // With a window of one face, this would only repeat the effective level.
        let exact_faces = if rules.percentile.window > 1 {
            let faces = rules.percentile.exact(stage.effective);
            format!("{} to {}", faces.start(), faces.end())
        } else {
            String::new()
        };
        let result = match stages.get(index + 1) {
            Some(next) => format!("partially known at {}", Value::Eighths(next.eighths)),
            None => "known".to_owned(),
        };
        rows.push(vec![
            Value::Eighths(stage.eighths).to_string().into(),
            Cell::whole(stage.effective),
            exact_faces.into(),
            result.into(),
        ]);
    }
    let heads = [
        "fraction",
        "effective level",
        "counts as exact",
        "rolling exactly that makes it",
    ];
    let table = Table::new("", heads, rows).without_empty_columns();
    let heading = format!(
        "At proper level {}, it needs {}:",
        practice.proper_level(),
        plural(stages.len(), "exact roll")
    );
    Text::default().and_all([heading.into(), Block::Table(table)])
}

/// The points needed, and an hour's chance at the start and at the end.
pub fn lessons_working(lessons: &Lessons, rules: &Rules) -> Text {
    let start = lessons.student_level;
    let goal = lessons.goal();
    let needed = plural(goal - start, "point");
    let formula = format!(
        "({} - {start}) x {} / 100",
        lessons.teacher_level, lessons.teaching
    );
    let first_chance = hourly_chance(lessons, start, rules);
    let last_level = lessons.levels(rules).last().unwrap_or(start);
    let last_chance = hourly_chance(lessons, last_level, rules);
    let gain = plural(rules.percentile.points, "point");
    Text::default().and(format!(
        "The student needs {needed} to go from {start} to {goal}. \
         Each hour that succeeds gives {gain}. \
         The first hour's chance is {formula}, rounded down: {first_chance}. \
         The last hour's is {last_chance}."
    ))
}

/// An hour's chance for a student at this `level`. The formula gives a number of faces, which is a
/// percentage only on a die of 100.
fn hourly_chance(lessons: &Lessons, level: i32, rules: &Rules) -> String {
    let sides = rules.percentile.sides;
    let by_formula = lessons.chance(level);
    let faces = lessons.faces(level, rules);
    let chance = percent(f64::from(faces) / f64::from(sides));
    if by_formula != faces {
        format!("{by_formula}, which covers all {sides} faces of the die, so {chance}")
    } else if sides != 100 {
        format!("{faces} of the die's {sides} faces, or {chance}")
    } else {
        chance
    }
}
