//! What each column of a roster is: a key, a skill or a note.
//!
//! A column is what the scenario's `columns` says, or else the key or skill that heads it. The rest
//! would be notes, and a note changes no figure. So each is first held against the keys that the
//! roster lacks, by its heading and by its cells, and is refused if it could be one. All that is
//! wrong goes into one error, with a line for the scenario that settles it.

use super::cell;
use super::column::{Column, Meaning};
use super::reference::{Mapping, NOTE, RosterReference};
use super::sheet::{Line, Sheet, letters};
use super::suspicion::{Suspicion, suspicion};
use super::vocabulary::{Cells, LABEL, Need, RosterKey, Vocabulary, WEIGHT, words_of};
use crate::error::{Error, Place, Result};
use crate::input::{name, typed};
use crate::words::{self, quoted};

const MOST_FAULTS: usize = 30;
/// Beside one of these headings, or with a value over [`HEAVY`], a Weight may be a body's.
const BODY_WORDS: [&str; 8] = [
    "height", "size", "age", "hair", "eyes", "build", "race", "species",
];
const HEAVY: f64 = 10.0;
const HIGHEST_CHARACTER_LEVEL: f64 = 20.0;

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

struct Fault {
    place: Place,
    sentence: String,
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

impl Header<'_> {
    fn unsettled(&self) -> Vec<usize> {
        let all = 0..self.columns.len();
        all.filter(|&column| !self.is_settled[column]).collect()
    }

