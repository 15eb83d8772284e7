//! Design targets with their verdicts.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use crate::analysis::targets::{self, Verdict};
use crate::document::Document;
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::document::text::Text;
use crate::error::{Error, Result};
use crate::frames::column;
use crate::input::choice::Choice;
use crate::scenario::target::{Of, Target};
use crate::words;

const CAPTION: &str = "Design targets, on exact figures";
/// The most decimals that a bound, or a value near it, is given with.
const MOST_DECIMALS: usize = 9;
/// A bound below this has too many zeros to be given in full.
const TINY_BOUND: f64 = 1e-6;
/// The most missed targets that the summary names.
const MOST_NAMED: usize = 4;

/// The name of one set of rules, and every target's verdict under it.
#[derive(Clone, Copy)]
pub struct NamedVerdicts<'a> {
    name: &'a str,
    verdicts: &'a [Verdict<'a>],
}

impl<'a> NamedVerdicts<'a> {
    pub fn new(name: &'a str, verdicts: &'a [Verdict<'a>]) -> Self {
        Self { name, verdicts }
    }
}

/// A value in the target's own unit, with the usual rounding.
fn say(target: &Target, value: f64) -> String {
    match target.unit() {
        Some(figure) if target.is_difference() => figure.say_change(value),
        Some(figure) => figure.say(value),
        None if target.is_rate() => words::percent(value),
        None => format!("{} times", words::amount(value)),
    }
}

/// With up to so many decimals, where the usual rounding would hide something.
fn say_closely(target: &Target, value: f64, decimals: usize) -> String {
    let number = |scale: f64| {
        let sign = if target.is_difference() && value > 0.0 {
            "+"
        } else {
            ""
        };
        format!("{sign}{}", words::trimmed(value * scale, decimals))
    };
    if target.against.is_some() {
        number(1.0) + " times"
    } else if !target.is_rate() {
        number(1.0)
    } else if target.is_difference() {
        number(100.0) + " points"
    } else {
        number(100.0) + "%"
    }
}

/// What a target asks for: "40% to 60%", "each at least 5".
pub fn bounds(target: &Target) -> String {
    let scope = match target.of {
        Of::Every => "each ",
        Of::Mean if target.unit().is_some() && target.measure.takes_every_strategy() => {
            "as a mean of all strategies, "
        }
        Of::Mean => "",
    };
    let say_bound = |bound: f64| {
        if bound.abs() < TINY_BOUND {
            say(target, bound)
        } else {
            say_closely(target, bound, MOST_DECIMALS)
        }
    };
    match (target.min.map(say_bound), target.max.map(say_bound)) {
        (Some(min), Some(max)) => {
            // A unit that is a word is said once: "2 to 3 times".
            let min = min.trim_end_matches(" points").trim_end_matches(" times");
            format!("{scope}{min} to {max}")
        }
        (Some(min), None) => format!("{scope}at least {min}"),
        (None, max) => format!("{scope}at most {}", max.unwrap_or_default()),
    }
}

/// The value, with enough decimals to tell it from a bound that it only just meets or misses.
pub fn value(verdict: &Verdict<'_>) -> Cell {
    let Verdict { target, value, .. } = *verdict;
    let rounded = say(target, value);
    let bounds = [target.min, target.max].into_iter().flatten();
    let alike = bounds.filter(|&bound| say(target, bound) == rounded);
    let distance = |bound: &f64| (bound - value).abs();
    let Some(near_bound) = alike.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
        return Cell::number(value, rounded);
    };
    let tells_them_apart = |&decimals: &usize| {
        say_closely(target, near_bound, decimals) != say_closely(target, value, decimals)
    };
    let decimals = (2..MOST_DECIMALS)
        .find(tells_them_apart)
        .unwrap_or(MOST_DECIMALS);
    Cell::number(value, say_closely(target, value, decimals))
}

pub fn outcome(verdict: &Verdict<'_>) -> Cell {
    Cell::from(if verdict.passed { "met" } else { "MISSED" })
}

