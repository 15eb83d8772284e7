//! One learner's routine: how it ended, and the sheet at each change.

use serde_json::json;

use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::document::text::Text;
use crate::learning::routine::Routine;
use crate::learning::routine::play::{RollKind, RoutineTrial};
use crate::words::plural;

const LEGEND: &str = "For an hour, \"against\" is how many of the lowest faces succeed. For a use, \
    it is the level that the roll must match exactly. Until the skill is known, each way has its \
    own line on the character sheet: use shows the proper level, the fraction and their product, \
    and lessons show 0, the points earned and their sum. Then it shows the proper level, the \
    points earned since and their sum.";

/// The `rolls` are the trial's, as a sentence. They run to hundreds, so they come last.
pub fn document(routine: &Routine, trial: &RoutineTrial, rolls: String) -> Document {
    let text = Text::default()
        .and(result(routine, trial))
        .and(sheet_changes(routine, trial))
        .and(LEGEND)
        .and(rolls);
    let json = json!({
        "status": "ok",
        "weeks": trial.weeks,
        "hours": trial.hours,
        "uses": trial.uses,
        "known": trial.known,
        "rolls": trial.rolls,
        "changes": trial.changes,
    });
    Document::new(text, json)
}

fn result(routine: &Routine, trial: &RoutineTrial) -> String {
    let mut sentences = Vec::new();
    if let Some(known) = trial.known {
        let way = match known.by {
            RollKind::Hour => "lessons",
            RollKind::Use => "use",
        };
        sentences.push(format!(
            "The skill is known in week {}, by {way}.",
            known.week
        ));
    }
    let goal = routine.goal_level();
    if goal > routine.proper_level() {
        sentences.push(format!("Level {goal} is reached in week {}.", trial.weeks));
    }
    sentences.push(format!(
        "In all it took {} and {}.",
        plural(trial.hours, "hour"),
        plural(trial.uses, "use")
    ));
    sentences.join(" ")
}

fn sheet_changes(routine: &Routine, trial: &RoutineTrial) -> Table {
    let mut rows = vec![vec![
        Cell::number(0, "start"),
        Cell::default(),
        Cell::default(),
        Cell::default(),
        routine
            .first_sheet()
            .as_ref()
            .map_or("unknown".into(), Cell::sheet),
    ]];
    for changed in &trial.changes {
        let change = &changed.change;
        let kind = match changed.by {
            RollKind::Hour => "hour",
            RollKind::Use => "use",
        };
        rows.push(vec![
            Cell::number(changed.week, changed.week),
            format!("{kind} {}", change.at).into(),
            Cell::whole(change.roll),
            Cell::whole(change.against),
            Cell::sheet(&change.sheet),
        ]);
    }
    Table::new(
        "",
        ["week", "what", "roll", "against", "character sheet"],
        rows,
    )
}
