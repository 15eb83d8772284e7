//! A tuning's answer in sentences: the edit that was found, or the targets that conflict.

use super::phrases;
use crate::analysis::tune::{Conflict, Remedy, TunedRules, Tuning};
use crate::document::report::Report;
use crate::report::{campaign, targets};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::words;

pub fn add(tuning: &Tuning<'_>, report: &mut Report) {
    let before = targets::summary(&tuning.before);
    match &tuning.found {
        Ok(tuned) if tuned.edit.changes().is_empty() => {
            report.add_finding("No edit is needed", before);
        }
        Ok(tuned) => {
            add_edit(tuned, &tuning.scenario.rules, report);
            report.add_finding("Before the edit", before);
        }
        Err(conflict) => {
            add_conflict(tuning, conflict, report);
            report.add_finding("As the rules stand", before);
        }
    }
    if let Some(text) = campaign::left_out(tuning.scenario, "A tuning") {
        report.add_finding("Left out", text);
    }
}

fn add_edit(tuned: &TunedRules<'_>, rules: &Rules, report: &mut Report) {
    let changes = phrases::edit(&tuned.edit, rules);
    let text = format!("Change {changes}. Every target is then met.");
    report.add_finding("The smallest edit", text);
    if tuned.alternative_count == 0 {
        return;
    }
    let others = words::plural(tuned.alternative_count, "other edit");
    let distance = tuned.edit.distance();
    let mut text = format!("{others} would do too, with changes that also add up to {distance}.");
    let listed = tuned.alternatives.len();
    if tuned.alternative_count > listed as u64 {
        text += &format!(" The first {listed} are listed below.");
    }
    report.add_finding("Just as small", text);
}

fn add_conflict(tuning: &Tuning<'_>, conflict: &Conflict, report: &mut Report) {
    let rules = &tuning.scenario.rules;
    let bounds = phrases::bounds(&tuning.free_keys, rules);
    let text = format!("It is certain, within these limits: {bounds}.");
    report.add_finding("No edit can meet every target", text);
    report.add_finding("Why", cause(conflict, tuning.scenario));
    report.add_finding("What to do", what_to_do(conflict, rules));
    if !conflict.locked.is_empty() {
        let names = phrases::key_names(&conflict.locked, rules);
        report.add_finding("Rules that matter here but were not free", names + ".");
    }
}

fn cause(conflict: &Conflict, scenario: &Scenario) -> String {
    let name = |&target: &usize| words::quoted(&scenario.targets[target].name);
    let names = words::list(conflict.targets.iter().map(name), "and");
    match conflict.targets.len() {
        0 => "No valid and sensible rules lie within those limits.".to_owned(),
        1 if conflict.is_beyond_chart => {
            format!("{names} is not about training, so the chart cannot move it.")
        }
        1 => format!("{names} cannot be met, even by itself."),
        2 => format!("{names} cannot both be met, though either can by itself."),
        _ => format!("{names} cannot all be met. Drop any one of them, and the others can."),
    }
}

fn what_to_do(conflict: &Conflict, rules: &Rules) -> String {
    let mut text = match conflict.targets.len() {
        0 => "Give --free other ranges.",
        1 if conflict.is_beyond_chart => "Use --free to let other rules change.",
        1 => "Loosen that target.",
        _ => "Loosen one of those targets.",
    }
    .to_owned();
    if !conflict.remedies.is_empty() {
        let remedies = conflict.remedies.iter();
        let remedies: Vec<String> = remedies.map(|remedy| advice(remedy, rules)).collect();
        let remedies = remedies.join(", or ");
        text += &format!(" Or {remedies}: every target can then be met.");
    }
    text
}

/// A remedy as a clause that starts with a verb.
fn advice(remedy: &Remedy, rules: &Rules) -> String {
    match remedy {
        Remedy::MoveFurther { max_change, ranges } => {
            let mut steps = Vec::new();
            if let Some(max_change) = max_change {
                steps.push(format!("raise --max-change to {max_change}"));
            }
            for wider in ranges {
                let name = wider.key.name(rules);
                let range = format!("{}..{}", wider.range.start(), wider.range.end());
                steps.push(format!("give --free the range {name}={range}"));
            }
            words::list(steps, "and")
        }
        Remedy::FreeRows(rows) => {
            let names = phrases::key_names(rows, rules);
            format!("let {names} change too (--free)")
        }
    }
}
