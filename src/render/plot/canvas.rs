//! A laid-out plot: a list of shapes in drawing order.
//!
//! A plot is laid out once, and the same shapes are painted as SVG and as PNG. All lengths are CSS
//! pixels, with x to the right and y downwards from the top left corner.

use std::collections::HashMap;
use std::ops::Range;

use super::palette::{self, Colour};
use super::text::TextStyle;
use crate::words;

/// `(x, y)`, as plotters writes a point.
pub type Position = (f64, f64);

/// The length of a dash, and of the gap after it.
const DASH_LENGTH: f64 = 6.0;

/// Which part of a text lies at its position.
#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// The text is turned to read upwards, and its end lies at the position.
    Vertical,
}

pub enum Shape {
    Line {
        through: Vec<Position>,
        colour: Colour,
        width: f64,
    },
    Rectangle {
        top_left: Position,
        bottom_right: Position,
        colour: Colour,
        opacity: f64,
    },
    Polygon {
        corners: Vec<Position>,
        colour: Colour,
    },
    Disc {
        centre: Position,
        radius: f64,
        colour: Colour,
    },
    Text(TextLine),
}

impl Shape {
    /// From above its top to below its bottom, with some room to spare.
    pub fn vertical_extent(&self) -> Range<f64> {
        let around = |points: &[Position], reach: f64| {
            let heights = points.iter().map(|&(_, y)| y);
            let top = heights.clone().fold(f64::INFINITY, f64::min);
            let bottom = heights.fold(f64::NEG_INFINITY, f64::max);
            top - reach - 1.0..bottom + reach + 1.0
        };
        match self {
            Self::Line { through, width, .. } => around(through, *width),
            Self::Rectangle {
                top_left,
                bottom_right,
                ..
            } => around(&[*top_left, *bottom_right], 0.0),
            Self::Polygon { corners, .. } => around(corners, 0.0),
            Self::Disc { centre, radius, .. } => around(&[*centre], *radius),
            Self::Text(line) if line.align == Align::Vertical => {
                around(&[line.at], line.style.width(&line.text) + line.style.size)
            }
            Self::Text(line) => around(&[line.at], 2.0 * line.style.size),
        }
    }
}

/// One line of text.
pub struct TextLine {
    /// Halfway up the line. The `align` says where along it.
    pub at: Position,
    pub text: String,
    pub style: TextStyle,
    pub align: Align,
}

/// The space that a part of a plot may use. It has no bottom: the part takes the height it needs.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: f64,
    pub right: f64,
    pub top: f64,
}

impl Area {
    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn with_top(self, top: f64) -> Self {
        Self { top, ..self }
    }
}

