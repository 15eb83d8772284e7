//! A map of winners: each cell has its winner's colour and name, above its figure.

use std::collections::BTreeSet;

use super::canvas::{Align, Area, Canvas};
use super::grid;
use super::text::TextStyle;
use super::{heatmap, palette};
use crate::document::plot::Plot;

const NAME: TextStyle = TextStyle {
    size: 11.5,
    bold: true,
    ..TextStyle::LABEL
};

/// Those who win anywhere. A letter from this order stands for a name that does not fit.
fn winning(plot: &Plot) -> Vec<usize> {
    let winners: BTreeSet<usize> = plot
        .winners
        .cells
        .iter()
        .flatten()
        .map(|cell| cell.0)
        .collect();
    winners.into_iter().collect()
}

/// A rival keeps its colour from map to map, unless there are more rivals than colours.
fn colour(plot: &Plot, winner: usize, number: usize) -> palette::Colour {
    palette::tint(if plot.winners.names.len() <= palette::SERIES.len() {
        winner
    } else {
        number
    })
}

fn letter(number: usize) -> char {
    char::from(if number < 26 {
        b'A' + number as u8
    } else {
        b'a' + (number - 26) as u8
    })
}

/// Draws one panel, and returns where it ends.
pub fn draw(canvas: &mut Canvas, plot: &Plot, panel: usize, room: Area) -> f64 {
    let winning = winning(plot);
    grid::in_bands(canvas, plot, room, 38.0, |canvas, cells| {
        let names_fit = NAME.widest(
            winning
                .iter()
                .map(|&winner| format!("{}*", plot.winners.names[winner])),
        ) + 4.0
            <= cells.width;
        let writing = heatmap::writing(plot, cells.width);
        for series in 0..plot.series.len() {
            let winners =
                &plot.winners.cells[(panel * plot.series.len() + series) * plot.x.len()..];
            for (index, (point, winner)) in plot
                .row(panel, series)
                .iter()
                .zip(winners)
                .enumerate()
                .take(cells.columns.end)
                .skip(cells.columns.start)
            {
                let at @ (x, y) = cells.centre(series, index);
                let Some((winner, is_shared)) = *winner else {
                    cells.leave_blank(canvas, at);
                    continue;
                };
                let number = winning.partition_point(|&other| other < winner);
                let shade = colour(plot, winner, number);
                let (colour, figure) = (palette::text_on(shade), point.zip(writing));
                let name = if names_fit {
                    plot.winners.names[winner].clone()
                } else {
                    letter(number).into()
                };
                cells.fill(canvas, at, shade);
                let name = format!("{name}{}", if is_shared { "*" } else { "" });
                canvas.text(
                    (x, if figure.is_some() { y - 8.0 } else { y }),
                    &name,
                    TextStyle { colour, ..NAME },
                    Align::Centre,
                );
                if let Some((point, (say, style))) = figure {
                    canvas.text(
                        (x, y + 8.0),
                        &say(&plot.measure, point.value),
                        TextStyle { colour, ..style },
                        Align::Centre,
                    );
                }
            }
        }
    })
}

/// Each winner's colour, letter and name, and where they end.
pub fn key(canvas: &mut Canvas, plot: &Plot, room: Area) -> f64 {
    const SWATCH: f64 = 26.0;
    let (mut x, mut y) = (room.left, room.top + 10.0);
    for (number, winner) in winning(plot).into_iter().enumerate() {
        let name = canvas
            .wrap_label(
                TextStyle::LABEL,
                &plot.winners.names[winner],
                room.width() - SWATCH,
                1,
            )
            .concat();
        let (width, shade) = (
            SWATCH + TextStyle::LABEL.width(&name),
            colour(plot, winner, number),
        );
        if x > room.left && x + width > room.right {
            (x, y) = (room.left, y + 22.0);
        }
        canvas.rectangle((x, y - 9.0), (x + 20.0, y + 9.0), shade);
        canvas.text(
            (x + 10.0, y),
            &letter(number).to_string(),
            TextStyle {
                colour: palette::text_on(shade),
                ..NAME
            },
            Align::Centre,
        );
        canvas.text((x + SWATCH, y), &name, TextStyle::LABEL, Align::Left);
        x += width + 20.0;
    }
    y + 10.0
}
