//! The Downtime tab's questions: where a campaign stands, its timetable, and recording that.
//!
//! The page sends the whole form and all the results with each question. It also sends back the
//! *stamp* of the campaign that it was shown, so that no result is applied to another timetable, and
//! no downtime is recorded twice.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::stamp::stamp;
use super::work::Work;
use super::work_folder::WorkFolder;
use super::{form_words, log_table};
use crate::analysis::downtime::{DowntimePlan, Rolls};
use crate::commands::Files;
use crate::commands::downtime::{self, Award, Awards, TableInput};
use crate::document::text::Text;
use crate::engine::progress::Silent;
use crate::error::{Error, Result};
use crate::render::{html, plot};
use crate::report::campaign::start;
use crate::report::downtime::{DowntimeReport, recorded, result_word};
use crate::scenario::Scenario;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};
use crate::words;

#[derive(Deserialize)]
pub struct StandingRequest {
    /// Its position among the scenario's campaigns.
    campaign: usize,
}

#[derive(Deserialize)]
pub struct DowntimeForm {
    campaign: usize,
    stamp: String,
    /// As typed, like each of the `awards`. Left empty, it is the campaign's, if that is fixed.
    length: String,
    away: Vec<String>,
    awards: IndexMap<String, String>,
    results: Vec<String>,
    /// Rolls the next session, and only that.
    seed: Option<u64>,
    /// Of the picture, in pixels.
    width: Option<f64>,
}

/// Differs whenever the timetables could.
fn stamp_of(case: &CampaignCase<'_>) -> String {
    stamp(format!("{:?} {:?}", case.setup, case.rules))
}

/// What the form asks for, what each character has, and the log. The log is there even if the
/// scenario is at fault, since the fault may be in it.
pub fn standing(work: &Work, folder: &WorkFolder, request: &StandingRequest) -> Result<Value> {
    let saved = folder.files();
    let scenario = work.load(&saved);
    let mut answer = json!({
        "campaigns": null,
        "log": log_table::describe(folder, &saved, work, request.campaign, scenario.as_ref().err()),
    });
    let Ok(scenario) = scenario else {
        return Ok(answer);
    };
    let names = scenario.campaigns.iter().map(|study| study.name.as_str());
    answer["campaigns"] = names.collect();
    let Some(study) = scenario.campaigns.get(request.campaign) else {
        return Ok(answer);
    };
    let case = study.case(0, &scenario.rules)?;
    let campaign = &case.setup;
    answer["party"] = html::table(&start::party_table(campaign))?.into();
    answer["names"] = json!({
        "character": Vec::from_iter(campaign.party.iter().map(|member| &member.label)),
        "skill": Vec::from_iter(campaign.skills.iter().map(|skill| &skill.label)),
        "teacher": Vec::from_iter(campaign.teachers.iter().map(|teacher| &teacher.label)),
    });
    answer["log"]["caution"] = study.say_jump_in_log().into();
    if campaign.adventures_left() == 0 {
        answer["finished"] = start::finished(&study.name, campaign).into();
        return Ok(answer);
    }
    answer["next"] = json!({
        "stamp": stamp_of(&case),
        "adventure": campaign.adventure_number(0),
        "adventures": campaign.adventures,
        "length": { "usual": campaign.downtime.to_string(), "is_fixed": campaign.downtime.fixed().is_some() },
        "award": { "usual": campaign.award.to_string(), "is_fixed": campaign.award.fixed().is_some() },
        "awards_are_due": campaign.start.awards_are_due,
    });
    Ok(answer)
}

/// A field that is empty or at fault is an answer, which says what it `needs`.
pub fn timetable(work: &Work, saved: &Files, form: &DowntimeForm) -> Result<Value> {
    let scenario = work.load(saved)?;
    let (study, case) = form.campaign_in(&scenario)?;
    let input = match form.input(&case) {
        Ok(input) => input,
        Err(error) => return Ok(json!({ "needs": form_words::message(&error, "".as_ref()) })),
    };
    let plan = downtime::plan(case, &input, &Silent)?;
    let report = DowntimeReport { study, plan: &plan };
    let page = report.page();
    let width = form.width.unwrap_or(plot::WIDE).clamp(300.0, plot::WIDE);
    let canvas = plot::draw_schedule(&page.schedule, width);
    let next = plan.next_session().map(|session| {
        let results = plan.possible_results().into_iter().map(result_word);
        json!({ "session": session, "terms": plan.next_terms(), "results": results.collect::<Value>() })
    });
    let rolled = plan.steps.iter().find_map(|step| {
        Some(json!({ "dice": plan.dice_told(step)?, "result": result_word(step.result?) }))
    });
    Ok(json!({
        "picture": plot::svg(&canvas, &page.schedule.title)?,
        "text": html::text(&page.body)?,
        "remarks": html::text(&Text::default().and_all(report.which_setup()))?,
        "page": html::schedule_page(&page)?,
        "next": next,
        "rolled": rolled,
        "command": form.command(work, study, &plan, saved)?,
    }))
}

