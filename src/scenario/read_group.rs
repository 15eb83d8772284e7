//! A group's rows, written inline or kept in a roster.

use std::sync::Arc;

use super::field::Field;
use super::group::{Group, NamedRow};
use super::roster::{LABEL, Roster, Vocabulary};
use super::study::Study;
use crate::error::{Place, Result};
use crate::input::form::Form;
use crate::input::name;
use crate::input::tree::Node;
use crate::input::typed;
use crate::learning::setup::Kind;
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
            Head::Weight => {
                self.weight = WEIGHT.value(typed::share(text)?)?.number().unwrap_or(1.0)
            }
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

    /// Reads a key, which must be none of the `earlier` ones.
    fn head(
        self,
        typed: &str,
        place: &Place,
        earlier: &[Head],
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
                    name::unknown("key", typed, known).at(place)
                })?,
        };
        match earlier.iter().any(|other| other.same(head)) {
            true => Err(place.error(format!(
                "{} repeats an earlier key; keep one",
                words::quoted(typed)
            ))),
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
                let head = self.head(&entry.key, &entry.place, &heads, study, rules)?;
                entry.parse(|text| row.fill(head, text))?;
                heads.push(head);
            }
            rows.push(row);
        }
        match rows.is_empty() {
            true => Err(node.place.error(format!(
                "{} is empty; give at least one row, or leave it out",
                self.key
            ))),
            false => Ok(rows),
        }
    }

    pub fn vocabulary(self, kind: Kind, rules: &Rules) -> Vocabulary {
        let fields = Field::usual(kind, rules);
        let (mut keys, columns): (Vec<_>, Vec<_>) = fields
            .iter()
            .map(|field| (field.name(), field.column()))
            .unzip();
        let flags = fields
            .iter()
            .filter(|field| field.form() == Form::Flag)
            .map(Field::name)
            .collect();
        keys.splice(0..0, [LABEL, "weight"].map(str::to_owned));
        let others: Vec<String> = columns
            .into_iter()
            .filter(|column| !keys.contains(column))
            .collect();
        keys.extend(
            others.into_iter().chain(
                rules
                    .keys()
                    .into_iter()
                    .filter(|key| rules.number(key).is_some()),
            ),
        );
        Vocabulary {
            noun: self.noun,
            keys,
            flags,
            takes_house: kind == Kind::Training,
        }
    }

    /// The roster's rows. Its notes go to the study.
    pub(super) fn roster(
        self,
        roster: &Roster,
        study: &mut Study,
        rules: &Rules,
    ) -> Result<Vec<NamedRow>> {
        let head = |(column, key)| {
            Ok((
                column,
                self.head(key, &roster.place(column), &[], study, rules)?,
            ))
        };
        let heads: Vec<(usize, Head)> = roster.keys().map(head).collect::<Result<_>>()?;
        let (mut rows, is_percentile) = (
            Vec::with_capacity(roster.rows),
            study.kind != Kind::Training,
        );
        let notes = roster.read(|line| {
            let mut row = self.row(rows.len());
            for &(column, head) in &heads {
                let Some(text) = line.value(column)? else {
                    continue;
                };
                // Infinite Horizons counts its levels in percent.
                let is_level = is_percentile
                    && matches!(head, Head::Field(_, Form::Whole(..) | Form::WholeOr(_)));
                let text = text.strip_suffix('%').filter(|_| is_level).unwrap_or(text);
                row.fill(head, text)
                    .map_err(|error| line.at(column, error))?;
            }
            row.settings.shrink_to_fit();
            rows.push(row);
            Ok(())
        })?;
        study.notes.extend(notes.map(Arc::new));
        Ok(rows)
    }
}
