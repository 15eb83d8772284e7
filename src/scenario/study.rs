//! A study: one kind of setup, over a grid of values.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use rayon::prelude::*;

use super::field::{Case, Field};
use super::setup_grid::{Axis, SetupGrid};
use super::sweepable::Sweepable;
use crate::error::{Error, Place, Result};
use crate::input::form::{Form, Value};
use crate::learning::key::Key;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;

#[derive(Debug, Clone)]
pub struct Study<K = StudyKind> {
    pub kind: K,
    pub setup_grid: SetupGrid,
}

impl<K> Deref for Study<K> {
    type Target = SetupGrid;

    fn deref(&self) -> &SetupGrid {
        &self.setup_grid
    }
}

impl<K> DerefMut for Study<K> {
    fn deref_mut(&mut self) -> &mut SetupGrid {
        &mut self.setup_grid
    }
}

impl<K: Sweepable> Study<K> {
    /// With no name yet, and nothing set.
    pub(super) fn blank(kind: K, place: &Place, rules: &Rules) -> Self {
        let setup_grid = SetupGrid::new(kind.usual_fields(rules), place);
        Self { kind, setup_grid }
    }

    pub fn case<'a>(&self, index: usize, rules: &'a Rules) -> Result<Case<'a, K::Setup>> {
        self.case_with(index, rules, &[])
    }

    /// A setup with some `changes` on top of its own values.
    pub fn case_with<'a>(
        &self,
        index: usize,
        rules: &'a Rules,
        changes: &[(Field, Value)],
    ) -> Result<Case<'a, K::Setup>> {
        let mut case = Case {
            setup: self.kind.blank_setup(),
            rules: Cow::Borrowed(rules),
            weight: 1.0,
        };
        case.weight = self.apply(index, |field, value| field.set(&mut case, value));
        for (field, value) in changes {
            field.set(&mut case, *value);
        }
        let about_setup = |error: Error| error.about(self.describe(index)).at(&self.place);
        // Only rules that the setup changed are its own copy, and need checking again.
        if let Cow::Owned(changed) = &case.rules {
            changed.check().map_err(about_setup)?;
        }
        self.kind
            .complete(&mut case.setup, &case.rules)
            .map_err(about_setup)?;
        Ok(case)
    }

    /// Builds every setup once, to find any whose keys do not fit together.
    pub fn check(&self, rules: &Rules) -> Result<()> {
        (0..self.setups())
            .into_par_iter()
            .find_map_first(|index| self.case(index, rules).err())
            .map_or(Ok(()), Err)
    }

    /// The study with these keys left at their defaults, and their axes gone.
    pub fn without(&self, columns: &[&str]) -> Self {
        let kept = |field: usize| !columns.contains(&self.fields[field].column().as_str());
        let mut study = self.clone();
        study.fixed.retain(|&(field, _)| kept(field));
        study.axes.retain_mut(|axis| match axis {
            Axis::Sweep(field, _) => kept(*field),
            Axis::Rows(_, rows) => {
                for row in rows {
                    row.settings.retain(|&(field, _)| kept(field));
                }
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
    ) -> Result<Option<(usize, Form)>> {
        let found = self.kind.find_field(key, rules);
        let Some((field, form)) = found.map_err(|error| error.at(place))? else {
            return Ok(None);
        };
        Ok(Some((self.column_for(field, place), form)))
    }
}

/// How many setups a study would have, while it is still being read.
pub(super) struct StudySize<'a> {
    pub setups: u128,
    pub place: &'a Place,
}

impl<'a> StudySize<'a> {
    pub fn of(axis_lengths: impl Iterator<Item = usize>, place: &'a Place) -> Self {
        let lengths = axis_lengths.map(|length| length as u128);
        Self {
            setups: lengths.fold(1, u128::saturating_mul),
            place,
        }
    }

    /// Refuses studies that have too many setups together, at the one that is largest.
    pub fn check_all<K: Sweepable>(sizes: &[Self]) -> Result<()> {
        let limit = K::MOST_SETUPS as u128;
        let setups = sizes.iter().map(|size| size.setups);
        let setups = setups.fold(0, u128::saturating_add);
        match sizes.iter().max_by_key(|size| size.setups) {
            Some(largest) if setups > limit => {
                Err(Error::past_limit(K::SETUPS_NOUN, setups, limit).at(largest.place))
            }
            _ => Ok(()),
        }
    }
}
