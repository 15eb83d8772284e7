//! The Plan tab's form as a request for `plan`, and the answer as the page shows it.

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::work::Work;
use super::{fields, form_words};
use crate::commands::plan::{self, PlanGoal, PlanRequest, read_weight};
use crate::commands::{Files, SetupKeys};
use crate::engine::progress::Silent;
use crate::error::Result;
use crate::input::typed;
use crate::learning::setup::StudyKind;
use crate::render::{html, plot};
use crate::words::{self, Audience};

#[derive(Deserialize)]
pub struct PlanForm {
    /// What is typed in each field.
    values: Map<String, Json>,
    /// Of a plot, in pixels.
    width: Option<f64>,
}

pub fn answer(work: &Work, saved: &Files, form: &PlanForm) -> Result<Json> {
    let input = work.rules_input(saved)?;
    let mut request = PlanRequest {
        keys: SetupKeys {
            kind: StudyKind::Training,
            given: Vec::new(),
            house: Vec::new(),
        },
        goal: PlanGoal::default(),
        rules: input.rules,
        audience: Audience::Forms,
    };
    let mut command = vec!["plan".to_owned()];
    for field in fields::plan(&work.rules(saved)?) {
        let text = form.values.get(&field.key).and_then(Json::as_str);
        let text = text.unwrap_or_default().trim();
        if text.is_empty() {
            continue;
        }
        match set(&mut request, &field.key, text) {
            Ok(Some(flag)) => command.push(flag),
            Ok(None) => {}
            Err(error) => {
                let message = form_words::message(&error, "".as_ref());
                return Ok(json!({ "fault": { "path": [field.key], "message": message } }));
            }
        }
    }
    command.extend(work.rule_flags(saved)?);

    let document = plan::answer(&request, &input.files, None, &Silent)?.document;

    let width = form.width.unwrap_or(plot::WIDE).clamp(320.0, plot::WIDE);
    let mut drawings = Vec::new();
    for mut plot in document.plots {
        // The later notes list the setup, which is in the form beside it.
        plot.notes.truncate(1);
        drawings.push(plot::svg(&plot::draw(&plot, width), &plot.title)?);
    }
    Ok(json!({
        "plots": drawings,
        "text": form_words::with_rule_labels(&html::text(&document.text)?),
        "json": document.json,
        "command": words::command(command),
    }))
}

/// Puts one field into the `request`. Returns the flag that says the same, if it takes one.
fn set(request: &mut PlanRequest, name: &str, text: &str) -> Result<Option<String>> {
    if let Some(row) = name.strip_prefix("house.") {
        if !typed::yes_no(text)? {
            return Ok(None);
        }
        request.keys.house.push(name.to_owned());
        return Ok(Some(format!("--house={row}")));
    }
    let goal = &mut request.goal;
    match name {
        "downtime" => goal.downtime_days = Some(typed::downtime_days(text)?),
        "chance" => goal.chance = Some(typed::chance(text)?),
        "week_cost" => goal.week_cost = Some(read_weight(text)?),
        "teacher_weight" => goal.teacher_weight = Some(read_weight(text)?),
        "whole_weeks" => {
            goal.whole_weeks = typed::yes_no(text)?;
            return Ok(goal.whole_weeks.then(|| "--whole-weeks".to_owned()));
        }
        _ => {
            if let Some(key) = StudyKind::Training
                .keys()
                .iter()
                .find(|key| key.name() == name)
            {
                request.keys.given.push((key, key.form.read(text)?));
            }
        }
    }
    Ok(Some(format!("--{}={text}", name.replace('_', "-"))))
}
