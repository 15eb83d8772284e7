//! The rules in force, and the assumptions among them, in words.

use crate::document::report::{Grounds, RuleSet};
use crate::document::table::{Cell, Table};
use crate::learning::setup::Kind;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::rules::print::{Change, ChangedEntry};
use crate::rules::time::PartTime;
use crate::words;

/// The most entries of a list that a sentence names.
const MOST_ENTRIES: usize = 16;

/// A row's value as the chart prints it: all but the base have a sign.
pub fn row_value(row: Row, value: i32) -> Cell {
    if row == Row::BASE {
        Cell::whole(value)
    } else {
        Cell::number(value, words::signed(value.into()))
    }
}

/// What a report on these `kinds` of study rests on: one or two rule sets, each with its name.
pub fn grounds(sets: &[(&str, &Rules)], kinds: &[Kind]) -> Grounds {
    let set = |&(name, rules): &(&str, &Rules)| RuleSet {
        name: name.to_owned(),
        changes: changes(rules),
        file: rules.lines(rules.keys()),
    };
    Grounds {
        rule_sets: sets.iter().map(set).collect(),
        chart: kinds.contains(&Kind::Training).then(|| chart(sets)),
        assumptions: assumptions(sets[sets.len() - 1].1, kinds),
    }
}

/// The chart, with a column for each rule set.
fn chart(sets: &[(&str, &Rules)]) -> Table {
    let chart = &sets[0].1.chart;
    let rows = chart.rows().map(|row| {
        let values = sets.iter().map(|(_, rules)| {
            rules
                .chart
                .find(&chart.key(row))
                .map_or_else(Cell::default, |own| row_value(own, rules.chart[own]))
        });
        let key = format!("chart.{}", chart.key(row));
        [chart.label(row).into()]
            .into_iter()
            .chain(values)
            .chain([key.into()])
            .collect()
    });
    let names = sets.iter().map(|&(name, _)| name);
    Table::new(
        "The training chart",
        ["row"].into_iter().chain(names).chain(["key"]),
        rows,
    )
}

pub fn say(change: &Change) -> String {
    match (&change.before, &change.after) {
        _ if !change.entries.is_empty() => {
            format!(
                "{} changes ({})",
                change.key,
                words::few(say_entries(change).into_iter(), MOST_ENTRIES)
            )
        }
        (Some(before), Some(after)) => format!("{} goes from {before} to {after}", change.key),
        (None, Some(after)) => format!("{} is added, at {after}", change.key),
        (_, None) => format!("{} is dropped", change.key),
    }
}

/// A time value that is dropped at one length and added at the next has only moved.
fn say_entries(change: &Change) -> Vec<String> {
    let (mut said, mut entries) = (Vec::new(), change.entries.iter().peekable());
    while let Some(entry) = entries.next() {
        let has_moved = |next: &&ChangedEntry| {
            change.key == "time.values"
                && (entry.before, entry.after) == (next.after, next.before)
                && entry.before.xor(entry.after).is_some()
        };
        said.push(match (entries.next_if(has_moved), entry.before) {
            (Some(next), Some(value)) => {
                format!("{value} lasts to {} days in place of {}", next.at, entry.at)
            }
            (Some(next), None) => format!(
                "{} lasts to {} days in place of {}",
                next.before.unwrap_or(0),
                entry.at,
                next.at
            ),
            (None, _) => say_entry(&change.key, entry),
        });
    }
    said
}

fn say_entry(key: &str, &ChangedEntry { at, before, after }: &ChangedEntry) -> String {
    let name = if key == "time.values" {
        format!("up to {}", words::plural(at, "day"))
    } else {
        format!("a total of {at}")
    };
    match (before, after) {
        (Some(before), Some(after)) => format!("{name}: {before} becomes {after}"),
        (None, Some(after)) => format!("{name}: {after} is added"),
        (before, None) => format!("{name}: {} is dropped", before.unwrap_or_default()),
    }
}

/// How these rules differ from the built-in ones.
pub fn changes(rules: &Rules) -> String {
    match Rules::default().changes(rules) {
        changes if changes.is_empty() => "the built-in rules, unchanged".to_owned(),
        changes => {
            format!(
                "the built-in rules, but {}",
                words::list(changes.iter().map(say), "and")
            )
        }
    }
}

/// Our readings where the games' texts are silent, for these kinds of study.
pub fn assumptions(rules: &Rules, kinds: &[Kind]) -> Vec<String> {
    let (longest, value) = rules.time.values[rules.time.values.len() - 1];
    let distracted = if rules.time.part_time_distracts == PartTime::Both {
        "both teacher and student"
    } else {
        "the student"
    };
    let all = [
        (Kind::Training, "Where the chart has a row for one and a row for both, only one of the two applies.".to_owned()),
        (Kind::Training, format!("Lengths become time values by the steps in time.values; anything past {longest} days still counts as {value}.")),
        (Kind::Training, "A failed session can be repeated only where attempts allows it, and only the last attempt can be committed.".to_owned()),
        (Kind::Training, format!("When learning over time, a part-time schedule distracts {distracted} (time.part_time_distracts).")),
        (Kind::Training, "The teacher spends a possibility only where teacher_spends says so, and never on a mishap (dice.mishap).".to_owned()),
        (Kind::Training, "The dice and the cost of a skill that is usable unskilled follow fan summaries, not the book (dice, cost).".to_owned()),
        (Kind::Practice, "A related skill raises the usable fraction one step, but not past 1/2, and the effective level is rounded down.".to_owned()),
        (Kind::Lessons, "An hour's chance is rounded down and worked out afresh; that many faces of the die succeed (percentile.sides).".to_owned()),
        (Kind::Lessons, "A partially known skill gives no head start in lessons, unless student_level grants one.".to_owned()),
    ];
    all.into_iter()
        .filter(|(kind, _)| kinds.contains(kind))
        .map(|(_, text)| text)
        .collect()
}
