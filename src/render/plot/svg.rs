//! A canvas as SVG. Its text stays text, which the viewer sets in its own fonts.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Align, Canvas, Shape, TextLine};
use super::paint::{ZOOM, cannot_draw, paint_shape, zoomed_pixel, zoomed_size};
use super::palette::PAPER;
use crate::error::Result;
use crate::words;

/// plotters divides a font's size by this when it writes SVG.
const FONT_SIZE_DIVISOR: f64 = 1.24;
/// Text is lowered by this share of its size, to sit where it does in the PNG.
const TEXT_DROP: f64 = 0.07;

/// The `title` is what a screen reader says for the picture.
pub fn svg(canvas: &Canvas, title: &str) -> Result<String> {
    let mut painted = String::new();
    paint_into(&mut painted, canvas)?;

    // plotters' opening tag gives way to one that undoes the zoom.
    let body = painted.split_once('>').map_or("", |(_, body)| body);
    let (width, height) = zoomed_size(canvas);
    let shown_width = width / ZOOM as u32;
    let shown_height = height / ZOOM as u32;
    let title = quick_xml::escape::partial_escape(words::printable(title));
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" \
         width=\"{shown_width}\" height=\"{shown_height}\" \
         viewBox=\"0 0 {width} {height}\" stroke-linejoin=\"round\">\n\
         <title>{title}</title>{body}"
    ))
}

fn paint_into(svg: &mut String, canvas: &Canvas) -> Result<()> {
    let (width, height) = zoomed_size(canvas);
    let mut backend = SVGBackend::with_string(svg, (width, height));
    backend
        .draw_rect((0, 0), (width as i32, height as i32), &PAPER, true)
        .map_err(cannot_draw)?;
    for shape in &canvas.shapes {
        match shape {
            Shape::Text(line) => write_text(&mut backend, line)?,
            shape => paint_shape(&mut backend, 0, shape)?,
        }
    }
    backend.present().map_err(cannot_draw)
}

fn write_text(backend: &mut SVGBackend<'_>, line: &TextLine) -> Result<()> {
    let family = FontFamily::Name("DejaVu Sans, Verdana, sans-serif");
    let size = line.style.size * ZOOM * FONT_SIZE_DIVISOR;
    let weight = if line.style.bold {
        FontStyle::Bold
    } else {
        FontStyle::Normal
    };
    let mut font = FontDesc::new(family, size, weight);

    let (x, mut y) = line.at;
    if line.align == Align::Vertical {
        font = font.transform(FontTransform::Rotate270);
    } else {
        y += TEXT_DROP * line.style.size;
    }
    let anchor = match line.align {
        Align::Left => HPos::Left,
        Align::Centre => HPos::Center,
        Align::Right | Align::Vertical => HPos::Right,
    };
    let style = font
        .color(&line.style.colour)
        .pos(Pos::new(anchor, VPos::Center));
    backend
        .draw_text(&line.text, &style, zoomed_pixel((x, y)))
        .map_err(cannot_draw)
}
