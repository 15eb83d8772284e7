//! A sheet's text in lines and cells.
//!
//! The `csv` crate does not say where a cell stands or whether its quote closed, and takes no space before a quote.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::layout::{Layout, MOST_COLUMNS, Position};
use crate::error::{Place, Source};

#[derive(Clone)]
pub struct Sheet {
    pub source: Arc<Source>,
    pub separator: char,
    /// For a workbook's sheet, what its text does not show.
    pub layout: Option<Arc<Layout>>,
}

/// Where a line starts: in the text, and as a row from 0.
#[derive(Clone, Copy, Default)]
pub struct LineStart {
    pub offset: usize,
    pub row: usize,
}

pub struct Line<'a> {
    pub start: LineStart,
    /// Where the line after it starts.
    pub next: LineStart,
    /// No more than [`MOST_COLUMNS`] of the `width`.
    pub cells: Vec<Cell<'a>>,
    /// How many cells it has, empty ones too.
    pub width: usize,
    /// An empty line comes just before it. Only [`Sheet::lines`] sees that.
    pub follows_gap: bool,
}

pub struct Cell<'a> {
    /// Without padding or quotes.
    pub text: Cow<'a, str>,
    span: Range<usize>,
    /// Its quote is not closed where a cell ends, so it may have swallowed the rows below.
    pub is_open: bool,
}

impl Line<'_> {
    /// Empty past the end of the line.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// The cells that hold something, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        let texts = self.cells.iter().map(|cell| &*cell.text);
        texts.enumerate().filter(|(_, text)| !text.is_empty())
    }
}

