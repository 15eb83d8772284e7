//! Plots as pictures, and as tables of their points.

mod axis;
mod bars;
mod canvas;
mod fonts;
mod grid;
mod heatmap;
mod labels;
mod layout;
mod lines;
mod map;
mod paint;
mod palette;
mod points;
mod text;

pub use fonts::can_paint;
pub use layout::{NARROW, WIDE, draw};
pub use paint::{png, svg};
