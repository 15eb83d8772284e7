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
    let sign = if target.is_difference() && value > 0.0 {
        "+"
    } else {
        ""
    };
    let (scale, unit) = match (target.is_rate(), target.is_difference()) {
        _ if target.against.is_some() => (1.0, " times"),
        (false, _) => (1.0, ""),
        (true, false) => (100.0, "%"),
        (true, true) => (100.0, " points"),
    };
    format!("{sign}{}{unit}", words::trimmed(value * scale, decimals))
}

pub fn bounds(target: &Target) -> String {
    let each = match target.of {
        Of::Every => "each ",
        Of::Mean if target.unit().is_some() && target.measure.takes_every_strategy() => {
            "as a mean of all strategies, "
        }
        Of::Mean => "",
    };
    let say = |bound: f64| {
        if bound.abs() < 1e-6 {
            say(target, bound)
        } else {
            say_closely(target, bound, 9)
        }
    };
    match (target.min.map(say), target.max.map(say)) {
        (Some(min), Some(max)) => {
            format!(
                "{each}{} to {max}",
                min.trim_end_matches(" points").trim_end_matches(" times")
            )
        }
        (Some(min), None) => format!("{each}at least {min}"),
        (None, max) => format!("{each}at most {}", max.unwrap_or_default()),
    }
}

/// The value, with enough decimals to tell it from a bound that it only just meets or misses.
pub fn value(verdict: &Verdict<'_>) -> Cell {
    let Verdict { target, value, .. } = *verdict;
    let near = target
        .min
        .into_iter()
        .chain(target.max)
        .find(|&bound| say(target, bound) == say(target, value));
    let closely = near.map(|bound| {
        let differs = |&decimals: &usize| {
            say_closely(target, bound, decimals) != say_closely(target, value, decimals)
        };
        say_closely(target, value, (2..9).find(differs).unwrap_or(9))
    });
    Cell::number(value, closely.unwrap_or_else(|| say(target, value)))
}

pub fn outcome(verdict: &Verdict<'_>) -> Cell {
    (if verdict.passed { "met" } else { "MISSED" }).into()
}

pub fn table(verdicts: &[Verdict<'_>]) -> Table {
    let row = |verdict: &Verdict<'_>| {
        vec![
            (&verdict.target.name).into(),
            bounds(verdict.target).into(),
            value(verdict),
            outcome(verdict),
        ]
    };
    Table::new(
        "Design targets, on exact figures",
        ["target", "wanted", "value", "verdict"],
        verdicts.iter().map(row),
    )
}

/// The targets under several rule sets, each with its name.
pub fn side_by_side(rounds: &[(&str, &[Verdict<'_>])]) -> Table {
    let row = |(index, verdict): (usize, &Verdict<'_>)| {
        let cells = rounds
            .iter()
            .flat_map(|(_, verdicts)| [value(&verdicts[index]), outcome(&verdicts[index])]);
        [(&verdict.target.name).into(), bounds(verdict.target).into()]
            .into_iter()
            .chain(cells)
            .collect()
    };
    let heads = ["target", "wanted"]
        .into_iter()
        .chain(rounds.iter().flat_map(|&(name, _)| [name, "verdict"]));
    Table::new(
        "Design targets, on exact figures",
        heads,
        rounds[0].1.iter().enumerate().map(row),
    )
}

/// The same in fewer columns, with each verdict as a mark beside its value.
pub fn briefly(rounds: &[(&str, &[Verdict<'_>])]) -> Table {
    let cell = |verdict: &Verdict<'_>| Cell {
        text: format!(
            "{} {}",
            value(verdict).text,
            if verdict.passed { '✓' } else { '✗' }
        ),
        ..value(verdict)
    };
    let row = |(index, verdict): (usize, &Verdict<'_>)| {
        [(&verdict.target.name).into(), bounds(verdict.target).into()]
            .into_iter()
            .chain(rounds.iter().map(|(_, own)| cell(&own[index])))
            .collect()
    };
    Table::new(
        "",
        ["target", "wanted"]
            .into_iter()
            .chain(rounds.iter().map(|own| own.0)),
        rounds[0].1.iter().enumerate().map(row),
    )
}

/// Adds the targets to a report whose subject is something else. Returns their table, if there are any.
pub fn add(
    report: &mut Report,
    rounds: std::result::Result<Vec<(&str, &[Verdict<'_>])>, &Error>,
) -> Option<Table> {
    match rounds.as_deref() {
        Err(error) => report.add_finding(
            "Targets",
            format!("They cannot be judged: {}.", error.message),
        ),
        Ok([(_, []), ..]) => {}
        Ok([(_, only)]) => {
            report.add_finding("Targets", summary(only));
            report.targets = Some(table(only));
        }
        Ok(rounds) => {
            let said = rounds
                .iter()
                .map(|(name, verdicts)| format!("Under {name}: {}", summary(verdicts)));
            report.add_finding("Targets", Vec::from_iter(said).join(" "));
            report.targets = Some(side_by_side(rounds));
        }
    }
    report.targets.clone()
}

pub fn summary(verdicts: &[Verdict<'_>]) -> String {
    let missed: Vec<String> = verdicts
        .iter()
        .filter(|verdict| !verdict.passed)
        .map(|verdict| words::quoted(&verdict.target.name))
        .collect();
    match (missed.len(), verdicts.len()) {
        (0, 1) => "The target is met.".to_owned(),
        (0, all) => format!("All {all} targets are met."),
        (some, all) => format!(
            "{some} of {} missed: {}.",
            words::plural(all, "target"),
            words::few(missed.into_iter(), 4)
        ),
    }
}

/// What `check` says.
pub fn document(verdicts: &[Verdict<'_>]) -> Document {
    let text = Text::default().and(table(verdicts)).and(summary(verdicts));
    Document::new(
        text,
        json!({ "passed": targets::all_met(verdicts), "targets": json(verdicts) }),
    )
}

pub fn json(verdicts: &[Verdict<'_>]) -> Value {
    let entry = |&Verdict {
                     target,
                     value,
                     lowest,
                     highest,
                     setups,
                     passed,
                 }: &Verdict<'_>| {
        json!({
            "name": target.name, "value": value, "min": target.min, "max": target.max, "passed": passed,
            "figure": target.measure.figure.word(), "of": target.of.word(), "lowest": lowest, "highest": highest, "setups": setups,
        })
    };
    verdicts.iter().map(entry).collect()
}

/// A row a target, with the value and verdict in each of the `rounds` under its suffix.
pub fn frame(rounds: &[(&str, &[Verdict<'_>])]) -> Result<DataFrame> {
    let targets = || rounds[0].1.iter().map(|verdict| verdict.target);
    let mut columns = vec![
        column::texts("name", targets().map(|target| Some(&target.name))),
        column::texts(
            "figure",
            targets().map(|target| Some(target.measure.figure.word())),
        ),
        column::texts("of", targets().map(|target| Some(target.of.word()))),
        column::numbers("min", targets().map(|target| target.min)),
        column::numbers("max", targets().map(|target| target.max)),
    ];
    for (suffix, verdicts) in rounds {
        columns.push(column::numbers(
            &format!("value{suffix}"),
            verdicts.iter().map(|verdict| verdict.value),
        ));
        columns.push(column::flags(
            &format!("passed{suffix}"),
            verdicts.iter().map(|verdict| verdict.passed),
        ));
    }
    columns.push(column::flags("is_rate", targets().map(Target::is_rate)));
    column::frame(columns)
}
