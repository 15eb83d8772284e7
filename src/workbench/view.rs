//! The answer to every change: the texts as edited, the forms' values, and the exact figures.

use std::path::Path;

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use super::edit::{self, PathStep, Shape, TomlText};
use super::inline::inline;
use super::outline::{self, Outline, key_of};
use super::retarget::retarget;
use super::work::{OpenFile, Work};
use super::{fields, plan_setups};
use crate::commands::Files;
use crate::commands::figures::{self, FiguresRequest, OtherRules, StudyFigures};
use crate::engine::progress::Silent;
use crate::error::{Error, Result};
use crate::input::tree::Node;
use crate::render::{html, plot};
use crate::report::rules;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::words;

/// The starting rules, and two that are pinned.
const MOST_OTHERS: usize = 3;

#[derive(Deserialize)]
pub struct ViewRequest {
    work: Work,
    #[serde(default)]
    edits: Vec<Edit>,
    /// Other texts of the rules file, to set beside it.
    #[serde(default)]
    others: Vec<OpenFile>,
    /// By study, the column that its plots go by.
    #[serde(default)]
    by: std::collections::HashMap<String, String>,
    /// Of a plot.
    width: Option<f64>,
}

#[derive(Deserialize)]
struct Edit {
    paper: FileRole,
    path: Vec<PathStep>,
    #[serde(flatten)]
    change: EditAction,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum FileRole {
    Scenario,
    Rules,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", tag = "do")]
enum EditAction {
    Set {
        text: String,
        shape: Shape,
    },
    /// A table or a row, with these keys.
    Add {
        values: serde_json::Map<String, Value>,
    },
    Remove,
    Inline,
}

fn apply(
    saved: &Files,
    work: &mut Work,
    Edit {
        paper,
        path,
        change,
    }: &Edit,
) -> Result<()> {
    let mut text = TomlText::parse(if *paper == FileRole::Rules {
        &work.rules.text
    } else {
        &work.scenario.text
    })?;
    match change {
        EditAction::Set { text: typed, shape } => text.set(path, edit::value(typed, *shape))?,
        EditAction::Remove => text.remove(path)?,
        EditAction::Add { values } => {
            let index = PathStep::Index(text.add(path)?);
            for (key, typed) in values {
                text.set(
                    &[&path[..], &[index.clone(), PathStep::Key(key.clone())]].concat(),
                    edit::value(typed.as_str().unwrap_or_default(), Shape::One),
                )?;
            }
        }
        EditAction::Inline => {
            let (outline, folder) = (
                Outline::of(&work.scenario.text)?,
                Path::new(&work.scenario.name)
                    .parent()
                    .unwrap_or("".as_ref()),
            );
            for (_, named) in outline.rosters.iter().filter(|(own, _)| own == path) {
                inline(
                    &mut text,
                    path,
                    named,
                    (folder, &saved.cache()),
                    &work.rules(saved)?,
                )?;
            }
        }
    }
    match paper {
        FileRole::Rules => work.rules.text = text.finish(),
        FileRole::Scenario => {
            work.scenario.text = retarget(&work.scenario.text, text.finish(), path)?
        }
    }
    Ok(())
}

pub fn of(saved: &Files, mut request: ViewRequest) -> Result<Value> {
    let refused = request
        .edits
        .iter()
        .filter_map(|edit| apply(saved, &mut request.work, edit).err())
        .last();
    let work = &request.work;
    let (scenario, own) = (
        Outline::of(&work.scenario.text),
        Outline::of(&work.rules.text),
    );
    // Where the rules file is at fault, the controls still show what it says.
    let rules = work
        .rules(saved)
        .or_else(|_| Rules::from_toml(&work.rules.text));
    let sound = rules
        .clone()
        .or_else(|_| work.rules_with(saved, ""))
        .unwrap_or_default();
    let written = |key: String| {
        Some((
            key_of(&[PathStep::Key(key.clone())]),
            outline::typed(&Node::typed("", &sound.written(&key)?).ok()?).into(),
        ))
    };
    let mut values: serde_json::Map<String, Value> =
        sound.keys().into_iter().filter_map(written).collect();
    values.extend(own.iter().flat_map(|own| own.values.clone()));
    let house = values.keys().filter_map(|path| {
        Some(
            path.strip_prefix("[\"chart.house.")?
                .strip_suffix("\"]")?
                .to_owned(),
        )
    });
    let loaded = work.load(saved);
    let results = loaded
        .as_ref()
        .map_err(Clone::clone)
        .and_then(|scenario| results(saved, &request, scenario));
    let studies: Vec<String> = scenario
        .iter()
        .flat_map(|own| &own.studies)
        .map(|(_, name)| name.clone())
        .collect();
    let difference = |change: crate::rules::print::Change| json!({ "key": change.key, "said": rules::say(&change) });
    Ok(json!({
        "work": work,
        "refused": refused.map(|error| words::capitalised(&error.message)),
        "rules": { "fields": fields::rules(house), "values": values, "differences": rules.ok().map(|own| Vec::from_iter(Rules::default().changes(&own).into_iter().map(difference))) },
        "scenario": scenario.as_ref().ok().map(|own| json!({ "tables": own.tables, "studies": own.studies, "values": own.values, "fields": fields::scenario(&sound, &studies) })),
        "plan": { "fields": fields::plan(&sound), "studies": loaded.as_ref().ok().map(plan_setups::setups) },
        "fault": results.as_ref().err().map(|error| fault(error, work, [&scenario, &own])),
        "results": results.ok(),
    }))
}

/// An error, with the field that it is about.
fn fault(error: &Error, work: &Work, [scenario, rules]: [&Result<Outline>; 2]) -> Value {
    let source = error.place.as_ref().map(|place| place.source.name.as_str());
    let (paper, path) = match source {
        Some(name) if name == work.rules.name => (
            "rules",
            rules.as_ref().ok().and_then(|own| own.locate(error)),
        ),
        Some(name) if name != work.scenario.name => {
            let names_it = |file: &str| {
                Path::new(file)
                    .file_name()
                    .is_some_and(|file| name.contains(&*file.to_string_lossy()))
            };
            let roster = scenario
                .iter()
                .flat_map(|own| &own.rosters)
                .find(|(_, named)| names_it(&named.file));
            return json!({ "paper": "scenario", "path": roster.map(|own| &own.0), "message": error.to_string() });
        }
        _ => (
            "scenario",
            scenario.as_ref().ok().and_then(|own| own.locate(error)),
        ),
    };
    json!({ "paper": paper, "path": path, "line": error.place.as_ref().map(|place| place.line().0), "message": words::capitalised(&error.message) })
}

fn results(saved: &Files, request: &ViewRequest, scenario: &Scenario) -> Result<Value> {
    let work = &request.work;
    let others = request
        .others
        .iter()
        .take(MOST_OTHERS)
        .map(|other| OtherRules {
            name: &other.name,
            rules: work.rules_with(saved, &other.text),
        });
    let figures_request = FiguresRequest {
        scenario,
        others: others.collect(),
        plot_by: &request.by,
    };
    let figures = figures::answer(&figures_request, &Silent)?;

    let mut targets = Value::Null;
    if let Some(judged) = figures.targets {
        let mut command = vec!["check".to_owned(), work.scenario.name.clone()];
        command.extend(work.rule_flags(saved, true)?);
        targets = json!({
            "table": html::table(&judged.table)?,
            "summary": judged.summary,
            "json": judged.json,
            "command": words::command(command),
        });
    }
    let width = request
        .width
        .unwrap_or(plot::NARROW)
        .clamp(320.0, plot::WIDE);
    let studies = figures.studies.par_iter().map(|study| drawn(study, width));
    Ok(json!({
        "remarks": html::text(&figures.remarks)?,
        "targets": targets,
        "studies": studies.collect::<Result<Vec<_>>>()?,
    }))
}

fn drawn(study: &StudyFigures, width: f64) -> Result<Value> {
    let mut plots = Vec::new();
    for plot in &study.plots {
        plots.push(plot::svg(&plot::draw(plot, width), &plot.title)?);
    }
    let choices = study
        .choices
        .iter()
        .map(|choice| json!({ "column": choice.column, "title": choice.title }));
    Ok(json!({
        "name": study.name,
        "table": html::table(&study.table)?,
        "choices": choices.collect::<Value>(),
        "by": study.plotted_by,
        "plots": plots,
    }))
}
