//! The rows and columns of a heat map or a map of winners, with their labels.

use std::ops::Range;

use super::axis;
use super::canvas::{Align, Area, Canvas, Position};
use super::palette::Colour;
use super::text::TextStyle;
use crate::document::plot::Plot;
use crate::words;

/// Where one band of a panel's cells lies.
pub struct CellBlock {
    room: Area,
    pub columns: Range<usize>,
    pub width: f64,
    height: f64,
}

/// The least room that a cell's number has, beside the smallest type.
pub const TIGHT: (f64, f64) = (10.5, 3.0);

/// Lays a panel out in as many bands as give every cell its number and every column its label.
/// Rows have the `least` height or more. Returns where the panel ends.
pub fn in_bands(
    canvas: &mut Canvas,
    plot: &Plot,
    mut room: Area,
    least: f64,
    fill: impl Fn(&mut Canvas, &CellBlock),
) -> f64 {
    let widest = TextStyle::LABEL.widest(&plot.series.labels);
    let names = widest
        .max(TextStyle::NOTE.width(&plot.series.title) + 4.0)
        .min(room.width() * 0.3);
    let title = TextStyle::NOTE.wrap(&words::capitalised(&plot.series.title), room.width(), 1);
    room.top = canvas.text_lines((room.left, room.top), &title, TextStyle::NOTE, Align::Left) + 2.0;
    room.left += names + 8.0;
    let numbers = plot
        .cells
        .iter()
        .flatten()
        .map(|point| plot.measure.say_briefly(point.value));
    // Names can be turned upright, and numbers are not.
    let labels = plot
        .x
        .labels
        .iter()
        .filter(|_| plot.x.positions.is_some())
        .flat_map(|label| label.split(' '));
    let needed = (TextStyle {
        size: TIGHT.0,
        ..TextStyle::LABEL
    }
    .widest(numbers)
        + TIGHT.1)
        .max(axis::SMALL_LABEL.widest(labels) + 4.0)
        .max(18.0);
    let bands = plot
        .x
        .len()
        .div_ceil(((room.width() / (needed + 0.01)) as usize).max(1));
    let across = plot.x.len().div_ceil(bands);
    let height = (320.0 / (bands * plot.series.len()) as f64)
        .clamp(least.max(if widest > names { 36.0 } else { 0.0 }), 44.0);
    for first in (0..plot.x.len()).step_by(across) {
        let cells = CellBlock {
            room,
            columns: first..plot.x.len().min(first + across),
            width: room.width() / across as f64,
            height,
        };
        for (series, label) in plot.series.labels.iter().enumerate() {
            canvas.row_label(
                (room.left - 8.0, cells.centre(series, first).1),
                label,
                names,
            );
        }
        fill(canvas, &cells);
        let right = room.left + cells.columns.len() as f64 * cells.width;
        let under = Area {
            top: room.top + plot.series.len() as f64 * height + 5.0,
            right,
            ..room
        };
        room.top = axis::write_column_labels(canvas, under, &plot.x, cells.columns) + 14.0;
    }
    canvas.axis_title(
        Area {
            top: room.top - 12.0,
            ..room
        },
        &plot.x.title,
    )
}

impl CellBlock {
    pub fn centre(&self, series: usize, x: usize) -> Position {
        (
            self.room.left + ((x - self.columns.start) as f64 + 0.5) * self.width,
            self.room.top + (series as f64 + 0.5) * self.height,
        )
    }

    pub fn fill(&self, canvas: &mut Canvas, (x, y): Position, shade: Colour) {
        let (across, down) = (self.width / 2.0 - 0.7, self.height / 2.0 - 0.7);
        canvas.rectangle((x - across, y - down), (x + across, y + down), shade);
    }

    pub fn leave_blank(&self, canvas: &mut Canvas, at: Position) {
        canvas.text(at, "·", TextStyle::NOTE, Align::Centre);
    }
}
