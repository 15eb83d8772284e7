//! Shapes in drawing order. A plot is laid out once, and painted alike as SVG and as PNG.

use std::collections::HashMap;

use super::palette::{self, Colour};
use super::text::TextStyle;

pub type Position = (f64, f64);

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Turned to read upwards, and ending at its place.
    Vertical,
}

pub enum Shape {
    Line {
        through: Vec<Position>,
        colour: Colour,
        width: f64,
    },
    Rectangle {
        corners: [Position; 2],
        colour: Colour,
        opacity: f64,
    },
    Polygon {
        corners: Vec<Position>,
        colour: Colour,
    },
    Disc {
        at: Position,
        radius: f64,
        colour: Colour,
    },
    /// `at` is on the line's middle.
    Text {
        at: Position,
        text: String,
        style: TextStyle,
        align: Align,
    },
}

pub struct Canvas {
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
    /// The labels that did not fit, each with what is shown of it.
    pub shortened_labels: HashMap<String, String>,
}

/// The room that a panel has. It takes the height it needs.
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
}

impl Canvas {
    pub fn line(&mut self, through: &[Position], colour: Colour, width: f64) {
        self.shapes.push(Shape::Line {
            through: through.to_vec(),
            colour,
            width,
        });
    }

    pub fn dashed_line(&mut self, from: Position, to: Position, colour: Colour) {
        let steps = ((to.0 - from.0).hypot(to.1 - from.1) / 6.0).ceil().max(1.0);
        let at = |step: usize| {
            (
                from.0 + (to.0 - from.0) * step as f64 / steps,
                from.1 + (to.1 - from.1) * step as f64 / steps,
            )
        };
        (0..steps as usize)
            .step_by(2)
            .for_each(|step| self.line(&[at(step), at(step + 1)], colour, 1.0));
    }

    pub fn rectangle(&mut self, from: Position, to: Position, colour: Colour) {
        self.translucent_rectangle(from, to, colour, 1.0);
    }

    pub fn translucent_rectangle(
        &mut self,
        from: Position,
        to: Position,
        colour: Colour,
        opacity: f64,
    ) {
        let corners = [
            (from.0.min(to.0), from.1.min(to.1)),
            (from.0.max(to.0), from.1.max(to.1)),
        ];
        self.shapes.push(Shape::Rectangle {
            corners,
            colour,
            opacity,
        });
    }

    /// A series' marker. Shapes differ as well as colours, for print and for colour-blind readers.
    pub fn marker(&mut self, at: Position, series: usize) {
        let colour = palette::SERIES[series];
        let corners: &[Position] = match series % 4 {
            0 => {
                return self.shapes.push(Shape::Disc {
                    at,
                    radius: 3.7,
                    colour,
                });
            }
            1 => &[(-3.3, -3.3), (3.3, -3.3), (3.3, 3.3), (-3.3, 3.3)],
            2 => &[(0.0, -5.0), (4.5, 3.3), (-4.5, 3.3)],
            _ => &[(0.0, -4.7), (4.7, 0.0), (0.0, 4.7), (-4.7, 0.0)],
        };
        self.shapes.push(Shape::Polygon {
            corners: corners.iter().map(|(x, y)| (at.0 + x, at.1 + y)).collect(),
            colour,
        });
    }

    pub fn text(&mut self, at: Position, text: &str, style: TextStyle, align: Align) {
        if !text.is_empty() {
            self.shapes.push(Shape::Text {
                at,
                text: crate::words::printable(text),
                style,
                align,
            });
        }
    }

    /// Writes lines downwards from `top`, and returns where they end.
    pub fn text_lines(
        &mut self,
        (x, top): Position,
        lines: &[String],
        style: TextStyle,
        align: Align,
    ) -> f64 {
        for (index, line) in lines.iter().enumerate() {
            self.text(
                (x, top + (index as f64 + 0.5) * style.line_height()),
                line,
                style,
                align,
            );
        }
        top + lines.len() as f64 * style.line_height()
    }

    /// A label in up to `most` lines.
    pub fn wrap_label(
        &mut self,
        style: TextStyle,
        label: &str,
        width: f64,
        most: usize,
    ) -> Vec<String> {
        let lines = style.wrap(label, width, most);
        if lines.last().is_some_and(|line| line.contains('…')) {
            self.shortened_labels
                .insert(label.to_owned(), lines.join(" "));
        }
        lines
    }

    /// A label of up to two lines that ends at `at`, and is centred on its height.
    pub fn row_label(&mut self, at: Position, label: &str, width: f64) {
        let lines = self.wrap_label(TextStyle::LABEL, label, width, 2);
        self.text_lines(
            (
                at.0,
                at.1 - lines.len() as f64 * TextStyle::LABEL.line_height() / 2.0,
            ),
            &lines,
            TextStyle::LABEL,
            Align::Right,
        );
    }

    /// An axis title, centred under `room`'s top. Returns where it ends.
    pub fn axis_title(&mut self, room: Area, title: &str) -> f64 {
        let lines = TextStyle::NOTE.wrap(&crate::words::capitalised(title), room.width(), 2);
        self.text_lines(
            ((room.left + room.right) / 2.0, room.top),
            &lines,
            TextStyle::NOTE,
            Align::Centre,
        )
    }
}
