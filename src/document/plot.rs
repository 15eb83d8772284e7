//! A plot: a grid of figures, to be drawn as lines, bars or a heat map.

use polars::prelude::Column;

use super::measure::{self, Measure};
use crate::engine::interval::Estimate;
use crate::frames::column;

/// More lines than this cannot be told apart by colour.
pub const MOST_SERIES: usize = 8;

#[derive(Clone)]
pub struct Plot {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    /// Sentences on what was held fixed, averaged or left out.
    pub notes: Vec<String>,
    pub style: Style,
    pub measure: Measure,
    pub x: PlotDimension,
    /// The lines, the colours of bars, or a heat map's rows.
    pub series: PlotDimension,
    pub panels: PlotDimension,
    /// By panel, then series, then x.
    pub cells: Vec<Option<Point>>,
    pub winners: Winners,
    /// Levels to draw a named line at.
    pub marks: Vec<(f64, String)>,
    /// By x, for bars: the values that are wanted. An end may be infinite.
    pub bands: Vec<[f64; 2]>,
    /// A place to ring and name.
    pub chosen: Option<(f64, f64, String)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Style {
    #[default]
    Lines,
    /// Lines that hold their level until the next x.
    Steps,
    /// Simulated columns under the exact line.
    Histogram,
    Bars,
    Heatmap,
    /// Cells that each name one of some rivals, above the figure.
    Map,
}

/// Who wins in each cell of a map.
#[derive(Clone, Default)]
pub struct Winners {
    /// Heads their column.
    pub key: String,
    pub names: Vec<String>,
    /// As the plot's cells: the winner's position among the names, and whether the win is shared.
    pub cells: Vec<Option<(usize, bool)>>,
}

#[derive(Clone, Copy)]
pub struct Point {
    /// The exact figure, or the simulated one where there is no other.
    pub value: f64,
    pub is_exact: bool,
    pub simulated: Option<f64>,
    /// The simulated figure's 95% interval. A mean over several setups has none.
    pub interval: Option<[f64; 2]>,
}

#[derive(Clone)]
pub struct PlotDimension {
    pub title: String,
    pub labels: Vec<String>,
    /// Where the labels lie, if they are numbers.
    pub positions: Option<Vec<f64>>,
    pub is_length: bool,
    /// The levels as the CSV gives them. None if the plot lacks this dimension.
    pub column: Option<Column>,
}

impl Point {
    pub fn exact(exact: f64) -> Self {
        Self::of(exact, None)
    }

    pub fn of(exact: f64, estimate: Option<Estimate>) -> Self {
        Self {
            value: exact,
            is_exact: true,
            simulated: estimate.map(|it| it.value),
            interval: estimate.map(|it| [it.low, it.high]),
        }
    }

    /// None if there is neither figure.
    pub fn known(exact: Option<f64>, estimate: Option<Estimate>) -> Option<Self> {
        Some(Self {
            is_exact: exact.is_some(),
            ..Self::of(exact.or(estimate.map(|it| it.value))?, estimate)
        })
    }

    /// The interval, if it has two ends to draw.
    pub fn whisker(self) -> Option<[f64; 2]> {
        self.interval.filter(|[_, high]| high.is_finite())
    }
}

impl PlotDimension {
    pub fn none() -> Self {
        Self {
            column: None,
            ..Self::named("", vec![String::new()])
        }
    }

    /// Levels that are words. The `key` heads their column, and with spaces is their title.
    pub fn named(key: &str, labels: Vec<String>) -> Self {
        let column = Some(column::texts(key, labels.iter().map(Some)));
        Self {
            title: key.replace('_', " "),
            labels,
            positions: None,
            is_length: false,
            column,
        }
    }

    pub fn numbers(key: &str, title: &str, positions: Vec<f64>) -> Self {
        Self {
            title: title.to_owned(),
            labels: positions
                .iter()
                .map(|&position| measure::number(position))
                .collect(),
            column: Some(column::numbers(key, positions.iter().copied())),
            positions: Some(positions),
            is_length: false,
        }
    }

    pub fn lengths(days: &[u32]) -> Self {
        Self {
            title: "length".to_owned(),
            labels: days
                .iter()
                .map(|&days| crate::words::length(days))
                .collect(),
            positions: Some(days.iter().map(|&days| days.into()).collect()),
            is_length: true,
            column: Some(column::wholes(
                "length_days",
                days.iter().map(|&days| i64::from(days)),
            )),
        }
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }
}

impl Plot {
    /// A plot with one panel and no figures yet.
    pub fn new(
        name: &str,
        title: &str,
        style: Style,
        measure: Measure,
        x: PlotDimension,
        series: PlotDimension,
    ) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            notes: Vec::new(),
            style,
            measure,
            x,
            series,
            panels: PlotDimension::none(),
            cells: Vec::new(),
            winners: Winners::default(),
            marks: Vec::new(),
            bands: Vec::new(),
            chosen: None,
        }
    }

    /// Fills in exact figures, by series and then x.
    pub fn exact(mut self, figures: impl IntoIterator<Item = Option<f64>>) -> Self {
        self.cells = figures
            .into_iter()
            .map(|figure| figure.map(Point::exact))
            .collect();
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Option::is_none)
    }

    pub fn row(&self, panel: usize, series: usize) -> &[Option<Point>] {
        &self.cells[(panel * self.series.len() + series) * self.x.len()..][..self.x.len()]
    }

    pub fn is_exact(&self) -> bool {
        self.cells.iter().flatten().all(|point| point.is_exact)
    }

    pub fn is_simulated(&self) -> bool {
        self.cells
            .iter()
            .flatten()
            .any(|point| point.simulated.is_some())
    }

    /// The least and the most that must be in view.
    pub fn extent(&self) -> (f64, f64) {
        let points = || self.cells.iter().flatten();
        let simulated = points()
            .filter(|_| self.style != Style::Heatmap)
            .flat_map(|point| point.whisker().into_iter().flatten().chain(point.simulated));
        let values = points()
            .map(|point| point.value)
            .chain(simulated)
            .chain(self.marks.iter().map(|mark| mark.0))
            .chain(
                self.bands
                    .iter()
                    .flatten()
                    .copied()
                    .filter(|end| end.is_finite()),
            )
            .chain(self.chosen.iter().map(|chosen| chosen.1));
        values.fold(
            (f64::INFINITY, f64::NEG_INFINITY),
            |(least, most), value| (least.min(value), most.max(value)),
        )
    }
}
