//! A remark below a roster's rows, such as "Last updated" with a date beside it.
//!
//! A label and a note are enough for a row, and in a roster of ticks a label alone is, since many
//! people have no tick. So a footer is told by where it stands and how it looks. It sets nothing, nor
//! does any line below it; and it is worded as a remark, is set apart by an empty line, or lacks a
//! note that every row above it has.

use super::column::Column;
use super::sheet::{Line, LineStart};
use super::summary_row::{is_among, label_words};

const REMARK_WORDS: [&str; 18] = [
    "updated",
    "update",
    "edited",
    "revised",
    "printed",
    "exported",
    "created",
    "version",
    "source",
    "sources",
    "note",
    "notes",
    "legend",
    "copyright",
    "todo",
    "quelle",
    "hinweis",
    "legende",
];
/// Fewer rows than this do not show that all rows have a note.
const LEAST_ROWS_FOR_A_HABIT: usize = 2;

/// Is shown a roster's rows in order, and finds the first line of its footer.
pub struct FooterFinder<'a> {
    /// The notes that every row so far has.
    usual_notes: Vec<&'a Column>,
    rows: usize,
    /// Some row so far, but the first, has no empty line before it.
    has_adjacent_rows: bool,
    /// The first line that looks like a footer, since the last that set something.
    pub found: Option<LineStart>,
}

impl<'a> FooterFinder<'a> {
    pub fn new(notes: &[&'a Column]) -> Self {
        Self {
            usual_notes: notes.to_vec(),
            rows: 0,
            has_adjacent_rows: false,
            found: None,
        }
    }

    pub fn see(&mut self, line: &Line<'_>, label: &Column, sets_something: bool) {
        let notes_before = self.usual_notes.len();
        self.usual_notes
            .retain(|note| !line.text(note.index).is_empty());
        if sets_something {
            self.found = None;
        } else if self.found.is_none() && self.rows > 0 {
            let is_set_apart = line.follows_gap && self.has_adjacent_rows;
            let lacks_usual_note =
                self.usual_notes.len() < notes_before && self.rows >= LEAST_ROWS_FOR_A_HABIT;
            if is_set_apart || lacks_usual_note || is_remark(line.text(label.index)) {
                self.found = Some(line.start);
            }
        }
        self.has_adjacent_rows |= self.rows > 0 && !line.follows_gap;
        self.rows += 1;
    }
}

/// Such as "Source:", "x = committed" or "* ask the GM".
fn is_remark(label: &str) -> bool {
    label.ends_with(':')
        || label.contains(" = ")
        || label.starts_with(['*', '©'])
        || label_words(label).any(|word| is_among(word, &REMARK_WORDS))
}
