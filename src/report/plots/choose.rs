//! The plots that suit what a study sweeps.

use crate::input::form::Form;
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::scenario::dimension::Dimension;
use crate::scenario::plot_choice::{PlotChoice, PlotKind};
use crate::scenario::study::Study;

/// A key with more values than this is averaged over, in place of getting a panel for each.
const MOST_PANELS: usize = 3;

/// What varies, in the order in which it deserves the x axis, the series and the panels.
pub fn ranked(study: &Study) -> Vec<Dimension> {
    let mut dimensions = Dimension::varying(study);
    let is_scale = |dimension: &Dimension| dimension.form(study).is_some_and(Form::is_scale);
    let is_length = |dimension: &Dimension| dimension.form(study) == Some(Form::Length);
    let for_x = |dimension: &Dimension| {
        (
            is_length(dimension),
            is_scale(dimension) && dimension.len(study) > 2,
            dimension.column(study) == "student",
            dimension.len(study),
        )
    };
    let x = (0..dimensions.len())
        .rev()
        .max_by_key(|&index| for_x(&dimensions[index]))
        .map(|index| dimensions.remove(index));
    let teaches = |dimension: &Dimension| {
        ["teacher", "training_value", "teacher_level"].contains(&dimension.column(study).as_str())
    };
    dimensions.sort_by_key(|dimension| {
        std::cmp::Reverse((
            teaches(dimension),
            dimension.field.is_none(),
            dimension.len(study),
        ))
    });
    x.into_iter().chain(dimensions).collect()
}

/// One plot of a figure over the whole study: a heat map if two things vary, and otherwise bars.
pub fn overview(study: &Study, figure: Figure) -> PlotChoice {
    over(study, figure, ranked(study))
}

/// The same, over the first two of these `dimensions`.
pub fn over(study: &Study, figure: Figure, mut dimensions: Vec<Dimension>) -> PlotChoice {
    dimensions.truncate(2);
    let mut dimensions = ranked(study).into_iter().filter(|own| {
        dimensions
            .iter()
            .any(|dimension| dimension.axis == own.axis)
    });
    let (x, series) = (dimensions.next(), dimensions.next());
    let kind = if series.is_some() {
        PlotKind::Heatmap
    } else {
        PlotKind::Bars
    };
    PlotChoice {
        kind,
        figure,
        x,
        series,
        panels: None,
    }
}

pub fn plots(study: &Study) -> Vec<PlotChoice> {
    let dimensions = ranked(study);
    let (x, series) = (dimensions.first(), dimensions.get(1));
    let panels = dimensions
        .iter()
        .skip(2)
        .find(|dimension| dimension.len(study) <= MOST_PANELS);
    let choice = |kind, figure, [x, series, panels]: [Option<&Dimension>; 3]| PlotChoice {
        kind,
        figure,
        x: x.cloned(),
        series: series.cloned(),
        panels: panels.cloned(),
    };
    let varies = |key: &str| {
        dimensions
            .iter()
            .any(|dimension| dimension.column(study) == key)
    };
    let [cost, rate] = study.kind.headline();
    let (mut plots, mut figures) = (Vec::new(), vec![rate, cost]);
    if study.kind != Kind::Training {
        // These two keys change what is counted, not how the learning goes.
        let shaping = dimensions.iter().filter(|dimension| {
            !["within", "per_week"].contains(&dimension.column(study).as_str())
        });
        let curves = shaping.min_by_key(|dimension| {
            (
                dimension.field.is_some(),
                dimension.len(study) > 8,
                dimension.column(study) == "level",
            )
        });
        plots.extend(
            [PlotKind::Cumulative, PlotKind::Distribution]
                .map(|kind| choice(kind, cost, [None, curves, None])),
        );
        figures = vec![if varies("per_week") {
            Figure::Weeks
        } else if varies("within") {
            rate
        } else {
            cost
        }];
    }

    let on_scale = x.is_some_and(|x| {
        x.form(study)
            .is_some_and(|form| form == Form::Length || form.is_scale() && x.len(study) > 2)
    });
    match (x, series) {
        (None, _) if study.kind != Kind::Training => {}
        (None, _) => plots.extend([
            choice(PlotKind::Bars, rate, [None; 3]),
            choice(PlotKind::Distribution, cost, [None; 3]),
        ]),
        _ if on_scale => {
            plots.extend(
                figures
                    .iter()
                    .map(|&figure| choice(PlotKind::Lines, figure, [x, series, panels])),
            );
            plots
                .extend(series.map(|_| choice(PlotKind::Heatmap, figures[0], [x, series, panels])));
        }
        (_, Some(_)) => plots.extend(
            figures
                .iter()
                .map(|&figure| choice(PlotKind::Heatmap, figure, [x, series, panels])),
        ),
        (_, None) => plots.extend(
            figures
                .iter()
                .map(|&figure| choice(PlotKind::Bars, figure, [x, None, None])),
        ),
    }
    let group = |key| {
        dimensions
            .iter()
            .find(|dimension| dimension.field.is_none() && dimension.column(study) == key)
    };
    if let (true, Some(teachers), Some(students)) = (on_scale, group("teacher"), group("student")) {
        plots.push(choice(
            PlotKind::Heatmap,
            figures[0],
            [Some(students), Some(teachers), None],
        ));
    }
    let groups = dimensions
        .iter()
        .filter(|dimension| dimension.field.is_none() && series.is_some());
    plots.extend(groups.map(|group| choice(PlotKind::Bars, figures[0], [Some(group), None, None])));
    plots
}
