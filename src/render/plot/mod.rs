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
mod notes;
mod paint;
mod palette;
mod png;
mod points;
mod svg;
mod text;

pub use self::png::png;
pub use self::svg::svg;
pub use fonts::can_paint;
pub use layout::{NARROW, WIDE, draw};