pub fn record(work: &Work, folder: &WorkFolder, form: &DowntimeForm) -> Result<Value> {
    let saved = folder.files();
    let load = |files: &Files| work.load(files);
    let scenario = load(&saved)?;
    let (study, case) = form.campaign_in(&scenario)?;
    let log = downtime::log_file(study)?;
    let path = folder.log_path(&log.path)?;
    let input = form.input(&case)?;
    let plan = downtime::plan(case, &input, &Silent)?;
    downtime::recording(&plan, &scenario, log, &path, &saved, load)?.write()?;
    Ok(json!({ "said": recorded(&plan, &log.path) }))
}

impl DowntimeForm {
    /// Refuses a campaign that is no longer as the page was shown it.
    fn campaign_in<'a>(
        &self,
        scenario: &'a Scenario,
    ) -> Result<(&'a CampaignStudy, CampaignCase<'a>)> {
        let changed = || {
            Error::input(
                "the campaign or its log has changed since this was shown, so nothing was done",
            )
        };
        let study = scenario.campaigns.get(self.campaign).ok_or_else(changed)?;
        let case = study.case(0, &scenario.rules)?;
        if stamp_of(&case) != self.stamp || case.setup.adventures_left() == 0 {
            return Err(changed());
        }
        Ok((study, case))
    }

    fn input(&self, case: &CampaignCase<'_>) -> Result<TableInput> {
        let campaign = &case.setup;
        let length_days = match self.length.trim() {
            "" => campaign.downtime.fixed(),
            text => Some(downtime::read_length(text).map_err(|error| error.about("length"))?),
        };
        if length_days.is_none() {
            return Err(Error::input(
                "say how long this downtime is, such as 3 weeks",
            ));
        }
        let mut awards = Vec::new();
        for member in campaign
            .party
            .iter()
            .filter(|_| campaign.start.awards_are_due)
        {
            let character = member.label.clone();
            let typed = self.awards.get(&character).map_or("", |text| text.trim());
            let possibilities = match (typed, campaign.award.fixed()) {
                ("", Some(fixed)) => fixed as i32,
                ("", None) => {
                    return Err(Error::input(format!(
                        "say what {character} has set aside, even if it is 0"
                    )));
                }
                _ => downtime::read_award(typed)
                    .map_err(|error| error.about(format!("the award for {character}")))?,
            };
            awards.push(Award {
                character,
                possibilities,
            });
        }
        let results = self.results.iter().map(|word| downtime::read_result(word));
        Ok(TableInput {
            length_days,
            away: self.away.clone(),
            awards: Some(Awards::ByCharacter(awards)),
            results: results.collect::<Result<_>>()?,
            rolls: self.seed.map_or(Rolls::None, Rolls::Next),
        })
    }

    /// The command that gives the same timetable.
    fn command(
        &self,
        work: &Work,
        study: &CampaignStudy,
        plan: &DowntimePlan<'_>,
        saved: &Files,
    ) -> Result<String> {
        let facts = &plan.facts;
        let mut command = vec!["downtime".to_owned(), work.scenario.name.clone()];
        if self.campaign > 0 {
            command.push(format!("--study={}", study.name));
        }
        command.push(format!("--length={}d", facts.downtime.days));
        command.extend(self.away.iter().map(|label| format!("--away={label}")));
        if plan.case.setup.start.awards_are_due {
            let awards = plan.case.setup.party.iter().zip(&facts.awards);
            let awards = awards.map(|(member, award)| format!("{}={award}", member.label));
            command.push(format!("--awards={}", Vec::from_iter(awards).join(",")));
        }
        if !facts.results.is_empty() {
            let results = facts.results.iter().map(|&result| result_word(result));
            command.push(format!("--results={}", Vec::from_iter(results).join(",")));
        }
        command.extend(work.rule_flags_with_scenario(saved)?);
        Ok(words::command(command))
    }
}
