//! A group's rows, written inline or kept in a roster.

use std::sync::Arc;

use super::group::{Group, NamedRow};
use super::roster::{LABEL, Roster, WEIGHT};
use super::study::Study;
use super::sweepable::Sweepable;
use crate::error::{Place, Result};
use crate::input::form::Form;
use crate::input::tree::Node;
use crate::input::{name, typed};
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::words;

const WEIGHT_FORM: Form = Form::Decimal(0.0, 1e9);

/// What a key of a row, or a column of a roster, stands for.
#[derive(Clone, Copy)]
enum RowKey {
    Label,
    Weight,
    /// One of the study's fields, by its position.
    Field {
        field: usize,
        form: Form,
    },
}

impl RowKey {
    fn is_same_as(self, other: Self) -> bool {
        match (self, other) {
            (Self::Field { field, .. }, Self::Field { field: other, .. }) => field == other,
            (Self::Label, Self::Label) | (Self::Weight, Self::Weight) => true,
            _ => false,
        }
    }

    fn takes_whole_numbers(self) -> bool {
        matches!(
            self,
            Self::Field {
                form: Form::Whole(..) | Form::WholeOr(_),
                ..
            }
        )
    }
}

impl NamedRow {
    fn set(&mut self, key: RowKey, text: &str) -> Result<()> {
        match key {
            RowKey::Label => text.clone_into(&mut self.label),
            RowKey::Weight => {
                let weight = WEIGHT_FORM.value(typed::share(text)?)?;
                self.weight = weight.number().unwrap_or(1.0);
            }
            RowKey::Field { field, form } => self.settings.push((field, form.read(text)?)),
        }
        Ok(())
    }
}

impl Group {
    /// A row that sets nothing yet, named by its number.
    fn empty_row(self, position: usize) -> NamedRow {
        NamedRow::new(self.label_by_number(position), 1.0, Vec::new())
    }

    fn label_by_number(self, position: usize) -> String {
        format!("{} {}", self.noun, position + 1)
    }

    fn row_key(
        self,
        typed: &str,
        place: &Place,
        study: &mut Study,
        rules: &Rules,
    ) -> Result<RowKey> {
        let key = name::normal(typed);
        if key == WEIGHT {
            return Ok(RowKey::Weight);
        }
        if [LABEL, "name", self.noun].contains(&key.strip_suffix("_name").unwrap_or(&key)) {
            return Ok(RowKey::Label);
        }
        if let Some((field, form)) = study.field(&key, place, rules)? {
            return Ok(RowKey::Field { field, form });
        }
        let mut known = vec![LABEL.to_owned(), WEIGHT.to_owned()];
        known.extend(study.kind.field_names(&key, rules));
        Err(name::unknown("key", typed, known).at(place))
    }

    pub(super) fn read_inline(
        self,
        node: &Node,
        study: &mut Study,
        rules: &Rules,
    ) -> Result<Vec<NamedRow>> {
        let mut rows = Vec::new();
        for item in node.items() {
            let mut row = self.empty_row(rows.len());
            let mut keys: Vec<RowKey> = Vec::new();
            for entry in rules.entries(item, &[])? {
                let key = self.row_key(&entry.key, &entry.place, study, rules)?;
                if keys.iter().any(|earlier| earlier.is_same_as(key)) {
                    let typed = words::quoted(&entry.key);
                    return Err(entry
                        .place
                        .error(format!("{typed} repeats an earlier key; keep one")));
                }
                entry.parse(|text| row.set(key, text))?;
                keys.push(key);
            }
            rows.push(row);
        }
        if rows.is_empty() {
            let why = format!(
                "{} is empty; give at least one row, or leave it out",
                self.key
            );
            return Err(node.place.error(why));
        }
        Ok(rows)
    }

    /// The roster's rows. Its notes go to the study.
    pub(super) fn read_roster(
        self,
        roster: &Roster,
        study: &mut Study,
        rules: &Rules,
    ) -> Result<Vec<NamedRow>> {
        let mut columns = Vec::new();
        for (column, key) in roster.keys() {
            columns.push((
                column,
                self.row_key(key, &roster.place(column), study, rules)?,
            ));
        }
        // Infinite Horizons counts its levels in percent.
        let counts_in_percent = study.kind != StudyKind::Training;
        let is_field = |(_, key): &&(usize, RowKey)| matches!(key, RowKey::Field { .. });
        let fields = columns.iter().filter(is_field).count();
        let mut rows = Vec::with_capacity(roster.rows);
        let notes = roster.read(|cells| {
            let mut row = NamedRow::new(String::new(), 1.0, Vec::with_capacity(fields));
            for &(column, key) in &columns {
                let Some(mut text) = cells.value(column) else {
                    continue;
                };
                if counts_in_percent && key.takes_whole_numbers() {
                    text = text.strip_suffix('%').unwrap_or(text);
                }
                row.set(key, text)
                    .map_err(|error| cells.at(column, error))?;
            }
            if row.label.is_empty() {
                row.label = self.label_by_number(rows.len());
            }
            row.settings.shrink_to_fit();
            rows.push(row);
            Ok(())
        })?;
        study.notes.extend(notes.map(Arc::new));
        Ok(rows)
    }
}