impl Sheet {
    /// The lines from `start` on, but for empty ones.
    pub fn lines(&self, mut start: LineStart) -> impl Iterator<Item = Line<'_>> {
        let mut last_width = 0;
        std::iter::from_fn(move || {
            let mut follows_gap = false;
            while start.offset < self.source.text.len() {
                let line = self.line_with_room(start, last_width);
                start = line.next;
                last_width = line.cells.len();
                if line.filled().next().is_some() || line.width > MOST_COLUMNS {
                    return Some(Line {
                        follows_gap,
                        ..line
                    });
                }
                follows_gap = true;
            }
            None
        })
    }

    pub fn line(&self, start: LineStart) -> Line<'_> {
        self.line_with_room(start, 0)
    }

    /// Sets room aside for so many cells, since a line is nearly always as wide as the one before.
    fn line_with_room(&self, start: LineStart, room: usize) -> Line<'_> {
        let mut cells = Vec::with_capacity(room);
        let mut width = 0;
        let mut offset = start.offset;
        loop {
            let cell = self.cell(offset);
            offset = cell.span.end;
            width += 1;
            if width <= MOST_COLUMNS {
                cells.push(cell);
            }
            let rest = &self.source.text[offset..];
            if rest
                .chars()
                .next()
                .is_none_or(|letter| letter != self.separator)
            {
                let line_break = if rest.starts_with("\r\n") { 2 } else { 1 };
                let next = LineStart {
                    offset: offset + line_break,
                    row: start.row + 1,
                };
                return Line {
                    start,
                    next,
                    cells,
                    width,
                    follows_gap: false,
                };
            }
            offset += self.separator.len_utf8();
        }
    }

    fn ends_cell(&self, letter: char) -> bool {
        letter == self.separator || letter == '\n' || letter == '\r'
    }

    /// Where the next separator or line break is, from `offset` on.
    fn cell_end(&self, offset: usize) -> usize {
        let rest = &self.source.text[offset..];
        offset
            + rest
                .find(|letter| self.ends_cell(letter))
                .unwrap_or(rest.len())
    }

    fn cell(&self, start: usize) -> Cell<'_> {
        let span = start..self.cell_end(start);
        let text = trimmed(&self.source.text[span.clone()]);
        if text.starts_with('"')
            && let Some(quoted) = self.quoted_cell(start)
        {
            return quoted;
        }
        Cell {
            text: text.into(),
            span,
            is_open: false,
        }
    }

    /// None unless the cell at `start` is in quotes.
    fn quoted_cell(&self, start: usize) -> Option<Cell<'_>> {
        let text = self.source.text.as_str();
        let is_padding = |letter: char| letter.is_whitespace() && !self.ends_cell(letter);
        let inside = text[start..]
            .trim_start_matches(is_padding)
            .strip_prefix('"')?;
        let inside_start = text.len() - inside.len();
        let length = closing_quote(inside);
        let quoted = &inside[..length.unwrap_or(inside.len())];
        let after_quote = length.map_or(text.len(), |length| inside_start + length + 1);
        let end = self.cell_end(after_quote);
        let trailing = &text[after_quote..end];
        let is_clean = length.is_some() && trailing.trim().is_empty();
        // After a space, a quote that does not close with the cell is only text, as in: "Bo" the bold.
        if !is_clean && inside_start > start + 1 {
            return None;
        }
        let content = if is_clean && !quoted.contains('"') {
            quoted.trim().into()
        } else {
            let unescaped = quoted.replace("\"\"", "\"") + trailing;
            unescaped.trim().to_owned().into()
        };
        Some(Cell {
            text: content,
            span: start..end,
            is_open: length.is_none() || !is_clean && quoted.contains(['\n', '\r']),
        })
    }

    /// Whether a cell's format keeps a spreadsheet from showing it.
    pub fn hides(&self, line: &Line<'_>, column: usize) -> bool {
        let row = line.start.row;
        let layout = self.layout.as_ref();
        layout.is_some_and(|layout| layout.is_cell_hidden(Position { row, column }))
    }

    pub fn place(&self, line: &Line<'_>, column: usize) -> Place {
        let offset = line.start.offset;
        let span = line
            .cells
            .get(column)
            .map_or(offset..offset, |cell| cell.span.clone());
        if self.layout.is_none() {
            return self.source.place(span);
        }
        // A cell's line breaks do not count among a workbook's rows.
        let row = Source {
            name: self.source.name.clone(),
            text: self.source.text[offset..line.next.offset - 1].replace(['\n', '\r'], " "),
            first_line: line.start.row + 1,
        };
        Arc::new(row).place(span.start - offset..span.end - offset)
    }

    /// A cell as its owner would look for it.
    pub fn address(&self, row: usize, column: usize) -> String {
        match self.layout {
            Some(_) => format!("cell {}{}", letters(column), row + 1),
            None => format!("column {}", letters(column)),
        }
    }
}

/// As `str::trim`, which is slow enough to matter for the many cells that have no padding.
fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim(),
    }
}

/// Where the first quote is that is not doubled.
fn closing_quote(inner: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        from += inner[from..].find('"')?;
        if !inner[from + 1..].starts_with('"') {
            return Some(from);
        }
        from += 2;
    }
}

/// A column as a spreadsheet heads it: A to Z, then AA.
pub fn letters(column: usize) -> String {
    let before = if column < 26 {
        String::new()
    } else {
        letters(column / 26 - 1)
    };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(3000))]

        /// Released rosters were read by that crate.
        #[test]
        fn cells_are_the_csv_crates_unless_a_space_comes_before_a_quote(text in proptest::collection::vec(proptest::sample::select(&["a", "é", " b", ",", "\"", "\n", "\r\n", "\r"][..]), 0..14)) {
            let text = text.concat();
            let sheet = Sheet { source: Source::new("", &text), separator: ',', layout: None };
            let ours: Vec<Vec<String>> = sheet.lines(LineStart::default()).map(|line| line.cells.iter().map(|cell| cell.text.to_string()).collect()).collect();
            let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
            let theirs = reader.into_records().flatten().map(|row| Vec::from_iter(row.iter().map(|cell| cell.trim().to_owned())));
            prop_assert_eq!(ours, Vec::from_iter(theirs.filter(|row| row.iter().any(|cell| !cell.is_empty()))));
        }
    }
}
