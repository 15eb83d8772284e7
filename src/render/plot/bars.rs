//! A panel of bars. They lie flat, so that long names can be read.

use super::axis::{self, Scale};
use super::canvas::{Align, Area, Canvas, Shape};
use super::palette::{GRID, INK, MUTED, PAPER, SERIES};
use super::text::TextStyle;
use crate::document::plot::{Extent, Plot, Point};

/// Draws one panel, and returns where it ends.
pub fn draw(canvas: &mut Canvas, plot: &Plot, panel: usize, room: Area) -> f64 {
    let Extent { least, most } = plot.extent();
    let names = TextStyle::LABEL
        .widest(&plot.x.labels)
        .min(room.width() * 0.36);
    let numbers = TextStyle::NOTE.widest(
        plot.cells
            .iter()
            .flatten()
            .map(|point| plot.measure.say(point.value)),
    ) + 12.0;
    let (left, right) = (
        room.left + names + 12.0 + if least < 0.0 { numbers } else { 0.0 },
        room.right - numbers,
    );
    let most = if plot.measure.is_rate && !plot.measure.is_change && (most > 0.5 || most == 0.0) {
        1.0
    } else {
        most
    };
    let levels = axis::round_levels(
        least.min(0.0),
        most.max(0.0),
        ((right - left) / 60.0).clamp(4.0, 7.0),
    );
    let x = Scale::over(&levels, left, right);

    let thickness = if plot.series.len() == 1 { 22.0 } else { 16.0 };
    let group = thickness * plot.series.len() as f64;
    let pitch = (group + 12.0).max(if TextStyle::LABEL.widest(&plot.x.labels) > names {
        40.0
    } else {
        0.0
    });
    // Names of marks that crowd each get a line of their own.
    let crowd = |pair: &[(f64, String)]| {
        x.pixel(pair[1].0) - x.pixel(pair[0].0)
            < TextStyle::NOTE.widest([&pair[0].1, &pair[1].1]) + 8.0
    };
    let rows = if plot.marks.windows(2).any(crowd) {
        plot.marks.len()
    } else {
        plot.marks.len().min(1)
    };
    let top = room.top + 4.0 + 16.0 * rows as f64;
    let bottom = top + pitch * plot.x.len() as f64;
    levels.iter().for_each(|&level| {
        canvas.line(
            &[(x.pixel(level), top), (x.pixel(level), bottom)],
            GRID,
            1.0,
        )
    });
    for (index, (level, name)) in plot.marks.iter().enumerate() {
        let reach = top - 16.0 * (index % rows) as f64;
        canvas.dashed_line((x.pixel(*level), reach), (x.pixel(*level), bottom), MUTED);
        let end = (x.pixel(*level) + TextStyle::NOTE.width(name) / 2.0).min(room.right);
        canvas.text((end, reach - 9.0), name, TextStyle::NOTE, Align::Right);
    }
    for (index, label) in plot.x.labels.iter().enumerate() {
        let middle = top + (index as f64 + 0.5) * pitch;
        canvas.row_label((room.left + names, middle), label, names);
        if index > 0 && plot.series.len() > 1 {
            canvas.line(
                &[
                    (room.left, middle - pitch / 2.0),
                    (room.right, middle - pitch / 2.0),
                ],
                GRID,
                1.0,
            );
        }
        for series in 0..plot.series.len() {
            let y = middle - group / 2.0 + (series as f64 + 0.5) * thickness;
            match plot.row(panel, series)[index] {
                Some(point) => bar(canvas, plot, point, series, x, y, thickness),
                None => canvas.text(
                    (x.pixel(0.0) + 6.0, y),
                    "no figure",
                    TextStyle::NOTE,
                    Align::Left,
                ),
            }
        }
        if let Some(band) = plot.bands.get(index) {
            let ([from, to], reach) = (
                band.map(|end| x.pixel(end).clamp(left, right)),
                group / 2.0 + 3.0,
            );
            canvas.translucent_rectangle(
                (from - 0.5, middle - reach),
                (to + 0.5, middle + reach),
                SERIES[2],
                0.25,
            );
        }
    }
    canvas.line(&[(x.pixel(0.0), top), (x.pixel(0.0), bottom)], MUTED, 1.0);
    let values = [&[0.0], levels.as_slice()].concat();
    axis::write_values(canvas, x, bottom + 13.0, &plot.measure, &values);
    canvas.axis_title(
        Area {
            left: room.left + names,
            top: bottom + 26.0,
            ..room
        },
        &plot.measure.title,
    )
}

fn bar(
    canvas: &mut Canvas,
    plot: &Plot,
    point: Point,
    series: usize,
    x: Scale,
    y: f64,
    thickness: f64,
) {
    let (half, exact) = (thickness / 2.0 - 1.0, x.pixel(point.value));
    let end = point.simulated.map_or(exact, |value| x.pixel(value));
    let [low, high] = point
        .whisker()
        .map_or([end; 2], |ends| ends.map(|end| x.pixel(end)));
    let number = plot.measure.say(point.value);
    let width = TextStyle::NOTE.width(&number);
    let start = if point.value < 0.0 {
        low.min(exact) - 6.0 - width
    } else {
        high.max(exact) + 8.0
    };
    canvas.rectangle(
        (start - 2.0, y - 7.0),
        (start + width + 2.0, y + 7.0),
        PAPER,
    );
    canvas.text(
        (start, y),
        &number,
        TextStyle {
            colour: INK,
            ..TextStyle::NOTE
        },
        Align::Left,
    );

    canvas.rectangle((x.pixel(0.0), y - half), (end, y + half), SERIES[series]);
    if high - low > 2.0 {
        canvas.line(
            &[
                (low, y - 5.0),
                (low, y + 5.0),
                (low, y),
                (high, y),
                (high, y - 5.0),
                (high, y + 5.0),
            ],
            INK,
            1.0,
        );
    }
    if point.simulated.is_some() && point.is_exact {
        let corners = vec![
            (exact, y - 4.5),
            (exact + 4.5, y),
            (exact, y + 4.5),
            (exact - 4.5, y),
        ];
        canvas.shapes.push(Shape::Polygon {
            corners,
            colour: INK,
        });
    }
}
