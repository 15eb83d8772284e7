//! Giving columns the meanings that are sure: by the scenario's `columns`, and by their headings.

use super::Header;
use crate::error::{Place, Result};
use crate::input::name;
use crate::scenario::roster::column::Meaning;
use crate::scenario::roster::reference::NOTE;
use crate::scenario::roster::sheet::letters;
use crate::scenario::roster::suspicion::Suspicion;
use crate::scenario::roster::vocabulary::{FEE, LABEL, RosterKey, Vocabulary};
use crate::words::{self, quoted};

impl Header<'_> {
    fn give_key(&mut self, column: usize, key: &RosterKey) {
        self.is_settled[column] = true;
        let Some(earlier) = self.column_of(&key.name) else {
            self.columns[column].meaning = Meaning::Key(key.clone());
            return;
        };
        let letter = letters(self.columns[earlier].index);
        self.refuse(
            column,
            &format!("repeats column {letter}, which is {}; keep one.", key.name),
        );
        if self.columns[earlier].spelling != self.columns[column].spelling {
            self.suggest(column, NOTE);
        }
    }

    fn give_skill(&mut self, column: usize, skill: &str) {
        self.is_settled[column] = true;
        self.columns[column].meaning = Meaning::Skill(skill.to_owned());
    }

    /// Gives the columns what the scenario's `columns` says.
    pub(super) fn apply_mappings(&mut self) -> Result<()> {
        for entry in &self.reference.columns {
            let meaning = name::normal(entry.node.text()?);
            let mut columns = self.unsettled();
            columns.retain(|&column| self.columns[column].spelling == entry.key);
            if columns.is_empty() {
                let headings = self
                    .line
                    .filled()
                    .map(|(_, text)| words::shortened(text, 80));
                let error = name::unknown("heading", &entry.key, headings);
                self.refuse_mapping(&error, &entry.place);
            }
            for column in columns {
                self.give_meaning(column, &meaning, &entry.node.place);
            }
        }
        Ok(())
    }

    /// The `meaning` is a key, a skill or "note", which the scenario gives at this `place`.
    fn give_meaning(&mut self, column: usize, meaning: &str, place: &Place) {
        let vocabulary = self.vocabulary;
        self.is_settled[column] = true;
        if meaning == NOTE {
            return;
        }
        if let Some(key) = vocabulary.key(meaning).or(vocabulary.key_by_alias(meaning)) {
            self.give_key(column, key);
        } else if let Some(skill) = vocabulary.skill(meaning) {
            self.give_skill(column, skill);
        } else {
            let error = name::unknown("key", meaning, vocabulary.names().chain([NOTE]));
            self.refuse_mapping(&error, place);
        }
    }

    /// Gives columns the keys that head them.
    pub(super) fn take_exact_headings(&mut self) {
        for column in self.unsettled() {
            let Some(key) = self.vocabulary.key(&self.columns[column].spelling) else {
                continue;
            };
            let may_be_fee = self.columns[column].is_plain_fee && !self.reference.predates_fees;
            if key.name == FEE && !may_be_fee {
                continue;
            }
            // Labels reach every page, and a hidden name may be someone's true one.
            if key.name != LABEL || !self.columns[column].is_hidden {
                self.give_key(column, key);
            }
        }
    }

    /// Gives columns the keys whose aliases head them, and the skills that do. A key's own name
    /// counts for more than either, so this comes after [`Self::take_exact_headings`].
    pub(super) fn take_aliases_and_skills(&mut self) {
        for column in self.unsettled() {
            let spelling = &self.columns[column].spelling;
            if let Some(key) = self.vocabulary.key_by_alias(spelling)
                && self.lacks(key)
                && self.columns[column].could_be(&key.cells)
            {
                self.give_key(column, key);
            } else if let Some(skill) = self.vocabulary.skill(spelling)
                && !matches!(self.suspicion(column), Some(Suspicion::Heading(_)))
            {
                self.give_skill(column, skill);
            }
        }
    }

    /// With no column headed as the label, one that is headed as a name will do. A hidden one may be
    /// a secret.
    pub(super) fn find_label(&mut self) {
        let label = &self.vocabulary.keys[0];
        if !self.lacks(label) {
            return;
        }
        let mut names = self.unsettled();
        names.retain(|&column| {
            let column = &self.columns[column];
            Vocabulary::is_name(&column.spelling) && !column.is_hidden
        });
        match names[..] {
            [] => {}
            [only] => self.give_key(only, label),
            [first, ref others @ ..] => {
                let others = others
                    .iter()
                    .map(|&column| quoted(&self.columns[column].heading));
                let others = words::list_first(others, 5);
                let why = format!("may be the label, and so may {others}; say which.");
                self.refuse(first, &why);
                self.suggest_key(first, label);
            }
        }
    }
}
