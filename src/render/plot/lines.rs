//! A panel of lines: the exact figures, with the simulation's markers or columns.
//!
//! The panel's height follows from its width. The value axis takes what its widest label needs on
//! the left, and the x axis gets the rest. Numbers lie along it at their values, and names in equal
//! columns. From back to front come the grid, the marks, the simulated figures, the exact lines,
//! and the names of the marks and of the chosen point. A missing figure breaks its line.

use std::f64::consts::PI;

use super::axis::{self, Scale};
use super::canvas::{Align, Area, Canvas, Position};
use super::palette::{GRID, INK, MUTED, PAPER, SERIES};
use super::text::TextStyle;
use crate::document::plot::{Extent, Interval, Plot, PlotStyle, Point};
use crate::engine::tolerance;
use crate::words;

const HEIGHT_TO_WIDTH: f64 = 0.42;
const LEAST_HEIGHT: f64 = 230.0;
/// A line of more points than this has a marker only every `MARKER_GAP` pixels.
const MOST_POINTS_ALL_MARKED: usize = 16;
const MARKER_GAP: f64 = 22.0;

/// Draws one panel, and returns its bottom.
pub fn draw(canvas: &mut Canvas, plot: &Plot, panel: usize, area: Area) -> f64 {
    let title = words::capitalised(&plot.measure.title);
    let top = canvas.paragraph(area, &title, TextStyle::NOTE, 2) + 14.0;
    let bottom = top + (area.width() * HEIGHT_TO_WIDTH).max(LEAST_HEIGHT);
    let levels = value_levels(plot);
    let y_scale = Scale::over(&levels, bottom, top);
    let left = draw_value_axis(canvas, plot, area, &levels, y_scale);
    let under_axis = Area {
        left,
        right: area.right,
        top: bottom + 7.0,
    };
    let x_axis = match &plot.x.positions {
        Some(positions) => draw_axis_of_numbers(canvas, plot, positions, under_axis),
        None => draw_axis_of_names(canvas, plot, under_axis),
    };

    for mark in &plot.marks {
        let y = y_scale.pixel(mark.value);
        canvas.dashed_line((left, y), (area.right, y), MUTED);
    }
    let lines: Vec<Line<'_>> = (0..plot.series.len())
        .map(|series| Line::new(plot, panel, series, &x_axis, y_scale))
        .collect();
    for line in &lines {
        if plot.style == PlotStyle::Histogram {
            line.draw_columns(canvas);
        } else {
            line.draw_markers(canvas);
        }
    }
    for line in &lines {
        line.draw_exact(canvas);
    }
    write_mark_names(canvas, plot, area.right, y_scale);
    if let Some(chosen) = &plot.chosen {
        let centre = (x_axis.scale.pixel(chosen.x), y_scale.pixel(chosen.value));
        draw_ring(canvas, centre, &chosen.name, under_axis);
    }

    let mut x_title = plot.x.title.clone();
    if x_axis.scale.is_logarithmic {
        x_title += " (log scale)";
    }
    canvas.axis_title(under_axis.with_top(x_axis.bottom + 3.0), &x_title)
}

/// The values that get a grid line. They take in 0, unless there are marks to compare with.
fn value_levels(plot: &Plot) -> Vec<f64> {
    let Extent { least, most } = plot.extent();
    if !plot.marks.is_empty() {
        let room_for_names = 0.1 * (most - least).max(1.0);
        axis::round_levels(least - room_for_names, most + room_for_names, 8.0)
    } else if plot.measure.is_rate && axis::shows_up_to_certainty(most) {
        axis::round_levels(0.0, 1.0, 5.0)
    } else {
        axis::round_levels(least.min(0.0), most.max(0.0), 6.0)
    }
}

/// Draws the grid with its labels, and returns its left edge.
fn draw_value_axis(
    canvas: &mut Canvas,
    plot: &Plot,
    area: Area,
    levels: &[f64],
    scale: Scale,
) -> f64 {
    let labels: Vec<String> = levels
        .iter()
        .map(|&level| plot.measure.say(level))
        .collect();
    let left = area.left + TextStyle::LABEL.widest(&labels) + 8.0;
    for (&level, label) in levels.iter().zip(&labels) {
        let y = scale.pixel(level);
        canvas.line(&[(left, y), (area.right, y)], GRID, 1.0);
        canvas.text((left - 8.0, y), label, TextStyle::LABEL, Align::Right);
    }
    let bottom = scale.from;
    canvas.line(&[(left, bottom), (area.right, bottom)], MUTED, 1.0);
    left
}

