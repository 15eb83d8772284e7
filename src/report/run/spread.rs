//! Distributions: how single setups' trials fell, beside their exact chances.

use super::grid::Grid;
use crate::document::measure::{Measure, round_step};
use crate::document::plot::{Dimension, Plot, Point, Style};
use crate::engine::interval;
use crate::frames::results::Results;
use crate::learning::figure::Figure;
use crate::learning::model::Share;
use crate::rules::Rules;
use crate::scenario::plot_choice::PlotKind;
use crate::tolerance;

/// Up to this many values each get a bar; more are gathered into bins.
const MOST_BARS: usize = 8;
const BINS: f64 = 100.0;
/// The share at each end that may fall off the plot.
const TAIL: f64 = 0.002;

/// The first setup that the game allows, and for each panel and series the setup nearest to it.
pub fn setups(grid: &Grid<'_>, rules: &Rules) -> (usize, Vec<Option<usize>>) {
    let study = grid.study;
    let base = (0..study.setups())
        .find(|&index| {
            study.case(index, rules).is_ok_and(|case| case.setup.is_allowed(&case.rules))
        })
        .unwrap_or(0);
    let nearest = |panel: usize, series: usize| {
        let wanted: Vec<_> = [(grid.panels.facet, panel), (grid.series.facet, series)]
            .into_iter()
            .filter_map(|(facet, level)| Some((facet?, level)))
            .collect();
        wanted.iter().filter_map(|(facet, _)| facet.axis).try_fold(base, |setup, axis| {
            let fits = |moved: &usize| {
                wanted.iter().all(|(facet, level)| {
                    facet.axis != Some(axis) || facet.level(study, *moved) == *level
                })
            };
            (0..study.axes[axis].len())
                .map(|position| study.moved(setup, axis, position))
                .find(fits)
        })
    };
    (
        base,
        grid.panels
            .kept
            .iter()
            .flat_map(|&panel| grid.series.kept.iter().map(move |&series| nearest(panel, series)))
            .collect(),
    )
}

/// One setup's shares, and its trials if it was simulated.
#[derive(Clone, Copy)]
struct Curve<'a>(&'a [Share], Option<u64>);

impl Curve<'_> {
    /// The share of values above `low` and up to `high`.
    fn between(self, low: f64, high: f64) -> Point {
        let shares = &self.0[self.0.partition_point(|share| share.value <= low)
            ..self.0.partition_point(|share| share.value <= high)];
        let is_whole =
            shares.len() == self.0.len() || shares.iter().any(|share| share.exact == 1.0);
        let hits = shares.iter().filter_map(|share| share.trials).sum();
        let exact = shares.iter().fold(0.0, |sum, share| sum + share.exact);
        Point {
            exact: if is_whole { exact.min(1.0) } else { tolerance::short_of_certain(exact) },
            simulated: self.1.map(|trials| interval::rate(hits, trials)),
        }
    }

    /// The values that matter: all but the two tails.
    fn body(self) -> impl Iterator<Item = f64> {
        let mut below = 0.0;
        self.0.iter().filter_map(move |share| {
            below += share.exact;
            (share.exact > 0.0 && below > TAIL && below - share.exact < 1.0 - TAIL)
                .then_some(share.value)
        })
    }
}

pub fn plot(name: &str, grid: &Grid<'_>, rules: &Rules, results: &Results) -> Plot {
    let (study, figure, (base, setups)) = (grid.study, grid.choice.figure, setups(grid, rules));
    let curve = |setup: Option<usize>| {
        let outcome = results.outcomes.get(&setup?)?;
        let spread = outcome.spreads.iter().find(|spread| spread.figure == figure)?;
        Some(Curve(&spread.shares, outcome.simulated.as_ref().map(|run| run.trials)))
    };
    let curves: Vec<Option<Curve<'_>>> = setups.into_iter().map(curve).collect();
    let mut values: Vec<f64> = curves.iter().flatten().flat_map(|curve| curve.body()).collect();
    values.sort_by(f64::total_cmp);
    values.dedup();
    let (least, most) =
        (values.first().copied().unwrap_or(0.0), values.last().copied().unwrap_or(0.0));

    let unit = match figure {
        Figure::Uses => "uses",
        Figure::Hours => "hours",
        Figure::DaysSpent => "days",
        _ => "possibilities",
    };
    let waits = matches!(figure, Figure::Uses | Figure::Hours);
    let subject = if waits {
        format!("{unit} until the skill is known")
    } else {
        figure.label().replace("expected", "eventual")
    };
    let (key, spread) = (figure.to_string(), format!("distribution of {subject}"));
    let edges = |from: f64, width: f64| {
        (0..)
            .map(move |index| from + f64::from(index) * width)
            .take_while(move |edge| edge - width < most)
    };

    // Each x with the values that it gathers: above the first bound, and up to the second.
    let (what, style, measure, bins): (String, _, _, Vec<[f64; 3]>) =
        if grid.choice.kind == PlotKind::Cumulative {
            let what = if waits {
                format!("chance of knowing the skill within so many {unit}")
            } else {
                format!("chance of {subject} up to each value")
            };
            let bins = edges(0.0, round_step((most / (2.0 * BINS)).max(1.0)))
                .map(|edge| [edge, f64::NEG_INFINITY, edge])
                .collect();
            (what, if waits { Style::Lines } else { Style::Steps }, "chance".to_owned(), bins)
        } else if values.len() <= MOST_BARS {
            values.extend(values.is_empty().then_some(0.0));
            (
                spread,
                Style::Bars,
                "share of trials".to_owned(),
                values.iter().map(|&value| [value, value - 0.5, value]).collect(),
            )
        } else {
            let gap = values.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min);
            let width = gap * round_step(((most - least) / gap / BINS).max(1.0));
            let bins = edges((least / width).ceil() * width, width)
                .map(|edge| [edge - (width - gap) / 2.0, edge - width, edge])
                .collect();
            (
                spread,
                Style::Histogram,
                if width > 1.0 {
                    format!("share of trials, in bins of {width} {unit}")
                } else {
                    "share of trials".to_owned()
                },
                bins,
            )
        };
    let mut x = Dimension::numbers(&key, unit, bins.iter().map(|bin| bin[0]).collect());
    if style == Style::Bars {
        x.labels = bins
            .iter()
            .map(|bin| {
                crate::words::plural(
                    bin[0] as u64,
                    unit.replace("ties", "ty").trim_end_matches('s'),
                )
            })
            .collect();
    }
    let held = grid
        .choice
        .unused(study)
        .iter()
        .map(|facet| facet.phrase(study, facet.level(study, base)))
        .collect();
    let mut plot = grid.blank(name, &what, style, Measure::share(measure), x, held);
    plot.cells = curves
        .iter()
        .flat_map(|curve| {
            bins.iter().map(|&[_, low, high]| curve.map(|curve| curve.between(low, high)))
        })
        .collect();
    plot.notes.extend(
        curves
            .iter()
            .any(Option::is_none)
            .then(|| "A series that is not drawn has no figures under these rules.".to_owned()),
    );
    plot
}
