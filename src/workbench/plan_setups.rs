//! The scenario's setups that the Plan tab offers, to fill its form from.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::fields::{self, FormField};
use crate::input::form::Value;
use crate::learning::setup::StudyKind;
use crate::scenario::Scenario;
use crate::scenario::dimension::Dimension;
use crate::scenario::group::Setting;
use crate::scenario::setup_grid::Axis;
use crate::scenario::study::Study;
use crate::words;

/// Of one axis, to choose among.
const MOST_CHOICES: usize = 200;

/// By key, what to put in its field.
type FieldValues = Map<String, Json>;

#[derive(Serialize)]
pub struct StudySetups {
    name: String,
    fixed: FieldValues,
    axes: Vec<AxisChoices>,
}

#[derive(Serialize)]
struct AxisChoices {
    title: String,
    choices: Vec<AxisChoice>,
}

#[derive(Serialize)]
struct AxisChoice {
    label: String,
    values: FieldValues,
}

/// For each training study, the values that it holds fixed and those that each of its axes offers.
pub fn setups(scenario: &Scenario) -> Vec<StudySetups> {
    let form = fields::plan(&scenario.rules);
    let studies = scenario.studies.iter();
    studies
        .filter(|study| study.kind == StudyKind::Training)
        .map(|study| StudySetups {
            name: study.name.clone(),
            fixed: field_values(study, &study.fixed, &form),
            axes: (0..study.axes.len())
                .filter_map(|axis| axis_choices(study, axis, &form))
                .collect(),
        })
        .collect()
}

/// None if the axis sets nothing that is in the `form`.
fn axis_choices(study: &Study, axis: usize, form: &[FormField]) -> Option<AxisChoices> {
    let mut choices = Vec::new();
    for position in 0..study.axes[axis].len().min(MOST_CHOICES) {
        let values = match &study.axes[axis] {
            Axis::Sweep(field, sweep) => {
                field_values(study, &[(*field, sweep.get(position))], form)
            }
            Axis::Rows(_, rows) => field_values(study, &rows[position].settings, form),
        };
        let label = study.phrase(axis, position);
        choices.push(AxisChoice { label, values });
    }
    if choices.iter().all(|choice| choice.values.is_empty()) {
        return None;
    }
    let title = words::capitalised(&Dimension::of_axis(study, axis).title(study));
    Some(AxisChoices { title, choices })
}

/// Those of the `settings` that the `form` has a field for.
fn field_values(study: &Study, settings: &[Setting], form: &[FormField]) -> FieldValues {
    let mut values = FieldValues::new();
    for &(field, value) in settings {
        let field = &study.fields[field];
        let key = field.name();
        if form.iter().any(|in_form| in_form.key == key) {
            let text = match value {
                Value::Flag(flag) => flag.to_string(),
                _ => field.form().say(value),
            };
            values.insert(key, text.into());
        }
    }
    values
}
