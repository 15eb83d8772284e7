//! Lists, ranges and groups of rows, crossed into numbered setups.
//!
//! Setups are never stored. Each is built from its number, the last axis varying fastest.

use std::sync::Arc;

use super::field::Field;
use super::group::{Group, NamedRow, Setting};
use super::roster::Notes;
use crate::error::{Place, Result};
use crate::input::form::{Form, Value};
use crate::input::sweep::Sweep;
use crate::input::tree::{Entry, Item};

#[derive(Debug, Clone)]
pub struct SetupGrid {
    pub name: String,
    /// What its setups have values for. Elsewhere a field is known by its position here.
    pub fields: Vec<Field>,
    /// Where the scenario first sets each field, if it does.
    pub field_places: Vec<Option<Place>>,
    /// The single values, which hold for every setup unless a row says otherwise.
    pub fixed: Vec<Setting>,
    pub axes: Vec<Axis>,
    /// Of those groups whose rosters have any.
    pub notes: Vec<Arc<Notes>>,
    pub place: Place,
}

/// Something that varies between setups.
#[derive(Debug, Clone)]
pub enum Axis {
    /// A field, and the values that it runs through.
    Sweep(usize, Sweep),
    Rows(Group, Vec<NamedRow>),
}

impl Axis {
    pub fn len(&self) -> usize {
        match self {
            Self::Sweep(_, values) => values.len(),
            Self::Rows(_, rows) => rows.len(),
        }
    }

    pub fn group(&self) -> Option<Group> {
        match self {
            Self::Sweep(..) => None,
            Self::Rows(group, _) => Some(*group),
        }
    }

    pub fn sets(&self, field: usize) -> bool {
        match self {
            Self::Sweep(swept, _) => *swept == field,
            Self::Rows(_, rows) => rows.iter().any(|row| row.value(field).is_some()),
        }
    }
}

impl SetupGrid {
    /// With no name yet, and nothing set.
    pub fn new(fields: Vec<Field>, place: &Place) -> Self {
        Self {
            name: String::new(),
            field_places: vec![None; fields.len()],
            fields,
            fixed: Vec::new(),
            axes: Vec::new(),
            notes: Vec::new(),
            place: place.clone(),
        }
    }

    /// Hands each of a setup's values to `set`, the single ones first. Returns the setup's weight.
    pub fn apply(&self, setup: usize, mut set: impl FnMut(&Field, Value)) -> f64 {
        for &(field, value) in &self.fixed {
            set(&self.fields[field], value);
        }
        // The setup's number has a digit for each axis, the last axis's lowest.
        let mut higher_digits = setup;
        let mut weight = 1.0;
        for axis in self.axes.iter().rev() {
            let position = higher_digits % axis.len();
            higher_digits /= axis.len();
            match axis {
                Axis::Sweep(field, values) => set(&self.fields[*field], values.get(position)),
                Axis::Rows(_, rows) => {
                    for &(field, value) in &rows[position].settings {
                        set(&self.fields[field], value);
                    }
                    weight *= rows[position].weight;
                }
            }
        }
        weight
    }

    /// The position of the field that has this key.
    pub fn field_named(&self, key: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name() == key)
    }

    /// Reads a field's single value, or returns the axis of its several.
    pub(super) fn read_values(
        &mut self,
        field: usize,
        form: Form,
        entry: &Entry,
    ) -> Result<Option<Axis>> {
        let values = Sweep::read(form, &entry.node).map_err(|error| error.about(&entry.key))?;
        if values.len() > 1 || !matches!(entry.node.item, Item::Single { .. }) {
            return Ok(Some(Axis::Sweep(field, values)));
        }
        self.fixed.push((field, values.get(0)));
        Ok(None)
    }

    /// The position of a field that the scenario sets at this `place`. A rule key gets its column here.
    pub(super) fn column_for(&mut self, field: Field, place: &Place) -> usize {
        let column = field.column();
        let known = self
            .fields
            .iter()
            .position(|known| known.column() == column);
        let position = known.unwrap_or(self.fields.len());
        if known.is_none() {
            self.fields.push(field);
            self.field_places.push(None);
        }
        self.field_places[position].get_or_insert_with(|| place.clone());
        position
    }

    pub fn has_weightless_rows(&self) -> bool {
        self.axes.iter().any(
            |axis| matches!(axis, Axis::Rows(_, rows) if rows.iter().any(|row| row.weight == 0.0)),
        )
    }

    /// A setup's weight among those that differ from it only on the `averaged` axes.
    pub fn weight_among(&self, index: usize, averaged: &[usize]) -> f64 {
        let weight = |&axis: &usize| {
            if let Axis::Rows(_, rows) = &self.axes[axis] {
                rows[self.position(index, axis)].weight
            } else {
                1.0
            }
        };
        averaged.iter().map(weight).product()
    }

    pub fn notes_on(&self, noun: &str) -> Option<&Notes> {
        self.notes
            .iter()
            .map(|notes| &**notes)
            .find(|notes| notes.noun == noun)
    }

    pub fn setups(&self) -> usize {
        self.axes.iter().map(Axis::len).product()
    }

    /// How many setups lie between one position on an axis and the next.
    pub fn stride(&self, axis: usize) -> usize {
        self.axes[axis + 1..].iter().map(Axis::len).product()
    }

    pub fn position(&self, index: usize, axis: usize) -> usize {
        index / self.stride(axis) % self.axes[axis].len()
    }

    /// The setup that differs from `index` only in its position on one axis.
    pub fn moved(&self, index: usize, axis: usize, position: usize) -> usize {
        index - self.position(index, axis) * self.stride(axis) + position * self.stride(axis)
    }

    /// A position on an axis, in words.
    pub fn phrase(&self, axis: usize, position: usize) -> String {
        match &self.axes[axis] {
            Axis::Sweep(field, values) => values
                .months(position)
                .unwrap_or_else(|| self.fields[*field].phrase(values.get(position))),
            Axis::Rows(_, rows) => rows[position].short(position),
        }
    }

    /// What sets a setup apart from the others, in words.
    pub fn describe(&self, index: usize) -> String {
        let phrases: Vec<String> = (0..self.axes.len())
            .map(|axis| self.phrase(axis, self.position(index, axis)))
            .collect();
        if phrases.is_empty() {
            self.name.clone()
        } else {
            phrases.join(", ")
        }
    }

    /// The single values that no row overrides, in words.
    pub fn held_fixed(&self) -> Vec<String> {
        let mut phrases = Vec::new();
        for &(field, value) in &self.fixed {
            if !self.axes.iter().any(|axis| axis.sets(field)) {
                phrases.push(self.fields[field].phrase(value));
            }
        }
        let lone_axes = (0..self.axes.len()).filter(|&axis| self.axes[axis].len() == 1);
        phrases.extend(lone_axes.map(|axis| self.phrase(axis, 0)));
        phrases
    }
}