/// The shapes of one plot at one width.
pub struct Canvas {
    pub width: f64,
    /// Set once everything is laid out.
    pub height: f64,
    pub shapes: Vec<Shape>,
    /// For each label that did not fit, what is shown of it: "Ada the Magnificent" to "Ada…cent".
    pub shortened_labels: HashMap<String, String>,
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        Self {
            width,
            height: 0.0,
            shapes: Vec::new(),
            shortened_labels: HashMap::new(),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &TextLine> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(line) => Some(line),
            _ => None,
        })
    }

    pub fn line(&mut self, through: &[Position], colour: Colour, width: f64) {
        self.shapes.push(Shape::Line {
            through: through.to_vec(),
            colour,
            width,
        });
    }

    pub fn dashed_line(&mut self, (x, y): Position, (end_x, end_y): Position, colour: Colour) {
        let across = end_x - x;
        let down = end_y - y;
        let steps = (across.hypot(down) / DASH_LENGTH).ceil().max(1.0);
        let after = |step: usize| {
            let step = step as f64;
            (x + across * step / steps, y + down * step / steps)
        };
        for step in (0..steps as usize).step_by(2) {
            self.line(&[after(step), after(step + 1)], colour, 1.0);
        }
    }

    /// A filled rectangle between any two opposite corners.
    pub fn rectangle(&mut self, corner: Position, opposite: Position, colour: Colour) {
        self.translucent_rectangle(corner, opposite, colour, 1.0);
    }

    pub fn translucent_rectangle(
        &mut self,
        (x, y): Position,
        (opposite_x, opposite_y): Position,
        colour: Colour,
        opacity: f64,
    ) {
        self.shapes.push(Shape::Rectangle {
            top_left: (x.min(opposite_x), y.min(opposite_y)),
            bottom_right: (x.max(opposite_x), y.max(opposite_y)),
            colour,
            opacity,
        });
    }

    /// A filled polygon, whose corners are given as `offsets` from a position.
    pub fn polygon(&mut self, (x, y): Position, offsets: &[Position], colour: Colour) {
        let corners = offsets.iter().map(|(across, down)| (x + across, y + down));
        self.shapes.push(Shape::Polygon {
            corners: corners.collect(),
            colour,
        });
    }

    /// A series' marker. Shapes differ as well as colours, for print and for colour-blind readers.
    pub fn marker(&mut self, centre: Position, series: usize) {
        const SQUARE: [Position; 4] = [(-3.3, -3.3), (3.3, -3.3), (3.3, 3.3), (-3.3, 3.3)];
        const TRIANGLE: [Position; 3] = [(0.0, -5.0), (4.5, 3.3), (-4.5, 3.3)];
        const DIAMOND: [Position; 4] = [(0.0, -4.7), (4.7, 0.0), (0.0, 4.7), (-4.7, 0.0)];

        let colour = palette::SERIES[series];
        match series % 4 {
            0 => self.shapes.push(Shape::Disc {
                centre,
                radius: 3.7,
                colour,
            }),
            1 => self.polygon(centre, &SQUARE, colour),
            2 => self.polygon(centre, &TRIANGLE, colour),
            _ => self.polygon(centre, &DIAMOND, colour),
        }
    }

    pub fn text(&mut self, at: Position, text: &str, style: TextStyle, align: Align) {
        if text.is_empty() {
            return;
        }
        self.shapes.push(Shape::Text(TextLine {
            at,
            text: words::printable(text),
            style,
            align,
        }));
    }

    /// Writes lines downwards from `top`, and returns their bottom.
    pub fn text_lines(
        &mut self,
        (x, top): Position,
        lines: &[String],
        style: TextStyle,
        align: Align,
    ) -> f64 {
        for (index, line) in lines.iter().enumerate() {
            let middle = top + (index as f64 + 0.5) * style.line_height();
            self.text((x, middle), line, style, align);
        }
        top + lines.len() as f64 * style.line_height()
    }

    /// Wraps a text from the top left of the `area`, and returns its bottom.
    pub fn paragraph(
        &mut self,
        area: Area,
        text: &str,
        style: TextStyle,
        most_lines: usize,
    ) -> f64 {
        let lines = style.wrap(text, area.width(), most_lines);
        self.text_lines((area.left, area.top), &lines, style, Align::Left)
    }

    /// Breaks a label into lines without drawing it, and remembers if it had to be shortened.
    pub fn wrap_label(
        &mut self,
        style: TextStyle,
        label: &str,
        width: f64,
        most_lines: usize,
    ) -> Vec<String> {
        let lines = style.wrap(label, width, most_lines);
        if lines.last().is_some_and(|line| line.contains('…')) {
            let shown = lines.join(" ");
            self.shortened_labels.insert(label.to_owned(), shown);
        }
        lines
    }

    /// Centres an axis' title at the top of the `area`, and returns its bottom.
    pub fn axis_title(&mut self, area: Area, title: &str) -> f64 {
        let style = TextStyle::NOTE;
        let lines = style.wrap(&words::capitalised(title), area.width(), 2);
        let centre = (area.left + area.right) / 2.0;
        self.text_lines((centre, area.top), &lines, style, Align::Centre)
    }
}