/// An x axis that has been drawn.
struct XAxis {
    scale: Scale,
    /// Where each of the plot's x lies.
    pixels: Vec<f64>,
    /// The bottom of the labels.
    bottom: f64,
}

fn draw_axis_of_names(canvas: &mut Canvas, plot: &Plot, area: Area) -> XAxis {
    let count = plot.x.len();
    let scale = Scale::over(&[-0.5, count as f64 - 0.5], area.left, area.right);
    XAxis {
        scale,
        pixels: (0..count).map(|index| scale.pixel(index as f64)).collect(),
        bottom: axis::write_column_labels(canvas, area, &plot.x, 0..count),
    }
}

fn draw_axis_of_numbers(canvas: &mut Canvas, plot: &Plot, positions: &[f64], area: Area) -> XAxis {
    // Half of the first and the last label, or column, juts out beyond its point.
    let mut inset: f64 = if plot.x.is_length { 30.0 } else { 18.0 };
    if plot.style == PlotStyle::Histogram {
        inset = inset.max(area.width() / plot.x.len() as f64 / 2.0);
    }
    let mut in_view = positions.to_vec();
    if let Some(chosen) = &plot.chosen {
        in_view.push(chosen.x);
    }
    let left = area.left + inset;
    let right = area.right - inset;
    let scale = Scale::around(&in_view, plot.x.is_length, left, right);

    let style = TextStyle::LABEL;
    for tick in axis::ticks(scale, &plot.x, positions) {
        let x = scale.pixel(tick.value);
        canvas.line(&[(x, area.top - 7.0), (x, area.top - 2.0)], MUTED, 1.0);
        canvas.text_lines((x, area.top), &[tick.label], style, Align::Centre);
    }
    XAxis {
        scale,
        pixels: positions.iter().map(|&value| scale.pixel(value)).collect(),
        bottom: area.top + style.line_height(),
    }
}

/// The lines lie between the lowest mark and the highest, so the lowest is named below itself.
fn write_mark_names(canvas: &mut Canvas, plot: &Plot, right: f64, y_scale: Scale) {
    for (index, mark) in plot.marks.iter().enumerate() {
        let is_lowest_of_several = index == 0 && plot.marks.len() > 1;
        let offset = if is_lowest_of_several { 12.0 } else { -12.0 };
        let at = (right, y_scale.pixel(mark.value) + offset);
        canvas.text(at, &mark.name, TextStyle::NOTE, Align::Right);
    }
}

/// Rings the chosen point. It is the lowest, so its name goes below it, where no line can run.
fn draw_ring(canvas: &mut Canvas, (x, y): Position, name: &str, area: Area) {
    const RADIUS: f64 = 9.0;
    let mut ring = Vec::new();
    for step in 0..=32 {
        let (sine, cosine) = (f64::from(step) * PI / 16.0).sin_cos();
        ring.push((x + RADIUS * sine, y + RADIUS * cosine));
    }
    canvas.line(&ring, INK, 2.0);

    let style = TextStyle::HEADING;
    let name = style.fit(name, area.width());
    let half_width = style.width(&name) / 2.0;
    let centre = x.min(area.right - half_width).max(area.left + half_width);
    let top_left = (centre - half_width - 3.0, y + 13.0);
    let bottom_right = (centre + half_width + 3.0, y + 31.0);
    canvas.rectangle(top_left, bottom_right, PAPER);
    canvas.text((centre, y + 22.0), &name, style, Align::Centre);
}

/// On how many of the segments between neighbouring x two series of a panel lie on one another.
pub fn shared_segments(plot: &Plot, panel: usize, series: usize, other: usize) -> usize {
    let points = plot.row(panel, series);
    let other_points = plot.row(panel, other);
    let meet_at = |x: usize| match (points[x], other_points[x]) {
        // Distributions meet wherever they have ended, which hides nothing.
        (Some(point), _) if plot.style == PlotStyle::Histogram && point.value == 0.0 => false,
        (Some(point), Some(other)) => tolerance::equal(point.value, other.value),
        _ => false,
    };
    (1..plot.x.len())
        .filter(|&x| meet_at(x - 1) && meet_at(x))
        .count()
}

