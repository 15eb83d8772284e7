//! The rows and columns of a heat map or a map of winners, with their labels.
//!
//! Each series is a row and each x a column. No cell goes without its number, so a column is at
//! least as wide as the widest number in its briefest form and smallest type. If the columns do not
//! all fit side by side, they are shared evenly among several blocks, one below another, and each
//! block repeats the rows' labels. The cells then take the fullest numbers that their width allows.

use std::ops::Range;

use super::axis::{self, SMALL_LABEL};
use super::canvas::{Align, Area, Canvas, Position};
use super::palette::{self, Colour};
use super::row_labels::RowLabels;
use super::text::TextStyle;
use crate::document::measure::Measure;
use crate::document::plot::Plot;
use crate::words;

/// The most of a panel's width that the rows' labels take.
const MOST_LABEL_SHARE: f64 = 0.3;
const MOST_LABEL_LINES: usize = 3;
const LEAST_CELL_WIDTH: f64 = 18.0;
/// The pixels left uncoloured on each side of a cell.
const CELL_BORDER: f64 = 0.7;
/// The rows share this height, as far as their least and most heights allow.
const USUAL_PANEL_HEIGHT: f64 = 320.0;
const MOST_ROW_HEIGHT: f64 = 44.0;

/// A way to write the number in a cell.
#[derive(Clone, Copy)]
pub struct NumberStyle {
    is_brief: bool,
    font_size: f64,
    /// The least space beside the number, on both sides together.
    padding: f64,
}

impl NumberStyle {
    const FULL: Self = Self {
        is_brief: false,
        font_size: 13.0,
        padding: 16.0,
    };
    const SMALLEST: Self = Self::brief(10.5);

    const fn brief(font_size: f64) -> Self {
        Self {
            is_brief: true,
            font_size,
            padding: 3.0,
        }
    }

    /// The fullest style in which all of the plot's numbers fit a cell, if there is one.
    pub fn fullest_fitting(plot: &Plot, cell_width: f64) -> Option<Self> {
        [
            Self::FULL,
            Self::brief(13.0),
            Self::brief(11.5),
            Self::SMALLEST,
        ]
        .into_iter()
        .find(|style| style.width_needed(plot) <= cell_width)
    }

    /// Writes a number in a colour that can be read on the cell's `background`.
    pub fn write(
        self,
        canvas: &mut Canvas,
        centre: Position,
        measure: &Measure,
        value: f64,
        background: Colour,
    ) {
        let style = self.text_style().with_colour(palette::text_on(background));
        canvas.text(centre, &self.say(measure, value), style, Align::Centre);
    }

    fn width_needed(self, plot: &Plot) -> f64 {
        let numbers = plot.values().map(|value| self.say(&plot.measure, value));
        self.text_style().widest(numbers) + self.padding
    }

    fn say(self, measure: &Measure, value: f64) -> String {
        if self.is_brief {
            measure.say_briefly(value)
        } else {
            measure.say(value)
        }
    }

    fn text_style(self) -> TextStyle {
        TextStyle::LABEL.with_size(self.font_size)
    }
}

/// Some neighbouring columns of a panel, with all of its rows.
pub struct CellBlock {
    left: f64,
    top: f64,
    /// Which of the plot's x it holds.
    pub columns: Range<usize>,
    pub cell_width: f64,
    cell_height: f64,
}

impl CellBlock {
    pub fn centre(&self, series: usize, column: usize) -> Position {
        let x = self.left + ((column - self.columns.start) as f64 + 0.5) * self.cell_width;
        let y = self.top + (series as f64 + 0.5) * self.cell_height;
        (x, y)
    }

    /// Colours the cell with this centre, but for a thin border.
    pub fn fill(&self, canvas: &mut Canvas, (x, y): Position, colour: Colour) {
        let half_width = self.cell_width / 2.0 - CELL_BORDER;
        let half_height = self.cell_height / 2.0 - CELL_BORDER;
        let top_left = (x - half_width, y - half_height);
        let bottom_right = (x + half_width, y + half_height);
        canvas.rectangle(top_left, bottom_right, colour);
    }
}

/// Marks a cell that has no figure.
pub fn draw_empty_cell(canvas: &mut Canvas, centre: Position) {
    canvas.text(centre, "·", TextStyle::NOTE, Align::Centre);
}

/// Lays out a panel and writes its labels, with `draw_cells` to fill each block. Returns its bottom.
pub fn draw(
    canvas: &mut Canvas,
    plot: &Plot,
    mut area: Area,
    mut least_row_height: f64,
    draw_cells: impl Fn(&mut Canvas, &CellBlock),
) -> f64 {
    let usual_width = area.width() * MOST_LABEL_SHARE;
    let labels = RowLabels::fitting(&plot.series.labels, usual_width, MOST_LABEL_LINES);
    let title_width = TextStyle::NOTE.width(&plot.series.title) + 4.0;
    let label_width = labels.width.max(title_width.min(usual_width));
    if labels.lines > 1 {
        least_row_height = least_row_height.max(labels.height());
    }
    let rows_title = words::capitalised(&plot.series.title);
    area.top = canvas.paragraph(area, &rows_title, TextStyle::NOTE, 1) + 2.0;
    area.left += label_width + 8.0;

    let columns = plot.x.len();
    let rows = plot.series.len();
    // The hundredth of a pixel keeps rounding from leaving a cell just too narrow for its number.
    let most_abreast = (area.width() / (least_cell_width(plot) + 0.01)) as usize;
    let blocks = columns.div_ceil(most_abreast.max(1));
    let columns_per_block = columns.div_ceil(blocks);
    let cell_height = (USUAL_PANEL_HEIGHT / (blocks * rows) as f64)
        .min(MOST_ROW_HEIGHT)
        .max(least_row_height);

    for first in (0..columns).step_by(columns_per_block) {
        let block = CellBlock {
            left: area.left,
            top: area.top,
            columns: first..columns.min(first + columns_per_block),
            cell_width: area.width() / columns_per_block as f64,
            cell_height,
        };
        for (series, label) in plot.series.labels.iter().enumerate() {
            let (_, middle) = block.centre(series, first);
            labels.write(canvas, (area.left - 8.0, middle), label);
        }
        draw_cells(canvas, &block);
        let under_block = Area {
            left: area.left,
            right: area.left + block.columns.len() as f64 * block.cell_width,
            top: area.top + rows as f64 * cell_height + 5.0,
        };
        area.top = axis::write_column_labels(canvas, under_block, &plot.x, block.columns) + 14.0;
    }
    // The title needs less of a gap than another block would.
    canvas.axis_title(area.with_top(area.top - 12.0), &plot.x.title)
}

fn least_cell_width(plot: &Plot) -> f64 {
    let for_numbers = NumberStyle::SMALLEST.width_needed(plot);
    // Names can be turned on their side, so only labels that are numbers need width.
    let for_labels = if plot.x.positions.is_some() {
        axis::column_width_needed(&plot.x, SMALL_LABEL)
    } else {
        0.0
    };
    for_numbers.max(for_labels).max(LEAST_CELL_WIDTH)
}
