//! The column of labels to the left of a plot's rows.

use super::canvas::{Align, Canvas, Position};
use super::text::TextStyle;

const STYLE: TextStyle = TextStyle::LABEL;
/// How far past its usual width the column may grow, to keep a long word whole.
const MOST_STRETCH: f64 = 1.4;

/// The room that the labels take.
#[derive(Clone, Copy)]
pub struct RowLabels {
    pub width: f64,
    /// The lines of the longest label.
    pub lines: usize,
}

impl RowLabels {
    /// No wider than the `labels` need. Those that pass the `usual_width` take up to `most_lines`.
    pub fn fitting(labels: &[String], usual_width: f64, most_lines: usize) -> Self {
        let widest_word = STYLE.widest(labels.iter().flat_map(|label| label.split(' ')));
        let most_width = widest_word.clamp(usual_width, usual_width * MOST_STRETCH);
        let width = STYLE.widest(labels).min(most_width);
        let line_counts = labels
            .iter()
            .map(|label| STYLE.wrap(label, width, most_lines).len());
        Self {
            width,
            lines: line_counts.max().unwrap_or(1),
        }
    }

    /// The height of the longest label.
    pub fn height(self) -> f64 {
        self.lines as f64 * STYLE.line_height()
    }

    /// Writes one label, to end at `right`.
    pub fn write(self, canvas: &mut Canvas, (right, middle): Position, label: &str) {
        let lines = canvas.wrap_label(STYLE, label, self.width, self.lines);
        let top = middle - lines.len() as f64 * STYLE.line_height() / 2.0;
        canvas.text_lines((right, top), &lines, STYLE, Align::Right);
    }
}
