//! Collecting what is wrong with a header, and the `columns` line that would mend it.

use super::Header;
use crate::error::{Error, Place};
use crate::scenario::roster::column::{Column, Meaning};
use crate::scenario::roster::reference::{Mapping, NOTE};
use crate::scenario::roster::sheet::letters;
use crate::scenario::roster::vocabulary::RosterKey;
use crate::words::{Audience, quoted, with_stop};

const MOST_FAULTS: usize = 30;

pub struct Fault {
    pub place: Place,
    /// Its message is whole sentences.
    pub error: Error,
}

impl Header<'_> {
    /// Notes a fault. `why` goes on from the column's letter and heading.
    pub(super) fn refuse(&mut self, column: usize, why: &str) {
        self.refuse_for(column, |_| why.to_owned());
    }

    /// Notes a fault whose `why` is worded for each audience.
    pub(super) fn refuse_for(&mut self, column: usize, why: impl Fn(Audience) -> String) {
        self.columns[column].is_in_doubt = true;
        let Column { index, heading, .. } = &self.columns[column];
        self.is_settled[column] = true;
        let subject = format!("Column {}, {}", letters(*index), quoted(heading));
        self.faults.push(Fault {
            place: self.sheet.place(self.line, *index),
            error: Error::input_for(|audience| format!("{subject}, {}", why(audience))),
        });
    }

    pub(super) fn mapping(&self, column: usize, meaning: &str) -> Mapping {
        Mapping {
            heading: self.columns[column].heading.clone(),
            meaning: meaning.to_owned(),
        }
    }

    /// Adds the column to the line that is offered for the scenario.
    pub(super) fn suggest(&mut self, column: usize, meaning: &str) {
        self.is_settled[column] = true;
        self.columns[column].is_in_doubt = true;
        self.columns[column].suggestion = Some(meaning.to_owned());
        self.mappings.push(self.mapping(column, meaning));
    }

    /// Suggests a key, and reads on as if the column had it, so that the faults after it are true ones.
    pub(super) fn suggest_key(&mut self, column: usize, key: &RosterKey) {
        self.suggest(column, &key.name);
        self.columns[column].meaning = Meaning::Key(key.clone());
    }

    /// Notes a fault in the scenario's own `columns`.
    pub(super) fn refuse_mapping(&mut self, error: &Error, place: &Place) {
        self.faults.push(Fault {
            place: place.clone(),
            error: Error::input(format!("Columns has an {}", with_stop(&error.message))),
        });
    }

    /// All the faults as one error, at the first of them. There must be one.
    pub(super) fn error(mut self) -> Error {
        self.faults.sort_by_key(|fault| fault.place.span.start);
        Error::input_for(|audience| self.message(audience)).at(&self.faults[0].place)
    }

    fn message(&self, audience: Audience) -> String {
        let mut sentences = vec!["the header needs mending.".to_owned()];
        for fault in self.faults.iter().take(MOST_FAULTS) {
            sentences.push(fault.error.message_for(audience).to_owned());
        }
        if self.faults.len() > MOST_FAULTS {
            sentences.push(format!("And {} more.", self.faults.len() - MOST_FAULTS));
        }
        match audience {
            Audience::Terminal => sentences.extend(self.lines_to_paste()),
            Audience::Forms if self.mappings.is_empty() => {}
            Audience::Forms => sentences
                .push("Choose what each column is, or rename it in the spreadsheet.".to_owned()),
        }
        sentences.join(" ")
    }

    /// The `columns` line that would mend the header, and another where it can be read in two ways.
    fn lines_to_paste(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let likeliest = self.reference.with_mappings(&self.mappings);
        if !self.mappings.is_empty() {
            sentences.push(format!(
                "Rename the columns, or say in the scenario which key each is \
                 (\"{NOTE}\" if it is only a note): {}",
                likeliest.line()
            ));
        }
        if !self.alternatives.is_empty() {
            sentences.push(format!(
                "or else: {}",
                likeliest.with_mappings(&self.alternatives).line()
            ));
        }
        sentences
    }
}
