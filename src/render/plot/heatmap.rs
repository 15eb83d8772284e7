//! A heat map's panel, and the key to its colours.

use super::axis::{self, Scale};
use super::canvas::{Align, Area, Canvas};
use super::grid::{self, TIGHT};
use super::palette;
use super::text::TextStyle;
use crate::document::measure::Measure;
use crate::document::plot::{Extent, Plot};
use crate::words;

type Say = fn(&Measure, f64) -> String;

/// The values at the two ends of the colours.
fn range(plot: &Plot) -> Vec<f64> {
    match plot.extent() {
        Extent { least, most } if plot.measure.is_change => {
            let end = axis::round_levels(0.0, most.max(-least), 5.0)
                .pop()
                .unwrap_or(1.0);
            vec![-end, 0.0, end]
        }
        Extent { most, .. } if plot.measure.is_rate && (most > 0.2 || most == 0.0) => {
            vec![0.0, 0.5, 1.0]
        }
        Extent { least, most } => axis::round_levels(least, most, 5.0),
    }
}

/// A change for the better is always blue: more of a rate, or less of a cost or a wait.
fn shade(plot: &Plot, share: f64) -> palette::Colour {
    let Measure {
        is_rate, is_change, ..
    } = plot.measure;
    palette::shade(
        if is_change && !is_rate {
            1.0 - share
        } else {
            share
        },
        is_change,
    )
}

/// The fullest numbers that fit in a cell of this `width`, if any do.
pub fn writing(plot: &Plot, width: f64) -> Option<(Say, TextStyle)> {
    let (full, brief): (Say, Say) = (Measure::say, Measure::say_briefly);
    let ways = [
        (full, 13.0, 16.0),
        (brief, 13.0, 3.0),
        (brief, 11.5, 3.0),
        (brief, TIGHT.0, TIGHT.1),
    ];
    ways.into_iter().find_map(|(say, size, padding)| {
        let (style, points) = (
            TextStyle {
                size,
                ..TextStyle::LABEL
            },
            plot.cells.iter().flatten(),
        );
        (style.widest(points.map(|point| say(&plot.measure, point.value))) + padding <= width)
            .then_some((say, style))
    })
}

/// Draws one panel, and returns where it ends.
pub fn draw(canvas: &mut Canvas, plot: &Plot, panel: usize, room: Area) -> f64 {
    grid::in_bands(canvas, plot, room, 24.0, |canvas, cells| {
        let (writing, colours) = (
            writing(plot, cells.width),
            Scale::over(&range(plot), 0.0, 1.0),
        );
        for series in 0..plot.series.len() {
            for (index, point) in cells
                .columns
                .clone()
                .map(|index| (index, plot.row(panel, series)[index]))
            {
                let at = cells.centre(series, index);
                let Some(point) = point else {
                    cells.leave_blank(canvas, at);
                    continue;
                };
                let shade = shade(plot, colours.pixel(point.value));
                cells.fill(canvas, at, shade);
                if let Some((say, style)) = writing {
                    canvas.text(
                        at,
                        &say(&plot.measure, point.value),
                        TextStyle {
                            colour: palette::text_on(shade),
                            ..style
                        },
                        Align::Centre,
                    );
                }
            }
        }
    })
}

pub fn key(canvas: &mut Canvas, plot: &Plot, room: Area) -> f64 {
    const SHADES: u32 = 40;
    let meaning = if plot.measure.is_change {
        ". Blue is better for the student, and orange worse"
    } else {
        ""
    };
    let title = TextStyle::NOTE.wrap(
        &(words::capitalised(&plot.measure.title) + meaning),
        room.width(),
        3,
    );
    let top = canvas.text_lines((room.left, room.top), &title, TextStyle::NOTE, Align::Left) + 3.0;
    let range = range(plot);
    let ends = [range[0], range[range.len() - 1]].map(|level| plot.measure.say(level));
    let inset = TextStyle::LABEL.widest(&ends) / 2.0;
    let x = Scale::over(
        &range,
        room.left + inset,
        (room.left + inset + 320.0).min(room.right - inset),
    );
    let width = (x.to - x.from) / f64::from(SHADES);
    for step in (0..SHADES).map(f64::from) {
        let shade = shade(plot, (step + 0.5) / f64::from(SHADES));
        canvas.rectangle(
            (x.from + step * width, top),
            (x.from + (step + 1.1) * width, top + 12.0),
            shade,
        );
    }
    axis::write_values(canvas, x, top + 24.0, &plot.measure, &range);
    top + 32.0
}
