//! `tune`: the smallest edit to the rules that meets every design target.

use std::path::PathBuf;
use std::time::Duration;

use super::destination::Subject;
use super::{Answer, Destination, Files};
use crate::analysis::targets::judge_all;
use crate::analysis::tune::Tuning;
use crate::analysis::tune::{FreeKeys, MOST_CHANGE};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::input::form::Form;
use crate::report::about::SCENARIO_FILE;
use crate::scenario::overrides::Overrides;
use crate::scenario::settings::Settings;

pub const USUAL_MAX_CHANGE: i32 = 4;
pub const USUAL_BUDGET_SECONDS: f64 = 60.0;
/// A week.
const MOST_BUDGET_SECONDS: f64 = 604_800.0;

pub struct TuneRequest {
    pub scenario: PathBuf,
    pub rules: Overrides,
    /// For a campaign that has to be simulated, in place of the scenario's.
    pub settings: Settings,
    /// What may change, each as `KEY` or `KEY=A..B`. If empty, the chart.
    pub free: Vec<String>,
    /// How far each may move, unless it has a range.
    pub max_change: i32,
    /// The most time for a search that needs trials.
    pub budget_seconds: f64,
}

impl TuneRequest {
    /// The same request on the scenario that the report holds, which has the rules and the settings.
    fn arguments_on_downloads(&self) -> Vec<String> {
        let mut arguments = vec!["tune".to_owned(), SCENARIO_FILE.to_owned()];
        arguments.extend(self.free.iter().map(|key| format!("--free={key}")));
        if self.max_change != USUAL_MAX_CHANGE {
            arguments.push(format!("--max-change={}", self.max_change));
        }
        if self.budget_seconds != USUAL_BUDGET_SECONDS {
            arguments.push(format!("--budget={}", self.budget_seconds));
        }
        arguments
    }
}

pub fn read_max_change(text: &str) -> Result<i32> {
    let value = Form::Whole(0, MOST_CHANGE).read(text)?;
    Ok(value.number().unwrap_or(0.0) as i32)
}

pub fn read_budget(text: &str) -> Result<f64> {
    let value = Form::Decimal(0.0, MOST_BUDGET_SECONDS).read(text)?;
    Ok(value.number().unwrap_or(0.0))
}

pub fn answer(
    request: &TuneRequest,
    files: &Files,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<Answer> {
    let mut scenario = files.scenario(&request.scenario)?.load(&request.rules)?;
    scenario.settings = request.settings.over(scenario.settings);
    scenario.require_targets("tune")?;
    let free_keys = FreeKeys::new(&scenario, &request.free, request.max_change)?;
    let before = judge_all(&scenario, &scenario.rules, progress)?;
    let subject = Subject::in_file(&scenario, &request.scenario);
    let output = destination.open("tune", Some(subject), files)?;

    let budget = Duration::from_secs_f64(request.budget_seconds);
    let tuning = Tuning::of(&scenario, free_keys, before, budget, progress)?;

    let document = tuning
        .document(destination.audience)?
        .with_starts(&scenario);
    let document = document.about(&scenario, scenario.settings, SCENARIO_FILE);
    let document = document.repeated_by(&request.arguments_on_downloads());
    let written = output.finish(&document, progress)?;
    Ok(Answer {
        passed: tuning.found.is_ok(),
        ..Answer::with_files(document, written)
    })
}
