//! The rules in force, and the assumptions among them, in words.

use crate::document::report::{RuleSet, RulesSection};
use crate::document::table::{Cell, Table};
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::rules::print::{ChangedEntry, RuleChange};
use crate::rules::time::PartTime;
use crate::words;

/// What a GM calls `chart.per_failure`.
pub const PER_FAILURE_LABEL: &str = "each earlier failure";
/// The heading of a finding from [`dice_cautions`].
pub const NEW_DICE: &str = "The new dice";
const TIME_VALUES_KEY: &str = "time.values";
/// The most changed time values that a sentence names.
const MOST_TIME_VALUES: usize = 16;
/// A sentence names up to this many changed bonuses. More are left to a [`bonus_table`].
const MOST_BONUSES: usize = 2;

/// A set of rules, with what a report calls it: "A", "tuned".
#[derive(Clone, Copy)]
pub struct NamedRules<'a> {
    pub name: &'a str,
    pub rules: &'a Rules,
}

impl<'a> NamedRules<'a> {
    pub fn new(name: &'a str, rules: &'a Rules) -> Self {
        Self { name, rules }
    }
}

/// A row's value as the chart prints it: all but the base have a sign.
pub fn row_value(row: Row, value: i32) -> Cell {
    if row == Row::BASE {
        Cell::whole(value)
    } else {
        signed_cell(value)
    }
}

pub fn signed_cell(value: i32) -> Cell {
    Cell::number(value, words::signed(value.into()))
}

/// What a report on these `kinds` of study rests on: one or two rule sets, each with its name.
/// The assumptions are given with the last one's numbers.
pub fn rules_section(sets: &[NamedRules<'_>], kinds: &[StudyKind]) -> RulesSection {
    let rule_set = |&NamedRules { name, rules }: &NamedRules<'_>| RuleSet {
        name: name.to_owned(),
        changes: say_changes_from_default(rules),
        file: rules.lines(rules.keys()),
    };
    let last_rules = sets[sets.len() - 1].rules;
    RulesSection {
        rule_sets: sets.iter().map(rule_set).collect(),
        chart: kinds.contains(&StudyKind::Training).then(|| chart(sets)),
        assumptions: assumptions(last_rules, kinds),
    }
}

