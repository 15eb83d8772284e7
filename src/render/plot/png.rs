//! A canvas as PNG.
//!
//! Shapes are painted at twice the PNG's size and averaged down, which smooths their edges. Letters
//! have smooth edges already, so they go on afterwards at the final size, in a quarter of the time.
//!
//! The tallest plots would take over 200 MB to paint whole. So a picture is painted and compressed
//! in bands, from the top down, each with only the shapes that reach into it.

use std::io::Write;
use std::ops::Range;

use ab_glyph::{Font, OutlinedGlyph};
use plotters::prelude::*;

use super::canvas::{Align, Canvas, Position, Shape, TextLine};
use super::fonts;
use super::paint::{ZOOM, cannot_draw, paint_shape, zoomed_pixel, zoomed_size};
use super::text::TextStyle;
use crate::engine::progress::Progress;
use crate::error::Result;

/// A PNG's pixels to each of the canvas'.
const PNG_ZOOM: f64 = ZOOM / 2.0;
/// The bytes of a pixel: red, green and blue.
const CHANNELS: usize = 3;
/// How far the baseline lies below the middle of a line, as a share of the font's size.
const BASELINE_DROP: f64 = 0.34;
/// The PNG's rows that are painted at once. They take 11 MB.
const BAND_ROWS: u32 = 512;
/// The most compressed bytes in one chunk of the file.
const CHUNK_BYTES: usize = 1 << 16;

/// A large plot takes a while, so it reports often enough to be stopped.
pub fn png(canvas: &Canvas, progress: &dyn Progress) -> Result<Vec<u8>> {
    let (zoomed_width, zoomed_height) = zoomed_size(canvas);
    let height = zoomed_height / 2;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, zoomed_width / 2, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(cannot_draw)?;
    let mut pixels = writer
        .stream_writer_with_size(CHUNK_BYTES)
        .map_err(cannot_draw)?;
    for top in (0..height).step_by(BAND_ROWS as usize) {
        let band = paint_band(canvas, top..height.min(top + BAND_ROWS), progress)?;
        pixels.write_all(&band.bytes).map_err(cannot_draw)?;
    }
    pixels.finish().map_err(cannot_draw)?;
    writer.finish().map_err(cannot_draw)?;
    Ok(file)
}

/// Paints these `rows` of the PNG.
fn paint_band(canvas: &Canvas, rows: Range<u32>, progress: &dyn Progress) -> Result<Band> {
    let top = f64::from(rows.start) / PNG_ZOOM;
    let bottom = f64::from(rows.end) / PNG_ZOOM;
    let reaches_in = |shape: &&Shape| {
        let extent = shape.vertical_extent();
        extent.start < bottom && top < extent.end
    };
    let shapes: Vec<&Shape> = canvas.shapes.iter().filter(reaches_in).collect();

    let (zoomed_width, _) = zoomed_size(canvas);
    let mut large = Band::white(zoomed_width, 2 * rows.start..2 * rows.end);
    for shape in &shapes {
        progress.advance(0);
        large.paint(shape)?;
    }
    let mut band = large.halved();
    for shape in shapes {
        progress.advance(0);
        if let Shape::Text(line) = shape {
            band.write_text(line, progress)?;
        }
    }
    Ok(band)
}

/// Some rows of a picture's pixels.
struct Band {
    width: u32,
    /// Counted from the top of the whole picture.
    rows: Range<u32>,
    bytes: Vec<u8>,
}

impl Band {
    fn white(width: u32, rows: Range<u32>) -> Self {
        let bytes = vec![u8::MAX; width as usize * CHANNELS * rows.len()];
        Self { width, rows, bytes }
    }

