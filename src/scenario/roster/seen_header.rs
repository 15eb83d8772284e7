//! A roster's headings and what each was taken for, whether or not the header was then refused.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use super::column::{Column, Meaning};
use super::reference::{NOTE, RosterReference};
use super::vocabulary::Vocabulary;
use crate::words;

/// How many of a column's cells are given, and the most characters of each.
const SAMPLE: usize = 3;
const LONGEST_SAMPLE: usize = 30;

#[derive(Clone, Serialize)]
pub struct SeenHeader {
    /// Where the scenario names the roster.
    #[serde(skip)]
    pub named_at: Range<usize>,
    columns: Vec<SeenColumn>,
    /// Those that a column may be about, besides the keys.
    skills: Vec<String>,
}

#[derive(Clone, Serialize)]
struct SeenColumn {
    heading: String,
    /// Its key in `columns`.
    spelling: String,
    sample: Vec<String>,
    /// A key, a skill or [`NOTE`]. If it `is_in_doubt`, this is only the likeliest.
    read_as: String,
    is_in_doubt: bool,
}

/// The headers that reading a scenario has come to. Clones share them.
#[derive(Clone, Default)]
pub struct SeenHeaders(Arc<Mutex<Vec<SeenHeader>>>);

impl SeenColumn {
    fn of(column: &Column) -> Self {
        let meaning = match &column.meaning {
            Meaning::Key(key) => &key.name,
            Meaning::Skill(skill) => skill,
            Meaning::Note => NOTE,
        };
        let sample = column.sample.iter().take(SAMPLE);
        Self {
            heading: column.heading.clone(),
            spelling: column.spelling.clone(),
            sample: sample
                .map(|cell| words::shortened(cell, LONGEST_SAMPLE))
                .collect(),
            read_as: column.suggestion.as_deref().unwrap_or(meaning).to_owned(),
            is_in_doubt: column.is_in_doubt,
        }
    }
}

impl SeenHeaders {
    pub(super) fn add(
        &self,
        reference: &RosterReference,
        columns: &[Column],
        vocabulary: &Vocabulary,
    ) {
        let is_shown =
            |column: &&Column| column.is_in_doubt || !(column.is_note() && column.is_hidden);
        let header = SeenHeader {
            named_at: reference.place.span.clone(),
            columns: columns
                .iter()
                .filter(is_shown)
                .map(SeenColumn::of)
                .collect(),
            skills: vocabulary.skills.clone(),
        };
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(header);
    }

    pub fn all(&self) -> Vec<SeenHeader> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }
}
