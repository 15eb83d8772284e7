//! A way to sort a study's setups into levels: by a group's labels, by the values of a key, or by difficulty.
//!
//! Mostly a level is a position on one axis of the grid. But a key that rows set, such as the
//! teachers' `training_value`, has one level for all the rows that agree on it.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

use super::field::Field;
use super::group::{Group, NamedRow};
use super::setup_grid::{Axis, SetupGrid};
use super::study::Study;
use crate::error::{Error, Result};
use crate::input::form::{Form, Value};
use crate::input::name;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;

pub const DIFFICULTY: &str = "difficulty";
/// Where a forbidden setup is, which has no difficulty.
const NO_LEVEL: u32 = u32::MAX;

#[derive(Debug, Clone)]
pub struct Dimension {
    /// The axis that decides the level. None if no one axis does.
    pub axis: Option<usize>,
    /// None for a group's labels, and for difficulty.
    pub field: Option<usize>,
    /// None where the levels are the axis's own positions.
    gathered: Option<GatheredLevels>,
    /// Difficulty follows from every key, so each setup counts as a position of its own.
    pub is_difficulty: bool,
}

/// Levels that each gather the positions with one value.
#[derive(Debug, Clone, Default)]
struct GatheredLevels {
    /// By level.
    values: Vec<Value>,
    /// By position.
    levels: Vec<u32>,
}

