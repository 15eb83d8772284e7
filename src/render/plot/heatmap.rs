//! A heat map's panel, and the key to its colours.

use super::canvas::{Align, Canvas, Room};
use super::palette;
use super::text::Type;
use super::ticks::{self, Scale};
use crate::document::measure::Measure;
use crate::document::plot::Plot;
use crate::words;

type Say = fn(&Measure, f64) -> String;

/// The values at the two ends of the colours.
fn range(plot: &Plot) -> Vec<f64> {
    match plot.extent() {
        (least, most) if plot.measure.is_change => {
            let end = ticks::round_range(0.0, most.max(-least), 5.0).pop().unwrap_or(1.0);
            vec![-end, 0.0, end]
        }
        (_, most) if plot.measure.is_rate && (most > 0.2 || most == 0.0) => vec![0.0, 0.5, 1.0],
        (least, most) => ticks::round_range(least, most, 5.0),
    }
}

/// Draws one panel, and returns where it ends.
pub fn draw(canvas: &mut Canvas, plot: &Plot, panel: usize, room: Room) -> f64 {
    let widest = Type::LABEL.widest(&plot.series.labels);
    let names = widest.max(Type::NOTE.width(&plot.series.title) + 4.0).min(room.width() * 0.3);
    let title = Type::NOTE.wrap(&words::capitalised(&plot.series.title), room.width(), 1);
    let top = canvas.lines((room.left, room.top), &title, Type::NOTE, Align::Left) + 2.0;
    let left = room.left + names + 8.0;
    let width = (room.right - left) / plot.x.len() as f64;
    let height =
        (320.0 / plot.series.len() as f64).clamp(if widest > names { 36.0 } else { 24.0 }, 44.0);
    let gap = if width > 14.0 { 0.7 } else { 0.0 };

    // The fullest numbers that fit in a cell, if any do.
    let (full, brief): (Say, Say) = (Measure::say, Measure::say_briefly);
    let ways = [(full, 13.0, 16.0), (brief, 13.0, 3.0), (brief, 11.5, 3.0), (brief, 10.0, 3.0)];
    let writing = ways.into_iter().find_map(|(say, size, padding)| {
        let (style, points) = (Type { size, ..Type::LABEL }, plot.cells.iter().flatten());
        (style.widest(points.map(|point| say(&plot.measure, point.exact))) + padding <= width)
            .then_some((say, style))
    });
    let colours = Scale::over(&range(plot), 0.0, 1.0);
    for (series, label) in plot.series.labels.iter().enumerate() {
        let y = top + (series as f64 + 0.5) * height;
        canvas.row_label((left - 8.0, y), label, names);
        for (index, point) in plot.row(panel, series).iter().enumerate() {
            let x = left + (index as f64 + 0.5) * width;
            let Some(point) = point else {
                canvas.text((x, y), if width > 10.0 { "·" } else { "" }, Type::NOTE, Align::Centre);
                continue;
            };
            let shade = palette::shade(colours.at(point.exact), plot.measure.is_change);
            canvas.block(
                (x - width / 2.0 + gap, y - height / 2.0 + 0.7),
                (x + width / 2.0 - gap, y + height / 2.0 - 0.7),
                shade,
            );
            if let Some((say, style)) = writing {
                canvas.text(
                    (x, y),
                    &say(&plot.measure, point.exact),
                    Type { colour: palette::on(shade), ..style },
                    Align::Centre,
                );
            }
        }
    }
    let under =
        Room { left, right: room.right, top: top + plot.series.len() as f64 * height + 5.0 };
    let end = ticks::under_columns(canvas, under, &plot.x);
    canvas.caption(Room { top: end + 2.0, ..under }, &plot.x.title)
}

pub fn key(canvas: &mut Canvas, plot: &Plot, room: Room) -> f64 {
    const SHADES: u32 = 40;
    let title = Type::NOTE.wrap(&words::capitalised(&plot.measure.title), room.width(), 2);
    let top = canvas.lines((room.left, room.top), &title, Type::NOTE, Align::Left) + 3.0;
    let range = range(plot);
    let ends = [range[0], range[range.len() - 1]].map(|level| plot.measure.say(level));
    let inset = Type::LABEL.widest(&ends) / 2.0;
    let x =
        Scale::over(&range, room.left + inset, (room.left + inset + 320.0).min(room.right - inset));
    let width = (x.to - x.from) / f64::from(SHADES);
    for step in (0..SHADES).map(f64::from) {
        let shade = palette::shade((step + 0.5) / f64::from(SHADES), plot.measure.is_change);
        canvas.block(
            (x.from + step * width, top),
            (x.from + (step + 1.1) * width, top + 12.0),
            shade,
        );
    }
    let labels = range.iter().map(|&level| (level, plot.measure.say(level)));
    x.spaced(labels)
        .into_iter()
        .for_each(|(at, label)| canvas.text((at, top + 24.0), &label, Type::LABEL, Align::Centre));
    top + 32.0
}
