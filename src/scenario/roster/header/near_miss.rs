//! Refusing a column that is no key, but may have been meant as one.

use super::Header;
use crate::scenario::roster::reference::NOTE;
use crate::scenario::roster::suspicion::Suspicion;
use crate::scenario::roster::vocabulary::RosterKey;
use crate::words::quoted;

impl Header<'_> {
    pub(super) fn refuse_if_key(&mut self, column: usize) {
        match self.suspicion(column) {
            Some(Suspicion::Skill(skill)) => {
                let why = format!("is no skill; did you mean {}?", quoted(skill));
                self.refuse(column, &why);
                self.suggest(column, skill);
            }
            Some(Suspicion::Heading(key)) => {
                let why = format!("is an unknown heading; did you mean \"{}\"?", key.name);
                self.refuse_as(column, key, &why);
            }
            Some(Suspicion::Cells(key) | Suspicion::OtherShape(key)) => {
                let why = format!(
                    "is an unknown heading, but seems to be about \"{}\".",
                    key.name
                );
                self.refuse_as(column, key, &why);
            }
            Some(Suspicion::SecondList(key)) => {
                let why = format!(
                    "seems to go on with \"{}\"; put the whole list in one cell, with commas.",
                    key.name
                );
                self.refuse(column, &why);
            }
            None => self.refuse_if_dotted(column),
        }
    }

    /// Refuses a column that may be a `key`, and suggests that key if all its cells could be read so.
    fn refuse_as(&mut self, column: usize, key: &RosterKey, why: &str) {
        let sample = &self.columns[column].sample;
        if sample.iter().all(|text| key.cells.could_hold(text)) {
            self.refuse(column, why);
            self.suggest_key(column, key);
        } else {
            let cells = key.cells.description();
            self.refuse_for(column, |audience| {
                let end = audience.pick("; the line that follows is for if it is not.", ".");
                format!("{why} If it is, head it so and fill it with {cells}{end}")
            });
            self.suggest(column, NOTE);
        }
    }

    /// Refuses a heading that is written as a house row or a rule is, and is neither.
    fn refuse_if_dotted(&mut self, column: usize) {
        let spelling = self.columns[column].spelling.clone();
        if !self.vocabulary.is_dotted(&spelling) {
            return;
        }
        match spelling.strip_prefix("house.") {
            Some(row) => self.refuse_for(column, |audience| {
                let with_flag = format!("to a rules file, or with --set chart.house.{row}=-2");
                let place = audience.pick(with_flag.as_str(), "under Rules, House rows");
                format!("is no house row of the rules; add it {place}.")
            }),
            None => self.refuse(column, "is no rule that holds one number."),
        }
        self.suggest(column, NOTE);
    }
}
