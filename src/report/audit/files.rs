//! An audit for programs: its CSV files and its JSON.

use polars::prelude::DataFrame;
use serde_json::{Map, Value, json};

use crate::analysis::audit::Audit;
use crate::analysis::audit::choices::PlayerChoice;
use crate::analysis::audit::dead_steps::bonus_gaps;
use crate::analysis::audit::levers::Levers;
use crate::analysis::audit::worth::{RowEdit, RowWorth};
use crate::document::NamedFile;
use crate::document::report::Finding;
use crate::error::Result;
use crate::frames::column;
use crate::rules::Rules;

pub const ROWS: &str = "audit-rows.csv";
pub const STEPS: &str = "audit-steps.csv";
const CHOICES: &str = "audit-choices.csv";

fn choice_key(choice: PlayerChoice) -> &'static str {
    match choice {
        PlayerChoice::Committing => "committing",
        PlayerChoice::Training => "training",
        PlayerChoice::Repeating => "repeating",
    }
}

fn edit_key(edit: RowEdit) -> &'static str {
    match edit {
        RowEdit::Removed => "removed",
        RowEdit::PlusOne => "plus_one",
        RowEdit::MinusOne => "minus_one",
    }
}

/// A row of the chart, or `chart.per_failure`, as the files list it.
struct ListedRow<'a> {
    key: String,
    value: i32,
    worth: &'a RowWorth,
}

fn listed_rows<'a>(audit: &'a Audit, rules: &Rules) -> Vec<ListedRow<'a>> {
    let mut rows = Vec::new();
    for (&row, worth) in &audit.worth.rows {
        rows.push(ListedRow {
            key: rules.chart.key(row),
            value: rules.chart[row],
            worth,
        });
    }
    if rules.per_failure != 0 || audit.worth.per_failure.setups > 0 {
        rows.push(ListedRow {
            key: "per_failure".to_owned(),
            value: rules.per_failure,
            worth: &audit.worth.per_failure,
        });
    }
    rows
}

pub fn audit_files(audit: &Audit, rules: &Rules) -> Result<Vec<NamedFile>> {
    Ok(vec![
        NamedFile::table(ROWS, rows_frame(audit, rules)?),
        NamedFile::table(STEPS, steps_frame(audit)?),
        NamedFile::table(CHOICES, choices_frame(audit)?),
    ])
}

fn rows_frame(audit: &Audit, rules: &Rules) -> Result<DataFrame> {
    let rows = listed_rows(audit, rules);
    let worths = || rows.iter().map(|row| row.worth);
    let mut columns = vec![
        column::texts("row", rows.iter().map(|row| Some(&row.key))),
        column::wholes("value", rows.iter().map(|row| i64::from(row.value))),
        column::wholes("setups", worths().map(|worth| worth.setups as i64)),
        column::numbers("applies_share", worths().map(|worth| worth.applies.get())),
    ];
    for edit in RowEdit::ALL {
        let key = edit_key(edit);
        let success = worths().map(|worth| worth.effect(edit).success.get());
        let cost = worths().map(|worth| worth.effect(edit).cost.get());
        columns.push(column::numbers(&format!("success_rate_{key}"), success));
        columns.push(column::numbers(&format!("eventual_cost_{key}"), cost));
    }
    column::frame(columns)
}

fn steps_frame(audit: &Audit) -> Result<DataFrame> {
    let by_length = &audit.dead_steps.by_length;
    let steps = || by_length.keys();
    column::frame(vec![
        column::wholes("from_days", steps().map(|step| i64::from(step.from_days))),
        column::wholes("to_days", steps().map(|step| i64::from(step.to_days))),
        column::numbers("dead_share", by_length.values().map(|share| share.get())),
    ])
}

fn choices_frame(audit: &Audit) -> Result<DataFrame> {
    let keys = PlayerChoice::ALL.map(choice_key);
    let records = PlayerChoice::ALL.map(|choice| audit.choices.of(choice));
    column::frame(vec![
        column::texts("choice", keys.map(Some)),
        column::numbers("wins_share", records.map(|record| record.wins.get())),
        column::numbers("loses_share", records.map(|record| record.losses.get())),
        column::numbers("saving", records.map(|record| record.saving.get())),
    ])
}

pub fn json(audit: &Audit, levers: &[Levers], rules: &Rules, findings: &[Finding]) -> Value {
    let gaps = bonus_gaps(rules).into_iter();
    let gaps: Vec<Value> = gaps.map(|gap| json!([gap.start(), gap.end()])).collect();
    let rows: Vec<Value> = listed_rows(audit, rules).iter().map(row_json).collect();
    let levers: Vec<Value> = levers.iter().filter_map(lever_json).collect();
    json!({
        "setups": audit.setups,
        "forbidden": audit.forbidden,
        "success_rate": audit.success.get(),
        "eventual_cost": audit.cost.get(),
        "hopeless_share": audit.hopeless.get(),
        "formality_share": audit.nearly_sure.get(),
        "dead_point_share": audit.dead_steps.one_point_harder.get(),
        "dead_longer_share": audit.dead_steps.next_length.get(),
        "bonus_gaps": gaps,
        "rows": rows,
        "choices": choices_json(audit),
        "levers": levers,
        "findings": findings,
    })
}

fn row_json(row: &ListedRow<'_>) -> Value {
    let worth = row.worth;
    let mut success = Map::new();
    let mut cost = Map::new();
    for edit in RowEdit::ALL {
        let effect = worth.effect(edit);
        success.insert(edit_key(edit).to_owned(), effect.success.get().into());
        cost.insert(edit_key(edit).to_owned(), effect.cost.get().into());
    }
    json!({
        "row": row.key,
        "value": row.value,
        "setups": worth.setups,
        "applies_share": worth.applies.get(),
        "success_rate": success,
        "eventual_cost": cost,
    })
}

fn choices_json(audit: &Audit) -> Value {
    let mut choices = Map::new();
    for choice in PlayerChoice::ALL {
        let record = audit.choices.of(choice);
        let fields = json!({
            "wins_share": record.wins.get(),
            "loses_share": record.losses.get(),
            "saving": record.saving.get(),
        });
        choices.insert(choice_key(choice).to_owned(), fields);
    }
    Value::Object(choices)
}

/// None if no lever helped.
fn lever_json(levers: &Levers) -> Option<Value> {
    let setting = levers.best.as_ref()?;
    Some(json!({
        "choice": choice_key(levers.choice),
        "key": setting.key,
        "value": setting.value,
        "wins_share": setting.record.wins.get(),
        "loses_share": setting.record.losses.get(),
    }))
}
