//! Finding a sheet's header under whatever titles, and the separator that shows it.

use std::cmp::Reverse;
use std::sync::Arc;

use super::reference::RosterReference;
use super::sheet::{Line, LineStart, Sheet};
use super::vocabulary::{LABEL, Vocabulary};
use crate::error::Source;

/// How many rows may stand above the header.
pub const MOST_TITLE_ROWS: usize = 1000;
/// Only so many of a row's cells are looked at, and for slips only so many rows.
const GLANCE: [usize; 2] = [300, 30];

pub struct Found {
    pub sheet: Sheet,
    pub header: LineStart,
    /// If not, the row that is likeliest to be meant stands in, so that its cells get their own errors.
    pub has_keys: bool,
    pub has_telling_key: bool,
}

/// The ways in which a text may be a sheet, each with where its rows start.
pub fn readings(source: &Arc<Source>) -> Vec<(Sheet, LineStart)> {
    let sheet = |separator| Sheet {
        source: Arc::clone(source),
        separator,
        layout: None,
    };
    let first = source.text.split(['\n', '\r']).next().unwrap_or_default();
    let line = first.strip_prefix('"').unwrap_or(first);
    let named = line
        .get(..4)
        .filter(|word| word.eq_ignore_ascii_case("sep="))
        .and_then(|_| line[4..].chars().next());
    match named {
        Some(separator) if separator != '"' => {
            vec![(
                sheet(separator),
                LineStart {
                    offset: first.len(),
                    row: 0,
                },
            )]
        }
        _ => [',', ';', '\t']
            .map(|separator| (sheet(separator), LineStart::default()))
            .into(),
    }
}

struct Candidate {
    reading: usize,
    at: LineStart,
    cells: usize,
    keys: usize,
    has_slip: bool,
    has_telling_key: bool,
}

/// None if there is nothing in the sheet.
pub fn header(
    readings: &[(Sheet, LineStart)],
    named: &RosterReference,
    vocabulary: &Vocabulary,
) -> Option<Found> {
    let (mut rows, mut best) = (Vec::new(), usize::MAX);
    for (reading, (sheet, start)) in readings.iter().enumerate() {
        for (number, line) in sheet.lines(*start).take(MOST_TITLE_ROWS).enumerate() {
            if line.at.offset > best {
                break;
            }
            let row = Candidate::of(reading, &line, number < GLANCE[1], named, vocabulary);
            best = if row.keys > 1 { line.at.offset } else { best };
            rows.push(row);
        }
    }
    rows.sort_by_key(|row| (row.at.offset, Reverse((row.keys, row.cells))));
    let first = |is: &dyn Fn(&Candidate) -> bool| rows.iter().find(|row| is(row));
    // A title can be a key too, such as "Teacher" alone above the real header.
    let is_all = |own: &&Candidate| {
        rows.iter().all(|row| {
            row.reading != own.reading || row.at.offset < own.at.offset || row.cells == 1
        })
    };
    let keyed = first(&|row| row.keys > 1)
        .or_else(|| first(&|row| row.keys > 0).filter(is_all))
        .or_else(|| first(&|row| row.cells > 1 && row.keys > 0))
        .or_else(|| first(&|row| row.cells > 1 && row.has_slip))
        .or_else(|| first(&|row| row.keys > 0));
    let row = keyed
        .or_else(|| first(&|row| row.cells > 1))
        .or(rows.first())?;
    Some(Found {
        sheet: readings[row.reading].0.clone(),
        header: row.at,
        has_keys: keyed.is_some(),
        has_telling_key: row.has_slip || row.has_telling_key,
    })
}

impl Candidate {
    fn of(
        reading: usize,
        line: &Line<'_>,
        closely: bool,
        named: &RosterReference,
        vocabulary: &Vocabulary,
    ) -> Self {
        let (mut keys, mut has_label, mut has_slip) = (0, false, false);
        for typed in line
            .filled()
            .take(GLANCE[0])
            .map(|(_, cell)| Vocabulary::spelling(cell))
        {
            match vocabulary.key(&typed) {
                _ if named.columns.iter().any(|entry| entry.key == typed) => keys += 1,
                Some(LABEL) => has_label = true,
                Some(_) => keys += 1,
                None if vocabulary.is_dotted(&typed) => keys += 1,
                None if Vocabulary::is_name(&typed) => has_label = true,
                None => has_slip |= closely && vocabulary.suspect(&typed).is_some(),
            }
        }
        Self {
            reading,
            at: line.at,
            cells: line.filled().count(),
            keys: keys + usize::from(has_label),
            has_slip,
            has_telling_key: keys
                > usize::from(
                    line.filled()
                        .any(|(_, cell)| Vocabulary::spelling(cell) == "weight"),
                ),
        }
    }
}