impl Dimension {
    pub fn of_axis(setup_grid: &SetupGrid, axis: usize) -> Self {
        let field = match setup_grid.axes[axis] {
            Axis::Sweep(field, _) => Some(field),
            Axis::Rows(..) => None,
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
        let is_named = |group: Group| [group.key, group.column, group.noun].contains(&key);
        setup_grid
            .axes
            .iter()
            .position(|axis| axis.group().is_some_and(is_named))
    }

    /// Every name that [`Self::named`] takes.
    pub fn names(setup_grid: &SetupGrid) -> Vec<String> {
        let groups = setup_grid.axes.iter().filter_map(Axis::group);
        let groups = groups.map(|group| group.column.to_owned());
        groups
            .chain(setup_grid.fields.iter().map(Field::name))
            .collect()
    }

    pub fn named(study: &Study, typed: &str, rules: &Rules) -> Result<Self> {
        let key = name::normal(typed);
        if key == DIFFICULTY && study.kind == StudyKind::Training {
            return Self::of_difficulty(study, rules);
        }
        if let Some(axis) = Self::group(study, &key) {
            return Ok(Self::of_axis(study, axis));
        }
        let is_named = |field: &Field| field.name() == key || field.column() == key;
        match study.fields.iter().position(is_named) {
            Some(field) => Self::of_field(study, field, rules),
            None => Err(name::unknown("key", typed, Self::names(study))),
        }
    }

    fn of_field(study: &Study, field: usize, rules: &Rules) -> Result<Self> {
        let axis = deciding_axis(study, field)?;
        if let Some(axis) = axis
            && matches!(study.axes[axis], Axis::Sweep(swept, _) if swept == field)
        {
            return Ok(Self::of_axis(study, axis));
        }
        let positions = axis.map_or(1, |axis| study.axes[axis].len());
        let stride = axis.map_or(0, |axis| study.stride(axis));
        let mut gathered = GatheredLevels::default();
        let mut level_by_value = HashMap::new();
        for position in 0..positions {
            let value = study.fields[field].get(&study.case(position * stride, rules)?);
            let level = level_by_value.entry(value.to_string()).or_insert_with(|| {
                gathered.values.push(value);
                gathered.values.len() as u32 - 1
            });
            gathered.levels.push(*level);
        }
        Ok(Self {
            axis,
            field: Some(field),
            gathered: Some(gathered),
            is_difficulty: false,
        })
    }

    fn of_difficulty(study: &Study, rules: &Rules) -> Result<Self> {
        let by_setup: Vec<Option<i32>> = (0..study.setups())
            .into_par_iter()
            .map(|setup| Ok(study.case(setup, rules)?.difficulty()))
            .collect::<Result<_>>()?;
        let distinct: BTreeSet<i32> = by_setup.iter().flatten().copied().collect();
        let mut distinct = Vec::from_iter(distinct);
        // A plot with no figures still needs a level to have none on.
        if distinct.is_empty() {
            distinct.push(0);
        }
        let level = |difficulty: i32| distinct.partition_point(|&lower| lower < difficulty) as u32;
        let levels = by_setup
            .iter()
            .map(|difficulty| difficulty.map_or(NO_LEVEL, level));
        let gathered = GatheredLevels {
            levels: levels.collect(),
            values: distinct.into_iter().map(Value::Whole).collect(),
        };
        Ok(Self {
            axis: None,
            field: None,
            gathered: Some(gathered),
            is_difficulty: true,
        })
    }

    /// How many levels it has.
    pub fn len(&self, setup_grid: &SetupGrid) -> usize {
        match &self.gathered {
            Some(gathered) => gathered.values.len(),
            None => self.axis.map_or(1, |axis| setup_grid.axes[axis].len()),
        }
    }

    /// The level of the setup with this number.
    pub fn level(&self, setup_grid: &SetupGrid, setup: usize) -> usize {
        let position = match self.axis {
            Some(axis) => setup_grid.position(setup, axis),
            None if self.is_difficulty => setup,
            None => 0,
        };
        match &self.gathered {
            Some(gathered) => gathered.levels[position] as usize,
            None => position,
        }
    }

    /// Empty for a group's labels.
    pub fn value(&self, setup_grid: &SetupGrid, level: usize) -> Value {
        if let Some(gathered) = &self.gathered {
            return gathered.values[level];
        }
        match self.axis.map(|axis| &setup_grid.axes[axis]) {
            Some(Axis::Sweep(_, values)) => values.get(level),
            _ => Value::Empty,
        }
    }

    /// None for a group's labels.
    pub fn form(&self, setup_grid: &SetupGrid) -> Option<Form> {
        match self.subject(setup_grid) {
            Subject::Field(field) => Some(field.form()),
            Subject::Labels { .. } => None,
            Subject::Difficulty => Some(Form::LEVEL),
        }
    }

    fn subject<'a>(&self, setup_grid: &'a SetupGrid) -> Subject<'a> {
        if let Some(field) = self.field {
            return Subject::Field(&setup_grid.fields[field]);
        }
        match self.axis.map(|axis| &setup_grid.axes[axis]) {
            Some(Axis::Rows(group, rows)) => Subject::Labels {
                group: *group,
                rows,
            },
            _ => Subject::Difficulty,
        }
    }

    /// Its column in the CSV files.
    pub fn column(&self, setup_grid: &SetupGrid) -> String {
        match self.subject(setup_grid) {
            Subject::Field(field) => field.column(),
            Subject::Labels { group, .. } => group.column.to_owned(),
            Subject::Difficulty => DIFFICULTY.to_owned(),
        }
    }

    /// Whether it is a number of uses or hours a week.
    pub fn is_pace(&self, setup_grid: &SetupGrid) -> bool {
        self.column(setup_grid).ends_with("per_week")
    }

    pub fn title(&self, setup_grid: &SetupGrid) -> String {
        match self.subject(setup_grid) {
            Subject::Field(field) => field.label(),
            Subject::Labels { group, .. } => group.noun.to_owned(),
            Subject::Difficulty => DIFFICULTY.to_owned(),
        }
    }

    /// A length in months, if that is how its sweep was written.
    fn months(&self, setup_grid: &SetupGrid, level: usize) -> Option<String> {
        match &setup_grid.axes[self.axis?] {
            Axis::Sweep(_, values) if self.gathered.is_none() => values.months(level),
            _ => None,
        }
    }

    /// A level as it stands under the dimension's title: "11".
    pub fn label(&self, setup_grid: &SetupGrid, level: usize) -> String {
        let value = self.value(setup_grid, level);
        match self.subject(setup_grid) {
            Subject::Field(field) => self
                .months(setup_grid, level)
                .unwrap_or_else(|| field.form().say(value)),
            Subject::Labels { rows, .. } => rows[level].label.clone(),
            Subject::Difficulty => value.to_string(),
        }
    }

    /// A level as it stands alone: "Training value 11".
    pub fn phrase(&self, setup_grid: &SetupGrid, level: usize) -> String {
        let value = self.value(setup_grid, level);
        match self.subject(setup_grid) {
            Subject::Field(field) => self
                .months(setup_grid, level)
                .unwrap_or_else(|| field.phrase(value)),
            Subject::Labels { rows, .. } => rows[level].short(level),
            Subject::Difficulty => format!("{DIFFICULTY} {value}"),
        }
    }
}

/// What a dimension's levels are of.
enum Subject<'a> {
    Field(&'a Field),
    Labels { group: Group, rows: &'a [NamedRow] },
    Difficulty,
}

/// The axis on which a field's value depends, if any. A `level` follows from the attributes too,
/// and so does a `goal` that is left to be the level.
fn deciding_axis(study: &Study, field: usize) -> Result<Option<usize>> {
    let mut sources = vec![field];
    let name = study.fields[field].name();
    let is_swept = |axis: &Axis| matches!(axis, Axis::Sweep(swept, _) if *swept == field);
    let is_always_given =
        study.fixed.iter().any(|&(fixed, _)| fixed == field) || study.axes.iter().any(is_swept);
    if name == "level" || (name == "goal" && !is_always_given) {
        let keys = ["level", "primary", "secondary"];
        sources.extend(keys.iter().filter_map(|key| study.field_named(key)));
    }
    let decides = |axis: &usize| sources.iter().any(|&source| study.axes[*axis].sets(source));
    let axes: Vec<usize> = (0..study.axes.len()).filter(decides).collect();
    match axes[..] {
        [] => Ok(None),
        [axis] => Ok(Some(axis)),
        _ => Err(Error::input(format!(
            "{name} follows from two things that vary here; name one of those, such as primary"
        ))),
    }
}
