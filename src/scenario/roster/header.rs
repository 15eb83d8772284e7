//! What each column of a roster is: a key or a note.

use super::reference::RosterReference;
use super::sheet::{Line, Sheet, letters};
use super::vocabulary::{LABEL, Vocabulary};
use crate::error::{Error, Place, Result};
use crate::input::name;
use crate::words::{self, quoted};

const NOTE: &str = "note";
const MOST_FAULTS: usize = 30;

#[derive(Clone, PartialEq)]
pub enum Head {
    Key(String),
    Note,
}

struct Fault {
    place: Place,
    text: String,
    /// The column, and the entry of `columns` that would settle it.
    mended: Option<(usize, String)>,
}

struct Header<'a> {
    sheet: &'a Sheet,
    line: &'a Line<'a>,
    vocabulary: &'a Vocabulary,
    /// By column, in the spelling that is compared.
    typed: Vec<String>,
    heads: Vec<Option<Head>>,
    faults: Vec<Fault>,
}

/// A column's heading. One that has none goes by its letter.
pub fn heading(line: &Line<'_>, column: usize) -> String {
    let own = line.cells.get(column).filter(|cell| !cell.text.is_empty());
    own.map_or_else(
        || format!("column {}", letters(column)),
        |cell| cell.text.to_string(),
    )
}

/// Each column's head, or one error for all that is wrong with them.
pub fn heads(
    sheet: &Sheet,
    line: &Line<'_>,
    named: &RosterReference,
    vocabulary: &Vocabulary,
) -> Result<Vec<Head>> {
    let typed = (0..line.cells.len())
        .map(|column| Vocabulary::spelling(&heading(line, column)))
        .collect();
    let mut header = Header {
        sheet,
        line,
        vocabulary,
        typed,
        heads: vec![None; line.cells.len()],
        faults: Vec::new(),
    };
    header.map(named)?;
    for column in header.undecided() {
        if let Some(key) = vocabulary.key(&header.typed[column]) {
            header.give(column, key);
        }
    }
    header.find_label();
    header
        .undecided()
        .into_iter()
        .for_each(|column| header.suspect(column));
    if !header.faults.is_empty() {
        return Err(header.error(named));
    }
    if header
        .heads
        .iter()
        .flatten()
        .all(|head| *head == Head::Note)
    {
        let keys = words::few(
            vocabulary
                .keys
                .iter()
                .filter(|key| !key.contains('.'))
                .cloned()
                .collect::<Vec<_>>()
                .into_iter(),
            45,
        );
        let first = heading(line, line.filled().next().map_or(0, |cell| cell.0));
        return Err(sheet.place(line, 0).error(format!(
            "no heading here is a key; the keys are {keys}. Rename the columns, or say what each is, as in {} = {}",
            named.group,
            RosterReference { columns: Vec::new(), ..named.clone() }.written(&[(&first, LABEL)])
        )));
    }
    Ok(header
        .heads
        .into_iter()
        .map(|head| head.unwrap_or(Head::Note))
        .collect())
}

