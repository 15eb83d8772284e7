//! What each column of a roster is: a key, a skill or a note.
//!
//! A column is what the scenario's `columns` says, or else the key or skill that heads it. The rest
//! would be notes, and a note changes no figure. So each is first held against the keys that the
//! roster lacks, by its heading and by its cells, and is refused if it could be one. All that is
//! wrong goes into one error, with a line for the scenario that settles it.

mod assign;
mod double_meaning;
mod faults;
mod near_miss;
mod required;

use super::column::Column;
use super::reference::{Mapping, RosterReference};
use super::sheet::{Line, Sheet};
use super::suspicion::{Suspicion, suspicion};
use super::vocabulary::{RosterKey, Vocabulary};
use crate::error::Result;
use faults::Fault;

/// A header whose columns are being settled. Columns go by their position in `columns`.
struct Header<'a> {
    sheet: &'a Sheet,
    line: &'a Line<'a>,
    reference: &'a RosterReference,
    vocabulary: &'a Vocabulary,
    columns: &'a mut [Column],
    /// By column: it is known what it is, or a fault says what it may be.
    is_settled: Vec<bool>,
    faults: Vec<Fault>,
    /// What to add to `columns` to mend the faults.
    mappings: Vec<Mapping>,
    /// Other readings of some of those columns.
    alternatives: Vec<Mapping>,
}

/// Gives each of the `columns` its meaning, or fails with all that is wrong with them.
pub fn settle(
    columns: &mut [Column],
    sheet: &Sheet,
    line: &Line<'_>,
    reference: &RosterReference,
    vocabulary: &Vocabulary,
) -> Result<()> {
    let mut header = Header {
        sheet,
        line,
        reference,
        vocabulary,
        is_settled: vec![false; columns.len()],
        columns,
        faults: Vec::new(),
        mappings: Vec::new(),
        alternatives: Vec::new(),
    };
    header.apply_mappings()?;
    header.take_exact_headings();
    header.take_aliases_and_skills();
    header.find_label();
    header.refuse_if_turned()?;
    header.refuse_double_meanings();
    for column in header.unsettled() {
        header.refuse_if_key(column);
    }
    header.require_keys();
    if header.faults.is_empty() {
        Ok(())
    } else {
        Err(header.error())
    }
}

impl<'a> Header<'a> {
    fn unsettled(&self) -> Vec<usize> {
        let all = 0..self.columns.len();
        all.filter(|&column| !self.is_settled[column]).collect()
    }

    /// The column that has this key. A length has two names, with `_days` and without.
    fn column_of(&self, key: &str) -> Option<usize> {
        const LENGTH_NAMES: [&str; 2] = ["length", "length_days"];
        let is_length = LENGTH_NAMES.contains(&key);
        self.columns.iter().position(|column| {
            column.is(key) || is_length && LENGTH_NAMES.iter().any(|name| column.is(name))
        })
    }

    fn lacks(&self, key: &RosterKey) -> bool {
        self.column_of(&key.name).is_none()
    }

    fn suspicion(&self, column: usize) -> Option<Suspicion<'a>> {
        suspicion(&self.columns[column], self.vocabulary, |key| {
            self.lacks(key)
        })
    }

    /// Whether the scenario's `columns` says what it is.
    fn is_mapped(&self, column: usize) -> bool {
        self.reference.maps(&self.columns[column].spelling)
    }
}