    /// The column that has this key. A length has two names, with `_days` and without.
    fn column_of(&self, key: &str) -> Option<usize> {
        let short = |key: &'_ str| match key {
            "length_days" => "length".to_owned(),
            _ => key.to_owned(),
        };
        let has_key =
            |column: &Column| column.key().is_some_and(|it| short(&it.name) == short(key));
        self.columns.iter().position(has_key)
    }

    fn lacks(&self, key: &RosterKey) -> bool {
        self.column_of(&key.name).is_none()
    }

    fn is_mapped(&self, column: usize) -> bool {
        self.reference.maps(&self.columns[column].spelling)
    }

    fn refuse(&mut self, column: usize, why: &str) {
        let Column { index, heading, .. } = &self.columns[column];
        self.is_settled[column] = true;
        self.faults.push(Fault {
            place: self.sheet.place(self.line, *index),
            sentence: format!("Column {}, {}, {why}", letters(*index), quoted(heading)),
        });
    }

    fn mapping(&self, column: usize, meaning: &str) -> Mapping {
        Mapping {
            heading: self.columns[column].heading.clone(),
            meaning: meaning.to_owned(),
        }
    }

    fn suggest(&mut self, column: usize, meaning: &str) {
        self.is_settled[column] = true;
        self.mappings.push(self.mapping(column, meaning));
    }

    /// Suggests a key, and reads on as if the column had it, so that the faults after it are true ones.
    fn suggest_key(&mut self, column: usize, key: &RosterKey) {
        self.suggest(column, &key.name);
        self.columns[column].meaning = Meaning::Key(key.clone());
    }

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

    fn refuse_mapping(&mut self, error: &Error, place: &Place) {
        let stop = if error.message.ends_with('?') {
            ""
        } else {
            "."
        };
        self.faults.push(Fault {
            place: place.clone(),
            sentence: format!("Columns has an {}{stop}", error.message),
        });
    }

    fn apply_mappings(&mut self) -> Result<()> {
        let vocabulary = self.vocabulary;
        for entry in &self.reference.columns {
            let meaning = name::normal(entry.node.text()?);
            let mut columns = self.unsettled();
            columns.retain(|&column| self.columns[column].spelling == entry.key);
            if columns.is_empty() {
                let headings = self
                    .line
                    .filled()
                    .map(|(_, text)| words::shortened(text, 80));
                self.refuse_mapping(
                    &name::unknown("heading", &entry.key, headings),
                    &entry.place,
                );
            }
            for column in columns {
                self.is_settled[column] = true;
                if meaning == NOTE {
                    continue;
                }
                if let Some(key) = vocabulary
                    .key(&meaning)
                    .or(vocabulary.key_by_alias(&meaning))
                {
                    self.give_key(column, key);
                } else if let Some(skill) = vocabulary.skill(&meaning) {
                    self.give_skill(column, skill);
                } else {
                    let error = name::unknown("key", &meaning, vocabulary.names().chain([NOTE]));
                    self.refuse_mapping(&error, &entry.node.place);
                }
            }
        }
        Ok(())
    }

    fn take_exact_headings(&mut self) {
        let vocabulary = self.vocabulary;
        for column in self.unsettled() {
            let Column {
                spelling,
                is_hidden,
                ..
            } = &self.columns[column];
            // Labels reach every page, and a hidden name may be someone's true one.
            if let Some(key) = vocabulary
                .key(spelling)
                .filter(|key| !(*is_hidden && key.name == LABEL))
            {
                self.give_key(column, key);
            }
        }
        for column in self.unsettled() {
            let spelling = &self.columns[column].spelling;
            let alias = vocabulary.key_by_alias(spelling);
            if let Some(key) =
                alias.filter(|key| self.lacks(key) && self.columns[column].could_be(&key.cells))
            {
                self.give_key(column, key);
            } else if let Some(skill) = vocabulary.skill(spelling)
                && !matches!(
                    suspicion(&self.columns[column], vocabulary, |key| self.lacks(key)),
                    Some(Suspicion::Heading(_))
                )
            {
                self.give_skill(column, skill);
            }
        }
    }

    /// With no column headed as the label, one that is headed as a name will do. A hidden one may be a secret.
    fn find_label(&mut self) {
        let label = &self.vocabulary.keys[0];
        let mut names = self.unsettled();
        names.retain(|&column| {
            let column = &self.columns[column];
            Vocabulary::is_name(&column.spelling) && !column.is_hidden
        });
        match names[..] {
            _ if !self.lacks(label) => {}
            [] => {}
            [only] => self.give_key(only, label),
            [first, ref others @ ..] => {
                let others = others
                    .iter()
                    .map(|&column| quoted(&self.columns[column].heading));
                let why = format!(
                    "may be the label, and so may {}; say which.",
                    words::list_first(others, 5)
                );
                self.refuse(first, &why);
                self.suggest_key(first, label);
            }
        }
    }

    fn refuse_if_turned(&self) -> Result<()> {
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

    /// Refuses the keys whose names mean something else on a character sheet.
    fn refuse_double_meanings(&mut self) {
        let noun = self.vocabulary.noun;
        for column in 0..self.columns.len() {
            let Some(key) = self.columns[column]
                .key()
                .filter(|_| !self.is_mapped(column))
            else {
                continue;
            };
            let name = key.name.clone();
            let rival = key
                .mistaken_for
                .and_then(|rival| self.vocabulary.named(rival));
            if name == WEIGHT && self.may_be_body_weight(column) {
                let why = format!(
                    "is ambiguous: it could be only a note, such as a body's weight, \
                     or how much each {noun} counts in every mean."
                );
                self.refuse(column, &why);
                self.suggest(column, NOTE);
                self.columns[column].meaning = Meaning::Note;
            } else if name == "level" && rival.is_none() && self.may_be_character_level(column) {
                self.refuse(column, "is ambiguous: it could be only a note, such as a character's level, or the level in the skill that is to be learned.");
                self.suggest(column, NOTE);
                self.columns[column].meaning = Meaning::Note;
            } else if let Some(rival) =
                rival.filter(|it| it.need != Need::Optional && self.lacks(it))
            {
                let why = format!(
                    "is ambiguous: it could be the {noun}'s own, which is {}, or the student's goal, which is {name}.",
                    rival.name
                );
                self.refuse(column, &why);
                self.suggest_key(column, rival);
            } else {
                continue;
            }
            self.alternatives.push(self.mapping(column, &name));
        }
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

    fn refuse_if_key(&mut self, column: usize) {
        match suspicion(&self.columns[column], self.vocabulary, |key| {
            self.lacks(key)
        }) {
            Some(Suspicion::Skill(skill)) => {
                self.refuse(
                    column,
                    &format!("is no skill; did you mean {}?", quoted(skill)),
                );
                self.suggest(column, skill);
            }
            Some(Suspicion::Heading(key)) => {
                self.refuse_as(
                    column,
                    key,
                    format!("is no key; did you mean \"{}\"?", key.name),
                );
            }
            Some(Suspicion::Cells(key) | Suspicion::OtherShape(key)) => {
                self.refuse_as(
                    column,
                    key,
                    format!("is no key, but seems to be about \"{}\".", key.name),
                );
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
    fn refuse_as(&mut self, column: usize, key: &RosterKey, why: String) {
        let sample = &self.columns[column].sample;
        if sample.iter().all(|text| key.cells.could_hold(text)) {
            self.refuse(column, &why);
            self.suggest_key(column, key);
        } else {
            let cells = key.cells.description();
            self.refuse(column, &format!("{why} If it is, head it so and fill it with {cells}; the line that follows is for if it is not."));
            self.suggest(column, NOTE);
        }
    }

    fn refuse_if_dotted(&mut self, column: usize) {
        let spelling = &self.columns[column].spelling;
        if !self.vocabulary.is_dotted(spelling) {
            return;
        }
        let why = match spelling.strip_prefix("house.") {
            Some(row) => format!(
                "is no house row of the rules; add it to a rules file, or with --set chart.house.{row}=-2."
            ),
            None => "is no rule that holds one number.".to_owned(),
        };
        self.refuse(column, &why);
        self.suggest(column, NOTE);
    }

    /// Refuses a roster that lacks a key which it needs, or whose figures would all be the defaults.
    fn require_keys(&mut self) {
        let Vocabulary { noun, keys, .. } = self.vocabulary;
        let has_no_key = self.columns.iter().all(Column::is_note);
        let has_no_values = !self.columns.iter().any(Column::holds_values);
        let faults_before = self.faults.len();
        let mut lacking = Vec::new();
        for key in keys {
            let guess = self.guess_column_for(key);
            let is_needed = match key.need {
                Need::Always => true,
                Need::IfAnyNumbers => guess.is_some(),
                Need::Optional => has_no_key && key.name == LABEL,
            };
            if !is_needed || !self.lacks(key) {
                continue;
            }
            let name = &key.name;
            match guess {
                Some(column) => {
                    lacking.push(format!(
                        "No column gives each {noun}'s {name}; is it {}?",
                        quoted(&self.columns[column].heading)
                    ));
                    self.suggest_key(column, key);
                }
                None if name == LABEL => lacking.push(format!(
                    "Each {noun} needs a label; add a column headed \"Name\"."
                )),
                None => lacking.push(format!(
                    "No column gives each {noun}'s {name}; add one{}.",
                    self.vocabulary.or_in_study()
                )),
            }
        }
        if has_no_values {
            for column in self.unsettled() {
                if self.columns[column]
                    .mostly(|text| cell::is_number(text) || cell::is_yes_or_no(text))
                {
                    self.refuse(
                        column,
                        "holds numbers or ticks, and is no key, so it would count for nothing.",
                    );
                    self.suggest(column, NOTE);
                }
            }
        }
        if lacking.is_empty() && self.faults.len() == faults_before {
            return;
        }
        if has_no_key {
            lacking.insert(0, "No heading here is a key.".to_owned());
        }
        let headings = self
            .line
            .filled()
            .map(|(_, text)| quoted(text))
            .collect::<Vec<_>>();
        lacking.push(format!(
            "The headings are {}.",
            words::list_first(headings.into_iter(), 20)
        ));
        // Where a column could only be called a note, its owner may know the key for it.
        if self.faults.len() > faults_before {
            let names = keys
                .iter()
                .filter(|key| !key.is_rule())
                .map(|key| key.name.clone());
            lacking.push(format!(
                "The keys are {}.",
                words::list_first(names.collect::<Vec<_>>().into_iter(), 45)
            ));
        }
        self.faults.push(Fault {
            place: self.sheet.place(self.line, self.columns[0].index),
            sentence: lacking.join(" "),
        });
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

    fn error(mut self) -> Error {
        self.faults.sort_by_key(|fault| fault.place.span.start);
        let shown = self.faults.iter().take(MOST_FAULTS);
        let mut sentences: Vec<String> = shown.map(|fault| fault.sentence.clone()).collect();
        if self.faults.len() > MOST_FAULTS {
            sentences.push(format!("And {} more.", self.faults.len() - MOST_FAULTS));
        }
        let likeliest = self.reference.with_mappings(&self.mappings);
        if !self.mappings.is_empty() {
            sentences.push(format!(
                "Rename the columns, or say in the scenario which key each is (\"{NOTE}\" if it is only a note): {}",
                likeliest.line()
            ));
        }
        if !self.alternatives.is_empty() {
            sentences.push(format!(
                "or else: {}",
                likeliest.with_mappings(&self.alternatives).line()
            ));
        }
        let message = format!("the header needs mending. {}", sentences.join(" "));
        self.faults[0].place.error(message)
    }
}
