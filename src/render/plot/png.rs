//! A canvas as PNG.
//!
//! Shapes are painted at twice the PNG's size and averaged down, which smooths their edges. Letters
//! have smooth edges already, so they go on afterwards at the final size, in a quarter of the time.

use ab_glyph::{Font, OutlinedGlyph};
use plotters::coord::Shift;
use plotters::prelude::*;

use super::canvas::{Align, Canvas, Position, Shape, TextLine};
use super::fonts;
use super::paint::{ZOOM, cannot_draw, paint_shape, zoomed_pixel, zoomed_size};
use super::text::TextStyle;
use crate::error::Result;

/// A PNG's pixels to each of the canvas'.
const PNG_ZOOM: f64 = ZOOM / 2.0;
/// The bytes of a pixel: red, green and blue.
const CHANNELS: usize = 3;
/// How far the baseline lies below the middle of a line, as a share of the font's size.
const BASELINE_DROP: f64 = 0.34;

type Surface<'a> = DrawingArea<BitMapBackend<'a>, Shift>;

pub fn png(canvas: &Canvas) -> Result<Vec<u8>> {
    let (width, height) = zoomed_size(canvas);
    let mut large = Bitmap::white(width, height);
    paint_shapes(&large.surface(), canvas)?;
    let mut bitmap = large.halved();
    write_texts(&bitmap.surface(), canvas)?;
    bitmap.encode().map_err(cannot_draw)
}

/// Pixels, row by row from the top.
struct Bitmap {
    width: u32,
    height: u32,
    bytes: Vec<u8>,
}

impl Bitmap {
    fn white(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            bytes: vec![u8::MAX; width as usize * height as usize * CHANNELS],
        }
    }

    fn surface(&mut self) -> Surface<'_> {
        BitMapBackend::with_buffer(&mut self.bytes, (self.width, self.height)).into_drawing_area()
    }

    /// Each square of four pixels averaged into one.
    fn halved(self) -> Self {
        let row_bytes = self.width as usize * CHANNELS;
        let mut half = Self::white(self.width / 2, self.height / 2);
        let mut means = vec![0; row_bytes];
        let row_pairs = self.bytes.chunks_exact(2 * row_bytes);
        for (row_pair, half_row) in row_pairs.zip(half.bytes.chunks_exact_mut(row_bytes / 2)) {
            let (upper, lower) = row_pair.split_at(row_bytes);

            // Averaging the square at every pixel, and keeping every other one, is twice the
            // arithmetic. It is still quicker, since the compiler can vectorise it.
            let left = upper.iter().zip(lower);
            let right = upper[CHANNELS..].iter().zip(&lower[CHANNELS..]);
            for (mean, ((&a, &b), (&c, &d))) in means.iter_mut().zip(left.zip(right)) {
                *mean = ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d)) / 4) as u8;
            }
            let (pixels, _) = half_row.as_chunks_mut::<CHANNELS>();
            let (pairs, _) = means.as_chunks::<{ 2 * CHANNELS }>();
            for (pixel, pair) in pixels.iter_mut().zip(pairs) {
                pixel.copy_from_slice(&pair[..CHANNELS]);
            }
        }
        half
    }

    fn encode(&self) -> std::result::Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.bytes)?;
        writer.finish()?;
        Ok(file)
    }
}

fn paint_shapes(surface: &Surface<'_>, canvas: &Canvas) -> Result<()> {
    for shape in &canvas.shapes {
        match shape {
            Shape::Line {
                through,
                colour,
                width,
            } if through.len() > 2 => paint_bent_line(surface, through, *colour, *width)?,
            shape => paint_shape(surface, shape)?,
        }
    }
    Ok(())
}

/// Straight segments with a disc at each joint, since plotters' joints grow spikes at sharp turns.
fn paint_bent_line(
    surface: &Surface<'_>,
    through: &[Position],
    colour: RGBColor,
    width: f64,
) -> Result<()> {
    for &[start, end] in through.array_windows() {
        let segment = Shape::Line {
            through: vec![start, end],
            colour,
            width,
        };
        let joint = Shape::Disc {
            centre: end,
            radius: width / 2.0,
            colour,
        };
        paint_shape(surface, &segment)?;
        paint_shape(surface, &joint)?;
    }
    Ok(())
}

fn write_texts(surface: &Surface<'_>, canvas: &Canvas) -> Result<()> {
    for line in canvas.texts() {
        write_text(surface, line)?;
    }
    Ok(())
}

/// Letter by letter, since plotters' own text drops each letter's left bearing.
fn write_text(surface: &Surface<'_>, line: &TextLine) -> Result<()> {
    let (x, y) = line.at;
    let (x, y) = zoomed_pixel((x / 2.0, y / 2.0));
    for ink in ink_of(line) {
        let pixel = if line.align == Align::Vertical {
            (x + ink.down, y - ink.along)
        } else {
            (x + ink.along, y + ink.down)
        };
        let colour = line.style.colour.mix(ink.coverage.min(1.0).into());
        surface.draw_pixel(pixel, &colour).map_err(cannot_draw)?;
    }
    Ok(())
}

/// A pixel that a letter touches, counted from the text's position in the direction of reading.
struct Ink {
    along: i32,
    down: i32,
    /// The share of the pixel that the letter covers.
    coverage: f32,
}

fn ink_of(line: &TextLine) -> Vec<Ink> {
    let style = line.style;
    let share_before_position = match line.align {
        Align::Left => 0.0,
        Align::Centre => 0.5,
        Align::Right | Align::Vertical => 1.0,
    };
    let mut pen = -style.width(&line.text) * share_before_position;
    let baseline = (BASELINE_DROP * style.size * PNG_ZOOM).round() as f32;
    let mut ink = Vec::new();
    for letter in line.text.chars() {
        let origin = ab_glyph::point((pen * PNG_ZOOM) as f32, baseline);
        pen += style.advance(letter);
        let Some(outline) = outline(letter, style, origin) else {
            continue;
        };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            if coverage > 0.0 {
                ink.push(Ink {
                    along: corner.x as i32 + x as i32,
                    down: corner.y as i32 + y as i32,
                    coverage,
                });
            }
        });
    }
    ink
}

/// `None` for a space. A letter that no font has comes out as the built-in font's empty box.
fn outline(letter: char, style: TextStyle, origin: ab_glyph::Point) -> Option<OutlinedGlyph> {
    if !style.has_letter(letter)
        && let Some(fallback) = fonts::fallback_for(letter)
    {
        return outline_in(fallback.as_ref(), letter, style.size, origin);
    }
    outline_in(style.font(), letter, style.size, origin)
}

fn outline_in(
    font: &impl Font,
    letter: char,
    size: f64,
    origin: ab_glyph::Point,
) -> Option<OutlinedGlyph> {
    // ab_glyph scales a font by its full height, and CSS by its em.
    let em = (size * PNG_ZOOM) as f32;
    let scale = em * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
    font.outline_glyph(font.glyph_id(letter).with_scale_and_position(scale, origin))
}
