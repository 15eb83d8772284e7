//! One column of a roster: its heading, a look at its cells, and what it was found to be.

use super::cell::{self, Ticks};
use super::layout::MOST_COLUMNS;
use super::sheet::{Line, Sheet, letters};
use super::vocabulary::{Cells, FEE, LABEL, RosterKey, Vocabulary};
use crate::error::{Error, Result};
use crate::input::form::{Form, MOST};
use crate::input::formula_guard::unguarded;
use crate::words;

const MOST_NOTES: usize = 256;
/// How many of a column's cells are looked at to tell what it is.
const SAMPLE: usize = 64;
const LONGEST_HEADING: usize = 400;

#[derive(Clone)]
pub enum Meaning {
    Key(RosterKey),
    /// Headed by this skill, of which it holds ticks or adds.
    Skill(String),
    Note,
}

pub struct Column {
    /// Its place in the sheet, from 0.
    pub index: usize,
    /// A column that has none goes by its letter, as in "column C".
    pub heading: String,
    pub has_heading: bool,
    /// The heading as it is compared.
    pub spelling: String,
    /// The whole column is hidden, or its heading is.
    pub is_hidden: bool,
    /// Its first cells that say something.
    pub sample: Vec<String>,
    pub ticks: Ticks,
    /// Some cell says no outright, so a gap is not how it says so.
    pub says_no: bool,
    /// It is empty in some line that has more than one cell.
    pub has_gaps: bool,
    /// It is headed plainly as the [`FEE`], and every cell that says something is a possible one.
    pub is_plain_fee: bool,
    /// How many of those lines fill it.
    filled: usize,
    may_be_ticks: bool,
    has_dashes: bool,
    pub meaning: Meaning,
    /// The header is refused until the scenario says what this column is.
    pub is_in_doubt: bool,
    /// What the error then offers.
    pub suggestion: Option<String>,
}

/// The columns that hold anything, all taken for notes so far. `lines` are those below the `header`.
pub fn survey<'a>(
    sheet: &Sheet,
    header: &Line<'_>,
    lines: impl Iterator<Item = Result<Line<'a>>>,
    vocabulary: &Vocabulary,
) -> Result<Vec<Column>> {
    let mut columns: Vec<Option<Column>> = Vec::new();
    columns.resize_with(MOST_COLUMNS, || None);
    for (index, _) in header.filled() {
        columns[index] = Some(Column::new(sheet, header, index));
    }
    let mut full_lines = 0;
    for line in lines {
        let line = line?;
        let is_full = line.filled().nth(1).is_some();
        full_lines += usize::from(is_full);
        for (index, text) in line.filled() {
            let column = columns[index].get_or_insert_with(|| Column::new(sheet, header, index));
            column.see(text);
            column.filled += usize::from(is_full);
        }
    }
    let mut columns: Vec<Column> = columns.into_iter().flatten().collect();
    for column in &mut columns {
        column.has_gaps = column.filled < full_lines;
    }
    // Telling what each column is takes time, so far too many are refused before that.
    if columns.len() > MOST_NOTES + vocabulary.keys.len() + vocabulary.skills.len() {
        let is_key = |column: &&Column| vocabulary.key(&column.spelling).is_some();
        allow_notes(sheet, columns.len() - columns.iter().filter(is_key).count())?;
    }
    Ok(columns)
}

pub fn allow_notes(sheet: &Sheet, notes: usize) -> Result<()> {
    if notes > MOST_NOTES {
        let error = Error::past_limit("columns of notes", notes as u128, MOST_NOTES as u128);
        return Err(error.about(&sheet.source.name));
    }
    Ok(())
}

impl Column {
    fn new(sheet: &Sheet, header: &Line<'_>, index: usize) -> Self {
        let typed = unguarded(header.text(index));
        let heading = if typed.is_empty() {
            format!("column {}", letters(index))
        } else {
            words::shortened(&typed, LONGEST_HEADING)
        };
        let spelling = Vocabulary::spelling(&heading);
        let layout = sheet.layout.as_ref();
        Self {
            index,
            has_heading: !typed.is_empty(),
            is_plain_fee: spelling == FEE,
            spelling,
            heading,
            is_hidden: layout.is_some_and(|layout| layout.is_column_hidden(index))
                || sheet.hides(header, index),
            sample: Vec::new(),
            ticks: Ticks::default(),
            says_no: false,
            has_gaps: false,
            filled: 0,
            may_be_ticks: true,
            has_dashes: false,
            meaning: Meaning::Note,
            is_in_doubt: false,
            suggestion: None,
        }
    }

    fn see(&mut self, text: &str) {
        self.ticks.see(text);
        // Looking a word up is slow, and one other cell shows that the column is not of ticks.
        if self.may_be_ticks && !self.says_no && cell::has_content(text) {
            self.may_be_ticks = cell::is_yes_or_no(text) || self.sample.len() < SAMPLE;
            self.says_no = cell::is_unticked(text);
        }
        if self.is_plain_fee && cell::has_content(text) {
            self.is_plain_fee = Form::Whole(0, MOST).read(text).is_ok();
        }
        self.has_dashes |= cell::is_dash(text);
        if self.sample.len() < SAMPLE && cell::has_content(text) {
            self.sample.push(words::shortened(text, 200));
        }
    }

    pub fn key(&self) -> Option<&RosterKey> {
        match &self.meaning {
            Meaning::Key(key) => Some(key),
            _ => None,
        }
    }

    pub fn is(&self, key: &str) -> bool {
        self.key().is_some_and(|found| found.name == key)
    }

    /// Some cell in it says something.
    pub fn is_in_use(&self) -> bool {
        !self.sample.is_empty()
    }

    pub fn is_note(&self) -> bool {
        matches!(self.meaning, Meaning::Note)
    }

    /// It bears on the figures.
    pub fn holds_values(&self) -> bool {
        !self.is_note() && !self.is(LABEL)
    }

    pub fn takes_ticks(&self) -> bool {
        match &self.meaning {
            Meaning::Key(key) => key.cells.take_ticks(),
            Meaning::Skill(_) => true,
            Meaning::Note => false,
        }
    }

    /// Whether this `text` in it says no.
    pub fn is_unticked(&self, text: &str) -> bool {
        self.takes_ticks() && cell::is_unticked(text)
    }

    /// Whether it has cells, and half of them or more pass the `test`. One typing error must not
    /// turn a key into a note.
    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        let passing = self.sample.iter().filter(|text| test(text)).count();
        passing > 0 && 2 * passing >= self.sample.len()
    }

    pub fn could_be(&self, cells: &Cells) -> bool {
        self.mostly(|text| cells.could_hold(text))
    }

    /// It holds only dashes, which for this `key` could mean "none" or what an empty cell gives.
    pub fn has_only_ambiguous_dashes(&self, key: &RosterKey) -> bool {
        self.sample.is_empty() && self.has_dashes && key.blank_gives.is_some()
    }

    pub fn has_numbers(&self) -> bool {
        self.mostly(cell::is_number)
    }
}
