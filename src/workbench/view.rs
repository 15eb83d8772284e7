//! The answer to every change: the texts as edited, the forms' values, and the exact figures.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::edit::{PathStep, with_key};
use super::form_edit::{FileRole, FormEdit};
use super::outline::{GroupRoster, Outline, as_typed, path_key};
use super::work::{OpenFile, Work};
use super::{fields, plan_setups};
use crate::commands::Files;
use crate::commands::figures::{self, FiguresRequest, OtherRules, StudyFigures};
use crate::engine::progress::Silent;
use crate::error::{Error, Result};
use crate::input::tree::Node;
use crate::render::{html, plot};
use crate::report::rules::say_change;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::words;

/// The starting rules, and two that are pinned.
const MOST_OTHERS: usize = 3;

#[derive(Deserialize)]
pub struct ViewRequest {
    work: Work,
    #[serde(default)]
    edits: Vec<FormEdit>,
    /// Other texts of the rules file, to set beside it.
    #[serde(default)]
    others: Vec<OpenFile>,
    /// By study, the column that its plots go by.
    #[serde(default)]
    by: HashMap<String, String>,
    /// Of a plot, in pixels.
    width: Option<f64>,
}

/// An error, with the field that it is about.
#[derive(Serialize)]
struct Fault {
    #[serde(rename = "paper")]
    file: FileRole,
    path: Option<Vec<PathStep>>,
    line: Option<usize>,
    message: String,
}

pub fn answer(saved: &Files, mut request: ViewRequest) -> Result<Value> {
    let mut refused = None;
    for edit in &request.edits {
        if let Err(error) = edit.apply(&mut request.work, saved) {
            refused = Some(words::capitalised(&error.message));
        }
    }
    let work = &request.work;

    // Where the scenario is at fault, the rules file is read alone. Where that is too, the forms
    // are built from the scenario's own rules, or from the book's.
    let in_force = work
        .rules(saved)
        .or_else(|_| Rules::from_toml(&work.rules.text))
        .ok();
    let for_forms = match &in_force {
        Some(rules) => rules.clone(),
        None => work.rules_with(saved, "").unwrap_or_default(),
    };

    let scenario = work.load(saved);
    let results = match &scenario {
        Ok(scenario) => results(saved, &request, scenario),
        Err(error) => Err(error.clone()),
    };
    let setups = scenario.as_ref().ok().map(plan_setups::setups);
    Ok(json!({
        "work": work,
        "refused": refused,
        "rules": rules_form(&work.rules.text, &for_forms, in_force.as_ref()),
        "scenario": scenario_form(&work.scenario.text, &for_forms),
        "plan": { "fields": fields::plan(&for_forms), "studies": setups },
        "fault": results.as_ref().err().map(|error| Fault::new(error, work)),
        "results": results.ok(),
    }))
}

/// The controls show what the file's `text` says, even where that is wrong, and `rules` for the rest.
fn rules_form(text: &str, rules: &Rules, in_force: Option<&Rules>) -> Value {
    let mut values = IndexMap::new();
    for key in rules.keys() {
        if let Some(written) = rules.written(&key)
            && let Ok(node) = Node::typed("", &written)
        {
            values.insert(path_key(&with_key(&[], &key)), as_typed(&node));
        }
    }
    values.extend(Outline::of(text).unwrap_or_default().values);
    // A house row's value stands under `["chart.house.NAME"]`.
    let house_rows = values
        .keys()
        .filter_map(|path| path.strip_prefix("[\"chart.house.")?.strip_suffix("\"]"));
    let fields = fields::rules(house_rows.map(str::to_owned));
    json!({ "fields": fields, "values": values, "differences": in_force.map(differences) })
}

/// From the book's rules.
fn differences(rules: &Rules) -> Value {
    let changes = Rules::default().changes(rules);
    changes
        .iter()
        .map(|change| json!({ "key": change.key, "said": say_change(change) }))
        .collect()
}

/// None while the text cannot be read.
fn scenario_form(text: &str, rules: &Rules) -> Option<Value> {
    let outline = Outline::of(text).ok()?;
    let names = Vec::from_iter(outline.studies.iter().map(|study| study.name.clone()));
    Some(json!({
        "tables": outline.tables,
        "studies": outline.studies,
        "values": outline.values,
        "fields": fields::scenario(rules, &names),
    }))
}

impl Fault {
    fn new(error: &Error, work: &Work) -> Self {
        match error.place.as_ref().map(|place| &place.source.name) {
            Some(source) if *source == work.rules.name => {
                Self::in_text(error, FileRole::Rules, &work.rules.text)
            }
            Some(source) if *source != work.scenario.name => {
                Self::in_other_file(error, source, &work.scenario.text)
            }
            _ => Self::in_text(error, FileRole::Scenario, &work.scenario.text),
        }
    }

    fn in_text(error: &Error, file: FileRole, text: &str) -> Self {
        let outline = Outline::of(text).unwrap_or_default();
        Self {
            file,
            path: outline.locate(error).map(<[PathStep]>::to_vec),
            line: error.place.as_ref().map(|place| place.line_number()),
            message: words::capitalised(&error.message),
        }
    }

    /// An error in a roster stands at the group that names it, and its message gives the file and line.
    fn in_other_file(error: &Error, source: &str, scenario: &str) -> Self {
        // The source's name may have a folder before the file's, and a sheet after it.
        let names_it = |group: &GroupRoster| {
            let file = Path::new(&group.reference.file).file_name();
            file.is_some_and(|file| source.contains(&*file.to_string_lossy()))
        };
        let rosters = Outline::of(scenario).unwrap_or_default().rosters;
        Self {
            file: FileRole::Scenario,
            path: rosters.into_iter().find(names_it).map(|group| group.path),
            line: None,
            message: error.to_string(),
        }
    }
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
