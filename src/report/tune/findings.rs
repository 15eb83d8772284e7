//! A tuning's answer in sentences: the edit that was found, or the targets that conflict.

use super::phrases;
use crate::analysis::tune::{Conflict, Remedy, TunedRules, Tuning};
use crate::document::report::Report;
use crate::report::{campaign, targets};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::words;

pub fn add(tuning: &Tuning<'_>, report: &mut Report) {
    report.add_finding("Before", targets::summary(&tuning.before));
    match &tuning.found {
        Ok(tuned) => add_edit(tuned, &tuning.scenario.rules, report),
        Err(conflict) => add_conflict(tuning, conflict, report),
    }
    if let Some(text) = campaign::left_out(tuning.scenario, "A tuning") {
        report.add_finding("Left out", text);
    }
}

fn add_edit(tuned: &TunedRules<'_>, rules: &Rules, report: &mut Report) {
    let changes = tuned.edit.changes();
    if changes.is_empty() {
        report.add_finding("The smallest edit", "None is needed.");
        return;
    }
    let changes_only_rows = changes.iter().all(|change| change.key.is_row());
    let noun = if changes_only_rows { "row" } else { "rule" };
    let text = format!(
        "Change {}. That is {} in {}, and it meets every target.",
        phrases::edit(&tuned.edit, rules),
        words::plural(tuned.edit.distance(), "point"),
        words::plural(changes.len(), noun)
    );
    report.add_finding("The smallest edit", text);
    report.add_finding("As small", alternatives(tuned));
}

fn alternatives(tuned: &TunedRules<'_>) -> String {
    let others = words::plural(tuned.alternative_count, "other edit");
    let listed = tuned.alternatives.len();
    if tuned.alternative_count == 0 {
        "No other edit is as small.".to_owned()
    } else if tuned.alternative_count == listed as u64 {
        format!("{others} would do too.")
    } else {
        format!("{others} would do too; {listed} are listed.")
    }
}

fn add_conflict(tuning: &Tuning<'_>, conflict: &Conflict, report: &mut Report) {
    let rules = &tuning.scenario.rules;
    let bounds = phrases::bounds(&tuning.free_keys, rules);
    let text = format!("It is certain that no sensible rules meet every target, where {bounds}.");
    report.add_finding("No edit can", text);

    let mut text = cause(conflict, tuning.scenario);
    if !conflict.remedies.is_empty() {
        let remedies = conflict.remedies.iter();
        let remedies: Vec<String> = remedies.map(|remedy| advice(remedy, rules)).collect();
        let remedies = remedies.join(", or ");
        text += &format!(" Or {remedies}: every target can then be met.");
    }
    report.add_finding("The conflict", text);

    if !conflict.locked.is_empty() {
        let names = phrases::key_names(&conflict.locked, rules);
        let text = format!("These are not free, and bear on that: {names}.");
        report.add_finding("Locked", text);
    }
}

fn cause(conflict: &Conflict, scenario: &Scenario) -> String {
    let name = |&target: &usize| words::quoted(&scenario.targets[target].name);
    let names = words::list(conflict.targets.iter().map(name), "and");
    match conflict.targets.len() {
        0 => "No rules within those bounds are valid and sensible. Give other ranges.".to_owned(),
        1 if conflict.is_beyond_chart => {
            format!("{names} is not about training, so the chart cannot move it.")
        }
        1 => format!("{names} cannot be met even alone. Loosen it."),
        _ => format!(
            "{names} cannot hold together, but can if any one of them is dropped. Loosen one."
        ),
    }
}

/// What to do, as a clause that starts with a verb.
fn advice(remedy: &Remedy, rules: &Rules) -> String {
    match remedy {
        Remedy::MoveFurther { max_change, ranges } => {
            let mut steps = Vec::new();
            if let Some(max_change) = max_change {
                steps.push(format!("raise --max-change to {max_change}"));
            }
            for wider in ranges {
                let name = wider.key.name(rules);
                let range = &wider.range;
                steps.push(format!("free {name}={}..{}", range.start(), range.end()));
            }
            words::list(steps, "and")
        }
        Remedy::FreeRows(rows) => {
            let names = phrases::key_names(rows, rules);
            format!("add {names} to the free rows (--free)")
        }
    }
}
