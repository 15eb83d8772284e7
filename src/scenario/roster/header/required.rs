//! Refusing a roster that lacks what it needs, so that its figures would be the defaults.

use super::{Fault, Header};
use crate::error::{Error, Result};
use crate::scenario::roster::cell;
use crate::scenario::roster::column::Column;
use crate::scenario::roster::reference::NOTE;
use crate::scenario::roster::vocabulary::{Cells, LABEL, Need, RosterKey, Vocabulary};
use crate::words::{self, quoted};

const MOST_HEADINGS_LISTED: usize = 20;
const MOST_KEYS_LISTED: usize = 45;

impl Header<'_> {
    /// Refuses a table that has a row for each key, and a column for each person.
    pub(super) fn refuse_if_turned(&self) -> Result<()> {
        let [first, _, ..] = &self.columns[..] else {
            return Ok(());
        };
        let is_key = |text: &&String| self.vocabulary.key(&Vocabulary::spelling(text)).is_some();
        let has_values = self.columns.iter().any(Column::holds_values);
        if has_values || first.sample.iter().filter(is_key).count() < 2 {
            return Ok(());
        }
        Err(self.sheet.place(self.line, first.index).error(format!(
            "the keys run down this column; turn the table, so that each {} has a row",
            self.vocabulary.noun
        )))
    }

    /// Refuses a roster that lacks a key which it needs, or whose figures would all be the defaults.
    pub(super) fn require_keys(&mut self) {
        // Asking for a key gives it a column, so these two are noted first.
        let has_no_key = self.columns.iter().all(Column::is_note);
        let has_no_values = !self.columns.iter().any(Column::holds_values);

        let mut requests = Vec::new();
        for key in &self.vocabulary.keys {
            let guess = self.guess_column_for(key);
            let is_needed = match key.need {
                Need::Always => true,
                Need::IfAnyNumbers => guess.is_some(),
                Need::Optional => has_no_key && key.name == LABEL,
            };
            if is_needed && self.lacks(key) {
                requests.push(self.ask_for(key, guess));
            }
        }
        let has_unused_values = has_no_values && self.refuse_unused_values();
        if requests.is_empty() && !has_unused_values {
            return;
        }

        let mut sentences = Vec::new();
        if has_no_key {
            sentences.push("No heading here is a key.".to_owned());
        }
        sentences.extend(requests);
        sentences.push(self.list_headings());
        // Where a column could only be called a note, its owner may know the key for it.
        if has_unused_values {
            sentences.push(self.list_keys());
        }
        self.faults.push(Fault {
            place: self.sheet.place(self.line, self.columns[0].index),
            error: Error::input(sentences.join(" ")),
        });
    }

    /// The sentence that asks for a `key`. The column that is our `guess` for it is suggested.
    fn ask_for(&mut self, key: &RosterKey, guess: Option<usize>) -> String {
        let noun = self.vocabulary.noun;
        let name = &key.name;
        if let Some(column) = guess {
            self.suggest_key(column, key);
            let heading = quoted(&self.columns[column].heading);
            format!("No column gives each {noun}'s {name}; is it {heading}?")
        } else if name == LABEL {
            format!("Each {noun} needs a label; add a column headed \"Name\".")
        } else {
            let or_in_study = self.vocabulary.or_in_study();
            format!("No column gives each {noun}'s {name}; add one{or_in_study}.")
        }
    }

    /// Refuses the unexplained columns of numbers or ticks, and says whether there were any.
    fn refuse_unused_values(&mut self) -> bool {
        const WHY: &str =
            "holds numbers or ticks under an unknown heading, so it would count for nothing.";
        let is_value = |text: &str| cell::is_number(text) || cell::is_yes_or_no(text);
        let mut unused = self.unsettled();
        unused.retain(|&column| self.columns[column].mostly(is_value));
        for &column in &unused {
            self.refuse(column, WHY);
            self.suggest(column, NOTE);
        }
        !unused.is_empty()
    }

    fn list_headings(&self) -> String {
        let headings: Vec<String> = self.line.filled().map(|(_, text)| quoted(text)).collect();
        let list = words::list_first(headings.into_iter(), MOST_HEADINGS_LISTED);
        format!("The headings are {list}.")
    }

    fn list_keys(&self) -> String {
        let keys = self.vocabulary.keys.iter().filter(|key| !key.is_rule());
        let names: Vec<String> = keys.map(|key| key.name.clone()).collect();
        let list = words::list_first(names.into_iter(), MOST_KEYS_LISTED);
        format!("The keys are {list}.")
    }

    /// The first unexplained column whose cells suit a key: text for a label, and else numbers.
    fn guess_column_for(&self, key: &RosterKey) -> Option<usize> {
        let suits = |&column: &usize| {
            let column = &self.columns[column];
            let is_row_number =
                !column.has_heading || ["#", "id", "no", "no."].contains(&column.spelling.as_str());
            match key.cells {
                Cells::Label => !column.has_numbers() && !column.is_hidden,
                _ => column.has_numbers() && !is_row_number,
            }
        };
        self.unsettled().into_iter().find(suits)
    }
}
