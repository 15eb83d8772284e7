//! The plots that suit what a study sweeps.
//!
//! What varies is first put in order: for the x axis, the series, and the panels. A scale on the x
//! axis then gets lines, any other two things a heat map, and one thing bars.

use std::cmp::Reverse;

use crate::input::form::Form;
use crate::learning::figure::Figure;
use crate::learning::setup::{Headline, StudyKind};
use crate::scenario::dimension::Dimension;
use crate::scenario::plot_choice::{PlotChoice, PlotKind};
use crate::scenario::study::Study;

/// A key with more values than this is averaged over, in place of getting a panel for each.
const MOST_PANELS: usize = 3;
/// More distributions than this are hard to tell apart in one plot.
const MOST_DISTRIBUTIONS: usize = 8;

/// Whether the levels lie on a scale, and are enough to draw a line through.
pub fn is_long_scale(study: &Study, dimension: &Dimension) -> bool {
    dimension.form(study).is_some_and(Form::is_scale) && dimension.len(study) > 2
}

fn is_length(study: &Study, dimension: &Dimension) -> bool {
    dimension.form(study) == Some(Form::Length)
}

/// Whether the levels are rows, such as teachers, and not the values of a key.
fn is_group(dimension: &Dimension) -> bool {
    dimension.field.is_none()
}

fn is_one_of(study: &Study, dimension: &Dimension, columns: &[&str]) -> bool {
    columns.contains(&dimension.column(study).as_str())
}

/// What varies, in the order in which it deserves the x axis, the series and the panels.
pub fn ranked(study: &Study) -> Vec<Dimension> {
    // Each claim lists its reasons, the weightiest first. Among equals, the scenario's first wins.
    let claim_to_x = |dimension: &Dimension| {
        (
            is_length(study, dimension),
            is_long_scale(study, dimension),
            is_one_of(study, dimension, &["student"]),
            dimension.len(study),
        )
    };
    let claim_to_series = |dimension: &Dimension| {
        (
            is_one_of(
                study,
                dimension,
                &["teacher", "training_value", "teacher_level"],
            ),
            is_group(dimension),
            dimension.len(study),
        )
    };
    let mut dimensions = Dimension::varying(study);
    let positions = 0..dimensions.len();
    if let Some(x) = positions.min_by_key(|&position| Reverse(claim_to_x(&dimensions[position]))) {
        dimensions[..=x].rotate_right(1);
        dimensions[1..].sort_by_key(|dimension| Reverse(claim_to_series(dimension)));
    }
    dimensions
}

/// One plot of a figure over the whole study: a heat map if two things vary, and otherwise bars.
pub fn overview(study: &Study, figure: Figure) -> PlotChoice {
    over(study, figure, &ranked(study))
}

/// The same, over the first two of these `dimensions`.
pub fn over(study: &Study, figure: Figure, dimensions: &[Dimension]) -> PlotChoice {
    let is_wanted = |candidate: &Dimension| {
        dimensions
            .iter()
            .take(2)
            .any(|wanted| wanted.axis == candidate.axis)
    };
    let wanted: Vec<Dimension> = ranked(study).into_iter().filter(is_wanted).collect();
    let layout = Layout {
        x: wanted.first(),
        series: wanted.get(1),
        panels: None,
    };
    layout.plot(layout.heatmap_or_bars(), figure)
}

/// Which dimension goes where in a plot.
#[derive(Clone, Copy, Default)]
struct Layout<'a> {
    x: Option<&'a Dimension>,
    series: Option<&'a Dimension>,
    panels: Option<&'a Dimension>,
}

impl Layout<'_> {
    fn plot(self, kind: PlotKind, figure: Figure) -> PlotChoice {
        PlotChoice {
            kind,
            figure,
            x: self.x.cloned(),
            series: self.series.cloned(),
            panels: self.panels.cloned(),
            title: None,
        }
    }

    fn heatmap_or_bars(self) -> PlotKind {
        if self.series.is_some() {
            PlotKind::Heatmap
        } else {
            PlotKind::Bars
        }
    }
}

