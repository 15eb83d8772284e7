//! A plot's levels on each of its dimensions: as many as can be read, and a note on the rest.

use polars::prelude::{DataFrame, Float64Chunked};

use crate::analysis::distribution::{self, PlottedSetups};
use crate::document::measure::Measure;
use crate::document::plot::{Interval, MOST_SERIES, Plot, PlotDimension, PlotStyle, Point};
use crate::error::Result;
use crate::frames::column;
use crate::frames::means::{self, Levels};
use crate::frames::results::FigureColumns;
use crate::input::form::Form;
use crate::rules::Rules;
use crate::scenario::dimension::Dimension;
use crate::scenario::plot_choice::{PlotChoice, PlotKind};
use crate::scenario::setup_grid::SetupGrid;
use crate::scenario::study::Study;
use crate::words;

/// Said wherever means leave out setups.
pub const MEANS_LEAVE_OUT_SETUPS: &str =
    "Setups with no figure are left out, so two means may be over different setups.";

const MOST_PANELS: usize = 6;
const MOST_HEATMAP_ROWS: usize = 30;
const MOST_HEATMAP_ROWS_IN_ALL_PANELS: usize = 60;
const MOST_HEATMAP_COLUMNS: usize = 80;
const MOST_BAR_COLOURS: usize = 6;
const MOST_BARS: usize = 96;
const FEWEST_GROUPS_OF_BARS: usize = 3;
const MOST_GROUPS_OF_BARS: usize = 30;
/// On an x axis whose levels each need a label.
const MOST_NAMED_LEVELS: usize = 16;
const MOST_POINTS_ON_A_LINE: usize = 200;

/// In a note: the most dimensions that are named as averaged over.
const MOST_NAMED_AVERAGED: usize = 8;
/// In a note: the most levels that are named as left out.
const MOST_NAMED_LEFT_OUT: usize = 3;
/// In a note: the most characters on what is held fixed.
const LONGEST_HELD_FIXED: usize = 300;

/// The levels that one plot of a study shows.
pub struct PlotLevels<'a> {
    pub study: &'a Study,
    pub choice: &'a PlotChoice,
    panels: Levels<'a>,
    series: Levels<'a>,
    x: Levels<'a>,
}

impl<'a> PlotLevels<'a> {
    pub fn of(study: &'a Study, choice: &'a PlotChoice) -> Self {
        let panels = Levels::of(choice.panels.as_ref(), study, MOST_PANELS);

        let most_series = match choice.kind {
            PlotKind::Heatmap => {
                MOST_HEATMAP_ROWS.min(MOST_HEATMAP_ROWS_IN_ALL_PANELS / panels.len())
            }
            PlotKind::Bars | PlotKind::Distribution => MOST_BAR_COLOURS,
            PlotKind::Lines | PlotKind::Cumulative | PlotKind::Ways => MOST_SERIES,
        };
        let series = Levels::of(choice.series.as_ref(), study, most_series);

        let x_form = choice.x.as_ref().and_then(|x| x.form(study));
        let most_x = match choice.kind {
            PlotKind::Bars => {
                let groups = MOST_BARS / (series.len() * panels.len());
                groups.clamp(FEWEST_GROUPS_OF_BARS, MOST_GROUPS_OF_BARS)
            }
            _ if !x_form.is_some_and(Form::is_scale) => MOST_NAMED_LEVELS,
            PlotKind::Heatmap => MOST_HEATMAP_COLUMNS,
            _ => MOST_POINTS_ON_A_LINE,
        };
        let x = Levels::of(choice.x.as_ref(), study, most_x);
        Self {
            study,
            choice,
            panels,
            series,
            x,
        }
    }

    /// The plot of an exact figure, with means over whatever it does not show. Its title begins
    /// with `what`.
    pub fn plot(
        &self,
        name: &str,
        what: &str,
        measure: Measure,
        frame: &DataFrame,
        exact: &str,
    ) -> Result<Plot> {
        let means = self.means(frame, &[exact])?;
        let means = column::read(&means, exact)?.iter();
        let points = means.map(|mean| mean.map(Point::exact)).collect();
        let values = column::read(frame, exact)?;
        Ok(self.plot_of_means(name, what, measure, points, values))
    }

