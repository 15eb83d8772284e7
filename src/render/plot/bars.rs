//! A panel of bars. They lie flat, so that long names can be read.
//!
//! Each x is a row, with its label on the left and a bar for each series. The labels take the width
//! they need, up to about a third of the panel. Space for the widest number is kept beyond the ends
//! of the bars, and the value axis gets the rest. The names of marks stand above the rows.
//!
//! A bar is as long as the simulated figure, if there is one. A diamond then shows the exact figure.

use super::axis::{self, Scale};
use super::canvas::{Align, Area, Canvas, Position};
use super::palette::{Colour, GRID, INK, MUTED, PAPER, SERIES, TARGET};
use super::row_labels::RowLabels;
use super::text::TextStyle;
use crate::document::plot::{Extent, Mark, Plot, Point};

/// The most of a panel's width that the rows' labels take.
const MOST_LABEL_SHARE: f64 = 0.36;
const MOST_LABEL_LINES: usize = 5;
/// The height of a line of marks' names.
const MARK_LINE_HEIGHT: f64 = 16.0;
/// The room beyond the axis for the arrow on a target's open end.
const ARROW_ROOM: f64 = 12.0;
const DIAMOND: [Position; 4] = [(0.0, -4.5), (4.5, 0.0), (0.0, 4.5), (-4.5, 0.0)];

/// Draws one panel, and returns its bottom.
pub fn draw(canvas: &mut Canvas, plot: &Plot, panel: usize, area: Area) -> f64 {
    let layout = BarLayout::new(plot, area);
    for &level in &layout.levels {
        layout.draw_vertical(canvas, level, GRID);
    }
    layout.draw_marks(canvas);
    for row in 0..plot.x.len() {
        layout.draw_row(canvas, panel, row);
    }
    layout.draw_vertical(canvas, 0.0, MUTED);

    // Zero comes first, so that it keeps its label however crowded the axis is.
    let values = [&[0.0], layout.levels.as_slice()].concat();
    let labels_y = layout.bottom + 13.0;
    axis::write_values(canvas, layout.scale, labels_y, &plot.measure, &values);
    let under_axis = Area {
        left: area.left + layout.labels.width,
        right: area.right,
        top: layout.bottom + 26.0,
    };
    canvas.axis_title(under_axis, &plot.measure.title)
}

/// Where the parts of a panel lie.
struct BarLayout<'a> {
    plot: &'a Plot,
    area: Area,
    labels: RowLabels,
    /// The values that get a grid line.
    levels: Vec<f64>,
    scale: Scale,
    bar_thickness: f64,
    row_height: f64,
    /// How many lines the marks' names take.
    mark_lines: usize,
    /// The top of the first row, and the bottom of the last.
    top: f64,
    bottom: f64,
}

impl<'a> BarLayout<'a> {
    fn new(plot: &'a Plot, area: Area) -> Self {
        let usual_width = area.width() * MOST_LABEL_SHARE;
        let labels = RowLabels::fitting(&plot.x.labels, usual_width, MOST_LABEL_LINES);
        let numbers = plot.values().map(|value| plot.measure.say(value));
        let number_width = TextStyle::NOTE.widest(numbers) + 12.0;

        let Extent { least, mut most } = plot.extent();
        let mut left = area.left + labels.width + 12.0;
        if least < 0.0 {
            left += number_width;
        }
        let mut right = area.right - number_width;
        let ranges = &plot.target_ranges;
        if ranges.iter().any(|range| range.least.is_infinite()) {
            left += ARROW_ROOM;
        }
        if ranges.iter().any(|range| range.most.is_infinite()) {
            right -= ARROW_ROOM;
        }
        if plot.measure.is_rate && !plot.measure.is_change && axis::shows_up_to_certainty(most) {
            most = 1.0;
        }
        let steps = ((right - left) / 60.0).clamp(4.0, 7.0);
        let levels = axis::round_levels(least.min(0.0), most.max(0.0), steps);
        let scale = Scale::over(&levels, left, right);

        let bar_thickness = if plot.series.len() == 1 { 22.0 } else { 16.0 };
        let bars_height = bar_thickness * plot.series.len() as f64;
        let row_height = (bars_height + 12.0).max(labels.height() + 6.0);
        let mark_lines = lines_for_marks(plot, scale);
        let top = area.top + 4.0 + MARK_LINE_HEIGHT * mark_lines as f64;
        Self {
            plot,
            area,
            labels,
            levels,
            scale,
            bar_thickness,
            row_height,
            mark_lines,
            top,
            bottom: top + row_height * plot.x.len() as f64,
        }
    }

    fn draw_vertical(&self, canvas: &mut Canvas, value: f64, colour: Colour) {
        let x = self.scale.pixel(value);
        canvas.line(&[(x, self.top), (x, self.bottom)], colour, 1.0);
    }

