//! A panel of lines: the exact figures, with the simulation's markers or columns.

use super::axis::{self, Scale};
use super::canvas::{Align, Area, Canvas, Position};
use super::palette::{GRID, INK, MUTED, PAPER, SERIES};
use super::text::TextStyle;
use crate::document::plot::{Extent, Plot, Point, Style};
use crate::engine::tolerance;
use crate::words;

/// The least distance between two markers on a line, in pixels.
const MARKER_GAP: f64 = 22.0;

/// Draws one panel, and returns where it ends.
pub fn draw(canvas: &mut Canvas, plot: &Plot, panel: usize, room: Area) -> f64 {
    let title = TextStyle::NOTE.wrap(&words::capitalised(&plot.measure.title), room.width(), 2);
    let top = canvas.text_lines((room.left, room.top), &title, TextStyle::NOTE, Align::Left) + 14.0;
    let bottom = top + (room.width() * 0.42).max(230.0);
    let levels = levels(plot);
    let y = Scale::over(&levels, bottom, top);
    let left = room.left
        + TextStyle::LABEL.widest(levels.iter().map(|&level| plot.measure.say(level)))
        + 8.0;
    for &level in &levels {
        canvas.line(
            &[(left, y.pixel(level)), (room.right, y.pixel(level))],
            GRID,
            1.0,
        );
        canvas.text(
            (left - 8.0, y.pixel(level)),
            &plot.measure.say(level),
            TextStyle::LABEL,
            Align::Right,
        );
    }
    canvas.line(&[(left, bottom), (room.right, bottom)], MUTED, 1.0);

    let under = Area {
        left,
        right: room.right,
        top: bottom + 7.0,
    };
    let (x, places, end) = x_axis(canvas, plot, under);
    for (level, _) in &plot.marks {
        canvas.dashed_line(
            (left, y.pixel(*level)),
            (room.right, y.pixel(*level)),
            MUTED,
        );
    }
    let rows = (0..plot.series.len()).map(|series| {
        let mut row: Vec<(f64, Option<Point>)> = places
            .iter()
            .copied()
            .zip(plot.row(panel, series).iter().copied())
            .collect();
        row.sort_by(|a, b| a.0.total_cmp(&b.0));
        row
    });
    let rows: Vec<_> = rows.collect();
    rows.iter()
        .enumerate()
        .for_each(|(series, row)| simulation(canvas, plot, series, row, y));
    rows.iter()
        .enumerate()
        .for_each(|(series, row)| exact(canvas, plot, (panel, series), row, y));

    // The lines lie between the lowest mark and the highest, so their names go outside.
    for (index, (level, name)) in plot.marks.iter().enumerate() {
        let offset = if index == 0 && plot.marks.len() > 1 {
            12.0
        } else {
            -12.0
        };
        canvas.text(
            (room.right, y.pixel(*level) + offset),
            name,
            TextStyle::NOTE,
            Align::Right,
        );
    }
    if let Some((at, level, name)) = &plot.chosen {
        ring(
            canvas,
            (x.pixel(*at), y.pixel(*level)),
            name,
            Area { top, ..under },
        );
    }
    let ladder = if x.is_logarithmic { " (log scale)" } else { "" };
    canvas.axis_title(
        Area {
            top: end + 3.0,
            ..under
        },
        &format!("{}{ladder}", plot.x.title),
    )
}

fn levels(plot: &Plot) -> Vec<f64> {
    match plot.extent() {
        Extent { least, most } if !plot.marks.is_empty() => {
            let clearance = 0.1 * (most - least).max(1.0);
            axis::round_levels(least - clearance, most + clearance, 8.0)
        }
        Extent { most, .. } if plot.measure.is_rate && (most > 0.5 || most == 0.0) => {
            axis::round_levels(0.0, 1.0, 5.0)
        }
        Extent { least, most } => axis::round_levels(least.min(0.0), most.max(0.0), 6.0),
    }
}

/// Draws the axis, and returns its scale, each x's pixel, and where its labels end.
fn x_axis(canvas: &mut Canvas, plot: &Plot, under: Area) -> (Scale, Vec<f64>, f64) {
    let Some(positions) = &plot.x.positions else {
        let scale = Scale::over(&[-0.5, plot.x.len() as f64 - 0.5], under.left, under.right);
        let places = (0..plot.x.len())
            .map(|index| scale.pixel(index as f64))
            .collect();
        return (
            scale,
            places,
            axis::write_column_labels(canvas, under, &plot.x, 0..plot.x.len()),
        );
    };
    let half_column = if plot.style == Style::Histogram {
        under.width() / plot.x.len() as f64 / 2.0
    } else {
        0.0
    };
    let inset = half_column.max(if plot.x.is_length { 30.0 } else { 18.0 });
    let scale = Scale::of(
        &plot.x,
        positions,
        plot.chosen.as_ref().map(|chosen| chosen.0),
        under.left + inset,
        under.right - inset,
    );
    for (at, label) in scale.labels(&plot.x, positions) {
        canvas.line(&[(at, under.top - 7.0), (at, under.top - 2.0)], MUTED, 1.0);
        canvas.text_lines((at, under.top), &[label], TextStyle::LABEL, Align::Centre);
    }
    (
        scale,
        positions
            .iter()
            .map(|&position| scale.pixel(position))
            .collect(),
        under.top + TextStyle::LABEL.line_height(),
    )
}

