//! Keys whose names mean something else on a character sheet, such as Weight and Level.

use super::Header;
use crate::input::typed;
use crate::scenario::roster::column::{Column, Meaning};
use crate::scenario::roster::reference::NOTE;
use crate::scenario::roster::vocabulary::{Need, OtherMeaning, words_of};

/// Beside one of these headings, or with a value over [`HEAVY`], a Weight may be a body's.
const BODY_WORDS: [&str; 8] = [
    "height", "size", "age", "hair", "eyes", "build", "race", "species",
];
const HEAVY: f64 = 10.0;
const HIGHEST_CHARACTER_LEVEL: f64 = 20.0;

impl Header<'_> {
    /// Refuses each such column that could have either meaning, unless the scenario says which.
    pub(super) fn refuse_double_meanings(&mut self) {
        let noun = self.vocabulary.noun;
        for column in 0..self.columns.len() {
            let Some(key) = self.columns[column].key().cloned() else {
                continue;
            };
            if self.is_mapped(column) {
                continue;
            }
            match key.other_meaning() {
                Some(OtherMeaning::BodyWeight) if self.may_be_body_weight(column) => {
                    let as_key = format!("how much each {noun} counts in every mean");
                    self.refuse_as_note(column, "a body's weight", &as_key);
                }
                Some(OtherMeaning::CharacterLevel) if self.may_be_character_level(column) => {
                    let as_key = "the level in the skill that is to be learned";
                    self.refuse_as_note(column, "a character's level", as_key);
                }
                Some(OtherMeaning::Key(rival)) => {
                    let Some(rival) = self.vocabulary.named(rival) else {
                        continue;
                    };
                    if rival.need == Need::Optional || !self.lacks(rival) {
                        continue;
                    }
                    let why = format!(
                        "is ambiguous: it could be the {noun}'s own, which is {}, \
                         or the student's goal, which is {}.",
                        rival.name, key.name
                    );
                    self.refuse(column, &why);
                    self.suggest_key(column, rival);
                }
                _ => continue,
            }
            self.alternatives.push(self.mapping(column, &key.name));
        }
    }

    /// Refuses a column with its two readings, and reads on as if it were a note.
    fn refuse_as_note(&mut self, column: usize, as_note: &str, as_key: &str) {
        let why = format!("is ambiguous: it could be only a note, such as {as_note}, or {as_key}.");
        self.refuse(column, &why);
        self.suggest(column, NOTE);
        self.columns[column].meaning = Meaning::Note;
    }

    /// A roster of nothing but keys was made for Tutelage. One with notes may be a character sheet.
    fn notes(&self) -> impl Iterator<Item = &Column> {
        self.columns
            .iter()
            .filter(|column| column.is_note() && column.has_heading)
    }

    fn may_be_body_weight(&self, column: usize) -> bool {
        let is_heavy = |text: &String| typed::share(text).is_ok_and(|weight| weight > HEAVY);
        let has_heavy = self.columns[column].sample.iter().any(is_heavy);
        let is_of_body = |note: &Column| {
            words_of(&note.spelling)
                .iter()
                .any(|word| BODY_WORDS.contains(word))
        };
        self.notes().any(|note| has_heavy || is_of_body(note))
    }

    fn may_be_character_level(&self, column: usize) -> bool {
        let is_low = |text: &String| {
            typed::decimal(text).is_ok_and(|level| level <= HIGHEST_CHARACTER_LEVEL)
        };
        self.notes().next().is_some() && self.columns[column].sample.iter().all(is_low)
    }
}