    fn draw_marks(&self, canvas: &mut Canvas) {
        let style = TextStyle::NOTE;
        for (index, Mark { value, name }) in self.plot.marks.iter().enumerate() {
            let x = self.scale.pixel(*value);
            let top = self.top - MARK_LINE_HEIGHT * (index % self.mark_lines) as f64;
            canvas.dashed_line((x, top), (x, self.bottom), MUTED);
            let name_end = (x + style.width(name) / 2.0).min(self.area.right);
            canvas.text((name_end, top - 9.0), name, style, Align::Right);
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, panel: usize, row: usize) {
        let plot = self.plot;
        let area = self.area;
        let middle = self.top + (row as f64 + 0.5) * self.row_height;
        let label_end = (area.left + self.labels.width, middle);
        self.labels.write(canvas, label_end, &plot.x.labels[row]);
        if row > 0 && plot.series.len() > 1 {
            let top = middle - self.row_height / 2.0;
            canvas.line(&[(area.left, top), (area.right, top)], GRID, 1.0);
        }

        let bars_height = self.bar_thickness * plot.series.len() as f64;
        for (series, &colour) in SERIES[..plot.series.len()].iter().enumerate() {
            let y = middle - bars_height / 2.0 + (series as f64 + 0.5) * self.bar_thickness;
            if let Some(point) = plot.row(panel, series)[row] {
                self.draw_bar(canvas, point, y, colour);
            } else {
                let at = (self.scale.pixel(0.0) + 6.0, y);
                canvas.text(at, "no figure", TextStyle::NOTE, Align::Left);
            }
        }

        if let Some(&range) = plot.target_ranges.get(row) {
            self.draw_target(canvas, range, middle, bars_height / 2.0 + 3.0);
        }
    }

    /// A band along the height `y`. An open end runs on past the axis, and ends in an arrow.
    fn draw_target(&self, canvas: &mut Canvas, range: Extent, y: f64, half_height: f64) {
        let mut draw_end = |bound: f64, edge: f64| {
            if bound.is_finite() {
                return self.scale.pixel(bound);
            }
            let length = (ARROW_ROOM - 2.0).copysign(bound);
            let arrow = [(0.0, -half_height), (length, 0.0), (0.0, half_height)];
            canvas.polygon((edge - length, y), &arrow, TARGET);
            edge - length
        };
        let left = draw_end(range.least, self.area.left + self.labels.width + 8.0);
        let right = draw_end(range.most, self.area.right);
        // Half a pixel more on each side, so that even the narrowest band shows.
        let top_left = (left - 0.5, y - half_height);
        let bottom_right = (right + 0.5, y + half_height);
        canvas.translucent_rectangle(top_left, bottom_right, TARGET, 0.25);
    }

    /// A bar along the height `y`, with its number, its whisker and its diamond.
    fn draw_bar(&self, canvas: &mut Canvas, point: Point, y: f64, colour: Colour) {
        let scale = self.scale;
        let exact = scale.pixel(point.value);
        let bar_end = scale.pixel(point.simulated.unwrap_or(point.value));
        let interval = point.whisker();
        let low = interval.map_or(bar_end, |interval| scale.pixel(interval.low));
        let high = interval.map_or(bar_end, |interval| scale.pixel(interval.high));

        let style = TextStyle::NOTE.with_colour(INK);
        let number = self.plot.measure.say(point.value);
        let width = style.width(&number);
        let start = if point.value < 0.0 {
            low.min(exact) - 6.0 - width
        } else {
            high.max(exact) + 8.0
        };
        // Blank paper keeps the grid from striking through the number.
        let end = start + width;
        canvas.rectangle((start - 2.0, y - 7.0), (end + 2.0, y + 7.0), PAPER);
        canvas.text((start, y), &number, style, Align::Left);

        let half = self.bar_thickness / 2.0 - 1.0;
        canvas.rectangle((scale.pixel(0.0), y - half), (bar_end, y + half), colour);
        if high - low > 2.0 {
            let whisker = [
                (low, y - 5.0),
                (low, y + 5.0),
                (low, y),
                (high, y),
                (high, y - 5.0),
                (high, y + 5.0),
            ];
            canvas.line(&whisker, INK, 1.0);
        }
        if point.simulated.is_some() && point.is_exact {
            canvas.polygon((exact, y), &DIAMOND, INK);
        }
    }
}

/// The marks' names share one line, unless two would touch. Then each gets a line of its own.
fn lines_for_marks(plot: &Plot, scale: Scale) -> usize {
    for [mark, next] in plot.marks.array_windows() {
        let distance = scale.pixel(next.value) - scale.pixel(mark.value);
        if distance < TextStyle::NOTE.widest([&mark.name, &next.name]) + 8.0 {
            return plot.marks.len();
        }
    }
    plot.marks.len().min(1)
}
