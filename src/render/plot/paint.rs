//! What SVG and PNG share: a canvas' shapes, painted by plotters.
//!
//! plotters draws on whole pixels with hard edges, so everything is painted [`ZOOM`] times too large.
//! An SVG's `viewBox` scales that back, and a PNG is averaged down.

use plotters::prelude::*;

use super::canvas::{Canvas, Position, Shape};
use crate::error::{Error, Result};

pub const ZOOM: f64 = 3.0;

pub fn cannot_draw(error: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot draw a plot: {error}"))
}

pub fn zoomed_pixel((x, y): Position) -> (i32, i32) {
    ((x * ZOOM).round() as i32, (y * ZOOM).round() as i32)
}

/// The width and the height in zoomed pixels. Each is even, so that it can be halved.
pub fn zoomed_size(canvas: &Canvas) -> (u32, u32) {
    let even = |length: f64| (length / 2.0).ceil() as u32 * 2 * ZOOM as u32;
    (even(canvas.width), even(canvas.height))
}

/// Paints any shape but text, which each format writes in its own way. The `backend` shows the
/// canvas from the zoomed row `top` downwards.
///
/// It goes to the backend itself, since a drawing area would bend a line that ends outside it.
pub fn paint_shape(backend: &mut impl DrawingBackend, top: i32, shape: &Shape) -> Result<()> {
    let pixel = |&position: &Position| {
        let (x, y) = zoomed_pixel(position);
        (x, y - top)
    };
    let painted = match shape {
        Shape::Line {
            through,
            colour,
            width,
        } => {
            let stroke = colour.stroke_width((width * ZOOM) as u32);
            backend.draw_path(through.iter().map(pixel), &stroke)
        }
        Shape::Rectangle {
            top_left,
            bottom_right,
            colour,
            opacity,
        } => {
            let fill = colour.mix(*opacity).filled();
            backend.draw_rect(pixel(top_left), pixel(bottom_right), &fill, true)
        }
        Shape::Polygon { corners, colour } => {
            backend.fill_polygon(corners.iter().map(pixel), &colour.filled())
        }
        Shape::Disc {
            centre,
            radius,
            colour,
        } => {
            let radius = (radius * ZOOM) as u32;
            backend.draw_circle(pixel(centre), radius, &colour.filled(), true)
        }
        Shape::Text(_) => Ok(()),
    };
    painted.map_err(cannot_draw)
}
