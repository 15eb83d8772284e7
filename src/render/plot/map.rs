//! A map of winners: each cell has its winner's colour and name, above its figure.
//!
//! Only those who win somewhere are in the legend, and each has a letter there. If any of their
//! names is too wide for a cell, every cell shows the letter instead. A star marks a shared win.

use std::collections::BTreeSet;

use super::canvas::{Align, Area, Canvas, Position};
use super::grid::{self, CellBlock, NumberStyle};
use super::legend::Legend;
use super::palette::{self, Colour};
use super::text::TextStyle;
use crate::document::plot::{Plot, Win};

/// Enough for a name above a figure.
const LEAST_ROW_HEIGHT: f64 = 38.0;
const NAME_STYLE: TextStyle = TextStyle::HEADING.with_size(11.5);

/// One who wins in at least one cell.
struct Winner<'a> {
    /// Its position among the plot's rivals.
    rival: usize,
    name: &'a String,
    letter: char,
    colour: Colour,
}

/// In the order of the plot's rivals.
fn winners(plot: &Plot) -> Vec<Winner<'_>> {
    let names = &plot.winners.names;
    let wins = plot.winners.cells.iter().flatten();
    let rivals: BTreeSet<usize> = wins.map(|win| win.rival).collect();
    // A rival keeps its colour from map to map, unless there are more rivals than colours.
    let has_colour_for_each = names.len() <= palette::SERIES.len();
    let mut winners = Vec::new();
    for (index, rival) in rivals.into_iter().enumerate() {
        winners.push(Winner {
            rival,
            name: &names[rival],
            letter: letter(index),
            colour: palette::tint(if has_colour_for_each { rival } else { index }),
        });
    }
    winners
}

/// A to Z, and then a to z.
fn letter(index: usize) -> char {
    let mut letters = ('A'..='Z').chain('a'..='z');
    letters.nth(index).unwrap_or('?')
}

/// Draws one panel, and returns its bottom.
pub fn draw(canvas: &mut Canvas, plot: &Plot, panel: usize, area: Area) -> f64 {
    grid::draw(canvas, plot, area, LEAST_ROW_HEIGHT, |canvas, block| {
        draw_cells(canvas, plot, panel, block);
    })
}

fn draw_cells(canvas: &mut Canvas, plot: &Plot, panel: usize, block: &CellBlock) {
    let winners = winners(plot);
    let starred_names = winners.iter().map(|winner| format!("{}*", winner.name));
    let names_fit = NAME_STYLE.widest(starred_names) + 4.0 <= block.cell_width;
    let numbers = NumberStyle::fullest_fitting(plot, block.cell_width);

    for series in 0..plot.series.len() {
        for column in block.columns.clone() {
            let cell = plot.cell_index(panel, series, column);
            let (x, y) = block.centre(series, column);
            let Some(Win { rival, is_shared }) = plot.winners.cells[cell] else {
                grid::draw_empty_cell(canvas, (x, y));
                continue;
            };
            let winner = &winners[winners.partition_point(|winner| winner.rival < rival)];
            block.fill(canvas, (x, y), winner.colour);

            let mut name = if names_fit {
                winner.name.clone()
            } else {
                winner.letter.to_string()
            };
            if is_shared {
                name.push('*');
            }
            if let Some(point) = plot.cells[cell]
                && let Some(numbers) = numbers
            {
                write_name(canvas, (x, y - 8.0), &name, winner.colour);
                let below = (x, y + 8.0);
                numbers.write(canvas, below, &plot.measure, point.value, winner.colour);
            } else {
                write_name(canvas, (x, y), &name, winner.colour);
            }
        }
    }
}

fn write_name(canvas: &mut Canvas, centre: Position, name: &str, background: Colour) {
    let style = NAME_STYLE.with_colour(palette::text_on(background));
    canvas.text(centre, name, style, Align::Centre);
}

/// Draws each winner's colour, letter and name, and returns their bottom.
pub fn draw_legend(canvas: &mut Canvas, plot: &Plot, area: Area) -> f64 {
    let legend = Legend {
        swatch_width: 26.0,
        row_height: 22.0,
    };
    let winners = winners(plot);
    let names = winners.iter().map(|winner| winner.name);
    legend.draw(canvas, area, names, |canvas, index, (x, y)| {
        let Winner { letter, colour, .. } = winners[index];
        canvas.rectangle((x, y - 9.0), (x + 20.0, y + 9.0), colour);
        write_name(canvas, (x + 10.0, y), &letter.to_string(), colour);
    })
}
