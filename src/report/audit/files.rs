//! An audit for programs: its tables and its JSON.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use crate::analysis::audit::choices::ChoiceRecord;
use crate::analysis::audit::levers::{LeverSetting, Levers};
use crate::analysis::audit::worth::{EDITS, RowWorth};
use crate::analysis::audit::{Audit, dead_steps};
use crate::document::File;
use crate::document::report::Report;
use crate::error::Result;
use crate::frames::column;
use crate::frames::mean::Mean;
use crate::rules::Rules;
use crate::rules::chart::Row;

pub const ROWS: &str = "audit-rows.csv";
pub const STEPS: &str = "audit-steps.csv";

fn contests(audit: &Audit) -> [(&'static str, &ChoiceRecord); 3] {
    let choices = &audit.choices;
    [
        ("committing", &choices.committing),
        ("training", &choices.training),
        ("repeating", &choices.repeating),
    ]
}

pub fn tables(audit: &Audit, rules: &Rules) -> Result<Vec<(String, File)>> {
    let steps = || audit.steps.dead_by_length.iter();
    let steps = vec![
        column::wholes("from_days", steps().map(|(step, _)| i64::from(step.0))),
        column::wholes("to_days", steps().map(|(step, _)| i64::from(step.1))),
        column::numbers("dead_share", steps().map(|(_, dead)| dead.get())),
    ];

    let contests = contests(audit);
    let choices = vec![
        column::texts("choice", contests.map(|(name, _)| Some(name))),
        column::numbers(
            "wins_share",
            contests.map(|(_, contest)| contest.wins.get()),
        ),
        column::numbers(
            "loses_share",
            contests.map(|(_, contest)| contest.losses.get()),
        ),
        column::numbers("saving", contests.map(|(_, contest)| contest.saving.get())),
    ];
    let tables = [
        (ROWS, rows_frame(audit, rules)?),
        (STEPS, column::frame(steps)?),
        ("audit-choices.csv", column::frame(choices)?),
    ];
    Ok(tables
        .map(|(name, table)| (name.to_owned(), File::Table(table)))
        .into())
}

fn rows_frame(audit: &Audit, rules: &Rules) -> Result<DataFrame> {
    let (chart, rows) = (&rules.chart, || {
        audit.worths.0.iter().map(|(&row, worth)| (row, worth))
    });
    let mut columns = vec![
        column::texts("row", rows().map(|(row, _)| Some(chart.key(row)))),
        column::wholes("value", rows().map(|(row, _)| i64::from(chart[row]))),
        column::wholes("setups", rows().map(|(_, worth)| worth.setups as i64)),
        column::numbers(
            "applies_share",
            rows().map(|(_, worth)| worth.applies.get()),
        ),
    ];
    for (index, edit) in EDITS.into_iter().enumerate() {
        columns.push(column::numbers(
            &format!("success_rate_{edit}"),
            rows().map(|(_, worth)| worth.success[index].get()),
        ));
        columns.push(column::numbers(
            &format!("eventual_cost_{edit}"),
            rows().map(|(_, worth)| worth.cost[index].get()),
        ));
    }
    column::frame(columns)
}

pub fn json(audit: &Audit, levers: &[Levers], rules: &Rules, report: &Report) -> Value {
    let chart = &rules.chart;
    let edits = |means: &[Mean; 3]| {
        EDITS
            .into_iter()
            .zip(means.map(Mean::get))
            .collect::<Value>()
    };
    let row = |(row, worth): (Row, &RowWorth)| {
        json!({
            "row": chart.key(row), "value": chart[row], "setups": worth.setups, "applies_share": worth.applies.get(),
            "success_rate": edits(&worth.success), "eventual_cost": edits(&worth.cost),
        })
    };
    let contest = |(name, own): (&'static str, &ChoiceRecord)| {
        (
            name,
            json!({ "wins_share": own.wins.get(), "loses_share": own.losses.get(), "saving": own.saving.get() }),
        )
    };
    let lever = |own: &Levers| {
        let LeverSetting {
            key,
            value,
            contest,
        } = own.best.as_ref()?;
        Some(
            json!({ "choice": contests(audit)[own.dilemma as usize].0, "key": key, "value": value, "wins_share": contest.wins.get(), "loses_share": contest.losses.get() }),
        )
    };
    json!({
        "setups": audit.setups, "forbidden": audit.forbidden,
        "success_rate": audit.success.get(), "eventual_cost": audit.cost.get(),
        "hopeless_share": audit.hopeless.get(), "formality_share": audit.formality.get(),
        "dead_point_share": audit.steps.dead_point.get(), "dead_longer_share": audit.steps.dead_longer.get(),
        "bonus_gaps": dead_steps::gaps(rules),
        "rows": audit.worths.0.iter().map(|(&row, worth)| (row, worth)).map(row).collect::<Value>(),
        "choices": contests(audit).map(contest).into_iter().collect::<Value>(),
        "levers": levers.iter().filter_map(lever).collect::<Value>(),
        "findings": report.findings,
    })
}
