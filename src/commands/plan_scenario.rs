//! `plan --scenario`: the best sessions for every training setup, and each campaign's first downtime.

use std::path::PathBuf;

use super::destination::Subject;
use super::plan::{PlanGoal, refuse_decided};
use super::{Answer, Destination, Files, SetupKeys};
use crate::analysis::campaign::advice::FirstDowntimeAdvice;
use crate::analysis::plans::{self, StudyPlans};
use crate::document::text::Text;
use crate::engine::progress::{Phase, Progress};
use crate::error::{Error, Result};
use crate::frames::sink::Nowhere;
use crate::plan::{KEYS_A_PLAN_IGNORES, PlanOptions};
use crate::report::campaign::openings;
use crate::report::plan::setups;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::campaign::CampaignStudy;
use crate::scenario::overrides::Overrides;
use crate::scenario::study::Study;
use crate::words::Audience;

pub struct PlanScenarioRequest {
    pub scenario: PathBuf,
    pub rules: Overrides,
    /// Of these, only `attempts` may be given. The scenario has the others.
    pub keys: SetupKeys,
    pub goal: PlanGoal,
}

pub fn answer(
    request: &PlanScenarioRequest,
    files: &Files,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<Answer> {
    refuse_decided(&request.keys)?;
    refuse_all_but_attempts(&request.keys)?;
    let scenario = files.scenario(&request.scenario)?.load(&request.rules)?;
    let rules = &scenario.rules;
    let options = request.goal.options();
    let studies = studies_to_plan(&scenario, request)?;
    for study in &studies {
        plans::check(study, rules, &options)?;
        destination.check_rows(&study.name, study.setups())?;
    }
    let subject = Subject::in_file(&scenario, &request.scenario);
    let mut output = destination.open("plan", Some(subject), files)?;

    let setups = studies.iter().map(|study| study.setups() as u64).sum();
    progress.begin(Phase::Planning, setups);
    let mut plans = Vec::new();
    for study in &studies {
        let table = output.rows(&setups::csv_name(study))?;
        plans.push(StudyPlans::of(
            study,
            rules,
            options,
            setups::rows,
            &table,
            progress,
        )?);
    }
    progress.begin(Phase::PlayingCampaigns, scenario.campaign_setups() as u64);
    let mut first_downtimes = Vec::new();
    for campaign in &scenario.campaigns {
        let table = output.rows(&openings::csv_name(campaign))?;
        first_downtimes.push(FirstDowntimeAdvice::of(
            campaign,
            rules,
            openings::rows,
            &table,
            progress,
        )?);
    }

    progress.begin(Phase::Summarising, 0);
    let document = setups::document(&scenario, &plans, &first_downtimes, destination.wants_plots)?;
    let document = document.with_starts(&scenario).with_notes(&scenario);
    let written = output.finish(&document, progress)?;
    Ok(Answer::with_files(document, written))
}

/// What [`answer`] says of one campaign, for the forms, with no file written.
pub fn campaign_advice(
    campaign: &CampaignStudy,
    rules: &Rules,
    progress: &dyn Progress,
) -> Result<Text> {
    progress.begin(Phase::PlayingCampaigns, campaign.setups() as u64);
    let advice = FirstDowntimeAdvice::of(campaign, rules, openings::rows, &Nowhere, progress)?;
    Ok(advice.text(Audience::Forms))
}

fn refuse_all_but_attempts(keys: &SetupKeys) -> Result<()> {
    let mut names: Vec<&str> = keys.given.iter().map(|(key, _)| key.name()).collect();
    if !keys.house.is_empty() {
        names.push("house");
    }
    match names.into_iter().find(|name| *name != "attempts") {
        None => Ok(()),
        Some(name) => Err(Error::input(format!(
            "--{} cannot go with --scenario; set {name} in the scenario",
            name.replace('_', "-")
        ))),
    }
}

/// The training studies, without the keys that a plan decides and with those of the request.
fn studies_to_plan(scenario: &Scenario, request: &PlanScenarioRequest) -> Result<Vec<Study>> {
    let training = match scenario.training("plan") {
        Ok(studies) => studies,
        Err(error) if scenario.campaigns.is_empty() => return Err(error),
        Err(_) => Vec::new(),
    };
    let has_flags = request.goal.options() != PlanOptions::default()
        || request.goal.downtime_days.is_some()
        || !request.keys.given.is_empty();
    if training.is_empty() && has_flags {
        return Err(Error::input(
            "a campaign has its own downtime, attempts and wait_cost, and this scenario has no [[training]] study for the flags; set them in the scenario",
        ));
    }

    let mut studies = Vec::new();
    for study in training {
        let mut study = study.without(&KEYS_A_PLAN_IGNORES);
        for &(key, value) in &request.keys.given {
            study = study.with(key, value);
        }
        studies.push(study);
    }
    Ok(studies)
}