/// Along which of their stretches two series of a panel run together.
fn together(plot: &Plot, panel: usize, series: [usize; 2]) -> impl Iterator<Item = bool> {
    let [a, b] = series.map(|own| plot.row(panel, own));
    let meets = move |x: usize| {
        a[x].zip(b[x])
            .is_some_and(|(a, b)| tolerance::equal(a.value, b.value))
    };
    (1..plot.x.len()).map(move |x| meets(x - 1) && meets(x))
}

/// Names the lines that lie on one another from end to end.
pub fn coinciding(plot: &Plot) -> Option<String> {
    let is_lines =
        matches!(plot.style, Style::Lines | Style::Steps | Style::Histogram) && plot.x.len() > 1;
    let is_same = |pair| {
        is_lines && (0..plot.panels.len()).all(|panel| together(plot, panel, pair).all(|both| both))
    };
    let twin = |own: usize| {
        let [first, own] = [(0..own).find(|&other| is_same([other, own]))?, own]
            .map(|series| words::quoted(&plot.series.labels[series]));
        Some(format!("{own} equals {first}"))
    };
    let twins: Vec<String> = (0..plot.series.len()).filter_map(twin).collect();
    (!twins.is_empty()).then(|| format!("Lines lie on one another: {}.", words::list(twins, "and")))
}

fn exact(
    canvas: &mut Canvas,
    plot: &Plot,
    (panel, series): (usize, usize),
    row: &[(f64, Option<Point>)],
    y: Scale,
) {
    // A line that later ones cover for most of its way is wider, so that it shows beside them.
    let covers = |&later: &usize| {
        2 * together(plot, panel, [series, later])
            .filter(|&both| both)
            .count()
            >= plot.x.len()
    };
    let width = 2.0
        + 3.0
            * (series + 1..plot.series.len())
                .filter(covers)
                .count()
                .min(3) as f64;
    for stretch in row.split(|(_, point)| point.is_none()) {
        let mut through: Vec<Position> = Vec::new();
        for (x, point) in stretch
            .iter()
            .filter_map(|(x, point)| Some((*x, (*point)?)))
        {
            let held = through
                .last()
                .filter(|_| plot.style == Style::Steps)
                .map(|last| (x, last.1));
            through.extend(held.into_iter().chain([(x, y.pixel(point.value))]));
        }
        match through[..] {
            [] => {}
            [alone] => canvas.marker(alone, series),
            _ => canvas.line(&through, SERIES[series], width),
        }
    }
}

fn simulation(
    canvas: &mut Canvas,
    plot: &Plot,
    series: usize,
    row: &[(f64, Option<Point>)],
    y: Scale,
) {
    let half_column = (row[row.len() - 1].0 - row[0].0) / (row.len().max(2) - 1) as f64 / 2.0;
    let mut last = f64::NEG_INFINITY;
    for (x, point) in row.iter().filter_map(|(x, point)| Some((*x, (*point)?))) {
        let level = y.pixel(point.simulated.unwrap_or(point.value));
        if plot.style == Style::Histogram {
            if plot.is_simulated() && y.from - level > 0.3 {
                canvas.translucent_rectangle(
                    (x - half_column + 0.7, level),
                    (x + half_column - 0.7, y.from),
                    SERIES[series],
                    0.28,
                );
            }
        } else if x - last >= MARKER_GAP || row.len() <= 16 {
            canvas.marker((x, level), series);
            last = x;
        } else {
            continue;
        }
        if let Some([low, high]) = point
            .whisker()
            .map(|ends| ends.map(|end| y.pixel(end)))
            .filter(|[low, high]| low - high > 2.0)
        {
            canvas.line(
                &[
                    (x - 3.0, low),
                    (x + 3.0, low),
                    (x, low),
                    (x, high),
                    (x - 3.0, high),
                    (x + 3.0, high),
                ],
                SERIES[series],
                1.0,
            );
        }
    }
}

/// Rings a place, and names it below, where no cheaper line can run.
fn ring(canvas: &mut Canvas, (x, y): Position, name: &str, room: Area) {
    let round: Vec<Position> = (0..=32)
        .map(|step| (f64::from(step) * std::f64::consts::PI / 16.0).sin_cos())
        .map(|(a, b)| (x + 9.0 * a, y + 9.0 * b))
        .collect();
    canvas.line(&round, INK, 2.0);
    let name = TextStyle::HEADING.fit(name, room.width());
    let half = TextStyle::HEADING.width(&name) / 2.0;
    let centre = x.min(room.right - half).max(room.left + half);
    canvas.rectangle(
        (centre - half - 3.0, y + 13.0),
        (centre + half + 3.0, y + 31.0),
        PAPER,
    );
    canvas.text((centre, y + 22.0), &name, TextStyle::HEADING, Align::Centre);
}
