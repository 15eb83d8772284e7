//! A plot: a grid of figures, to be drawn as lines, bars or a heat map.

use polars::prelude::Column;

use super::measure::{self, Measure};
use crate::engine::interval::Estimate;
use crate::frames::column;
use crate::words;

/// More lines than this cannot be told apart by colour.
pub const MOST_SERIES: usize = 8;

/// Figures over up to three dimensions, with all the words that go with them.
#[derive(Clone)]
pub struct Plot {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    /// Sentences on what was held fixed, averaged or left out.
    pub notes: Vec<String>,
    pub style: PlotStyle,
    pub measure: Measure,
    /// The points along a line, the rows of bars, or a heat map's columns.
    pub x: PlotDimension,
    /// The lines, the colours of bars, or a heat map's rows.
    pub series: PlotDimension,
    /// The same picture is repeated for each of these, on the same scales.
    pub panels: PlotDimension,
    /// One for every panel, series and x, in the order of [`Plot::cell_index`]. `None` where there is
    /// no figure, as for a setup that the game forbids.
    pub cells: Vec<Option<Point>>,
    /// Empty unless the style is a map.
    pub winners: Winners,
    /// From the lowest to the highest.
    pub marks: Vec<Mark>,
    /// For each row of bars, the values that its target allows. An end may be infinite.
    pub target_ranges: Vec<Extent>,
    pub chosen: Option<ChosenPoint>,
}

/// A value to draw a dashed line at, such as a price.
#[derive(Clone)]
pub struct Mark {
    pub value: f64,
    pub name: String,
}

/// A point to ring on a plot of lines.
#[derive(Clone)]
pub struct ChosenPoint {
    pub x: f64,
    pub value: f64,
    pub name: String,
}

/// How a plot's figures are drawn.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum PlotStyle {
    #[default]
    Lines,
    /// Lines that hold their level until the next x.
    Steps,
    /// Simulated columns under the exact line.
    Histogram,
    Bars,
    Heatmap,
    /// A grid in which each cell names the rival that wins there, above its figure.
    WinnerMap,
}

/// Who wins in each cell of a map.
#[derive(Clone, Default)]
pub struct Winners {
    /// What the rivals are, such as "strategy". It names their column in the CSV file.
    pub key: String,
    /// Every rival, whether it wins anywhere or not.
    pub names: Vec<String>,
    /// One for each of the plot's cells.
    pub cells: Vec<Option<Win>>,
}

/// Who wins in one cell of a map.
#[derive(Clone, Copy)]
pub struct Win {
    /// The winner's index in [`Winners::names`].
    pub rival: usize,
    /// Another rival does as well, or too nearly so to tell.
    pub is_shared: bool,
}

/// One figure on a plot.
#[derive(Clone, Copy)]
pub struct Point {
    /// The exact figure, or the simulated one where there is no other.
    pub value: f64,
    pub is_exact: bool,
    pub simulated: Option<f64>,
    /// A mean over several setups has none.
    pub interval: Option<Interval>,
}

/// The 95% interval of a simulated figure.
#[derive(Clone, Copy)]
pub struct Interval {
    pub low: f64,
    /// Infinite if the trials were too few to bound it.
    pub high: f64,
}

impl From<Estimate> for Interval {
    fn from(Estimate { low, high, .. }: Estimate) -> Self {
        Self { low, high }
    }
}

/// Something that varies across a plot, such as the teacher, and the levels that it takes.
#[derive(Clone)]
pub struct PlotDimension {
    pub title: String,
    /// One for each level.
    pub labels: Vec<String>,
    /// Where the levels lie on an axis, if they are numbers.
    pub positions: Option<Vec<f64>>,
    /// The positions are days, and read as "2 weeks".
    pub is_length: bool,
    /// The levels as the CSV file gives them. `None` if the plot lacks this dimension.
    pub column: Option<Column>,
}

/// The least and the most of some values.
#[derive(Clone, Copy)]
pub struct Extent {
    pub least: f64,
    pub most: f64,
}

impl Extent {
    /// Of no values at all.
    const EMPTY: Self = Self {
        least: f64::INFINITY,
        most: f64::NEG_INFINITY,
    };

    fn include(&mut self, value: f64) {
        self.least = self.least.min(value);
        self.most = self.most.max(value);
    }
}

impl Point {
    pub fn exact(exact: f64) -> Self {
        Self::exact_and_simulated(exact, None)
    }

