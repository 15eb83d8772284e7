//! A way to sort a study's setups into levels: by a group's labels, by the values of a key, or by difficulty.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::field::Field;
use super::setup_grid::{Axis, SetupGrid};
use super::study::Study;
use crate::error::Result;
use crate::input::form::{Form, Value};
use crate::input::name;
use crate::learning::setup::Kind;
use crate::rules::Rules;

pub const DIFFICULTY: &str = "difficulty";

#[derive(Debug, Clone)]
pub struct Dimension {
    /// The axis that decides the level. None if every setup is on the same one.
    pub axis: Option<usize>,
    /// None for a group's labels.
    pub field: Option<usize>,
    /// Where the levels are not the axis's own positions: their values, and each position's level.
    gathered: Option<(Vec<Value>, Vec<u32>)>,
    /// It follows from every key, so each setup is a position. A forbidden one is on no level.
    pub is_difficulty: bool,
}

impl Dimension {
    pub fn of_axis(setup_grid: &SetupGrid, axis: usize) -> Self {
        let field = if let Axis::Sweep(field, _) = setup_grid.axes[axis] {
            Some(field)
        } else {
            None
        };
        Self {
            axis: Some(axis),
            field,
            gathered: None,
            is_difficulty: false,
        }
    }

    /// One dimension for each axis that has more than one position.
    pub fn varying(setup_grid: &SetupGrid) -> Vec<Self> {
        (0..setup_grid.axes.len())
            .filter(|&axis| setup_grid.axes[axis].len() > 1)
            .map(|axis| Self::of_axis(setup_grid, axis))
            .collect()
    }

    /// The axis of the group that `key` names.
    pub fn group(setup_grid: &SetupGrid, key: &str) -> Option<usize> {
        setup_grid.axes.iter().position(|axis| matches!(axis, Axis::Rows(group, _) if [group.key, group.column, group.noun].contains(&key)))
    }

    /// Every name that [`Self::named`] takes.
    pub fn names(setup_grid: &SetupGrid) -> Vec<String> {
        let groups = setup_grid.axes.iter().filter_map(|axis| {
            if let Axis::Rows(group, _) = axis {
                Some(group.column.to_owned())
            } else {
                None
            }
        });
        groups
            .chain(setup_grid.fields.iter().map(Field::name))
            .collect()
    }

    pub fn named(study: &Study, typed: &str, rules: &Rules) -> Result<Self> {
        let key = name::normal(typed);
        if key == DIFFICULTY && study.kind == Kind::Training {
            return Self::of_difficulty(study, rules);
        }
        if let Some(axis) = Self::group(study, &key) {
            return Ok(Self::of_axis(study, axis));
        }
        let field = study
            .fields
            .iter()
            .position(|field| field.name() == key || field.column() == key);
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
        Ok(Self {
            axis,
            field: Some(field),
            gathered: Some((values, levels)),
            is_difficulty: false,
        })
    }

    fn of_difficulty(study: &Study, rules: &Rules) -> Result<Self> {
        let difficulty = |index| Ok(study.case(index, rules)?.difficulty());
        let all: Vec<Option<i32>> = (0..study.setups())
            .into_par_iter()
            .map(difficulty)
            .collect::<Result<_>>()?;
        let mut values = Vec::from_iter(all.iter().flatten().copied().collect::<BTreeSet<i32>>());
        // A plot with no figures still needs a level to have none on.
        values.extend(values.is_empty().then_some(0));
        let levels = all
            .iter()
            .map(|own| {
                own.map_or(u32::MAX, |own| {
                    values.partition_point(|&less| less < own) as u32
                })
            })
            .collect();
        Ok(Self {
            axis: None,
            field: None,
            gathered: Some((values.into_iter().map(Value::Whole).collect(), levels)),
            is_difficulty: true,
        })
    }

    pub fn len(&self, setup_grid: &SetupGrid) -> usize {
        match (&self.gathered, self.axis) {
            (Some((values, _)), _) => values.len(),
            (None, axis) => axis.map_or(1, |axis| setup_grid.axes[axis].len()),
        }
    }

    /// The level of the setup numbered `index`.
    pub fn level(&self, setup_grid: &SetupGrid, index: usize) -> usize {
        let position = self
            .axis
            .map_or(if self.is_difficulty { index } else { 0 }, |axis| {
                setup_grid.position(index, axis)
            });
        self.gathered
            .as_ref()
            .map_or(position, |(_, levels)| levels[position] as usize)
    }

    /// Empty for a group's labels.
    pub fn value(&self, setup_grid: &SetupGrid, level: usize) -> Value {
        match (&self.gathered, self.axis.map(|axis| &setup_grid.axes[axis])) {
            (Some((values, _)), _) => values[level],
            (None, Some(Axis::Sweep(_, values))) => values.get(level),
            _ => Value::Empty,
        }
    }

    pub fn form(&self, setup_grid: &SetupGrid) -> Option<Form> {
        self.field
            .map(|field| setup_grid.fields[field].form())
            .or(self.is_difficulty.then_some(Form::LEVEL))
    }

    fn rows<'a>(
        &self,
        setup_grid: &'a SetupGrid,
    ) -> Option<(super::group::Group, &'a [super::group::NamedRow])> {
        match self.axis.map(|axis| &setup_grid.axes[axis]) {
            Some(Axis::Rows(group, rows)) if self.field.is_none() => Some((*group, rows)),
            _ => None,
        }
    }

    pub fn column(&self, setup_grid: &SetupGrid) -> String {
        self.field
            .map(|field| setup_grid.fields[field].column())
            .or(self
                .rows(setup_grid)
                .map(|(group, _)| group.column.to_owned()))
            .or(self.is_difficulty.then(|| DIFFICULTY.to_owned()))
            .unwrap_or_default()
    }

    pub fn title(&self, setup_grid: &SetupGrid) -> String {
        self.field
            .map(|field| setup_grid.fields[field].label())
            .or(self
                .rows(setup_grid)
                .map(|(group, _)| group.noun.to_owned()))
            .unwrap_or_else(|| self.column(setup_grid))
    }

    fn months(&self, setup_grid: &SetupGrid, level: usize) -> Option<String> {
        match &setup_grid.axes[self.axis.filter(|_| self.gathered.is_none())?] {
            Axis::Sweep(_, values) => values.months(level),
            Axis::Rows(..) => None,
        }
    }

    /// A level as it stands under the dimension's title.
    pub fn label(&self, setup_grid: &SetupGrid, level: usize) -> String {
        match (self.rows(setup_grid), self.form(setup_grid)) {
            (Some((_, rows)), _) => rows[level].label.clone(),
            (_, form) => self
                .months(setup_grid, level)
                .or(form.map(|form| form.say(self.value(setup_grid, level))))
                .unwrap_or_default(),
        }
    }

    /// A level as it stands alone.
    pub fn phrase(&self, setup_grid: &SetupGrid, level: usize) -> String {
        match self.field {
            Some(field) => self
                .months(setup_grid, level)
                .unwrap_or_else(|| setup_grid.fields[field].phrase(self.value(setup_grid, level))),
            None if self.is_difficulty => format!("{DIFFICULTY} {}", self.value(setup_grid, level)),
            None => self
                .rows(setup_grid)
                .map_or_else(String::new, |(_, rows)| rows[level].short(level)),
        }
    }
}