/// The targets under one set of rules.
pub fn table(verdicts: &[Verdict<'_>]) -> Table {
    side_by_side(&[NamedVerdicts::new("value", verdicts)])
}

/// The targets under several sets of rules, with a value and a verdict for each.
pub fn side_by_side(rule_sets: &[NamedVerdicts<'_>]) -> Table {
    let mut heads = vec!["target", "wanted"];
    for set in rule_sets {
        heads.extend([set.name, "verdict"]);
    }
    let cells = |verdict: &Verdict<'_>| vec![value(verdict), outcome(verdict)];
    Table::new(CAPTION, heads, rows(rule_sets, cells))
}

/// The same in fewer columns, with each verdict as a mark beside its value.
pub fn compact_table(rule_sets: &[NamedVerdicts<'_>]) -> Table {
    let mut heads = vec!["target", "wanted"];
    heads.extend(rule_sets.iter().map(|set| set.name));
    let cells = |verdict: &Verdict<'_>| {
        let mut cell = value(verdict);
        cell.text += if verdict.passed { " ✓" } else { " ✗" };
        vec![cell]
    };
    Table::new("", heads, rows(rule_sets, cells))
}

/// For each target: its name, its bounds, and the `cells` of its verdict under each set of rules.
fn rows(
    rule_sets: &[NamedVerdicts<'_>],
    cells: impl Fn(&Verdict<'_>) -> Vec<Cell>,
) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for (position, target) in targets_in(rule_sets).enumerate() {
        let mut row = vec![Cell::from(&target.name), Cell::from(bounds(target))];
        for set in rule_sets {
            row.extend(cells(&set.verdicts[position]));
        }
        rows.push(row);
    }
    rows
}

/// Every set of rules is judged on the same targets.
fn targets_in<'a>(rule_sets: &[NamedVerdicts<'a>]) -> impl Iterator<Item = &'a Target> + use<'a> {
    rule_sets[0].verdicts.iter().map(|verdict| verdict.target)
}

/// Adds the targets to a report whose subject is something else, or else says why they cannot be
/// judged. Returns their table, if there are any.
pub fn add_to_report(
    report: &mut Report,
    rule_sets: std::result::Result<Vec<NamedVerdicts<'_>>, &Error>,
) -> Option<Table> {
    match rule_sets.as_deref() {
        Err(error) => {
            report.add_finding(
                "Targets",
                format!("They cannot be judged: {}.", error.message),
            );
        }
        Ok(rule_sets) if targets_in(rule_sets).next().is_none() => {}
        Ok([NamedVerdicts { verdicts, .. }]) => {
            report.add_finding("Targets", summary(verdicts));
            report.targets = Some(table(verdicts));
        }
        Ok(rule_sets) => {
            let mut sentences = Vec::new();
            for NamedVerdicts { name, verdicts } in rule_sets {
                sentences.push(format!("Under {name}: {}", summary(verdicts)));
            }
            report.add_finding("Targets", sentences.join(" "));
            report.targets = Some(side_by_side(rule_sets));
        }
    }
    report.targets.clone()
}

/// One sentence on which targets are missed, if any are.
pub fn summary(verdicts: &[Verdict<'_>]) -> String {
    let missed = verdicts.iter().filter(|verdict| !verdict.passed);
    let missed: Vec<String> = missed
        .map(|verdict| words::quoted(&verdict.target.name))
        .collect();
    if missed.is_empty() {
        return match verdicts.len() {
            1 => "The target is met.".to_owned(),
            all => format!("All {all} targets are met."),
        };
    }
    let count = missed.len();
    let all = words::plural(verdicts.len(), "target");
    format!(
        "{count} of {all} missed: {}.",
        words::list_first(missed.into_iter(), MOST_NAMED)
    )
}

/// What `check` says.
pub fn document(verdicts: &[Verdict<'_>]) -> Document {
    let text = Text::default().and(table(verdicts)).and(summary(verdicts));
    let json = json!({ "passed": targets::all_met(verdicts), "targets": json(verdicts) });
    Document::new(text, json)
}

pub fn json(verdicts: &[Verdict<'_>]) -> Value {
    verdicts.iter().map(verdict_json).collect()
}

fn verdict_json(verdict: &Verdict<'_>) -> Value {
    let target = verdict.target;
    json!({
        "name": target.name,
        "value": verdict.value,
        "min": target.min,
        "max": target.max,
        "passed": verdict.passed,
        "figure": target.measure.figure.word(),
        "of": target.of.word(),
        "lowest": verdict.lowest,
        "highest": verdict.highest,
        "setups": verdict.setups,
    })
}

/// A row for each target. The name of each set of rules ends the names of its two columns:
/// "_before" gives `value_before` and `passed_before`.
pub fn frame(rule_sets: &[NamedVerdicts<'_>]) -> Result<DataFrame> {
    let targets = || targets_in(rule_sets);
    let figures = targets().map(|target| Some(target.measure.figure.word()));
    let mut columns = vec![
        column::texts("name", targets().map(|target| Some(&target.name))),
        column::texts("figure", figures),
        column::texts("of", targets().map(|target| Some(target.of.word()))),
        column::numbers("min", targets().map(|target| target.min)),
        column::numbers("max", targets().map(|target| target.max)),
    ];
    for NamedVerdicts {
        name: suffix,
        verdicts,
    } in rule_sets
    {
        let values = verdicts.iter().map(|verdict| verdict.value);
        columns.push(column::numbers(&format!("value{suffix}"), values));
        let passed = verdicts.iter().map(|verdict| verdict.passed);
        columns.push(column::flags(&format!("passed{suffix}"), passed));
    }
    columns.push(column::flags("is_rate", targets().map(Target::is_rate)));
    column::frame(columns)
}
