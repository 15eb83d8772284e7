//! All that `odds` says of one setup: the answer, the working, and the exact figures.

use serde_json::{Value, json};

use super::horizons::{lessons_working, practice_working};
use super::training::{self, DifficultyLine, LineSource};
use crate::analysis::routine::outlook::RoutineOutlook;
use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::document::text::Text;
use crate::engine::progress::Progress;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::learning::outcome::{OutcomeRequest, SetupOutcome};
use crate::learning::setup::{Setup, StudyKind};
use crate::report::{figures, forbidden, routine};
use crate::rules::Rules;

pub fn document(setup: &Setup, rules: &Rules, progress: &dyn Progress) -> Document {
    let working = match setup {
        Setup::Training(session) => match session.resolve(rules) {
            Ok(check) => training::working(session, &check, rules),
            Err(_) => Text::default(),
        },
        Setup::Practice(practice) => practice_working(practice, rules),
        Setup::Lessons(lessons) => lessons_working(lessons, rules),
        Setup::Routine(routine) => {
            let outlook = RoutineOutlook::of(routine, rules, progress);
            return routine::odds::document(&outlook, rules);
        }
    };
    let outcome = SetupOutcome::of(setup, rules, OutcomeRequest::EXACT);
    Document::new(
        text(setup, &outcome, working, rules),
        json(setup, &outcome, rules),
    )
}

fn text(setup: &Setup, outcome: &SetupOutcome, working: Text, rules: &Rules) -> Text {
    if let Some(reason) = forbidden::reason(setup, outcome.status, rules) {
        return Text::default().and(reason);
    }
    let mut text = Text::default().and(headline(outcome));
    text = text.followed_by(working);
    text.and(figure_table(setup, outcome))
}

/// The figures that a player asks for first, of those that this kind of study has.
fn headline(outcome: &SetupOutcome) -> String {
    let say = |figure: Figure| outcome.exact(figure).map(|value| figure.say(value));
    let mut sentences = Vec::new();
    if outcome.kind == StudyKind::Training
        && let Some(chance) = say(Figure::SuccessRate)
    {
        sentences.push(format!("The chance of success is {chance}."));
    }
    if let Some(cost) = say(Figure::EventualCost) {
        sentences.push(format!("The expected cost is {cost} possibilities."));
    }
    for (figure, unit) in [(Figure::Uses, "uses"), (Figure::Hours, "hours")] {
        if let Some(mean) = say(figure) {
            sentences.push(format!("The skill takes {mean} {unit} on average."));
        }
    }
    if let Some(weeks) = say(Figure::Weeks) {
        sentences.push(format!("That is {weeks} weeks."));
    }
    sentences.join(" ")
}

/// Each figure with its label. A percentile also has its weeks beside it, if the setup has a pace.
fn figure_table(setup: &Setup, outcome: &SetupOutcome) -> Table {
    let per_week = match setup {
        Setup::Practice(practice) => practice.per_week,
        Setup::Lessons(lessons) => lessons.per_week,
        _ => None,
    };
    let mut rows = Vec::new();
    for figure in figures_shown(outcome.kind) {
        let Some(value) = outcome.exact(figure) else {
            continue;
        };
        if figure == Figure::TeacherCost && value == 0.0 {
            continue;
        }
        let weeks = match per_week {
            Some(per_week) if figure.is_percentile() => {
                format!("{} weeks", Figure::Weeks.say(value / per_week))
            }
            _ => String::new(),
        };
        rows.push(vec![
            figure_label(figure, setup, outcome.kind).into(),
            Cell::figure(figure, Some(value)),
            weeks.into(),
        ]);
    }
    Table::new("", ["", "", ""], rows)
}

/// The figures that get a row, in order.
fn figures_shown(kind: StudyKind) -> Vec<Figure> {
    let mut figures: Vec<Figure> = kind.figures().collect();
    figures.retain(|figure| !(figure.is_percentile() && figure.is_in_weeks()));
    // The CSV has the figure for 1 in 10 last. Here it joins the other percentiles, after the mean.
    if let Some(tenth) = figures.pop_if(|figure| figure.is_percentile()) {
        figures.insert(1, tenth);
    }
    figures
}

fn figure_label(figure: Figure, setup: &Setup, kind: StudyKind) -> String {
    match (figure, setup) {
        (Figure::KnownRate, Setup::Practice(practice)) => kind.within_label(practice.within),
        (Figure::KnownRate, Setup::Lessons(lessons)) => kind.within_label(lessons.within),
        _ => kind.label(figure).to_owned(),
    }
}

fn json(setup: &Setup, outcome: &SetupOutcome, rules: &Rules) -> Value {
    let mut json = json!({
        "status": outcome.status.word(),
        "reason": forbidden::reason(setup, outcome.status, rules),
    });
    if let Some(session) = setup.training() {
        json["difficulty"] = outcome.difficulty.into();
        json["modifiers"] = json!([]);
        json["die_total_needed"] = Value::Null;
        if let Ok(check) = session.resolve(rules) {
            let lines = training::difficulty_lines(session, rules);
            json["modifiers"] = lines.iter().map(|line| line_json(line, rules)).collect();
            json["die_total_needed"] = check.need(check.last).into();
        }
    }
    for (name, value) in figures::json(outcome.kind, |figure| outcome.exact(figure)) {
        json[name] = value;
    }
    json
}

fn line_json(line: &DifficultyLine, rules: &Rules) -> Value {
    let name = match line.source {
        LineSource::Row(row) => rules.chart.key(row),
        LineSource::Failures => "per_failure".to_owned(),
        LineSource::Modifier => "modifier".to_owned(),
    };
    json!({ "name": name, "label": line.label, "value": line.value })
}
