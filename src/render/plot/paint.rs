//! A canvas painted by plotters.

use ab_glyph::Font;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Align, Canvas, Position, Shape};
use super::fonts;
use super::palette::PAPER;
use super::text::TextStyle;
use crate::error::{Error, Result};

/// plotters draws on whole pixels with hard edges, so everything is drawn this much larger.
const ZOOM: f64 = 3.0;
/// A PNG is half of that size.
const PNG_ZOOM: f64 = ZOOM / 2.0;
/// plotters divides a font's size by this when it writes SVG.
const SVG_FONT: f64 = 1.24;

type Painted<B> = std::result::Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

fn failed(error: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot draw a plot: {error}"))
}

fn pixel((x, y): Position) -> (i32, i32) {
    ((x * ZOOM).round() as i32, (y * ZOOM).round() as i32)
}

/// The zoomed size, which is even so that it can be halved.
fn size(canvas: &Canvas) -> (u32, u32) {
    let even = |length: f64| (length / 2.0).ceil() as u32 * 2 * ZOOM as u32;
    (even(canvas.width), even(canvas.height))
}

pub fn svg(canvas: &Canvas, title: &str) -> Result<String> {
    let (mut svg, (width, height)) = (String::new(), size(canvas));
    {
        let area = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        area.fill(&PAPER).map_err(failed)?;
        for shape in &canvas.shapes {
            match shape {
                Shape::Text {
                    at,
                    text,
                    style,
                    align,
                } => svg_text(&area, *at, text, *style, *align),
                shape => paint(&area, shape),
            }
            .map_err(failed)?;
        }
        area.present().map_err(failed)?;
    }
    let title = crate::words::printable(title)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    let (shown_width, shown_height) = (width / ZOOM as u32, height / ZOOM as u32);
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{shown_width}\" height=\"{shown_height}\" \
         viewBox=\"0 0 {width} {height}\" stroke-linejoin=\"round\">\n<title>{title}</title>{}",
        svg.split_once('>').map_or("", |(_, body)| body)
    ))
}

pub fn png(canvas: &Canvas) -> Result<Vec<u8>> {
    let (width, height) = size(canvas);
    let mut pixels = vec![PAPER.0; width as usize * height as usize * 3];
    {
        let area = BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area();
        for shape in &canvas.shapes {
            match shape {
                Shape::Line {
                    through,
                    colour,
                    width,
                } if through.len() > 2 => rounded_line(&area, through, *colour, *width),
                shape => paint(&area, shape),
            }
            .map_err(failed)?;
        }
    }
    // Letters have smooth edges of their own, so they go on at the final size, in a quarter of the time.
    let (mut pixels, size) = (halved(&pixels, width as usize), (width / 2, height / 2));
    {
        let area = BitMapBackend::with_buffer(&mut pixels, size).into_drawing_area();
        for shape in &canvas.shapes {
            if let Shape::Text {
                at,
                text,
                style,
                align,
            } = shape
            {
                bitmap_text(&area, *at, text, *style, *align).map_err(failed)?;
            }
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0, size.1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels))
        .map_err(failed)?;
    Ok(bytes)
}

/// Each four pixels averaged into one, which smooths the edges.
fn halved(pixels: &[u8], width: usize) -> Vec<u8> {
    let mut half = vec![PAPER.0; pixels.len() / 4];
    let mut means = vec![0; width * 3];
    for (rows, half) in pixels
        .chunks_exact(width * 6)
        .zip(half.chunks_exact_mut(width / 2 * 3))
    {
        let (upper, lower) = rows.split_at(width * 3);
        // Every pixel's square is taken, and every other one kept, since that goes in vectors.
        let squares = upper
            .iter()
            .zip(lower)
            .zip(upper[3..].iter().zip(&lower[3..]));
        for (mean, ((&a, &b), (&c, &d))) in means.iter_mut().zip(squares) {
            *mean = ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d)) / 4) as u8;
        }
        for (pixel, pair) in half
            .as_chunks_mut::<3>()
            .0
            .iter_mut()
            .zip(means.as_chunks::<6>().0)
        {
            pixel.copy_from_slice(&pair[..3]);
        }
    }
    half
}

