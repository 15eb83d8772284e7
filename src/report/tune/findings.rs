//! A tuning's answer in sentences: the edit that was found, or the targets that conflict.

use super::phrases::Phrases;
use super::side_effects;
use crate::analysis::targets::all_met;
use crate::analysis::tune::{
    Conflict, MOST_EDITS_OF_A_DISTANCE, NoEdit, Remedy, SearchExtent, TunedRules, Tuning,
    confirming_seed,
};
use crate::document::report::Report;
use crate::report::rules::{NEW_DICE, dice_cautions};
use crate::report::targets;
use crate::scenario::Scenario;
use crate::words::{self, Audience};

pub fn add(tuning: &Tuning<'_>, phrases: Phrases<'_>, report: &mut Report) {
    let mut before = targets::summary(&tuning.before);
    let is_ruled_out = tuning
        .extent
        .is_some_and(|extent| extent.distance.is_some());
    if is_ruled_out && all_met(&tuning.before) {
        before += " But that is too near a bound to hold up on other dice.";
    }
    match &tuning.found {
        Ok(tuned) if tuned.edit.changes().is_empty() => {
            report.add_finding("No edit is needed", before);
        }
        Ok(tuned) => {
            match tuning.extent.filter(|extent| extent.is_simulated) {
                Some(extent) => {
                    add_edit_from_trials(tuned, extent, tuning.scenario, phrases, report)
                }
                None => add_edit(tuned, phrases, report),
            }
            if let Some(text) = side_effects::largest(&tuned.side_effects) {
                report.add_finding("Largest side effect", text);
            }
            report.add_finding("Before the edit", before);
        }
        Err(no_edit) => {
            match no_edit {
                NoEdit::Conflict(conflict) => add_conflict(tuning, conflict, phrases, report),
                NoEdit::OutOfTime(_) | NoEdit::NotFound => {
                    add_not_found(tuning, no_edit, phrases, report)
                }
            }
            report.add_finding("As the rules stand", before);
        }
    }
    let rules = tuning
        .tuned()
        .map_or(&tuning.scenario.rules, |tuned| &tuned.rules);
    if let Some(text) = dice_cautions(rules) {
        report.add_finding(NEW_DICE, text);
    }
}

