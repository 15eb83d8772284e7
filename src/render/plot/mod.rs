//! Plots as pictures, and as tables of their points.
//!
//! [`draw`] lays a plot out as a canvas of shapes: `layout` places the parts, and `lines`, `bars`,
//! `heatmap` or `map` draws each panel. [`svg()`] and [`png()`] then paint that canvas with plotters.

mod axis;
mod bars;
mod canvas;
mod fonts;
mod grid;
mod heatmap;
mod labels;
mod layout;
mod legend;
mod lines;
mod map;
mod notes;
mod paint;
mod palette;
mod png;
mod points;
mod row_labels;
mod schedule;
mod svg;
mod text;

pub use self::fonts::can_paint;
pub use self::layout::{NARROW, WIDE, draw};
pub use self::png::png;
pub use self::schedule::draw_schedule;
pub use self::svg::svg;