    /// An exact figure, with the simulation's `estimate` of it if there is one.
    pub fn exact_and_simulated(exact: f64, estimate: Option<Estimate>) -> Self {
        Self {
            value: exact,
            is_exact: true,
            simulated: estimate.map(|estimate| estimate.value),
            interval: estimate.map(Interval::from),
        }
    }

    /// A point with whichever figures there are, or `None` if there is neither.
    pub fn known(exact: Option<f64>, estimate: Option<Estimate>) -> Option<Self> {
        let simulated = estimate.map(|estimate| estimate.value);
        let value = exact.or(simulated)?;
        Some(Self {
            is_exact: exact.is_some(),
            ..Self::exact_and_simulated(value, estimate)
        })
    }

    /// The interval, if it can be drawn.
    pub fn whisker(self) -> Option<Interval> {
        self.interval.filter(|interval| interval.high.is_finite())
    }
}

impl PlotDimension {
    /// Stands for a dimension that a plot lacks: one level, with no label.
    pub fn none() -> Self {
        Self {
            column: None,
            ..Self::named("", vec![String::new()])
        }
    }

    /// Levels that are words. The `key` names their column, and with spaces for `_` is their title.
    pub fn named(key: &str, labels: Vec<String>) -> Self {
        let column = column::texts(key, labels.iter().map(Some));
        Self {
            title: key.replace('_', " "),
            labels,
            positions: None,
            is_length: false,
            column: Some(column),
        }
    }

    /// Levels that are numbers. The `key` names their column.
    pub fn numbers(key: &str, title: &str, positions: Vec<f64>) -> Self {
        Self {
            title: title.to_owned(),
            labels: positions.iter().copied().map(measure::number).collect(),
            column: Some(column::numbers(key, positions.iter().copied())),
            positions: Some(positions),
            is_length: false,
        }
    }

    /// Levels that are the lengths of a session.
    pub fn lengths(days: &[u32]) -> Self {
        let each = || days.iter().copied();
        Self {
            title: "length".to_owned(),
            labels: each().map(words::length).collect(),
            positions: Some(each().map(f64::from).collect()),
            is_length: true,
            column: Some(column::wholes("length_days", each().map(i64::from))),
        }
    }

    /// How many levels there are.
    pub fn len(&self) -> usize {
        self.labels.len()
    }
}

impl Plot {
    /// A plot with one panel and no figures yet.
    pub fn new(
        name: &str,
        title: &str,
        style: PlotStyle,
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
            target_ranges: Vec::new(),
            chosen: None,
        }
    }

    /// Fills in exact figures, by series and then x.
    pub fn with_exact_figures(mut self, figures: impl IntoIterator<Item = Option<f64>>) -> Self {
        self.cells = figures
            .into_iter()
            .map(|figure| figure.map(Point::exact))
            .collect();
        self
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Whether there is no figure to draw.
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Option::is_none)
    }

    /// Where a cell is in `cells`: x varies fastest, and the panel slowest.
    pub fn cell_index(&self, panel: usize, series: usize, x: usize) -> usize {
        (panel * self.series.len() + series) * self.x.len() + x
    }

    /// The cells of one series in one panel, by x.
    pub fn row(&self, panel: usize, series: usize) -> &[Option<Point>] {
        let start = self.cell_index(panel, series, 0);
        &self.cells[start..start + self.x.len()]
    }

    /// The value of each cell that has one.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.cells.iter().flatten().map(|point| point.value)
    }

    /// Whether every figure is known exactly.
    pub fn is_exact(&self) -> bool {
        self.cells.iter().flatten().all(|point| point.is_exact)
    }

    /// Whether any figure was simulated. A plot can be both exact and simulated.
    pub fn is_simulated(&self) -> bool {
        self.cells
            .iter()
            .flatten()
            .any(|point| point.simulated.is_some())
    }

    /// The values that the plot's scale must take in: those of everything that is drawn.
    pub fn extent(&self) -> Extent {
        let mut extent = Extent::EMPTY;
        for point in self.cells.iter().flatten() {
            extent.include(point.value);
            // A heat map's cell shows one figure only.
            if self.style == PlotStyle::Heatmap {
                continue;
            }
            if let Some(Interval { low, high }) = point.whisker() {
                extent.include(low);
                extent.include(high);
            }
            if let Some(simulated) = point.simulated {
                extent.include(simulated);
            }
        }
        for mark in &self.marks {
            extent.include(mark.value);
        }
        for range in &self.target_ranges {
            for end in [range.least, range.most] {
                if end.is_finite() {
                    extent.include(end);
                }
            }
        }
        if let Some(chosen) = &self.chosen {
            extent.include(chosen.value);
        }
        extent
    }
}
