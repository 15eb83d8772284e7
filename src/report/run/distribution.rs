//! A distribution as a plot: its bins and its titles.

use crate::analysis::distribution::Distribution;
use crate::document::measure::{Measure, round_step};
use crate::document::plot::{Plot, PlotDimension, Point, Style};
use crate::frames::results::Results;
use crate::learning::figure::Figure;
use crate::report::plots::grid::Grid;
use crate::rules::Rules;
use crate::scenario::plot_choice::PlotKind;

/// Up to this many values each get a bar; more are gathered into bins.
const MOST_BARS: usize = 8;
const BINS: f64 = 100.0;

pub fn plot(name: &str, grid: &Grid<'_>, rules: &Rules, results: &Results) -> Plot {
    let (study, figure, (base, setups)) = (grid.study, grid.choice.figure, grid.setups(rules));
    let curves: Vec<Option<Distribution<'_>>> = setups
        .into_iter()
        .map(|setup| Distribution::of(results, setup?, figure))
        .collect();
    let mut values: Vec<f64> = curves
        .iter()
        .flatten()
        .flat_map(|curve| curve.body())
        .collect();
    values.sort_by(f64::total_cmp);
    values.dedup();
    let (least, most) = (
        values.first().copied().unwrap_or(0.0),
        values.last().copied().unwrap_or(0.0),
    );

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
            (
                what,
                if waits { Style::Lines } else { Style::Steps },
                "chance".to_owned(),
                bins,
            )
        } else if values.len() <= MOST_BARS {
            values.extend(values.is_empty().then_some(0.0));
            (
                spread,
                Style::Bars,
                "share of trials".to_owned(),
                values
                    .iter()
                    .map(|&value| [value, value.next_down(), value])
                    .collect(),
            )
        } else {
            let gap = values
                .windows(2)
                .map(|pair| pair[1] - pair[0])
                .fold(f64::INFINITY, f64::min);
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
    let mut x = PlotDimension::numbers(&key, unit, bins.iter().map(|bin| bin[0]).collect());
    if style == Style::Bars {
        x.labels = bins
            .iter()
            .map(|bin| match bin[0].fract() {
                0.0 => crate::words::plural(
                    bin[0] as u64,
                    unit.replace("ties", "ty").trim_end_matches('s'),
                ),
                _ => format!("{} {unit}", crate::words::amount(bin[0])),
            })
            .collect();
    }
    let by_difficulty = grid
        .choice
        .dimensions()
        .any(|dimension| dimension.is_difficulty);
    let held = grid
        .choice
        .unused(study)
        .iter()
        .filter(|_| !by_difficulty)
        .map(|dimension| dimension.phrase(study, dimension.level(study, base)))
        .collect();
    let mut plot = grid.blank(name, &what, style, Measure::share(measure), x, held);
    plot.notes.extend(
        by_difficulty.then(|| "Each is the first setup that has that difficulty.".to_owned()),
    );
    plot.cells = curves
        .iter()
        .flat_map(|curve| {
            bins.iter().map(|&[_, low, high]| {
                curve
                    .map(|curve| curve.between(low, high))
                    .map(|(exact, estimate)| Point::of(exact, estimate))
            })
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
