//! What SVG and PNG share: a canvas' shapes, painted by plotters.
//!
//! plotters draws on whole pixels with hard edges, so everything is painted [`ZOOM`] times too large.
//! An SVG's `viewBox` scales that back, and a PNG is averaged down.

use plotters::coord::Shift;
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

/// Paints any shape but text, which each format writes in its own way.
pub fn paint_shape<B: DrawingBackend>(area: &DrawingArea<B, Shift>, shape: &Shape) -> Result<()> {
    let pixels = |points: &[Position]| Vec::from_iter(points.iter().copied().map(zoomed_pixel));
    let painted = match shape {
        Shape::Line {
            through,
            colour,
            width,
        } => {
            let stroke = colour.stroke_width((width * ZOOM) as u32);
            area.draw(&PathElement::new(pixels(through), stroke))
        }
        Shape::Rectangle {
            top_left,
            bottom_right,
            colour,
            opacity,
        } => {
            let corners = [zoomed_pixel(*top_left), zoomed_pixel(*bottom_right)];
            area.draw(&Rectangle::new(corners, colour.mix(*opacity).filled()))
        }
        Shape::Polygon { corners, colour } => {
            area.draw(&Polygon::new(pixels(corners), colour.filled()))
        }
        Shape::Disc {
            centre,
            radius,
            colour,
        } => {
            let radius = (radius * ZOOM) as u32;
            area.draw(&Circle::new(zoomed_pixel(*centre), radius, colour.filled()))
        }
        Shape::Text(_) => Ok(()),
    };
    painted.map_err(cannot_draw)
}
