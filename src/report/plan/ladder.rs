//! The ladder of single sessions: as a table, as JSON, as CSV rows and as a plot.

use polars::prelude::DataFrame;
use serde_json::Value;

use super::phrases::{session_json, sessions};
use crate::document::measure::Measure;
use crate::document::plot::{ChosenPoint, Mark, Plot, PlotDimension, PlotStyle};
use crate::document::table::{Cell, Table};
use crate::error::Result;
use crate::frames::column;
use crate::learning::figure::Figure;
use crate::learning::setup::StudyKind;
use crate::learning::training::terms::Affordability;
use crate::plan::ladder::{Ladder, Rung};
use crate::plan::pair_advice::PairAdvice;
use crate::plan::{Plan, Session};
use crate::report::figures;
use crate::words;

/// One rung, with all that is shown of it.
struct LadderRow {
    session: Session,
    difficulty: i32,
    /// The figures for taking only this session.
    plan: Plan,
    saving_per_week: f64,
}

fn rows(ladder: &Ladder) -> Vec<LadderRow> {
    let row = |rung: &Rung| LadderRow {
        session: rung.session,
        difficulty: rung.difficulty,
        plan: ladder.plan(&[*rung]),
        saving_per_week: ladder.saving_per_week(rung),
    };
    ladder.rungs.iter().map(row).collect()
}

/// The sessions that the advice is to take.
fn advised_sessions<'a>(pair_advice: &'a PairAdvice<'_>) -> &'a [Session] {
    match pair_advice.advice.plan() {
        Some(plan) if pair_advice.why_not_train.is_none() => plan.sessions(),
        _ => &[],
    }
}

/// `None` if no session fits.
pub fn table(pair_advice: &PairAdvice<'_>) -> Option<Table> {
    let mut rows = rows(pair_advice.ladder.as_ref()?);
    if rows.is_empty() {
        return None;
    }
    // The committed sessions come first. The sort is stable, so the lengths still rise.
    rows.sort_by_key(|row| !row.session.committed);
    let teacher_pays = rows.iter().any(|row| row.plan.teacher_cost > 0.0);
    let cells = |row: &LadderRow| {
        let days = row.session.length_days;
        let commit = if row.session.committed { "yes" } else { "no" };
        let teacher_cost = teacher_pays.then_some(row.plan.teacher_cost);
        let remark = if advised_sessions(pair_advice) == [row.session] {
            "<- best"
        } else if row.saving_per_week <= 0.0 {
            "no gain"
        } else {
            ""
        };
        vec![
            Cell::number(days, words::plural(days, "day")),
            commit.into(),
            Cell::whole(row.difficulty),
            Cell::figure(Figure::SuccessRate, Some(row.plan.success_rate)),
            Cell::figure(Figure::EventualCost, Some(row.plan.eventual_cost)),
            Cell::figure(Figure::TeacherCost, teacher_cost),
            Cell::number(row.saving_per_week, words::amount(row.saving_per_week)),
            remark.into(),
        ]
    };
    let heads = [
        "length",
        "commit",
        "difficulty",
        "chance",
        "expected cost",
        "teacher pays",
        "saved per extra week",
        "",
    ];
    Some(Table::new("", heads, rows.iter().map(cells)).without_empty_columns())
}

pub fn json(ladder: &Ladder) -> Value {
    let row_json = |row: &LadderRow| {
        let mut json = session_json(&row.session);
        json["difficulty"] = row.difficulty.into();
        for (name, value) in figures::json(StudyKind::Training, |figure| row.plan.get(figure)) {
            json[name] = value;
        }
        json["saving_per_week"] = row.saving_per_week.into();
        json
    };
    rows(ladder).iter().map(row_json).collect()
}

/// The rows of `plan-ladder.csv`.
pub fn frame(pair_advice: &PairAdvice<'_>) -> Result<DataFrame> {
    let rows = pair_advice.ladder.as_ref().map(rows).unwrap_or_default();
    let lengths = rows.iter().map(|row| i64::from(row.session.length_days));
    let difficulties = rows.iter().map(|row| i64::from(row.difficulty));
    let mut columns = vec![
        column::wholes("length_days", lengths),
        column::flags("committed", rows.iter().map(|row| row.session.committed)),
        column::wholes("difficulty", difficulties),
    ];
    for figure in StudyKind::Training.figures() {
        let values = rows.iter().map(|row| row.plan.get(figure));
        columns.push(column::numbers(&figure.to_string(), values));
    }
    let savings = rows.iter().map(|row| row.saving_per_week);
    columns.push(column::numbers("saving_per_week", savings));
    let advised = advised_sessions(pair_advice);
    let chosen = rows.iter().map(|row| advised.contains(&row.session));
    columns.push(column::flags("chosen", chosen));
    column::frame(columns)
}

/// The expected cost against a session's length. `None` if no session fits.
pub fn plot(pair_advice: &PairAdvice<'_>) -> Option<Plot> {
    let ladder = pair_advice.ladder.as_ref()?;
    let plan = pair_advice.advice.plan()?;
    let rows = rows(ladder);
    if rows.is_empty() {
        return None;
    }
    // The last step runs on to the end of the downtime.
    let mut lengths: Vec<u32> = rows.iter().map(|row| row.session.length_days).collect();
    lengths.push(pair_advice.options.downtime_days);
    lengths.dedup();

    let mut series = Vec::new();
    let mut costs = Vec::new();
    for (committed, name) in [(true, "committed"), (false, "not committed")] {
        if committed && !ladder.terms.can_commit {
            continue;
        }
        series.push(name.to_owned());
        for &days in &lengths {
            let longest_within = rows
                .iter()
                .rfind(|row| row.session.committed == committed && row.session.length_days <= days);
            costs.push(longest_within.map(|row| row.plan.eventual_cost));
        }
    }

    let plot = Plot::new(
        "plan-cost",
        "Expected cost, by the length of one session",
        PlotStyle::Steps,
        Measure::of(Figure::EventualCost),
        PlotDimension::lengths(&lengths),
        PlotDimension::named("session", series),
    );
    let note = "Exact figures. The ring marks the advice, at the most days that it can take.";
    let mut plot = plot.with_exact_figures(costs).with_note(note);
    plot.marks = price_marks(ladder.terms);
    plot.chosen = Some(match pair_advice.why_not_train {
        Some(_) => ChosenPoint {
            x: 0.0,
            value: ladder.terms.without.get(),
            name: "no session".to_owned(),
        },
        None => ChosenPoint {
            x: plan.total_days().into(),
            value: plan.eventual_cost,
            name: sessions(plan),
        },
    });
    Some(plot)
}

/// The levels that the plot draws a line at, rising, each with its label.
fn price_marks(terms: Affordability) -> Vec<Mark> {
    let taught = terms.price.taught;
    let self_taught = terms.price.self_taught;
    let mut marks = vec![
        Mark {
            value: taught.into(),
            name: format!("taught: {taught}"),
        },
        Mark {
            value: self_taught.into(),
            name: format!("self-taught: {self_taught}"),
        },
    ];
    let worth = terms.without.get();
    if worth < self_taught.into() {
        marks.push(Mark {
            value: worth,
            name: format!("going without: {}", words::amount(worth)),
        });
    }
    marks.sort_by(|a, b| a.value.total_cmp(&b.value));
    marks
}
