//! The answer to every change: the texts as edited, the forms' values, and the exact figures.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use rayon::prelude::*;

use super::edit::{self, PathStep, Shape, TomlText};
use super::inline::inline;
use super::outline::{self, Outline, key_of};
use super::retarget::retarget;
use super::work::{OpenFile, Work};
use super::{fields, plan};
use crate::analysis::compare::share_house_rows;
use crate::analysis::targets::judge_all;
use crate::analysis::variants::Variant;
use crate::commands::Files;
use crate::document::Document;
use crate::engine::progress::Silent;
use crate::error::{Error, Result};
use crate::input::tree::Node;
use crate::render::{html, plot};
use crate::report::variants::Variants;
use crate::report::{rules, targets};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::study::Study;
use crate::words;

/// More would not follow a change at once.
const MOST_SETUPS: usize = 200_000;
const MOST_STUDIES: usize = 6;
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
        "plan": { "fields": fields::plan(&sound), "studies": loaded.as_ref().ok().map(plan::setups) },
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
    let mut remarks = Document::default().with_notes(scenario).text;
    let flags = request.work.rule_flags(saved, true)?;
    if scenario.setups() > MOST_SETUPS {
        remarks = remarks.and(format!(
            "With {}, this is too large to follow each change. Simulate it instead.",
            words::plural(scenario.setups(), "setup")
        ));
        return Ok(json!({ "remarks": html::text(&remarks)?, "studies": [] }));
    }
    let (mut sets, mut left_out) = (Vec::new(), Vec::new());
    for other in request.others.iter().take(MOST_OTHERS) {
        let shared = request
            .work
            .rules_with(saved, &other.text)
            .and_then(|mut own| {
                share_house_rows(&mut own, &mut scenario.rules.clone()).map(|()| own)
            });
        let judged = shared.and_then(|own| {
            scenario
                .studies
                .iter()
                .try_for_each(|study| study.check(&own))?;
            Ok((judge_all(scenario, &own, &Silent)?, own))
        });
        match judged {
            // Until something changes, the starting rules would only repeat the figures.
            Ok((_, rules)) if rules == scenario.rules && request.others.len() == 1 => {}
            Ok((verdicts, rules)) => sets.push((other.name.as_str(), rules, verdicts)),
            Err(error) => left_out.push(format!(
                "{} is left out: {}.",
                words::quoted(&other.name),
                error.message
            )),
        }
    }
    sets.push((
        "now",
        scenario.rules.clone(),
        judge_all(scenario, &scenario.rules, &Silent)?,
    ));
    let rounds: Vec<_> = sets
        .iter()
        .map(|(name, _, verdicts)| (*name, &verdicts[..]))
        .collect();
    let now = rounds[rounds.len() - 1].1;
    let study = |study: &Study| {
        let sets = sets
            .iter()
            .map(|(name, rules, _)| Ok((*name, Variant::of(study, rules)?)))
            .collect::<Result<_>>()?;
        figures(&Variants { study, sets }, request)
    };
    let studies: Vec<_> = scenario
        .studies
        .par_iter()
        .take(MOST_STUDIES)
        .map(study)
        .collect::<Result<_>>()?;
    left_out.extend((scenario.studies.len() > MOST_STUDIES).then(|| {
        format!("Only the first {MOST_STUDIES} studies are shown here. Simulate shows them all.")
    }));
    left_out.extend(scenario.campaigns.first().map(|_| {
        "A campaign takes a few seconds to play, so its figures are under Simulate.".to_owned()
    }));
    let check = ["check".to_owned(), request.work.scenario.name.clone()]
        .into_iter()
        .chain(flags);
    let targets = (!now.is_empty())
        .then(|| html::table(&targets::briefly(&rounds)))
        .transpose()?;
    Ok(json!({
        "remarks": html::text(&remarks.and_all(left_out))?,
        "targets": targets.map(|table| json!({ "table": table, "summary": targets::summary(now), "json": targets::json(now), "command": words::command(check) })),
        "studies": studies,
    }))
}

fn figures(variants: &Variants<'_>, request: &ViewRequest) -> Result<Value> {
    let (study, dimensions) = (variants.study, variants.dimensions());
    let by = dimensions
        .iter()
        .find(|dimension| request.by.get(&study.name) == Some(&dimension.column(study)))
        .or(dimensions.first());
    let width = request
        .width
        .unwrap_or(plot::NARROW)
        .clamp(320.0, plot::WIDE);
    let plots = variants
        .plots(by)?
        .iter()
        .map(|own| plot::svg(&plot::draw(own, width), &own.title))
        .collect::<Result<Vec<_>>>()?;
    Ok(json!({
        "name": study.name,
        "table": html::table(&variants.table()?)?,
        "facets": Vec::from_iter(dimensions.iter().map(|dimension| [dimension.column(study), dimension.title(study)])),
        "by": by.map(|by| by.column(study)),
        "plots": plots,
    }))
}
