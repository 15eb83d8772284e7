//! A way to sort a study's setups into levels: by a group's labels, or by the values of a key.

use super::field::Field;
use super::study::{Axis, Study};
use crate::error::Result;
use crate::input::form::{Form, Value};
use crate::input::name;
use crate::rules::Rules;
use crate::words;

#[derive(Debug, Clone)]
pub struct Facet {
    /// The axis that decides the level. None if every setup is on the same one.
    pub axis: Option<usize>,
    /// None for a group's labels.
    pub field: Option<usize>,
    /// Where the levels are not the axis's own positions: their values, and each position's level.
    gathered: Option<(Vec<Value>, Vec<u32>)>,
}

impl Facet {
    pub fn of_axis(study: &Study, axis: usize) -> Self {
        let field = if let Axis::Sweep(field, _) = study.axes[axis] { Some(field) } else { None };
        Self { axis: Some(axis), field, gathered: None }
    }

    /// One facet for each axis that has more than one position.
    pub fn varying(study: &Study) -> Vec<Self> {
        (0..study.axes.len())
            .filter(|&axis| study.axes[axis].len() > 1)
            .map(|axis| Self::of_axis(study, axis))
            .collect()
    }

    /// The axis of the group that `key` names.
    pub fn group(study: &Study, key: &str) -> Option<usize> {
        study.axes.iter().position(|axis| matches!(axis, Axis::Rows(group, _) if [group.key, group.column, group.noun].contains(&key)))
    }

    /// Every name that [`Self::named`] takes.
    pub fn names(study: &Study) -> Vec<String> {
        let groups = study.axes.iter().filter_map(|axis| {
            if let Axis::Rows(group, _) = axis { Some(group.column.to_owned()) } else { None }
        });
        groups.chain(study.fields.iter().map(Field::name)).collect()
    }

    pub fn named(study: &Study, typed: &str, rules: &Rules) -> Result<Self> {
        let key = name::normal(typed);
        if let Some(axis) = Self::group(study, &key) {
            return Ok(Self::of_axis(study, axis));
        }
        let field =
            study.fields.iter().position(|field| field.name() == key || field.column() == key);
        let field = field.ok_or_else(|| name::unknown("key", typed, Self::names(study)))?;
        // A level follows from the attributes, if those are what varies.
        let sources = |other: &usize| {
            *other == field
                || key == "level"
                    && ["primary", "secondary"].contains(&study.fields[*other].column().as_str())
        };
        let sources: Vec<usize> = (0..study.fields.len()).filter(sources).collect();
        let axes: Vec<usize> = (0..study.axes.len())
            .filter(|&axis| sources.iter().any(|&source| study.axes[axis].sets(source)))
            .collect();
        let axis = match axes[..] {
            [] => None,
            [axis] if matches!(study.axes[axis], Axis::Sweep(own, _) if own == field) => {
                return Ok(Self::of_axis(study, axis));
            }
            [axis] => Some(axis),
            _ => {
                return Err(crate::error::Error::input(
                    "level follows from two things that vary here; name primary or secondary",
                ));
            }
        };
        let (mut values, mut levels, mut seen) =
            (Vec::new(), Vec::new(), std::collections::HashMap::new());
        for position in 0..axis.map_or(1, |axis| study.axes[axis].len()) {
            let value = study.fields[field]
                .get(&study.case(axis.map_or(0, |axis| position * study.stride(axis)), rules)?);
            levels.push(*seen.entry(value.to_string()).or_insert_with(|| {
                values.push(value);
                values.len() as u32 - 1
            }));
        }
        Ok(Self { axis, field: Some(field), gathered: Some((values, levels)) })
    }

    pub fn len(&self, study: &Study) -> usize {
        match (&self.gathered, self.axis) {
            (Some((values, _)), _) => values.len(),
            (None, axis) => axis.map_or(1, |axis| study.axes[axis].len()),
        }
    }

    /// The level of the setup numbered `index`.
    pub fn level(&self, study: &Study, index: usize) -> usize {
        let position = self.axis.map_or(0, |axis| study.position(index, axis));
        self.gathered.as_ref().map_or(position, |(_, levels)| levels[position] as usize)
    }

    /// Empty for a group's labels.
    pub fn value(&self, study: &Study, level: usize) -> Value {
        match (&self.gathered, self.axis.map(|axis| &study.axes[axis])) {
            (Some((values, _)), _) => values[level],
            (None, Some(Axis::Sweep(_, values))) => values.get(level),
            _ => Value::Empty,
        }
    }

    pub fn form(&self, study: &Study) -> Option<Form> {
        self.field.map(|field| study.fields[field].form())
    }

    fn rows<'a>(
        &self,
        study: &'a Study,
    ) -> Option<(super::group::Group, &'a [super::group::NamedRow])> {
        match self.axis.map(|axis| &study.axes[axis]) {
            Some(Axis::Rows(group, rows)) if self.field.is_none() => Some((*group, rows)),
            _ => None,
        }
    }

    pub fn column(&self, study: &Study) -> String {
        self.field
            .map(|field| study.fields[field].column())
            .or(self.rows(study).map(|(group, _)| group.column.to_owned()))
            .unwrap_or_default()
    }

    pub fn title(&self, study: &Study) -> String {
        self.field
            .map(|field| study.fields[field].label())
            .or(self.rows(study).map(|(group, _)| group.noun.to_owned()))
            .unwrap_or_default()
    }

    /// A level as it stands under the facet's title.
    pub fn label(&self, study: &Study, level: usize) -> String {
        match (self.rows(study), self.form(study)) {
            (Some((_, rows)), _) => rows[level].label.clone(),
            (_, form) => form.map_or(String::new(), |form| form.say(self.value(study, level))),
        }
    }

    /// A level as it stands alone.
    pub fn phrase(&self, study: &Study, level: usize) -> String {
        match self.field {
            Some(field) => study.fields[field].phrase(self.value(study, level)),
            None => words::shortened(&self.label(study, level), 200),
        }
    }
}
