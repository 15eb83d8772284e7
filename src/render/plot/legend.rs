//! Legends: names with a swatch before each, which flow from left to right and wrap like words.

use super::canvas::{Align, Area, Canvas, Position};
use super::palette::SERIES;
use super::text::TextStyle;
use crate::document::plot::{Plot, PlotStyle};

/// The space between one name and the next swatch.
const ENTRY_GAP: f64 = 20.0;

/// The measures of a legend's entries.
pub struct Legend {
    /// From the left of a swatch to the left of its name.
    pub swatch_width: f64,
    pub row_height: f64,
}

impl Legend {
    /// Draws an entry for each name, and returns the bottom. `draw_swatch` is given the entry's
    /// index and the middle of its left edge.
    pub fn draw<'a>(
        &self,
        canvas: &mut Canvas,
        area: Area,
        names: impl IntoIterator<Item = &'a String>,
        draw_swatch: impl Fn(&mut Canvas, usize, Position),
    ) -> f64 {
        let style = TextStyle::LABEL;
        let most_name_width = area.width() - self.swatch_width;
        let mut x = area.left;
        let mut y = area.top + 10.0;
        for (index, name) in names.into_iter().enumerate() {
            let name = canvas.wrap_label(style, name, most_name_width, 1).concat();
            let width = self.swatch_width + style.width(&name);
            if x > area.left && x + width > area.right {
                x = area.left;
                y += self.row_height;
            }
            draw_swatch(canvas, index, (x, y));
            canvas.text((x + self.swatch_width, y), &name, style, Align::Left);
            x += width + ENTRY_GAP;
        }
        y + 10.0
    }
}

/// Draws the legend of a plot's lines or bars, and returns its bottom.
pub fn draw_for_series(canvas: &mut Canvas, plot: &Plot, area: Area) -> f64 {
    let legend = Legend {
        swatch_width: 28.0,
        row_height: 20.0,
    };
    let draw_swatch = |canvas: &mut Canvas, series: usize, (x, y): Position| {
        let colour = SERIES[series];
        if plot.style == PlotStyle::Bars {
            canvas.rectangle((x + 8.0, y - 6.0), (x + 22.0, y + 6.0), colour);
            return;
        }
        canvas.line(&[(x, y), (x + 22.0, y)], colour, 2.0);
        if plot.style != PlotStyle::Histogram {
            canvas.marker((x + 11.0, y), series);
        }
    };
    legend.draw(canvas, area, &plot.series.labels, draw_swatch)
}
