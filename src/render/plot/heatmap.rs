//! A heat map's panel, and the legend of its colours.
//!
//! All panels share one range of colours. For a change it is symmetric about 0, so that no change is
//! white, and a gain is as deep a colour as a loss of the same size.

use super::axis::{self, Scale};
use super::canvas::{Area, Canvas};
use super::grid::{self, NumberStyle};
use super::palette::{self, Colour};
use super::text::TextStyle;
use crate::document::measure::Measure;
use crate::document::plot::{Extent, Plot};
use crate::words;

const LEAST_ROW_HEIGHT: f64 = 24.0;
const LEGEND_WIDTH: f64 = 320.0;
/// The legend's gradient is made of this many flat colours.
const LEGEND_SHADES: u32 = 40;

/// Draws one panel, and returns its bottom.
pub fn draw(canvas: &mut Canvas, plot: &Plot, panel: usize, area: Area) -> f64 {
    let colour_scale = Scale::over(&colour_levels(plot), 0.0, 1.0);
    grid::draw(canvas, plot, area, LEAST_ROW_HEIGHT, |canvas, block| {
        let numbers = NumberStyle::fullest_fitting(plot, block.cell_width);
        for series in 0..plot.series.len() {
            for column in block.columns.clone() {
                let centre = block.centre(series, column);
                let Some(point) = plot.row(panel, series)[column] else {
                    grid::draw_empty_cell(canvas, centre);
                    continue;
                };
                let colour = colour(&plot.measure, colour_scale.share(point.value));
                block.fill(canvas, centre, colour);
                if let Some(numbers) = numbers {
                    numbers.write(canvas, centre, &plot.measure, point.value, colour);
                }
            }
        }
    })
}

/// Draws the range of colours with its values, and returns its bottom.
pub fn draw_legend(canvas: &mut Canvas, plot: &Plot, area: Area) -> f64 {
    let measure = &plot.measure;
    let mut title = words::capitalised(&measure.title);
    if measure.is_change {
        title += ". Blue is better for the student, and orange worse";
    }
    let top = canvas.paragraph(area, &title, TextStyle::NOTE, 3) + 3.0;

    // The labels at the ends are centred on them, so half of each juts out.
    let levels = colour_levels(plot);
    let end_labels = [levels[0], levels[levels.len() - 1]].map(|level| measure.say(level));
    let inset = TextStyle::LABEL.widest(end_labels) / 2.0;
    let left = area.left + inset;
    let right = (left + LEGEND_WIDTH).min(area.right - inset);

    let shades = f64::from(LEGEND_SHADES);
    let shade_width = (right - left) / shades;
    for shade in (0..LEGEND_SHADES).map(f64::from) {
        let top_left = (left + shade * shade_width, top);
        // Each overlaps the next a little, so that no seam shows.
        let bottom_right = (left + (shade + 1.1) * shade_width, top + 12.0);
        let colour = colour(measure, (shade + 0.5) / shades);
        canvas.rectangle(top_left, bottom_right, colour);
    }
    let scale = Scale::over(&levels, left, right);
    axis::write_values(canvas, scale, top + 24.0, measure, &levels);
    top + 32.0
}

/// The values that the legend names. The first and the last are the ends of the range of colours.
fn colour_levels(plot: &Plot) -> Vec<f64> {
    let Extent { least, most } = plot.extent();
    if plot.measure.is_change {
        let largest = most.max(-least);
        let end = axis::round_levels(0.0, largest, 5.0).pop().unwrap_or(1.0);
        vec![-end, 0.0, end]
    } else if plot.measure.is_rate && (most > 0.2 || most == 0.0) {
        vec![0.0, 0.5, 1.0]
    } else {
        axis::round_levels(least, most, 5.0)
    }
}

/// The colour at a `share` of the range. A change for the better is always blue: more of a rate, or
/// less of a cost or a wait.
fn colour(measure: &Measure, share: f64) -> Colour {
    if !measure.is_change {
        palette::light_to_dark(share)
    } else if measure.is_rate {
        palette::orange_to_blue(share)
    } else {
        palette::orange_to_blue(1.0 - share)
    }
}
