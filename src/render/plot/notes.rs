//! The paragraph under a plot's title: its own notes, and how to read it.

use super::lines;
use crate::document::plot::{Interval, Plot, PlotStyle, Point};
use crate::words;

pub fn paragraph(plot: &Plot) -> String {
    let mut sentences = plot.notes.clone();
    if let Some(sentence) = on_coinciding_lines(plot) {
        sentences.push(sentence);
    }
    if plot.is_simulated() {
        sentences.push(on_simulation(plot));
    }
    sentences.join(" ")
}

/// Names the lines that lie on one another from end to end, in every panel.
fn on_coinciding_lines(plot: &Plot) -> Option<String> {
    let has_lines = matches!(
        plot.style,
        PlotStyle::Lines | PlotStyle::Steps | PlotStyle::Histogram
    );
    if !has_lines || plot.x.len() < 2 {
        return None;
    }
    let segments = plot.x.len() - 1;
    let coincide = |series, other| {
        (0..plot.panels.len())
            .all(|panel| lines::shared_segments(plot, panel, series, other) == segments)
    };
    let name = |series: usize| words::quoted(&plot.series.labels[series]);
    let mut pairs = Vec::new();
    for series in 0..plot.series.len() {
        if let Some(earlier) = (0..series).find(|&earlier| coincide(earlier, series)) {
            pairs.push(format!("{} equals {}", name(series), name(earlier)));
        }
    }
    if pairs.is_empty() {
        return None;
    }
    let pairs = words::list(pairs, "and");
    Some(format!("Lines lie on one another: {pairs}."))
}

/// Says which shapes are exact and which simulated, and how wide the intervals are.
fn on_simulation(plot: &Plot) -> String {
    let shapes = match plot.style {
        _ if !plot.is_exact() => "The figures are simulated",
        PlotStyle::Lines | PlotStyle::Steps => "Lines are exact; markers are simulated",
        PlotStyle::Histogram => "Lines are exact; columns are simulated",
        PlotStyle::Bars => "Diamonds and numbers are exact; bars are simulated",
        PlotStyle::Heatmap | PlotStyle::WinnerMap => "Cells are exact",
    };
    let margins = plot.cells.iter().flatten().filter_map(margin);
    let Some(widest) = margins.reduce(f64::max) else {
        return format!("{shapes}.");
    };
    let intervals = match plot.style {
        PlotStyle::Heatmap | PlotStyle::WinnerMap if plot.is_exact() => {
            "; the simulation of each has its 95% interval"
        }
        PlotStyle::Heatmap | PlotStyle::WinnerMap => ", each with its 95% interval",
        _ => ", with whiskers for their 95% intervals",
    };
    if widest == f64::INFINITY {
        return format!("{shapes}{intervals} where the trials are enough to give one.");
    }
    let widest = if plot.measure.is_rate {
        words::points(widest)
    } else {
        words::amount(widest)
    };
    format!("{shapes}{intervals} (at most ±{widest}).")
}

/// From the simulated figure to the farther end of its interval.
fn margin(point: &Point) -> Option<f64> {
    let value = point.simulated?;
    let Interval { low, high } = point.interval?;
    Some((high - value).max(value - low))
}