impl Header<'_> {
    fn undecided(&self) -> Vec<usize> {
        (0..self.heads.len())
            .filter(|&column| self.heads[column].is_none())
            .collect()
    }

    fn column_of(&self, key: &str) -> Option<usize> {
        self.heads
            .iter()
            .position(|head| matches!(head, Some(Head::Key(own)) if own == key))
    }

    fn refuse(&mut self, column: usize, why: String, mended: Option<&str>) {
        let text = format!(
            "column {}, {}, {why}",
            letters(column),
            quoted(&heading(self.line, column))
        );
        self.heads[column].get_or_insert(Head::Note);
        self.faults.push(Fault {
            place: self.sheet.place(self.line, column),
            text,
            mended: mended.map(|key| (column, key.to_owned())),
        });
    }

    fn give(&mut self, column: usize, key: &str) {
        // A length has two names.
        let twin = key
            .strip_suffix("_days")
            .filter(|_| !key.contains('.'))
            .map_or_else(|| format!("{key}_days"), str::to_owned);
        match self.column_of(key).or(self.column_of(&twin)) {
            Some(earlier) => {
                let can_map = self.typed[earlier] != self.typed[column];
                self.refuse(
                    column,
                    format!(
                        "repeats column {}, which is {key}; keep one.",
                        letters(earlier)
                    ),
                    can_map.then_some(NOTE),
                )
            }
            None => self.heads[column] = Some(Head::Key(key.to_owned())),
        }
    }

    fn map(&mut self, named: &RosterReference) -> Result<()> {
        for entry in &named.columns {
            let (wanted, columns) = (name::normal(entry.node.text()?), self.undecided());
            let columns: Vec<usize> = columns
                .into_iter()
                .filter(|&column| self.typed[column] == entry.key)
                .collect();
            let mut refuse = |error: Error, place: &Place| {
                let stop = if error.message.ends_with('?') {
                    ""
                } else {
                    "."
                };
                self.faults.push(Fault {
                    place: place.clone(),
                    text: format!("columns has an {}{stop}", error.message),
                    mended: None,
                });
            };
            let key = self.vocabulary.key(&wanted);
            if columns.is_empty() {
                refuse(
                    name::unknown(
                        "heading",
                        &entry.key,
                        self.line
                            .filled()
                            .map(|(_, cell)| words::shortened(cell, 80)),
                    ),
                    &entry.place,
                );
            } else if key.is_none() && wanted != NOTE {
                refuse(
                    name::unknown(
                        "key",
                        &wanted,
                        self.vocabulary
                            .keys
                            .iter()
                            .map(String::as_str)
                            .chain([NOTE]),
                    ),
                    &entry.node.place,
                );
            }
            for column in columns {
                self.heads[column] = Some(Head::Note);
                key.into_iter().for_each(|key| self.give(column, key));
            }
        }
        Ok(())
    }

    fn find_label(&mut self) {
        let names = self
            .undecided()
            .into_iter()
            .filter(|&column| Vocabulary::is_name(&self.typed[column]));
        match Vec::from_iter(names.filter(|_| self.column_of(LABEL).is_none()))[..] {
            [] => {}
            [only] => self.give(only, LABEL),
            [first, ref others @ ..] => {
                let others = words::few(
                    others
                        .iter()
                        .map(|&column| quoted(&heading(self.line, column))),
                    5,
                );
                self.give(first, LABEL);
                self.refuse(
                    first,
                    format!("may be the label, and so may {others}; say which."),
                    Some(LABEL),
                );
            }
        }
    }

    fn suspect(&mut self, column: usize) {
        let (typed, vocabulary) = (&self.typed[column], self.vocabulary);
        match vocabulary.suspect(typed) {
            Some(key) if self.column_of(key).is_none() => {
                self.give(column, key);
                self.refuse(
                    column,
                    format!("is no key; did you mean \"{key}\"?"),
                    Some(key),
                );
            }
            _ if vocabulary.is_dotted(typed) => {
                let why = match typed.strip_prefix("house.") {
                    Some(row) => format!(
                        "is no house row of the rules; add it to a rules file, or with --set chart.house.{row}=-2."
                    ),
                    None => "is no rule that holds one number.".to_owned(),
                };
                self.refuse(column, why, Some(NOTE));
            }
            _ => {}
        }
    }

    fn error(mut self, named: &RosterReference) -> Error {
        self.faults.sort_by_key(|fault| fault.place.span.start);
        let mut said: Vec<String> = self
            .faults
            .iter()
            .take(MOST_FAULTS)
            .map(|fault| words::capitalised(&fault.text))
            .collect();
        said.extend(
            self.faults
                .get(MOST_FAULTS..)
                .filter(|rest| !rest.is_empty())
                .map(|rest| format!("And {} more.", rest.len())),
        );
        let is_mapped = |column: usize| {
            named
                .columns
                .iter()
                .any(|entry| entry.key == self.typed[column])
        };
        let mended = self
            .faults
            .iter()
            .filter_map(|fault| fault.mended.as_ref())
            .filter(|own| !is_mapped(own.0));
        let mended: Vec<(String, &str)> = mended
            .take(MOST_FAULTS)
            .map(|(column, key)| (heading(self.line, *column), key.as_str()))
            .collect();
        if !mended.is_empty() {
            let line = named.written(&Vec::from_iter(
                mended.iter().map(|(heading, key)| (heading.as_str(), *key)),
            ));
            said.push(format!("Rename the columns, or say in the scenario what each is (\"{NOTE}\" if it is only a note): {} = {line}", named.group));
        }
        self.faults[0]
            .place
            .error(format!("the header needs mending. {}", said.join(" ")))
    }
}
