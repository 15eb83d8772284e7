//! A plot's page: its title, notes and key, above its panels.

use super::canvas::{Align, Area, Canvas};
use super::text::TextStyle;
use super::{bars, heatmap, labels, lines, map, palette};
use crate::document::plot::{Plot, Style};

/// The widths at which a plot is laid out, in CSS pixels.
pub const WIDE: f64 = 960.0;
pub const NARROW: f64 = 400.0;
const GAP: f64 = 20.0;

pub fn draw(plot: &Plot, width: f64) -> Canvas {
    labels::draw_with_distinct_labels(plot, |plot, numbered| page(plot, width, numbered))
}

/// The `numbered` labels are written out below it.
fn page(plot: &Plot, width: f64, numbered: &[String]) -> Canvas {
    let is_wide = width >= WIDE;
    let margin = if is_wide { 24.0 } else { 10.0 };
    let mut canvas = Canvas {
        width,
        height: 0.0,
        shapes: Vec::new(),
        shortened_labels: Default::default(),
    };
    let mut room = Area {
        left: margin,
        right: width - margin,
        top: margin,
    };

    let title = TextStyle {
        size: if is_wide { TextStyle::TITLE.size } else { 15.0 },
        ..TextStyle::TITLE
    };
    room.top = canvas.text_lines(
        (margin, room.top),
        &title.wrap(&plot.title, room.width(), 4),
        title,
        Align::Left,
    ) + 4.0;
    let notes = super::notes::paragraph(plot);
    room.top = canvas.text_lines(
        (margin, room.top),
        &TextStyle::NOTE.wrap(&notes, room.width(), 30),
        TextStyle::NOTE,
        Align::Left,
    ) + 12.0;
    room.top = match plot.style {
        Style::Map => map::key(&mut canvas, plot, room) + 8.0,
        style if style == Style::Heatmap || plot.series.column.is_none() => room.top,
        _ => key(&mut canvas, plot, room) + 8.0,
    };

    let columns = match (plot.style, plot.panels.len()) {
        (Style::Bars | Style::Heatmap | Style::Map, _) | (_, 1) => 1,
        _ if !is_wide => 1,
        (_, 2 | 4) => 2,
        _ => 3,
    };
    let (share, mut bottom) = ((room.width() + GAP) / columns as f64, room.top);
    for (panel, label) in plot.panels.labels.iter().enumerate() {
        if panel > 0 && panel % columns == 0 {
            room.top = bottom + GAP;
        }
        let left = room.left + (panel % columns) as f64 * share;
        let mut own = Area {
            left,
            right: left + share - GAP,
            top: room.top,
        };
        let heading = canvas.wrap_label(TextStyle::HEADING, label, own.width(), 1);
        own.top = canvas.text_lines((left, own.top), &heading, TextStyle::HEADING, Align::Left);
        bottom = bottom.max(match plot.style {
            Style::Bars => bars::draw(&mut canvas, plot, panel, own),
            Style::Heatmap => heatmap::draw(&mut canvas, plot, panel, own),
            Style::Map => map::draw(&mut canvas, plot, panel, own),
            _ => lines::draw(&mut canvas, plot, panel, own),
        });
    }
    if plot.style == Style::Heatmap {
        bottom = heatmap::key(
            &mut canvas,
            plot,
            Area {
                top: bottom + 12.0,
                ..room
            },
        );
    }
    for (index, label) in numbered.iter().enumerate() {
        let top = bottom + if index == 0 { 10.0 } else { 0.0 };
        bottom = canvas.text_lines(
            (margin, top),
            &TextStyle::NOTE.wrap(label, room.width(), 20),
            TextStyle::NOTE,
            Align::Left,
        );
    }
    canvas.height = bottom + margin;
    canvas
}

/// The series' names in rows, and where they end.
fn key(canvas: &mut Canvas, plot: &Plot, room: Area) -> f64 {
    const SWATCH: f64 = 28.0;
    let (mut x, mut y) = (room.left, room.top + 10.0);
    for (series, label) in plot.series.labels.iter().enumerate() {
        let label = canvas
            .wrap_label(TextStyle::LABEL, label, room.width() - SWATCH, 1)
            .concat();
        let width = SWATCH + TextStyle::LABEL.width(&label);
        if x > room.left && x + width > room.right {
            (x, y) = (room.left, y + 20.0);
        }
        if plot.style == Style::Bars {
            canvas.rectangle(
                (x + 8.0, y - 6.0),
                (x + 22.0, y + 6.0),
                palette::SERIES[series],
            );
        } else {
            canvas.line(&[(x, y), (x + 22.0, y)], palette::SERIES[series], 2.0);
            if plot.style != Style::Histogram {
                canvas.marker((x + 11.0, y), series);
            }
        }
        canvas.text((x + SWATCH, y), &label, TextStyle::LABEL, Align::Left);
        x += width + 20.0;
    }
    y + 10.0
}