    /// The same as [`Self::plot`], with the simulated figure beside the exact one.
    pub fn plot_with_simulated(
        &self,
        name: &str,
        what: &str,
        measure: Measure,
        frame: &DataFrame,
        columns: &FigureColumns,
    ) -> Result<Plot> {
        // The mean of several intervals' ends is no interval of their mean.
        let has_intervals = self.averaged_over().is_empty();
        let mut names: Vec<&str> = vec![&columns.exact, &columns.simulated];
        if has_intervals {
            names.push(&columns.low);
            names.push(&columns.high);
        }
        let means = self.means(frame, &names)?;

        let mut points = Vec::new();
        for cell in 0..means.height() {
            let mean = |name: &str| column::read(&means, name).map(|means| means.get(cell));
            let Some(exact) = mean(&columns.exact)? else {
                points.push(None);
                continue;
            };
            let mut point = Point::exact(exact);
            point.simulated = mean(&columns.simulated)?;
            if has_intervals && let Some(low) = mean(&columns.low)? {
                let high = mean(&columns.high)?.unwrap_or(f64::INFINITY);
                point.interval = Some(Interval { low, high });
            }
            points.push(Some(point));
        }
        let values = column::read(frame, &columns.simulated)?;
        Ok(self.plot_of_means(name, what, measure, points, values))
    }

    /// A row for each point of the plot, in the order of [`Plot::cells`].
    fn means(&self, frame: &DataFrame, columns: &[&str]) -> Result<DataFrame> {
        means::grouped(
            frame,
            self.study,
            &[&self.panels, &self.series, &self.x],
            columns,
        )
    }

    /// The `points` are means of the `values`, of which there is one for each setup.
    fn plot_of_means(
        &self,
        name: &str,
        what: &str,
        measure: Measure,
        points: Vec<Option<Point>>,
        values: &Float64Chunked,
    ) -> Plot {
        let style = match self.choice.kind {
            PlotKind::Heatmap => PlotStyle::Heatmap,
            PlotKind::Bars => PlotStyle::Bars,
            _ => PlotStyle::Lines,
        };
        let x = match self.x.dimension {
            Some(_) => dimension(self.study, &self.x, style == PlotStyle::Bars),
            None => PlotDimension {
                labels: vec![self.study.name.clone()],
                ..PlotDimension::none()
            },
        };
        let mut plot = self.blank(name, what, style, measure, x, Vec::new());
        plot.cells = points;

        let averaged = self.averaged_over();
        if !averaged.is_empty() {
            let titles = words::list_first(averaged.into_iter(), MOST_NAMED_AVERAGED);
            plot = plot.with_note(format!("Weighted means over {titles}."));
            if values.has_nulls() {
                plot = plot.with_note(MEANS_LEAVE_OUT_SETUPS);
            }
        }
        if plot.cells.iter().any(Option::is_none) {
            plot = plot.with_note(if self.study.has_weightless_rows() {
                "A blank has no figure, or only setups of weight 0 to average."
            } else {
                "A blank is a setup with no figure."
            });
        }
        plot
    }

    /// The titles of what varies within one point of the plot.
    fn averaged_over(&self) -> Vec<String> {
        let study = self.study;
        let mut averaged = self.choice.unused(study);
        for dimension in self.choice.dimensions() {
            // In a plot by a key that rows set, several rows may share a level.
            if let Some(axis) = dimension.axis
                && dimension.len(study) < study.axes[axis].len()
            {
                averaged.push(Dimension::of_axis(study, axis));
            }
        }
        averaged
            .iter()
            .map(|dimension| dimension.title(study))
            .collect()
    }

