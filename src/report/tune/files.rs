//! A tuning for programs: the tuned rules, its CSV files and its JSON.

use polars::prelude::DataFrame;
use serde_json::{Map, Value, json};

use super::side_effects;
use crate::analysis::tune::{Edit, NoEdit, SearchExtent, TunedRules, Tuning};
use crate::document::NamedFile;
use crate::error::Result;
use crate::frames::column;
use crate::input::tree::FORMAT;
use crate::report::targets::{self, NamedVerdicts};
use crate::rules::Rules;

pub const RULES: &str = "tuned-rules.toml";
pub const TARGETS: &str = "tune-targets.csv";
pub const EDITS: &str = "tune-edits.csv";

/// With no edit there is only the table of targets.
pub fn tuning_files(tuning: &Tuning<'_>) -> Result<Vec<NamedFile>> {
    let mut files = vec![NamedFile::table(TARGETS, targets_frame(tuning)?)];
    if let Some(tuned) = tuning.tuned() {
        files.push(NamedFile::text(RULES, rules_text(&tuned.rules)));
        let edits = edits_frame(tuned, &tuning.scenario.rules)?;
        files.push(NamedFile::table(EDITS, edits));
    }
    Ok(files)
}

/// A rules file that stands alone: it has the earlier house rules as well as the edit.
pub fn rules_text(tuned: &Rules) -> String {
    let changes = Rules::default().changes(tuned);
    let lines = tuned.lines(changes.into_iter().map(|change| change.key));
    format!(
        "# Tuned rules, with every other difference from the built-in rules.\n\
         format = {FORMAT}\n\n{lines}"
    )
}

fn targets_frame(tuning: &Tuning<'_>) -> Result<DataFrame> {
    let mut by_suffix = vec![NamedVerdicts::new("_before", &tuning.before)];
    if let Some(tuned) = tuning.tuned() {
        by_suffix.push(NamedVerdicts::new("_after", &tuned.after));
    }
    targets::frame(&by_suffix)
}

/// A row for each change of each edit. The edit that was chosen is number 1.
fn edits_frame(tuned: &TunedRules<'_>, rules: &Rules) -> Result<DataFrame> {
    let mut numbers: Vec<i64> = Vec::new();
    let mut names = Vec::new();
    let mut before = Vec::new();
    let mut after = Vec::new();
    let edits = std::iter::once(&tuned.edit).chain(&tuned.alternatives);
    for (number, edit) in (1..).zip(edits) {
        for change in edit.changes() {
            numbers.push(number);
            names.push(Some(change.key.name(rules)));
            before.push(i64::from(change.key.value(rules)));
            after.push(i64::from(change.new_value(rules)));
        }
    }
    column::frame(vec![
        column::wholes("edit", numbers),
        column::texts("row", names),
        column::wholes("before", before),
        column::wholes("after", after),
    ])
}

/// Every field is there whether or not an edit was found.
pub fn json(tuning: &Tuning<'_>) -> Value {
    let scenario = tuning.scenario;
    let rules = &scenario.rules;
    let searched =
        |extent: SearchExtent| json!({ "distance": extent.distance, "edits": extent.edits_played });
    let mut json = json!({
        "found": tuning.found.is_ok(),
        "distance": null,
        "changes": {},
        "alternatives": [],
        "conflict": [],
        "locked": [],
        "before": targets::json(&tuning.before),
        "after": null,
        "side_effects": [],
        "certain": tuning.is_certain(),
        "searched": tuning.extent.map(searched),
    });
    match &tuning.found {
        Ok(tuned) => {
            let alternatives = tuned.alternatives.iter();
            json["distance"] = tuned.edit.distance().into();
            json["changes"] = new_values(&tuned.edit, rules);
            json["alternatives"] = alternatives.map(|edit| new_values(edit, rules)).collect();
            json["side_effects"] = side_effects::json(&tuned.side_effects);
            json["after"] = json!(targets::json(&tuned.after));
        }
        Err(NoEdit::OutOfTime(_) | NoEdit::NotFound) => {}
        Err(NoEdit::Conflict(conflict)) => {
            let name = |&target: &usize| scenario.targets[target].name.as_str();
            json["conflict"] = conflict.targets.iter().map(name).collect();
            json["locked"] = conflict.locked.iter().map(|key| key.name(rules)).collect();
        }
    }
    json
}

/// `{ "base": 7, "dice.count": 2 }`
fn new_values(edit: &Edit, rules: &Rules) -> Value {
    let mut values = Map::new();
    for change in edit.changes() {
        values.insert(change.key.name(rules), change.new_value(rules).into());
    }
    Value::Object(values)
}
