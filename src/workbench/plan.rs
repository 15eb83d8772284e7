//! The plan for one setup, as `tutelage plan` gives it.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::fields;
use super::work::Work;
use crate::commands::Files;
use crate::error::{Error, Result};
use crate::input::form::Value;
use crate::input::typed;
use crate::learning::setup::Kind;
use crate::learning::training::{KEYS, Training};
use crate::plan::counsel::Counsel;
use crate::plan::{PlanOptions, WEEK_COST};
use crate::render::{html, plot};
use crate::report::plan::Given;
use crate::scenario::Scenario;
use crate::scenario::group::Setting;
use crate::scenario::setup_grid::Axis;
use crate::scenario::study::Study;
use crate::words;

/// Of one axis, to choose among.
const MOST_CHOICES: usize = 200;

#[derive(Deserialize)]
pub struct PlanForm {
    work: Work,
    values: Map<String, Json>,
    width: Option<f64>,
}

/// For each training study, the values that it holds fixed and those that each of its axes offers.
pub fn setups(scenario: &Scenario) -> Json {
    let taken = fields::plan(&scenario.rules);
    let study = |study: &Study| {
        let values = |settings: &[Setting]| -> Map<String, Json> {
            let all = settings.iter().map(|&(field, value)| {
                (
                    study.fields[field].name(),
                    fields::held(&study.fields[field], value).into(),
                )
            });
            all.filter(|(key, _)| taken.iter().any(|own| own.key == *key))
                .collect()
        };
        let axis = |(axis, own): (usize, &Axis)| {
            let choice = |position: usize| match own {
                Axis::Sweep(field, sweep) => (
                    study.phrase(axis, position),
                    values(&[(*field, sweep.get(position))]),
                ),
                Axis::Rows(_, rows) => (
                    study.phrase(axis, position),
                    values(&rows[position].settings),
                ),
            };
            let choices: Vec<_> = (0..own.len().min(MOST_CHOICES)).map(choice).collect();
            let title = crate::scenario::dimension::Dimension::of_axis(study, axis).title(study);
            choices
                .iter()
                .any(|own| !own.1.is_empty())
                .then(|| json!({ "title": words::capitalised(&title), "choices": choices }))
        };
        json!({ "name": study.name, "fixed": values(&study.fixed), "axes": Vec::from_iter(study.axes.iter().enumerate().filter_map(axis)) })
    };
    scenario
        .studies
        .iter()
        .filter(|study| study.kind == Kind::Training)
        .map(study)
        .collect()
}

/// Returns the flag that says the same.
fn set(
    training: &mut Training,
    options: &mut PlanOptions,
    key: &str,
    text: &str,
) -> Result<String> {
    let number = || Ok::<_, Error>(WEEK_COST.read(text)?.number().unwrap_or_default());
    match (key, KEYS.iter().find(|own| own.name() == key)) {
        (_, Some(own)) => training.set(own, own.form.read(text)?),
        ("downtime", _) => options.downtime_days = typed::days(text)?,
        ("chance", _) => options.chance = Some(typed::chance(text)?),
        ("week_cost", _) => options.week_cost = number()?,
        ("teacher_weight", _) => options.teacher_weight = number()?,
        _ if !typed::yes_no(text)? => return Ok(String::new()),
        ("whole_weeks", _) => {
            options.whole_weeks = true;
            return Ok("--whole-weeks".to_owned());
        }
        _ => {
            training.house.push(key.to_owned());
            return Ok(format!("--house={}", key.trim_start_matches("house.")));
        }
    }
    Ok(format!("--{}={text}", key.replace('_', "-")))
}

pub fn of(saved: &Files, form: &PlanForm) -> Result<Json> {
    let rules = form.work.rules(saved)?;
    let (mut training, mut options, mut flags) = (
        Training::default(),
        PlanOptions::default(),
        vec!["plan".to_owned()],
    );
    let typed: IndexMap<&str, &str> = form
        .values
        .iter()
        .filter_map(|(key, text)| Some((key.as_str(), text.as_str()?.trim())))
        .collect();
    for field in fields::plan(&rules) {
        match typed
            .get(field.key.as_str())
            .filter(|text| !text.is_empty())
            .map(|text| set(&mut training, &mut options, &field.key, text))
        {
            Some(Err(error)) => {
                return Ok(
                    json!({ "fault": { "path": [field.key], "message": words::capitalised(&error.message) } }),
                );
            }
            flag => flags.extend(flag.transpose()?.filter(|flag| !flag.is_empty())),
        }
    }
    training.complete(&rules)?;
    options.check(training.attempts)?;
    // The form shows every key, so nothing is taken for granted.
    let keys: Vec<(_, Value)> = KEYS.iter().map(|key| (key, training.get(key))).collect();
    let mut document = Counsel::of(&training, &rules, options).document(&Given {
        keys: &keys,
        has_downtime: true,
    })?;
    let width = form.width.unwrap_or(plot::WIDE).clamp(320.0, plot::WIDE);
    let drawn = document.plots.iter_mut().map(|own| {
        own.notes.truncate(1);
        plot::svg(&plot::draw(own, width), &own.title)
    });
    Ok(json!({
        "plots": drawn.collect::<Result<Vec<_>>>()?,
        "text": html::text(&document.text)?,
        "json": document.json,
        "command": words::command(flags.into_iter().chain(form.work.rule_flags(saved, false)?)),
    }))
}