/// One series in one panel.
struct Line<'a> {
    plot: &'a Plot,
    panel: usize,
    series: usize,
    /// From left to right.
    points: Vec<PlacedPoint>,
    y_scale: Scale,
}

/// A pixel on the x axis, with the figure there if there is one.
#[derive(Clone, Copy)]
struct PlacedPoint {
    x: f64,
    point: Option<Point>,
}

impl<'a> Line<'a> {
    fn new(plot: &'a Plot, panel: usize, series: usize, x_axis: &XAxis, y_scale: Scale) -> Self {
        let mut points = Vec::new();
        for (&x, &point) in x_axis.pixels.iter().zip(plot.row(panel, series)) {
            points.push(PlacedPoint { x, point });
        }
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        Self {
            plot,
            panel,
            series,
            points,
            y_scale,
        }
    }

    fn draw_exact(&self, canvas: &mut Canvas) {
        let width = self.width();
        for unbroken in self.points.split(|placed| placed.point.is_none()) {
            let mut through: Vec<Position> = Vec::new();
            for &PlacedPoint { x, point } in unbroken {
                let Some(point) = point else { continue };
                if self.plot.style == PlotStyle::Steps
                    && let Some(&(_, previous_y)) = through.last()
                {
                    through.push((x, previous_y));
                }
                through.push((x, self.y_scale.pixel(point.value)));
            }
            match through[..] {
                [] => {}
                [alone] => canvas.marker(alone, self.series),
                _ => canvas.line(&through, SERIES[self.series], width),
            }
        }
    }

    /// A line that later ones cover for half of its way or more is wider, so that it shows beside them.
    fn width(&self) -> f64 {
        let plot = self.plot;
        let covering = (self.series + 1..plot.series.len())
            .map(|later| shared_segments(plot, self.panel, self.series, later))
            .filter(|shared| 2 * shared >= plot.x.len())
            .count();
        2.0 + 3.0 * covering.min(3) as f64
    }

    /// Markers at the simulated figures, or at the exact ones if nothing was simulated.
    fn draw_markers(&self, canvas: &mut Canvas) {
        let marks_every_point = self.points.len() <= MOST_POINTS_ALL_MARKED;
        let mut last_x = f64::NEG_INFINITY;
        for &PlacedPoint { x, point } in &self.points {
            let Some(point) = point else { continue };
            if marks_every_point || x - last_x >= MARKER_GAP {
                let y = self.y_scale.pixel(point.simulated.unwrap_or(point.value));
                canvas.marker((x, y), self.series);
                self.draw_whisker(canvas, x, point);
                last_x = x;
            }
        }
    }

    /// A histogram's columns, which are the simulated figures.
    fn draw_columns(&self, canvas: &mut Canvas) {
        if !self.plot.is_simulated() {
            return;
        }
        let count = self.points.len();
        let span = self.points[count - 1].x - self.points[0].x;
        let half_width = span / (count.max(2) - 1) as f64 / 2.0;
        let bottom = self.y_scale.from;
        for &PlacedPoint { x, point } in &self.points {
            let Some(point) = point else { continue };
            let top = self.y_scale.pixel(point.simulated.unwrap_or(point.value));
            if bottom - top > 0.3 {
                let top_left = (x - half_width + 0.7, top);
                let bottom_right = (x + half_width - 0.7, bottom);
                canvas.translucent_rectangle(top_left, bottom_right, SERIES[self.series], 0.28);
            }
            self.draw_whisker(canvas, x, point);
        }
    }

    /// Shows the point's interval, if that is long enough to be seen.
    fn draw_whisker(&self, canvas: &mut Canvas, x: f64, point: Point) {
        let Some(Interval { low, high }) = point.whisker() else {
            return;
        };
        let bottom = self.y_scale.pixel(low);
        let top = self.y_scale.pixel(high);
        if bottom - top > 2.0 {
            let whisker = [
                (x - 3.0, bottom),
                (x + 3.0, bottom),
                (x, bottom),
                (x, top),
                (x - 3.0, top),
                (x + 3.0, top),
            ];
            canvas.line(&whisker, SERIES[self.series], 1.0);
        }
    }
}