fn add_edit(tuned: &TunedRules<'_>, phrases: Phrases<'_>, report: &mut Report) {
    let changes = phrases.edit(&tuned.edit);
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

fn add_edit_from_trials(
    tuned: &TunedRules<'_>,
    extent: SearchExtent,
    scenario: &Scenario,
    phrases: Phrases<'_>,
    report: &mut Report,
) {
    let changes = phrases.edit(&tuned.edit);
    let text = format!(
        "Change {changes}. Every target is then met, \
         on the search's dice and again on other dice (seed {}).",
        confirming_seed(scenario)
    );
    report.add_finding("The smallest edit found", text);
    let text = format!(
        "{} That rests on trials, so it is not certain, \
         and other edits that are as small may do too.",
        how_far(extent)
    );
    report.add_finding("How far it searched", text);
}

fn how_far(extent: SearchExtent) -> String {
    let played = words::plural(extent.edits_played, "set");
    match extent.distance {
        None => "It did not get past the rules as they stand.".to_owned(),
        Some(0) => format!("It played {played} of rules, and ruled out the rules as they stand."),
        Some(distance) => format!(
            "It played {played} of rules, \
             and ruled out every edit whose changes add up to {distance} or less."
        ),
    }
}

fn add_not_found(tuning: &Tuning<'_>, no_edit: &NoEdit, phrases: Phrases<'_>, report: &mut Report) {
    let extent = tuning.extent.unwrap_or_default();
    let why;
    let what_to_do;
    if let NoEdit::OutOfTime(budget) = no_edit {
        let seconds = budget.as_secs_f64();
        let unit = if seconds == 1.0 { "second" } else { "seconds" };
        why = format!(
            "The budget of {seconds} {unit} ran out. {}",
            how_far(extent)
        );
        what_to_do = phrases.audience.pick(
            "Raise --budget, name fewer rows with --free, or loosen a target.",
            "Allow more seconds, tick fewer rows, or loosen a target.",
        );
    } else if extent.had_too_many_edits {
        let most = words::count(MOST_EDITS_OF_A_DISTANCE as u128);
        why = format!(
            "{} The edits of the next size are more than {most}, which is the limit.",
            how_far(extent)
        );
        what_to_do = phrases.audience.pick(
            "Name fewer rows with --free, lower --max-change, or loosen a target.",
            "Tick fewer rows, lower the largest change, or loosen a target.",
        );
    } else {
        let bounds = phrases.bounds(&tuning.free_keys);
        let played = words::plural(extent.edits_played, "set");
        why = format!(
            "It played {played} of rules, which covers every edit within these limits: {bounds}. \
             That rests on trials, so it is not certain."
        );
        what_to_do = phrases.audience.pick(
            "Loosen a target, raise --max-change, or let other rules change (--free). \
             A narrow target may need more --trials.",
            "Loosen a target, raise the largest change, or tick other rules. \
             A narrow target may need more Trials, under Scenario.",
        );
    }
    report.add_finding("No edit was found", why);
    report.add_finding("What to do", what_to_do);
}

fn add_conflict(
    tuning: &Tuning<'_>,
    conflict: &Conflict,
    phrases: Phrases<'_>,
    report: &mut Report,
) {
    let bounds = phrases.bounds(&tuning.free_keys);
    let text = format!("It is certain, within these limits: {bounds}.");
    report.add_finding("No edit can meet every target", text);
    report.add_finding("Why", cause(conflict, tuning.scenario));
    report.add_finding("What to do", what_to_do(conflict, phrases));
    if !conflict.locked.is_empty() {
        let names = phrases.key_names(&conflict.locked);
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

fn what_to_do(conflict: &Conflict, phrases: Phrases<'_>) -> String {
    let mut text = match conflict.targets.len() {
        0 => phrases.audience.pick(
            "Give --free other ranges.",
            "Give the ticked rules other ranges.",
        ),
        1 if conflict.is_beyond_chart => phrases.audience.pick(
            "Use --free to let other rules change.",
            "Tick other rules, to let them change.",
        ),
        1 => "Loosen that target.",
        _ => "Loosen one of those targets.",
    }
    .to_owned();
    if !conflict.remedies.is_empty() {
        let remedies = conflict.remedies.iter();
        let remedies: Vec<String> = remedies.map(|remedy| advice(remedy, phrases)).collect();
        let remedies = remedies.join(", or ");
        text += &format!(" Or {remedies}: every target can then be met.");
    } else if !conflict.locked.is_empty() && !conflict.is_beyond_chart {
        text += " Or try letting the rules change that matter here but were not free.";
    }
    text
}

/// A remedy as a clause that starts with a verb.
fn advice(remedy: &Remedy, phrases: Phrases<'_>) -> String {
    match remedy {
        Remedy::MoveFurther { max_change, ranges } => {
            let mut steps = Vec::new();
            if let Some(max_change) = max_change {
                let control = phrases.audience.pick("--max-change", "the largest change");
                steps.push(format!("raise {control} to {max_change}"));
            }
            for wider in ranges {
                let name = phrases.key_name(&wider.key);
                let range = format!("{}..{}", wider.range.start(), wider.range.end());
                steps.push(match phrases.audience {
                    Audience::Terminal => format!("give --free the range {name}={range}"),
                    Audience::Forms => format!("give {name} the range {range}"),
                });
            }
            words::list(steps, "and")
        }
        Remedy::FreeRows(rows) => {
            let names = phrases.key_names(rows);
            format!(
                "let {names} change too{}",
                phrases.audience.pick(" (--free)", "")
            )
        }
    }
}
