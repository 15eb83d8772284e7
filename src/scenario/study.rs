//! A study: lists, ranges and groups of rows, crossed into numbered setups.
//!
//! Setups are never stored. Each is built from its number, the last axis varying fastest.

use std::borrow::Cow;

use rayon::prelude::*;

use super::field::{Case, Field};
use super::group::{Group, NamedRow, Setting};
use crate::error::{Place, Result};
use crate::input::form::Value;
use crate::input::sweep::Sweep;
use crate::learning::key::Key;
use crate::learning::setup::Kind;
use crate::rules::Rules;
use crate::words;

pub const MOST_SETUPS: usize = 5_000_000;

#[derive(Debug, Clone)]
pub struct Study {
    pub name: String,
    pub kind: Kind,
    /// The study's columns.
    pub fields: Vec<Field>,
    /// Where the scenario first sets each field, if it does.
    pub field_places: Vec<Option<Place>>,
    pub fixed: Vec<Setting>,
    pub axes: Vec<Axis>,
    pub place: Place,
}

#[derive(Debug, Clone)]
pub enum Axis {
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

    pub fn sets(&self, field: usize) -> bool {
        match self {
            Self::Sweep(own, _) => *own == field,
            Self::Rows(_, rows) => rows.iter().any(|row| row.value(field).is_some()),
        }
    }
}

impl Study {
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

    pub fn case<'a>(&self, index: usize, rules: &'a Rules) -> Result<Case<'a>> {
        self.case_with(index, rules, &[])
    }

    /// A setup with some `changes` on top of its own values.
    pub fn case_with<'a>(
        &self,
        index: usize,
        rules: &'a Rules,
        changes: &[(Field, Value)],
    ) -> Result<Case<'a>> {
        let mut case =
            Case { setup: self.kind.default_setup(), rules: Cow::Borrowed(rules), weight: 1.0 };
        let set = |case: &mut Case<'_>, settings: &[Setting]| {
            settings.iter().for_each(|&(field, value)| self.fields[field].set(case, value));
        };
        set(&mut case, &self.fixed);
        let mut rest = index;
        for axis in self.axes.iter().rev() {
            let position = rest % axis.len();
            rest /= axis.len();
            match axis {
                Axis::Sweep(field, values) => set(&mut case, &[(*field, values.get(position))]),
                Axis::Rows(_, rows) => {
                    set(&mut case, &rows[position].settings);
                    case.weight *= rows[position].weight;
                }
            }
        }
        changes.iter().for_each(|(field, value)| field.set(&mut case, *value));
        let swept = if let Cow::Owned(rules) = &case.rules { rules.check() } else { Ok(()) };
        match swept.and_then(|()| case.setup.complete(&case.rules)) {
            Ok(()) => Ok(case),
            Err(error) => Err(error.about(self.describe(index)).at(&self.place)),
        }
    }

    /// Builds every setup once, to find any whose keys do not fit together.
    pub fn check(&self, rules: &Rules) -> Result<()> {
        (0..self.setups())
            .into_par_iter()
            .find_map_first(|index| self.case(index, rules).err())
            .map_or(Ok(()), Err)
    }

    /// A position on an axis, in words.
    pub fn phrase(&self, axis: usize, position: usize) -> String {
        match &self.axes[axis] {
            Axis::Sweep(field, values) => self.fields[*field].phrase(values.get(position)),
            Axis::Rows(_, rows) => words::shortened(&rows[position].label, 60),
        }
    }

    /// What sets a setup apart from the others, in words.
    pub fn describe(&self, index: usize) -> String {
        let phrases: Vec<String> = (0..self.axes.len())
            .map(|axis| self.phrase(axis, self.position(index, axis)))
            .collect();
        if phrases.is_empty() { self.name.clone() } else { phrases.join(", ") }
    }

    /// The single values that no row overrides, in words.
    pub fn held_fixed(&self) -> Vec<String> {
        let held =
            self.fixed.iter().filter(|(field, _)| !self.axes.iter().any(|axis| axis.sets(*field)));
        let lone = (0..self.axes.len())
            .filter(|&axis| self.axes[axis].len() == 1)
            .map(|axis| self.phrase(axis, 0));
        held.map(|&(field, value)| self.fields[field].phrase(value)).chain(lone).collect()
    }

    /// The study with these keys left at their defaults, and their axes gone.
    pub fn without(&self, columns: &[&str]) -> Self {
        let kept = |field: usize| !columns.contains(&self.fields[field].column().as_str());
        let mut study = self.clone();
        study.fixed.retain(|&(field, _)| kept(field));
        study.axes.retain_mut(|axis| match axis {
            Axis::Sweep(field, _) => kept(*field),
            Axis::Rows(_, rows) => {
                rows.iter_mut().for_each(|row| row.settings.retain(|&(field, _)| kept(field)));
                true
            }
        });
        study
    }

    /// The study with one value for a key, in place of any that it had.
    pub fn with(&self, key: &Key, value: Value) -> Self {
        let mut study = self.without(&[key.column]);
        study.fixed.push((key.position, value));
        study
    }

    /// The position of the field that `key` names, and the form of its values. Adds a rule key's column.
    pub(super) fn field(
        &mut self,
        key: &str,
        place: &Place,
        rules: &Rules,
    ) -> Result<Option<(usize, crate::input::form::Form)>> {
        let Some((field, form)) =
            Field::find(key, self.kind, rules).map_err(|error| error.at(place))?
        else {
            return Ok(None);
        };
        let column = field.column();
        let position =
            self.fields.iter().position(|known| known.column() == column).unwrap_or_else(|| {
                self.fields.push(field);
                self.field_places.push(None);
                self.fields.len() - 1
            });
        self.field_places[position].get_or_insert_with(|| place.clone());
        Ok(Some((position, form)))
    }
}
