//! The handout's page for Infinite Horizons.

use super::grid;
use crate::analysis::handout::{HandoutFigures, PracticeFigures};
use crate::document::handout::{Panel, PanelLayout};
use crate::document::table::{Cell, Table};
use crate::input::form::Value;
use crate::learning::figure::Figure;
use crate::learning::level;
use crate::learning::routine::Routine;
use crate::rules::Rules;
use crate::words::plural;

const PRACTICE_FIGURES: [Figure; 4] = [
    Figure::Uses,
    Figure::UsesP10,
    Figure::UsesP50,
    Figure::UsesP90,
];

pub fn intro(rules: &Rules) -> String {
    let faces = rules.percentile.faces();
    format!(
        "The die reads {} to {}. A skill's proper level is half its primary attribute plus a \
         third of its secondary one, rounded down.",
        faces.start(),
        faces.end()
    )
}

pub fn panels(rules: &Rules, figures: &HandoutFigures) -> Vec<Panel> {
    vec![
        practice(rules, &figures.practice),
        hourly_chances(rules, figures),
        mean_hours(figures),
        routine_weeks(rules, figures),
    ]
}

fn practice(rules: &Rules, by_fraction: &[PracticeFigures]) -> Panel {
    let mut heads = vec!["usable at", "exact rolls needed"];
    heads.extend(PRACTICE_FIGURES.map(Figure::label));
    let mut rows = Vec::new();
    for practice in by_fraction {
        let mut row = vec![
            Value::Eighths(practice.usage as u8).to_string().into(),
            Cell::whole(practice.exact_rolls as i32),
        ];
        for figure in PRACTICE_FIGURES {
            row.push(grid::count_cell(practice.outcome.exact(figure)));
        }
        rows.push(row);
    }
    let exact = match rules.percentile.window {
        1 => "exactly the effective level".to_owned(),
        window => format!("the effective level, or up to {} under it,", window - 1),
    };
    let note = format!(
        "The effective level is the proper level times the fraction, rounded down. \
         A related skill raises the fraction a step, up to 1/2. \
         Rolling {exact} is an exact roll. The first makes the skill partially known. \
         Each later one doubles the fraction, and at 1 the skill is known. \
         The figures are for proper level {}. \
         \"Uses for half\" is how many it takes until half of all learners know the skill.",
        level::DEFAULT
    );
    Panel {
        table: Table::new("Practice: learning by use", heads, rows),
        note,
        form: PanelLayout::Grid,
    }
}

fn hourly_chances(rules: &Rules, figures: &HandoutFigures) -> Panel {
    let note = format!(
        "The teacher must know the skill fully, and have Teaching {} or more. \
         The teacher's lead is their level less the student's. \
         Multiply it by Teaching over 100, and round down. \
         Each hour, that many faces of the die give {}. \
         The skill is known on reaching the proper level.",
        rules.percentile.minimum_teaching,
        plural(rules.percentile.points, "point")
    );
    grid::chances(
        "Lessons: an hour's chance, in percent",
        "teacher's lead \\ Teaching",
        &figures.hourly_chances,
        note,
    )
}

fn mean_hours(figures: &HandoutFigures) -> Panel {
    let note = format!(
        "From level 0, with Teaching {}. \"Never\" means that the student stalls short of the goal.",
        figures.usual_teaching
    );
    grid::counts(
        "Lessons: the mean hours to know the skill",
        "proper level \\ teacher's level",
        &figures.mean_hours,
        note,
    )
}

fn routine_weeks(rules: &Rules, figures: &HandoutFigures) -> Panel {
    let routine = Routine::default();
    let note = format!(
        "For proper level {}, used at {}, and a teacher of level {} with Teaching {}. \
         The hours come first in each week, and whichever way ends first makes the skill known. \
         From then on an exact roll adds 1 to the level, and a successful hour adds {}. \
         Its chance is as above, but any Teaching is then allowed.",
        routine.proper_level(),
        Value::Eighths(routine.default_usage as u8),
        routine.teacher_level,
        figures.usual_teaching,
        rules.percentile.points
    );
    grid::counts(
        "Both together: the mean weeks to know the skill",
        "hours \\ uses a week",
        &figures.routine_weeks,
        note,
    )
}
