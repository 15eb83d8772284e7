//! A sheet's text in lines and cells.
//!
//! The `csv` crate does not say where a cell stands or whether its quote closed, and takes no space before a quote.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::layout::{Layout, MOST_COLUMNS};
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
    pub at: LineStart,
    pub next: LineStart,
    /// No more than [`MOST_COLUMNS`] of the `width`.
    pub cells: Vec<Cell<'a>>,
    pub width: usize,
}

pub struct Cell<'a> {
    /// Without padding or quotes.
    pub text: Cow<'a, str>,
    span: Range<usize>,
    /// Its quote is not closed where a cell ends, so it may have swallowed the rows below.
    pub is_open: bool,
}

impl Line<'_> {
    /// The cells that hold something, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells
            .iter()
            .map(|cell| &*cell.text)
            .enumerate()
            .filter(|(_, text)| !text.is_empty())
    }
}

impl Sheet {
    /// The lines from `at` on, but for empty ones.
    pub fn lines(&self, mut at: LineStart) -> impl Iterator<Item = Line<'_>> {
        let line = move || {
            (at.offset < self.source.text.len())
                .then(|| self.line(at))
                .inspect(|line| at = line.next)
        };
        std::iter::from_fn(line)
            .filter(|line| line.filled().next().is_some() || line.width > MOST_COLUMNS)
    }

    pub fn line(&self, at: LineStart) -> Line<'_> {
        let (text, mut line) = (
            &self.source.text,
            Line {
                at,
                next: at,
                cells: Vec::new(),
                width: 0,
            },
        );
        loop {
            let cell = self.cell(line.next.offset);
            let (end, rest) = (cell.span.end, &text[cell.span.end..]);
            line.width += 1;
            line.cells
                .extend((line.width <= MOST_COLUMNS).then_some(cell));
            if !rest.starts_with(self.separator) {
                line.next = LineStart {
                    offset: end + 1 + usize::from(rest.starts_with("\r\n")),
                    row: at.row + 1,
                };
                return line;
            }
            line.next.offset = end + self.separator.len_utf8();
        }
    }

    fn cell(&self, start: usize) -> Cell<'_> {
        let text = self.source.text.as_str();
        let ends = |c: char| c == self.separator || c == '\n' || c == '\r';
        let end_from = |from: usize| {
            text[from..]
                .find(ends)
                .map_or(text.len(), |length| from + length)
        };
        let plain = || {
            let span = start..end_from(start);
            Cell {
                text: text[span.clone()].trim().into(),
                span,
                is_open: false,
            }
        };
        let unpadded = text[start..].trim_start_matches(|c: char| c.is_whitespace() && !ends(c));
        let Some(inner) = unpadded.strip_prefix('"') else {
            return plain();
        };
        let (opened, closed) = (text.len() - inner.len(), closing_quote(inner));
        let quoted = &inner[..closed.unwrap_or(inner.len())];
        let after = closed.map_or(text.len(), |length| opened + length + 1);
        let end = end_from(after);
        let is_clean = closed.is_some() && text[after..end].trim().is_empty();
        if !is_clean && opened > start + 1 {
            return plain();
        }
        Cell {
            text: match is_clean && !quoted.contains('"') {
                true => quoted.trim().into(),
                false => (quoted.replace("\"\"", "\"") + &text[after..end])
                    .trim()
                    .to_owned()
                    .into(),
            },
            span: start..end,
            is_open: closed.is_none() || !is_clean && quoted.contains(['\n', '\r']),
        }
    }

    pub fn place(&self, line: &Line<'_>, column: usize) -> Place {
        let span = line
            .cells
            .get(column)
            .map_or(line.at.offset..line.at.offset, |cell| cell.span.clone());
        if self.layout.is_none() {
            return self.source.place(span);
        }
        // A cell's line breaks do not count among a workbook's rows.
        let text =
            self.source.text[line.at.offset..line.next.offset - 1].replace(['\n', '\r'], " ");
        let row = Source {
            name: self.source.name.clone(),
            text,
            first_line: line.at.row + 1,
        };
        Arc::new(row).place(span.start - line.at.offset..span.end - line.at.offset)
    }

    /// A cell as its owner would look for it.
    pub fn address(&self, row: usize, column: usize) -> String {
        match self.layout {
            Some(_) => format!("cell {}{}", letters(column), row + 1),
            None => format!("column {}", letters(column)),
        }
    }
}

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
