//! The rows and columns of a heat map or a map of winners, with their labels.

use super::canvas::{Align, At, Canvas, Room};
use super::palette::Colour;
use super::text::Type;
use super::ticks;
use crate::document::plot::Plot;
use crate::words;

/// Where a panel's cells lie.
pub struct Cells {
    room: Room,
    pub width: f64,
    height: f64,
}

impl Cells {
    /// Writes the rows' labels, and leaves each row the `least` height or more.
    pub fn open(canvas: &mut Canvas, plot: &Plot, room: Room, least: f64) -> Self {
        let widest = Type::LABEL.widest(&plot.series.labels);
        let names = widest.max(Type::NOTE.width(&plot.series.title) + 4.0).min(room.width() * 0.3);
        let title = Type::NOTE.wrap(&words::capitalised(&plot.series.title), room.width(), 1);
        let top = canvas.lines((room.left, room.top), &title, Type::NOTE, Align::Left) + 2.0;
        let room = Room { left: room.left + names + 8.0, top, ..room };
        let height = (320.0 / plot.series.len() as f64)
            .clamp(least.max(if widest > names { 36.0 } else { 0.0 }), 44.0);
        let cells = Self { room, width: room.width() / plot.x.len() as f64, height };
        for (series, label) in plot.series.labels.iter().enumerate() {
            canvas.row_label((room.left - 8.0, cells.centre(series, 0).1), label, names);
        }
        cells
    }

    pub fn centre(&self, series: usize, x: usize) -> At {
        (
            self.room.left + (x as f64 + 0.5) * self.width,
            self.room.top + (series as f64 + 0.5) * self.height,
        )
    }

    pub fn fill(&self, canvas: &mut Canvas, (x, y): At, shade: Colour) {
        let (across, down) =
            (self.width / 2.0 - if self.width > 14.0 { 0.7 } else { 0.0 }, self.height / 2.0 - 0.7);
        canvas.block((x - across, y - down), (x + across, y + down), shade);
    }

    pub fn leave_blank(&self, canvas: &mut Canvas, at: At) {
        canvas.text(at, if self.width > 10.0 { "·" } else { "" }, Type::NOTE, Align::Centre);
    }

    /// Writes the columns' labels, and returns where the panel ends.
    pub fn close(self, canvas: &mut Canvas, plot: &Plot) -> f64 {
        let under =
            Room { top: self.room.top + plot.series.len() as f64 * self.height + 5.0, ..self.room };
        let end = ticks::under_columns(canvas, under, &plot.x);
        canvas.caption(Room { top: end + 2.0, ..under }, &plot.x.title)
    }
}
