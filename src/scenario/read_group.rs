//! A group's rows, written inline or kept in a CSV roster.

use std::sync::Arc;

use super::field::Field;
use super::group::{Group, NamedRow};
use super::sheet::{self, Sheet};
use super::study::{MOST_SETUPS, Study};
use crate::error::{Error, Place, Result, Source};
use crate::input::form::Form;
use crate::input::name;
use crate::input::tree::Node;
use crate::rules::Rules;
use crate::words;

const WEIGHT: Form = Form::Decimal(0.0, 1e9);

/// What a key of a row, or a column of a roster, stands for.
#[derive(Clone, Copy)]
enum Head {
    Label,
    Weight,
    Field(usize, Form),
}

impl NamedRow {
    fn fill(&mut self, head: Head, text: &str) -> Result<()> {
        match head {
            Head::Label => text.clone_into(&mut self.label),
            Head::Weight => self.weight = WEIGHT.read(text)?.number().unwrap_or(1.0),
            Head::Field(field, form) => self.settings.push((field, form.read(text)?)),
        }
        Ok(())
    }
}

impl Head {
    fn same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Field(a, _), Self::Field(b, _)) => a == b,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

impl Group {
    fn row(self, index: usize) -> NamedRow {
        NamedRow::new(format!("{} {}", self.noun, index + 1), 1.0, Vec::new())
    }

    fn own_head(self, key: &str) -> Option<Head> {
        match key {
            "weight" => Some(Head::Weight),
            _ => ["label", "name", self.noun]
                .contains(&key.strip_suffix("_name").unwrap_or(key))
                .then_some(Head::Label),
        }
    }

    /// Reads a key or a column's head, which must be none of the `earlier` ones.
    fn head(
        self,
        what: &str,
        typed: &str,
        place: &Place,
        earlier: &[Option<Head>],
        study: &mut Study,
        rules: &Rules,
    ) -> Result<Head> {
        let key = name::normal(typed);
        let head = match self.own_head(&key) {
            Some(head) => head,
            None => study
                .field(&key, place, rules)?
                .map(|(field, form)| Head::Field(field, form))
                .ok_or_else(|| {
                    let known = ["label", "weight"]
                        .map(str::to_owned)
                        .into_iter()
                        .chain(Field::names(&key, study.kind, rules));
                    name::unknown(what, typed, known).at(place)
                })?,
        };
        match earlier.iter().flatten().any(|other| other.same(head)) {
            true => Err(place
                .error(format!("{} repeats an earlier {what}; keep one", words::quoted(typed)))),
            false => Ok(head),
        }
    }

    pub(super) fn inline(
        self,
        node: &Node,
        study: &mut Study,
        rules: &Rules,
    ) -> Result<Vec<NamedRow>> {
        let mut rows = Vec::new();
        for item in node.items() {
            let (mut row, mut heads) = (self.row(rows.len()), Vec::new());
            for entry in rules.entries(item, &[])? {
                let head = self.head("key", &entry.key, &entry.place, &heads, study, rules)?;
                entry.parse(|text| row.fill(head, text))?;
                heads.push(Some(head));
            }
            rows.push(row);
        }
        match rows.is_empty() {
            true => Err(node
                .place
                .error(format!("{} is empty; give at least one row, or leave it out", self.key))),
            false => Ok(rows),
        }
    }

    /// A roster's header, and how many rows stand below it.
    pub(super) fn survey(
        self,
        source: &Arc<Source>,
        study: &Study,
        rules: &Rules,
    ) -> Result<(Sheet, usize)> {
        let known = |cell: &str| {
            let key = name::normal(&words::shortened(cell, 100));
            self.own_head(&key).is_some()
                || key.starts_with("house.")
                || matches!(Field::find(&key, study.kind, rules), Ok(Some(_)))
        };
        // With no key anywhere, the first row stands in, so that its cells get their own errors.
        let header = Sheet::header(source, known)?.or_else(|| Sheet::first(source));
        let header = header.ok_or_else(|| {
            Error::input(format!("{} is empty; it needs a header of keys, and rows", source.name))
        })?;
        match header.below().count() {
            0 => Err(header.place(0).error(format!("there are no {} below this header", self.key))),
            rows if rows > MOST_SETUPS => {
                Err(Error::past_limit("rows", rows as u128, MOST_SETUPS as u128)
                    .about(&source.name))
            }
            rows => Ok((header, rows)),
        }
    }

    pub(super) fn roster(
        self,
        header: &Sheet,
        study: &mut Study,
        rules: &Rules,
    ) -> Result<Vec<NamedRow>> {
        let mut heads = Vec::new();
        for (column, cell) in header.cells.iter().enumerate() {
            let head = (!cell.is_empty())
                .then(|| self.head("column", cell, &header.place(column), &heads, study, rules));
            heads.push(
                head.transpose()
                    .map_err(|error| error.about(format!("column {}", sheet::letters(column))))?,
            );
        }
        let mut rows = Vec::new();
        for line in header.below() {
            line.check_quotes()?;
            let mut row = self.row(rows.len());
            for (column, cell) in line.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
            {
                let filled = match heads.get(column).copied().flatten() {
                    Some(Head::Label) if let Some(stray) = stray(cell) => {
                        Err(Error::input(format!(
                            "{} looks like {stray}, not a {}; remove the row, or give it another label",
                            words::quoted(cell),
                            self.noun
                        )))
                    }
                    Some(Head::Label) => row.fill(Head::Label, cell),
                    Some(head) => line.check_number(cell).and_then(|()| row.fill(head, cell)),
                    None => Err(Error::input(format!(
                        "{} stands under no key; name its column, or quote a cell that holds a comma",
                        words::quoted(cell)
                    ))),
                };
                filled.map_err(|error| {
                    let head = header
                        .cells
                        .get(column)
                        .filter(|head| !head.is_empty())
                        .map_or(String::new(), |head| format!(" ({head})"));
                    error
                        .about(format!("column {}{head}", sheet::letters(column)))
                        .at(&line.place(column))
                })?;
            }
            row.settings.shrink_to_fit();
            rows.push(row);
        }
        Ok(rows)
    }
}

/// What a label is, if it belongs to a row that is no character.
fn stray(label: &str) -> Option<&'static str> {
    match label.trim_end_matches(':').to_lowercase().as_str() {
        "total" | "totals" | "sum" | "subtotal" | "grand total" => Some("a spreadsheet's sum"),
        "```" => Some("the end of a pasted code block"),
        _ => None,
    }
}