    /// The setups that a plot of distributions shows.
    pub fn setups(&self, rules: &Rules) -> PlottedSetups {
        distribution::setups(self.study, &self.panels, &self.series, rules)
    }

    /// A plot with no figures yet. Its notes name what is `held` besides the study's single values.
    pub fn blank(
        &self,
        name: &str,
        what: &str,
        style: PlotStyle,
        measure: Measure,
        x: PlotDimension,
        held: Vec<String>,
    ) -> Plot {
        let series = dimension(self.study, &self.series, style != PlotStyle::Heatmap);
        let mut plot = Plot::new(name, &self.title(what), style, measure, x, series);
        plot.panels = dimension(self.study, &self.panels, true);
        plot.notes.push(self.say_held_fixed(held));
        for levels in [&self.x, &self.series, &self.panels] {
            plot.notes.extend(self.say_left_out(levels));
        }
        plot
    }

    fn title(&self, what: &str) -> String {
        let what = words::capitalised(what);
        let dimensions = self.choice.dimensions();
        let titles: Vec<String> = dimensions
            .map(|dimension| dimension.title(self.study))
            .collect();
        if titles.is_empty() {
            what
        } else {
            format!("{what}, by {}", words::list(titles, "and"))
        }
    }

    fn say_held_fixed(&self, also_held: Vec<String>) -> String {
        let name = words::quoted(&self.study.name);
        let mut held = self.study.held_fixed();
        if self.choice.kind == PlotKind::Ways {
            // Its axes are the uses and the hours.
            held.retain(|phrase| !phrase.ends_with(" a week"));
        }
        held.extend(also_held);
        if held.is_empty() {
            return format!("Study {name}. Other keys are at their defaults.");
        }
        let held = words::shortened(&held.join(", "), LONGEST_HELD_FIXED);
        format!("Study {name}. Held fixed: {held}; other keys are at their defaults.")
    }

    /// None if every level is shown.
    fn say_left_out(&self, levels: &Levels<'_>) -> Option<String> {
        let dimension = levels.dimension?;
        let all = dimension.len(self.study);
        let shown = levels.len();
        let left_out = match all - shown {
            0 => return None,
            1..=MOST_NAMED_LEFT_OUT => {
                let left_out = (0..all).filter(|level| !levels.kept.contains(level));
                let labels =
                    left_out.map(|level| words::quoted(&dimension.label(self.study, level)));
                words::list(labels, "and")
            }
            count => format!("the other {}", words::count(count as u128)),
        };
        let title = dimension.title(self.study);
        Some(format!(
            "Shows {shown} evenly spaced values of {title}, \
             and leaves {left_out} to the study's CSV."
        ))
    }
}

/// Some levels as one dimension of a plot. Labels that stand `alone`, with no axis title beside
/// them, say what they are levels of: "modifier 2" in place of "2".
pub fn dimension(setup_grid: &SetupGrid, levels: &Levels<'_>, alone: bool) -> PlotDimension {
    let Some(dimension) = levels.dimension else {
        return PlotDimension::none();
    };
    let kept = || levels.kept.iter().copied();
    let labels = || {
        kept()
            .map(|level| dimension.label(setup_grid, level))
            .collect()
    };
    let phrases = || {
        kept()
            .map(|level| dimension.phrase(setup_grid, level))
            .collect()
    };
    let title = dimension.title(setup_grid);
    let column_name = dimension.column(setup_grid);

    let Some(form) = dimension.form(setup_grid) else {
        // A group of rows: the CSV has their whole labels, and the picture their short forms.
        return PlotDimension {
            title,
            labels: phrases(),
            ..PlotDimension::named(&column_name, labels())
        };
    };
    let values = || kept().map(|level| dimension.value(setup_grid, level));
    let mut positions = None;
    if form.is_scale() {
        positions = values().map(|value| value.number()).collect();
    }
    PlotDimension {
        title,
        labels: if alone { phrases() } else { labels() },
        positions,
        is_length: form.is_length(),
        column: Some(column::values(&column_name, form, values())),
    }
}
