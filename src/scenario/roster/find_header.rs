//! Finding a sheet's header under whatever titles, and the separator that shows it.
//!
//! A text is read with each separator in turn. The header is the first line that has two keys under
//! any of them; failing that, the line that looks most like one, so that it gets its own errors.

use std::cmp::Reverse;
use std::sync::Arc;

use super::lines::is_comment;
use super::reference::RosterReference;
use super::sheet::{Line, LineStart, Sheet};
use super::vocabulary::{FEE, LABEL, Vocabulary, WEIGHT};
use crate::error::Source;
use crate::input::formula_guard::unguarded;

/// How many rows may stand above the header.
pub const MOST_TITLE_ROWS: usize = 1000;
/// How many of a line's cells are looked at.
const MOST_CELLS: usize = 300;
/// Looking for misspelt keys is slow, so it is done only in so many lines.
const MOST_LINES_WITH_SLIPS: usize = 30;

/// One way in which a text may be a sheet.
pub struct Reading {
    pub sheet: Sheet,
    /// Where its rows start, after any line that names the separator.
    pub start: LineStart,
}

pub struct Found {
    pub sheet: Sheet,
    pub header: LineStart,
    /// If not, the header is only the likeliest line.
    pub has_keys: bool,
    /// It has a key that only a roster would have. Any list has names, and loot has weights.
    pub has_telling_key: bool,
}

impl From<Sheet> for Reading {
    fn from(sheet: Sheet) -> Self {
        Self {
            sheet,
            start: LineStart::default(),
        }
    }
}

pub fn readings(source: &Arc<Source>) -> Vec<Reading> {
    let sheet = |separator| Sheet {
        source: Arc::clone(source),
        separator,
        layout: None,
    };
    let first_line = source.text.split(['\n', '\r']).next().unwrap_or_default();
    match named_separator(first_line) {
        Some(separator) => vec![Reading {
            sheet: sheet(separator),
            start: LineStart {
                offset: first_line.len(),
                row: 0,
            },
        }],
        None => [',', ';', '\t'].map(sheet).map(Reading::from).into(),
    }
}

/// From a line such as `sep=;`, which Excel reads.
fn named_separator(line: &str) -> Option<char> {
    let (word, rest) = line.strip_prefix('"').unwrap_or(line).split_at_checked(4)?;
    let separator = rest.chars().next()?;
    (word.eq_ignore_ascii_case("sep=") && separator != '"').then_some(separator)
}

/// A line that may be the header.
#[derive(Default)]
struct Candidate {
    reading: usize,
    start: LineStart,
    cells: usize,
    keys: usize,
    has_telling_key: bool,
    has_slip: bool,
    is_comment: bool,
}

/// None if there is nothing in the sheet.
pub fn header(
    readings: &[Reading],
    reference: &RosterReference,
    vocabulary: &Vocabulary,
) -> Option<Found> {
    let mut candidates = Vec::new();
    let mut first_sure_offset = usize::MAX;
    for (reading, Reading { sheet, start }) in readings.iter().enumerate() {
        for (number, line) in sheet.lines(*start).take(MOST_TITLE_ROWS).enumerate() {
            if line.start.offset > first_sure_offset {
                break;
            }
            let looks_for_slips = number < MOST_LINES_WITH_SLIPS;
            let candidate = Candidate {
                reading,
                ..Candidate::of(&line, looks_for_slips, reference, vocabulary)
            };
            if candidate.keys > 1 && !candidate.is_comment {
                first_sure_offset = line.start.offset;
            }
            candidates.push(candidate);
        }
    }
    candidates.sort_by_key(|line| (line.start.offset, Reverse((line.keys, line.cells))));
    let first = |test: &dyn Fn(&Candidate) -> bool| candidates.iter().find(|line| test(line));
    // A title can be a key too, such as "Teacher" alone above the real header.
    let heads_lone_column = |header: &&Candidate| {
        let same_reading = candidates
            .iter()
            .filter(|line| line.reading == header.reading);
        let mut from_there = same_reading.filter(|line| line.start.offset >= header.start.offset);
        from_there.all(|line| line.cells == 1)
    };
    let with_keys = first(&|line| line.keys > 1 && !line.is_comment)
        .or_else(|| first(&|line| line.keys > 1))
        .or_else(|| first(&|line| line.keys > 0).filter(heads_lone_column))
        .or_else(|| first(&|line| line.cells > 1 && line.keys > 0))
        .or_else(|| first(&|line| line.cells > 1 && line.has_slip))
        .or_else(|| first(&|line| line.keys > 0));
    let header = with_keys
        .or_else(|| first(&|line| line.cells > 1))
        .or(candidates.first())?;
    Some(Found {
        sheet: readings[header.reading].sheet.clone(),
        header: header.start,
        has_keys: with_keys.is_some(),
        has_telling_key: header.has_telling_key || header.has_slip,
    })
}

impl Candidate {
    fn of(
        line: &Line<'_>,
        looks_for_slips: bool,
        reference: &RosterReference,
        vocabulary: &Vocabulary,
    ) -> Self {
        let mut candidate = Self {
            start: line.start,
            cells: line.filled().count(),
            // "#" alone heads a column of row numbers.
            is_comment: is_comment(line) && line.text(0) != "#",
            ..Self::default()
        };
        let mut has_label = false;
        for (_, text) in line.filled().take(MOST_CELLS) {
            let heading = Vocabulary::spelling(&unguarded(text));
            let key = vocabulary
                .key(&heading)
                .or(vocabulary.key_by_alias(&heading));
            // Whether a fee is the key depends on its cells, and any list of prices may have one.
            let key = key.map(|key| key.name.as_str()).filter(|&key| key != FEE);
            let is_mapped = reference.maps(&heading);
            if !is_mapped && (key == Some(LABEL) || key.is_none() && Vocabulary::is_name(&heading))
            {
                has_label = true;
            } else if is_mapped || key.is_some() || vocabulary.is_dotted(&heading) {
                candidate.keys += 1;
                candidate.has_telling_key |= key != Some(WEIGHT);
            } else if looks_for_slips && !candidate.has_slip {
                candidate.has_slip = !vocabulary.suspects(&heading).is_empty();
            }
        }
        candidate.keys += usize::from(has_label);
        candidate
    }
}