/// The rows of the first rule set's chart, with a column for each rule set.
fn chart(sets: &[NamedRules<'_>]) -> Table {
    let mut heads = vec!["row"];
    heads.extend(sets.iter().map(|set| set.name));
    heads.push("key");

    let first_rules = sets[0].rules;
    let mut rows = Vec::new();
    for row in first_rules.chart.rows() {
        let key = first_rules.chart.key(row);
        let mut cells = vec![Cell::from(first_rules.chart.label(row))];
        for NamedRules { rules, .. } in sets {
            // A house row may stand elsewhere in another chart, or be missing from it.
            cells.push(match rules.chart.find(&key) {
                Some(same_row) => row_value(same_row, rules.chart[same_row]),
                None => Cell::default(),
            });
        }
        cells.push(format!("chart.{key}").into());
        rows.push(cells);
    }
    if sets.iter().any(|set| set.rules.per_failure != 0) {
        let mut cells = vec![Cell::from(PER_FAILURE_LABEL)];
        cells.extend(sets.iter().map(|set| signed_cell(set.rules.per_failure)));
        cells.push("chart.per_failure".into());
        rows.push(cells);
    }
    Table::new("The training chart", heads, rows)
}

/// Neighbouring die totals that all go from one bonus to another.
struct BonusChange {
    first_total: u32,
    last_total: u32,
    before: i32,
    after: i32,
}

/// Where two rule sets' bonus charts differ, among the die totals that either lists. Each has a
/// column under its name. None if they list the same bonuses.
pub fn bonus_table(before: NamedRules<'_>, after: NamedRules<'_>) -> Option<Table> {
    let listed = before
        .rules
        .dice
        .bonus
        .len()
        .max(after.rules.dice.bonus.len());
    let mut changes: Vec<BonusChange> = Vec::new();
    for total in 1..=listed as u32 {
        let before = before.rules.dice.bonus(total);
        let after = after.rules.dice.bonus(total);
        if let Some(change) = changes.last_mut()
            && change.last_total + 1 == total
            && change.before == before
            && change.after == after
        {
            change.last_total = total;
        } else if before != after {
            changes.push(BonusChange {
                first_total: total,
                last_total: total,
                before,
                after,
            });
        }
    }
    if changes.is_empty() {
        return None;
    }
    let row = |change: &BonusChange| {
        let mut totals = change.first_total.to_string();
        if change.last_total > change.first_total {
            totals += &format!(" to {}", change.last_total);
        }
        vec![
            Cell::number(change.first_total, totals),
            signed_cell(change.before),
            signed_cell(change.after),
        ]
    };
    let heads = ["die total", before.name, after.name];
    Some(Table::new(
        "Changes in the bonus chart",
        heads,
        changes.iter().map(row),
    ))
}

/// Says which of the book's rules do not suit other dice, and what to do about it. `None` if all do.
pub fn dice_cautions(rules: &Rules) -> Option<String> {
    let mut sentences = Vec::new();
    if rules.dice_misfit_the_chart() {
        sentences.push(
            "The dice are changed, but the bonus chart is still the book's, which was made for its d20. \
             For chances near the book's, set dice.bonus to \"fit\".".to_owned(),
        );
    }
    if rules.dice.cannot_show_roll_again() {
        sentences.push(format!(
            "A d{} has none of the faces that roll again, so every type of teacher rolls alike. \
             To set them apart, give each type faces to roll again on.",
            rules.dice.sides
        ));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// One changed rule, as a clause: "chart.base goes from 8 to 9".
pub fn say_change(change: &RuleChange) -> String {
    let key = &change.key;
    if key == TIME_VALUES_KEY && !change.entries.is_empty() {
        let clauses = say_time_values(&change.entries).into_iter();
        return format!(
            "{key} changes ({})",
            words::list_first(clauses, MOST_TIME_VALUES)
        );
    }
    if change.is_to_fitted_chart() {
        return format!("the bonus chart ({key}) is fitted to the dice");
    }
    // The bonus chart is the only other list.
    if change.entries.len() > MOST_BONUSES {
        return format!("the bonus chart ({key}) changes");
    }
    if !change.entries.is_empty() {
        let say_bonus =
            |entry: &ChangedEntry| say_entry(&format!("a total of {}", entry.at), entry);
        let clauses = change.entries.iter().map(say_bonus);
        return format!("{key} changes ({})", words::list(clauses, "and"));
    }
    match (&change.before, &change.after) {
        (Some(before), Some(after)) => format!("{key} goes from {before} to {after}"),
        (None, Some(after)) => format!("{key} is added, at {after}"),
        (_, None) => format!("{key} is dropped"),
    }
}

fn say_time_values(entries: &[ChangedEntry]) -> Vec<String> {
    let mut clauses = Vec::new();
    let mut entries = entries.iter().peekable();
    while let Some(entry) = entries.next() {
        if let Some(moved) = entries.peek().and_then(|next| say_moved(entry, next)) {
            clauses.push(moved);
            entries.next();
        } else {
            let length = format!("up to {}", words::plural(entry.at, "day"));
            clauses.push(say_entry(&length, entry));
        }
    }
    clauses
}

/// A time value that is dropped at one length and added at the next, or the other way round, has
/// only moved. None for any other two entries.
fn say_moved(first: &ChangedEntry, second: &ChangedEntry) -> Option<String> {
    let (dropped, added) = if first.after.is_none() {
        (first, second)
    } else {
        (second, first)
    };
    let value = dropped.before?;
    if dropped.after.is_some() || added.before.is_some() || added.after != Some(value) {
        return None;
    }
    Some(format!(
        "{value} lasts to {} days in place of {}",
        added.at, dropped.at
    ))
}

fn say_entry(name: &str, entry: &ChangedEntry) -> String {
    match (entry.before, entry.after) {
        (Some(before), Some(after)) => format!("{name}: {before} becomes {after}"),
        (None, Some(after)) => format!("{name}: {after} is added"),
        (before, None) => format!("{name}: {} is dropped", before.unwrap_or_default()),
    }
}

/// How these rules differ from the built-in ones.
fn say_changes_from_default(rules: &Rules) -> String {
    let changes = Rules::default().changes(rules);
    if changes.is_empty() {
        return "the built-in rules, unchanged".to_owned();
    }
    format!(
        "the built-in rules, but {}",
        words::list(changes.iter().map(say_change), "and")
    )
}

/// Our readings where the games' texts are silent, for these kinds of study.
pub fn assumptions(rules: &Rules, kinds: &[StudyKind]) -> Vec<String> {
    let has_routine = kinds.contains(&StudyKind::Routine);
    let mut assumptions = Vec::new();
    if kinds.contains(&StudyKind::Training) {
        assumptions.extend(training_assumptions(rules));
    }
    if has_routine || kinds.contains(&StudyKind::Practice) {
        assumptions.extend(PRACTICE_ASSUMPTIONS.map(str::to_owned));
    }
    if has_routine || kinds.contains(&StudyKind::Lessons) {
        assumptions.extend(LESSONS_ASSUMPTIONS.map(str::to_owned));
    }
    if has_routine {
        assumptions.extend(ROUTINE_ASSUMPTIONS.map(str::to_owned));
    }
    assumptions
}

fn training_assumptions(rules: &Rules) -> Vec<String> {
    let last_step = rules.time.values[rules.time.values.len() - 1];
    let time_values = format!(
        "Lengths become time values by the steps in time.values; \
         anything past {} days still counts as {}.",
        last_step.up_to_days, last_step.value
    );
    let distracted = if rules.time.part_time_distracts == PartTime::Both {
        "both teacher and student"
    } else {
        "the student"
    };
    let part_time = format!(
        "When learning over time, a part-time schedule distracts {distracted} \
         (time.part_time_distracts)."
    );
    let assumptions = [
        "Where the chart has a row for one and a row for both, only one of the two applies.",
        &time_values,
        "A failed session can be repeated only where attempts allows it, \
         and only the last attempt can be committed.",
        &part_time,
        "The teacher spends a possibility only where teacher_spends says so, \
         and never on a mishap (dice.mishap).",
        "The dice and the cost of a skill that is usable unskilled follow fan summaries, \
         not the book (dice, cost).",
    ];
    assumptions.map(str::to_owned).into()
}

const PRACTICE_ASSUMPTIONS: [&str; 1] = [
    "A related skill raises the usable fraction one step, but not past 1/2, \
     and the effective level is rounded down.",
];

const LESSONS_ASSUMPTIONS: [&str; 2] = [
    "An hour's chance is rounded down and worked out afresh; \
     that many faces of the die succeed (percentile.sides).",
    "A partially known skill gives no head start in lessons, unless student_level grants one.",
];

const ROUTINE_ASSUMPTIONS: [&str; 2] = [
    "In a routine, each week has its hours first and then its uses. \
     Until the skill is known, neither way helps the other.",
    "An hour that has no chance is not taken, but a use counts even when it cannot be exact.",
];