fn paint<B: DrawingBackend>(area: &DrawingArea<B, Shift>, shape: &Shape) -> Painted<B> {
    let pixels = |points: &[Position]| points.iter().copied().map(pixel).collect::<Vec<_>>();
    match shape {
        Shape::Line {
            through,
            colour,
            width,
        } => area.draw(&PathElement::new(
            pixels(through),
            colour.stroke_width((width * ZOOM) as u32),
        )),
        Shape::Rectangle {
            corners,
            colour,
            opacity,
        } => area.draw(&Rectangle::new(
            corners.map(pixel),
            colour.mix(*opacity).filled(),
        )),
        Shape::Polygon { corners, colour } => {
            area.draw(&Polygon::new(pixels(corners), colour.filled()))
        }
        Shape::Disc { at, radius, colour } => area.draw(&Circle::new(
            pixel(*at),
            (radius * ZOOM) as u32,
            colour.filled(),
        )),
        Shape::Text { .. } => Ok(()),
    }
}

/// plotters' own joins grow spikes at sharp turns.
fn rounded_line<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    through: &[Position],
    colour: RGBColor,
    width: f64,
) -> Painted<B> {
    through.windows(2).try_for_each(|ends| {
        paint(
            area,
            &Shape::Line {
                through: ends.to_vec(),
                colour,
                width,
            },
        )?;
        paint(
            area,
            &Shape::Disc {
                at: ends[1],
                radius: width / 2.0,
                colour,
            },
        )
    })
}

fn svg_text<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    (x, y): Position,
    text: &str,
    style: TextStyle,
    align: Align,
) -> Painted<B> {
    let weight = if style.bold {
        FontStyle::Bold
    } else {
        FontStyle::Normal
    };
    let font = FontDesc::new(
        FontFamily::Name("DejaVu Sans, Verdana, sans-serif"),
        style.size * ZOOM * SVG_FONT,
        weight,
    );
    let anchor = Pos::new(
        [HPos::Left, HPos::Center, HPos::Right, HPos::Right][align as usize],
        VPos::Center,
    );
    let (font, at) = match align {
        Align::Vertical => (font.transform(FontTransform::Rotate270), (x, y)),
        _ => (font, (x, y + 0.07 * style.size)),
    };
    area.draw_text(text, &font.color(&style.colour).pos(anchor), pixel(at))
}

fn outlined(
    font: &impl Font,
    letter: char,
    style: TextStyle,
    place: (f32, f32),
) -> Option<ab_glyph::OutlinedGlyph> {
    let scale = (style.size * PNG_ZOOM) as f32 * font.height_unscaled()
        / font.units_per_em().unwrap_or(1.0);
    font.outline_glyph(font.glyph_id(letter).with_scale_and_position(scale, place))
}

/// Letter by letter, since plotters' own text drops each letter's left bearing.
fn bitmap_text<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    at: Position,
    text: &str,
    style: TextStyle,
    align: Align,
) -> Painted<B> {
    let (mut along, baseline) = (
        -style.width(text) * [0.0, 0.5, 1.0, 1.0][align as usize],
        0.34 * style.size,
    );
    let mut inked = Vec::new();
    for letter in text.chars() {
        let place = (
            (along * PNG_ZOOM) as f32,
            (baseline * PNG_ZOOM).round() as f32,
        );
        let other = (style.font().glyph_id(letter).0 == 0)
            .then(|| fonts::other(letter))
            .flatten();
        let outline = other.map_or_else(
            || outlined(style.font(), letter, style, place),
            |font| outlined(&*font, letter, style, place),
        );
        if let Some(outline) = outline {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                inked.push((
                    corner.x as i32 + x as i32,
                    corner.y as i32 + y as i32,
                    cover,
                ))
            });
        }
        along += style.advance(letter);
    }
    let (x, y) = pixel((at.0 / 2.0, at.1 / 2.0));
    inked
        .into_iter()
        .filter(|&(.., cover)| cover > 0.0)
        .try_for_each(|(along, down, cover)| {
            let at = if align == Align::Vertical {
                (x + down, y - along)
            } else {
                (x + along, y + down)
            };
            area.draw_pixel(at, &style.colour.mix(cover.min(1.0).into()))
        })
}