/// The plots of a study whose scenario asks for none in particular.
pub fn plots(study: &Study) -> Vec<PlotChoice> {
    let dimensions = ranked(study);
    let Headline { cost, rate } = study.kind.headline();
    if study.kind != StudyKind::Training {
        let mut plots = distributions_of_wait(study, &dimensions);
        let figure = figure_of_wait(study, &dimensions);
        plots.extend(means_plots(study, &dimensions, &[figure]));
        if study.kind == StudyKind::Routine {
            let suits_panels = |dimension: &&Dimension| {
                !dimension.is_pace(study) && !is_one_of(study, dimension, &["within"])
            };
            let layout = Layout {
                panels: dimensions.iter().find(suits_panels),
                ..Layout::default()
            };
            plots.push(layout.plot(PlotKind::Ways, cost));
        }
        return plots;
    }
    if dimensions.is_empty() {
        return vec![
            Layout::default().plot(PlotKind::Bars, rate),
            Layout::default().plot(PlotKind::Distribution, cost),
        ];
    }
    means_plots(study, &dimensions, &[rate, cost])
}

/// For Infinite Horizons: how the uses, hours or weeks fall, with a series for one thing that varies.
fn distributions_of_wait(study: &Study, dimensions: &[Dimension]) -> Vec<PlotChoice> {
    // These two keys change what is counted, and not how the learning goes.
    let candidates = dimensions
        .iter()
        .filter(|dimension| !is_one_of(study, dimension, &["within", "per_week"]));
    let drawbacks = |dimension: &&Dimension| {
        (
            !is_group(dimension),
            dimension.len(study) > MOST_DISTRIBUTIONS,
            is_one_of(study, dimension, &["level"]),
        )
    };
    let layout = Layout {
        series: candidates.min_by_key(drawbacks),
        ..Layout::default()
    };
    let wait = study.kind.headline().cost;
    vec![
        layout.plot(PlotKind::Cumulative, wait),
        layout.plot(PlotKind::Distribution, wait),
    ]
}

/// For Infinite Horizons: the figure that shows the effect of what varies.
fn figure_of_wait(study: &Study, dimensions: &[Dimension]) -> Figure {
    let varies = |key: &str| {
        dimensions
            .iter()
            .any(|dimension| is_one_of(study, dimension, &[key]))
    };
    let wait = study.kind.headline().cost;
    let known_in_time = study.kind.headline().rate;
    if varies("per_week") {
        Figure::Weeks
    } else if varies("within") {
        known_in_time
    } else {
        wait
    }
}

/// A plot of each of the `figures` by the [`ranked`] `dimensions`, and more views of the first.
fn means_plots(study: &Study, dimensions: &[Dimension], figures: &[Figure]) -> Vec<PlotChoice> {
    let Some(x) = dimensions.first() else {
        return Vec::new();
    };
    let layout = Layout {
        x: Some(x),
        series: dimensions.get(1),
        panels: dimensions
            .iter()
            .skip(2)
            .find(|panels| panels.len(study) <= MOST_PANELS),
    };
    let as_lines = is_length(study, x) || is_long_scale(study, x);
    let kind = if as_lines {
        PlotKind::Lines
    } else {
        layout.heatmap_or_bars()
    };
    let mut plots: Vec<PlotChoice> = figures
        .iter()
        .map(|&figure| layout.plot(kind, figure))
        .collect();
    if dimensions.len() == 1 {
        return plots;
    }

    let first_figure = figures[0];
    let groups = || dimensions.iter().filter(|dimension| is_group(dimension));
    if as_lines {
        plots.push(layout.plot(PlotKind::Heatmap, first_figure));
        let pairs = Layout {
            x: groups().find(|group| is_one_of(study, group, &["student"])),
            series: groups().find(|group| is_one_of(study, group, &["teacher"])),
            panels: None,
        };
        if pairs.x.is_some() && pairs.series.is_some() {
            plots.push(pairs.plot(PlotKind::Heatmap, first_figure));
        }
    }
    for group in groups() {
        let by_group = Layout {
            x: Some(group),
            ..Layout::default()
        };
        plots.push(by_group.plot(PlotKind::Bars, first_figure));
    }
    plots
}
