//! A whole plot: its title, notes and legend, above its panels.
//!
//! The width is given, and the height is whatever comes of it. The layout goes once from top to
//! bottom: each part is handed the area below the one before, draws itself, and returns its bottom.
//! Text is measured before it is placed, so nothing has to be moved afterwards. Panels of lines stand
//! two or three abreast on a wide screen, and all others one below another.

use super::canvas::{Align, Area, Canvas};
use super::text::TextStyle;
use super::{bars, heatmap, labels, legend, lines, map, notes};
use crate::document::plot::{Plot, PlotStyle};

/// The widths at which a plot is laid out, in CSS pixels.
pub const WIDE: f64 = 960.0;
pub const NARROW: f64 = 400.0;
const PANEL_GAP: f64 = 20.0;

pub fn draw(plot: &Plot, width: f64) -> Canvas {
    labels::draw_with_distinct_labels(plot, |plot, footnotes| lay_out(plot, width, footnotes))
}

fn lay_out(plot: &Plot, width: f64, footnotes: &[String]) -> Canvas {
    let is_wide = width >= WIDE;
    let margin = if is_wide { 24.0 } else { 10.0 };
    let mut canvas = Canvas::new(width);
    let mut area = Area {
        left: margin,
        right: width - margin,
        top: margin,
    };

    let title_style = if is_wide {
        TextStyle::TITLE
    } else {
        TextStyle::TITLE.with_size(15.0)
    };
    area.top = canvas.paragraph(area, &plot.title, title_style, 4) + 4.0;
    area.top = canvas.paragraph(area, &notes::paragraph(plot), TextStyle::NOTE, 30) + 12.0;

    // A heat map's series are its rows, which have labels of their own.
    let has_series = plot.series.column.is_some() && plot.style != PlotStyle::Heatmap;
    if plot.style == PlotStyle::WinnerMap {
        area.top = map::draw_legend(&mut canvas, plot, area) + 8.0;
    } else if has_series {
        area.top = legend::draw_for_series(&mut canvas, plot, area) + 8.0;
    }

    area.top = draw_panels(&mut canvas, plot, area, panels_abreast(plot, is_wide));
    if plot.style == PlotStyle::Heatmap {
        area.top += 12.0;
        area.top = heatmap::draw_legend(&mut canvas, plot, area);
    }
    if !footnotes.is_empty() {
        area.top += 10.0;
    }
    for footnote in footnotes {
        area.top = canvas.paragraph(area, footnote, TextStyle::NOTE, 20);
    }
    canvas.height = area.top + margin;
    canvas
}

fn panels_abreast(plot: &Plot, is_wide: bool) -> usize {
    let needs_full_width = matches!(
        plot.style,
        PlotStyle::Bars | PlotStyle::Heatmap | PlotStyle::WinnerMap
    );
    if needs_full_width || !is_wide {
        return 1;
    }
    match plot.panels.len() {
        1 => 1,
        2 | 4 => 2,
        _ => 3,
    }
}

/// Draws the panels in rows of so many `columns`, each under its heading, and returns their bottom.
fn draw_panels(canvas: &mut Canvas, plot: &Plot, area: Area, columns: usize) -> f64 {
    let column_step = (area.width() + PANEL_GAP) / columns as f64;
    let mut row_top = area.top;
    let mut bottom = area.top;
    for (panel, label) in plot.panels.labels.iter().enumerate() {
        let column = panel % columns;
        if panel > 0 && column == 0 {
            row_top = bottom + PANEL_GAP;
        }
        let left = area.left + column as f64 * column_step;
        let right = left + column_step - PANEL_GAP;
        let heading = canvas.wrap_label(TextStyle::HEADING, label, right - left, 1);
        let top = canvas.text_lines((left, row_top), &heading, TextStyle::HEADING, Align::Left);

        let draw_panel = match plot.style {
            PlotStyle::Lines | PlotStyle::Steps | PlotStyle::Histogram => lines::draw,
            PlotStyle::Bars => bars::draw,
            PlotStyle::Heatmap => heatmap::draw,
            PlotStyle::WinnerMap => map::draw,
        };
        bottom = bottom.max(draw_panel(canvas, plot, panel, Area { left, right, top }));
    }
    bottom
}