    fn backend(&mut self) -> BitMapBackend<'_> {
        BitMapBackend::with_buffer(&mut self.bytes, (self.width, self.rows.len() as u32))
    }

    /// Each square of four pixels averaged into one.
    fn halved(self) -> Self {
        let row_bytes = self.width as usize * CHANNELS;
        let mut half = Self::white(self.width / 2, self.rows.start / 2..self.rows.end / 2);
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

    fn paint(&mut self, shape: &Shape) -> Result<()> {
        let top = self.rows.start as i32;
        let backend = &mut self.backend();
        match shape {
            Shape::Line {
                through,
                colour,
                width,
            } if through.len() > 2 => bent_line(through, *colour, *width)
                .try_for_each(|part| paint_shape(backend, top, &part)),
            shape => paint_shape(backend, top, shape),
        }
    }

    /// Letter by letter, since plotters' own text drops each letter's left bearing.
    fn write_text(&mut self, line: &TextLine, progress: &dyn Progress) -> Result<()> {
        let (x, y) = line.at;
        let (x, y) = zoomed_pixel((x / 2.0, y / 2.0));
        let y = y - self.rows.start as i32;
        let mut backend = self.backend();
        for ink in ink_of(line, progress) {
            let pixel = if line.align == Align::Vertical {
                (x + ink.down, y - ink.along)
            } else {
                (x + ink.along, y + ink.down)
            };
            let colour = line.style.colour.mix(ink.coverage.min(1.0).into());
            backend
                .draw_pixel(pixel, colour.to_backend_color())
                .map_err(cannot_draw)?;
        }
        Ok(())
    }
}

/// Straight segments with a disc at each joint, since plotters' joints grow spikes at sharp turns.
fn bent_line(through: &[Position], colour: RGBColor, width: f64) -> impl Iterator<Item = Shape> {
    through.array_windows().flat_map(move |&[start, end]| {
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
        [segment, joint]
    })
}

/// A pixel that a letter touches, counted from the text's position in the direction of reading.
struct Ink {
    along: i32,
    down: i32,
    /// The share of the pixel that the letter covers.
    coverage: f32,
}

fn ink_of(line: &TextLine, progress: &dyn Progress) -> Vec<Ink> {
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
        let Some(outline) = outline(letter, style, origin, progress) else {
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
fn outline(
    letter: char,
    style: TextStyle,
    origin: ab_glyph::Point,
    progress: &dyn Progress,
) -> Option<OutlinedGlyph> {
    if !style.has_letter(letter)
        && let Some(fallback) = fonts::fallback_for(letter, progress)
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

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::engine::progress::Silent;

    /// Has every kind of shape across the edge between its first two bands.
    fn canvas_with_shapes_on_an_edge() -> Canvas {
        let edge = f64::from(BAND_ROWS) / PNG_ZOOM;
        let mut canvas = Canvas::new(300.0);
        canvas.height = 2.5 * edge;
        let zigzag = [
            (5.0, 5.0),
            (40.0, 2.2 * edge),
            (60.0, edge + 1.0),
            (70.0, 9.0),
        ];
        canvas.line(&zigzag, BLUE, 2.0);
        canvas.line(&[(75.0, edge + 0.2), (95.0, edge + 0.2)], BLACK, 2.0);
        canvas.translucent_rectangle((100.0, 20.0), (110.0, 2.1 * edge), RED, 0.5);
        for series in 0..4 {
            canvas.marker((120.0 + 12.0 * series as f64, edge + 2.0), series);
        }
        canvas.text((180.0, edge + 3.0), "Across", TextStyle::LABEL, Align::Left);
        let title = "A long title, read upwards";
        canvas.text(
            (270.0, edge - 80.0),
            title,
            TextStyle::LABEL,
            Align::Vertical,
        );
        canvas
    }

    #[test]
    fn bands_join_into_the_picture_that_is_painted_whole() {
        let canvas = canvas_with_shapes_on_an_edge();
        let file = png(&canvas, &Silent).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut in_bands = vec![0; reader.output_buffer_size().unwrap()];
        let height = reader.next_frame(&mut in_bands).unwrap().height;
        assert!(height > 2 * BAND_ROWS);

        let whole = paint_band(&canvas, 0..height, &Silent).unwrap().bytes;
        assert_eq!(in_bands.len(), whole.len());
        // plotters rounds a corner above a band the other way, which shades an edge a little.
        let differences = in_bands.iter().zip(whole).map(|(a, b)| a.abs_diff(b));
        let largest = differences.max().unwrap();
        assert!(largest <= 64, "a pixel differs by {largest}");
    }
}
