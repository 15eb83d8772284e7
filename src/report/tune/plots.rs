//! Bar plots of the free keys and of the targets, before a tuning and after.

use super::phrases::Phrases;
use crate::analysis::targets::Verdict;
use crate::analysis::tune::{TunableKey, Tuning};
use crate::document::measure::Measure;
use crate::document::plot::{Extent, Interval, Plot, PlotDimension, PlotStyle, Point};
use crate::report::rule_labels::full_label;
use crate::report::target_values;
use crate::scenario::target::Target;

const MOST_TARGETS: usize = 30;

/// Some of these may be empty, and a report leaves those out.
pub fn all(tuning: &Tuning<'_>, phrases: Phrases<'_>) -> Vec<Plot> {
    let free = format!("Free: {}.", phrases.bounds(&tuning.free_keys));
    vec![
        rows_plot(tuning).with_note(free.clone()),
        other_keys_plot(tuning).with_note(free),
        targets_plot(tuning, TargetUnit::Chance),
        targets_plot(tuning, TargetUnit::DifferenceOfChances),
        targets_plot(tuning, TargetUnit::Amount),
    ]
}

/// A bar for before, and one for after if an edit was found.
fn series(tuning: &Tuning<'_>) -> PlotDimension {
    let mut names = vec!["before".to_owned()];
    if tuning.tuned().is_some() {
        names.push("tuned".to_owned());
    }
    PlotDimension::named("chart", names)
}

fn rows_plot(tuning: &Tuning<'_>) -> Plot {
    let measure = Measure {
        key: "value".to_owned(),
        title: "added to the difficulty".to_owned(),
        is_rate: false,
        is_change: true,
    };
    let title = "The rows that were free to move";
    keys_plot(tuning, "tune-chart", title, measure, TunableKey::is_row)
}

fn other_keys_plot(tuning: &Tuning<'_>) -> Plot {
    let measure = Measure {
        key: "value".to_owned(),
        title: "value".to_owned(),
        is_rate: false,
        is_change: false,
    };
    let title = "The other rules that were free to move";
    keys_plot(tuning, "tune-keys", title, measure, |key| !key.is_row())
}

fn keys_plot(
    tuning: &Tuning<'_>,
    name: &str,
    title: &str,
    measure: Measure,
    is_shown: impl Fn(&TunableKey) -> bool,
) -> Plot {
    let rules = &tuning.scenario.rules;
    let free_keys = tuning.free_keys.keys.iter().map(|free| &free.key);
    let keys: Vec<&TunableKey> = free_keys.filter(|key| is_shown(key)).collect();
    let label = |key: &&TunableKey| match key {
        TunableKey::Row(row) => rules.chart.label(*row),
        TunableKey::Other(name) => full_label(name, rules).to_lowercase(),
    };
    let labels = PlotDimension::named("row", keys.iter().map(label).collect());

    let mut values: Vec<i32> = keys.iter().map(|key| key.value(rules)).collect();
    if let Some(tuned) = tuning.tuned() {
        values.extend(keys.iter().map(|key| key.value(&tuned.rules)));
    }
    Plot::new(
        name,
        title,
        PlotStyle::Bars,
        measure,
        labels,
        series(tuning),
    )
    .with_exact_figures(values.into_iter().map(|value| Some(value.into())))
}

/// What a target's value is in. Each has its own plot, since they cannot share an axis.
#[derive(Clone, Copy, PartialEq)]
enum TargetUnit {
    Chance,
    DifferenceOfChances,
    Amount,
}

impl TargetUnit {
    fn of(target: &Target) -> Self {
        if !target.is_rate() {
            Self::Amount
        } else if target.is_difference() {
            Self::DifferenceOfChances
        } else {
            Self::Chance
        }
    }

    fn plot_name(self) -> &'static str {
        match self {
            Self::Chance => "tune-rates",
            Self::DifferenceOfChances => "tune-differences",
            Self::Amount => "tune-amounts",
        }
    }

    fn plot_title(self) -> &'static str {
        match self {
            Self::Chance => "Targets on chances",
            Self::DifferenceOfChances => "Targets on differences between chances",
            Self::Amount => "Targets on costs, times and ratios",
        }
    }

    fn measure(self) -> Measure {
        let title = match self {
            Self::DifferenceOfChances => "the difference, in points",
            Self::Chance | Self::Amount => "the target's figure",
        };
        Measure {
            key: "value".to_owned(),
            title: title.to_owned(),
            is_rate: self != Self::Amount,
            is_change: self == Self::DifferenceOfChances,
        }
    }

    /// The verdicts that its plot has bars for.
    fn shown<'v, 't>(self, verdicts: &'v [Verdict<'t>]) -> impl Iterator<Item = &'v Verdict<'t>> {
        verdicts
            .iter()
            .filter(move |verdict| Self::of(verdict.target) == self)
            .take(MOST_TARGETS)
    }
}

fn targets_plot(tuning: &Tuning<'_>, unit: TargetUnit) -> Plot {
    let mut labels = Vec::new();
    let mut target_ranges = Vec::new();
    let mut points = Vec::new();
    for verdict in unit.shown(&tuning.before) {
        let target = verdict.target;
        labels.push(format!(
            "{} ({})",
            target.name,
            target_values::bounds(target)
        ));
        target_ranges.push(Extent {
            least: target.min.unwrap_or(f64::NEG_INFINITY),
            most: target.max.unwrap_or(f64::INFINITY),
        });
        points.push(point(verdict));
    }
    if let Some(tuned) = tuning.tuned() {
        points.extend(unit.shown(&tuned.after).map(point));
    }
    let mut plot = Plot::new(
        unit.plot_name(),
        unit.plot_title(),
        PlotStyle::Bars,
        unit.measure(),
        PlotDimension::named("target", labels),
        series(tuning),
    );
    plot.target_ranges = target_ranges;
    let is_exact = points.iter().flatten().all(|point| point.is_exact);
    plot.cells = points;
    plot.with_note(if is_exact {
        format!(
            "Exact figures for up to {MOST_TARGETS} targets. \
             A bar that ends in its green band meets the target."
        )
    } else {
        format!(
            "Up to {MOST_TARGETS} targets. \
             A bar that ends in its green band, with all of its 95% interval, meets the target."
        )
    })
}

fn point(verdict: &Verdict<'_>) -> Option<Point> {
    let Some(sampled) = verdict.sampled else {
        return Some(Point::exact(verdict.value));
    };
    let interval = Interval {
        low: sampled.low,
        high: sampled.high,
    };
    Some(Point {
        value: verdict.value,
        is_exact: false,
        simulated: Some(verdict.value),
        interval: Some(interval),
    })
}
