//! Design targets with their verdicts.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use super::target_values::{bounds, value};
use crate::analysis::targets::{self, Verdict};
use crate::document::Document;
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::document::text::Text;
use crate::error::{Error, Result};
use crate::frames::column;
use crate::input::choice::Choice;
use crate::scenario::target::Target;
use crate::words;

const EXACT_CAPTION: &str = "Design targets, on exact figures";
const SIMULATED_CAPTION: &str = "Design targets, with the 95% interval of each that is simulated";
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

pub fn outcome(verdict: &Verdict<'_>) -> Cell {
    Cell::from(if verdict.passed {
        "met"
    } else if verdict.is_undecided() {
        "UNDECIDED"
    } else {
        "MISSED"
    })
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
    Table::new(caption(rule_sets), heads, rows(rule_sets, cells))
}

fn caption(rule_sets: &[NamedVerdicts<'_>]) -> &'static str {
    let mut verdicts = rule_sets.iter().flat_map(|set| set.verdicts);
    if verdicts.any(|verdict| verdict.sampled.is_some()) {
        SIMULATED_CAPTION
    } else {
        EXACT_CAPTION
    }
}

/// The same for a page, where a phone must show the last verdict too.
pub fn side_by_side_on_page(rule_sets: &[NamedVerdicts<'_>]) -> Table {
    let mut verdicts = rule_sets.iter().flat_map(|set| set.verdicts);
    let marks = if verdicts.any(Verdict::is_undecided) {
        "✓\u{a0}met, ✗\u{a0}missed, ?\u{a0}undecided"
    } else {
        "✓\u{a0}met, ✗\u{a0}missed"
    };
    Table {
        caption: format!("{} ({marks})", caption(rule_sets)),
        ..compact_table(rule_sets)
    }
}

/// The same in fewer columns, with each verdict as a mark beside its value.
pub fn compact_table(rule_sets: &[NamedVerdicts<'_>]) -> Table {
    let mut heads = vec!["target", "wanted"];
    heads.extend(rule_sets.iter().map(|set| set.name));
    let cells = |verdict: &Verdict<'_>| {
        let mut cell = value(verdict);
        cell.text += if verdict.passed {
            " ✓"
        } else if verdict.is_undecided() {
            " ?"
        } else {
            " ✗"
        };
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
/// judged. Returns their table for a terminal, if there are any.
pub fn add_to_report(
    report: &mut Report,
    rule_sets: std::result::Result<Vec<NamedVerdicts<'_>>, &Error>,
) -> Option<Table> {
    match rule_sets.as_deref() {
        Err(error) => {
            report.add_finding(
                "Targets",
                format!(
                    "They cannot be judged: {}",
                    words::with_stop(&error.message)
                ),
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
            report.targets = Some(side_by_side_on_page(rule_sets));
            return Some(side_by_side(rule_sets));
        }
    }
    report.targets.clone()
}

/// Which targets are missed and which are undecided, if any are.
pub fn summary(verdicts: &[Verdict<'_>]) -> String {
    if targets::all_met(verdicts) {
        return match verdicts.len() {
            1 => "The target is met.".to_owned(),
            all => format!("All {all} targets are met."),
        };
    }
    let (undecided, missed): (Vec<_>, Vec<_>) = verdicts
        .iter()
        .filter(|verdict| !verdict.passed)
        .partition(|verdict| verdict.is_undecided());
    let all = words::plural(verdicts.len(), "target");
    let names = |verdicts: &[&Verdict<'_>]| {
        let names = verdicts
            .iter()
            .map(|verdict| words::quoted(&verdict.target.name));
        words::list_first(names, MOST_NAMED)
    };
    let mut sentences = Vec::new();
    if !missed.is_empty() {
        sentences.push(format!(
            "{} of {all} missed: {}.",
            missed.len(),
            names(&missed)
        ));
    }
    if !undecided.is_empty() {
        sentences.push(format!(
            "{} of {all} undecided, which is no pass: {}. \
             A bound lies inside the interval; more trials may settle it.",
            undecided.len(),
            names(&undecided)
        ));
    }
    sentences.join(" ")
}

/// How to read the intervals, if there are any.
pub fn about_intervals(verdicts: &[Verdict<'_>]) -> Option<String> {
    let trials = verdicts
        .iter()
        .filter_map(|verdict| Some(verdict.sampled?.trials));
    let fewest = trials.clone().min()?;
    let most = trials.max()?;
    let mut amount = words::plural(most, "trial");
    if fewest < most {
        amount = format!("{} to {amount}", words::count(fewest.into()));
    }
    Some(format!(
        "A range in brackets is the 95% interval of a simulated value, from {amount}."
    ))
}

/// What `check` says.
pub fn document(verdicts: &[Verdict<'_>]) -> Document {
    let text = Text::default()
        .and(table(verdicts))
        .and_all(about_intervals(verdicts))
        .and(summary(verdicts));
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
        "low": verdict.low(),
        "high": verdict.high(),
        "undecided": verdict.is_undecided(),
        "trials": verdict.sampled.map_or(0, |sampled| sampled.trials),
    })
}

/// A row for each target. The name of each set of rules ends the names of its columns:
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
    for NamedVerdicts {
        name: suffix,
        verdicts,
    } in rule_sets
    {
        let ends = |end: fn(&Verdict<'_>) -> f64| {
            verdicts
                .iter()
                .map(move |verdict| Some(end(verdict)).filter(|end| end.is_finite()))
        };
        columns.push(column::numbers(
            &format!("low{suffix}"),
            ends(|verdict| verdict.low()),
        ));
        columns.push(column::numbers(
            &format!("high{suffix}"),
            ends(|verdict| verdict.high()),
        ));
        let undecided = verdicts.iter().map(Verdict::is_undecided);
        columns.push(column::flags(&format!("undecided{suffix}"), undecided));
    }
    column::frame(columns)
}
