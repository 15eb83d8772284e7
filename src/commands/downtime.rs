//! `downtime`: the party's timetable for one downtime, its results, and its rows for the log.

use std::path::{Path, PathBuf};

use super::destination::Subject;
use super::log_update::{LogChange, LogUpdate};
use super::{Answer, Destination, Files};
use crate::analysis::downtime::{DowntimePlan, Rolls, TableFacts};
use crate::campaign::Campaign;
use crate::campaign::party::{Downtime, TeacherBits};
use crate::document::Document;
use crate::engine::progress::{Phase, Progress};
use crate::error::{Error, Result};
use crate::input::amount::Amount;
use crate::input::csv_style::CsvStyle;
use crate::input::{name, typed};
use crate::render::output::{NO_FONT, Output};
use crate::render::written::Written;
use crate::render::{html, plot};
use crate::report::downtime::{self, DowntimeReport};
use crate::rules::SessionResult;
use crate::scenario::Scenario;
use crate::scenario::campaign::log::columns::AWARD_FORM;
use crate::scenario::campaign::log::{LogFile, LogSource};
use crate::scenario::campaign::{CampaignCase, CampaignStudy, names};
use crate::scenario::overrides::Overrides;
use crate::scenario::roster::RowChanges;
use crate::words::quoted;

pub struct DowntimeRequest {
    pub scenario: PathBuf,
    pub rules: Overrides,
    /// The campaign's name. None for the first.
    pub campaign: Option<String>,
    pub table: TableInput,
    /// Adds the downtime to the campaign's log.
    pub records: bool,
}

/// What the table says of one downtime.
pub struct TableInput {
    /// None for the campaign's `downtime`, if that is fixed.
    pub length_days: Option<u32>,
    /// Each is a teacher's label, or several between commas.
    pub away: Vec<String>,
    /// None for the campaign's `award`, if that is fixed, or if no awards are due.
    pub awards: Option<Awards>,
    pub results: Vec<SessionResult>,
    pub rolls: Rolls,
}

pub enum Awards {
    ForEach(i32),
    /// A character who is left out gets 0.
    ByCharacter(Vec<Award>),
}

pub struct Award {
    pub character: String,
    pub possibilities: i32,
}

pub fn read_length(text: &str) -> Result<u32> {
    Amount::downtime(text)?.fixed().ok_or_else(|| {
        Error::input("roll the dice for the downtime first, and give the length that came up")
    })
}

pub fn read_award(text: &str) -> Result<i32> {
    Ok(AWARD_FORM.read(text)?.number().unwrap_or_default() as i32)
}

pub fn read_result(text: &str) -> Result<SessionResult> {
    // Not 1 or 0, since a number could be a die that was rolled.
    let yes_or_no = typed::yes_no(text)
        .ok()
        .filter(|_| typed::decimal(text).is_err());
    match (name::normal(text).as_str(), yes_or_no) {
        ("success" | "succeeded" | "s", _) | (_, Some(true)) => Ok(SessionResult::Success),
        ("failure" | "failed" | "fail", _) | (_, Some(false)) => Ok(SessionResult::Failure),
        ("outstanding" | "o", _) => Ok(SessionResult::Outstanding),
        _ => Err(name::unknown(
            "result",
            text,
            ["success", "failure", "outstanding"],
        )),
    }
}

/// With no `destination`, it writes no page.
pub fn answer(
    request: &DowntimeRequest,
    files: &Files,
    destination: Option<&Destination>,
    progress: &dyn Progress,
) -> Result<Answer> {
    let load = |files: &Files| files.scenario(&request.scenario)?.load(&request.rules);
    let scenario = load(files)?;
    let study = scenario.campaign(request.campaign.as_deref())?;
    let case = study.case(0, &scenario.rules)?;
    if case.setup.adventures_left() == 0 {
        let mut document = downtime::finished_document(study, &case.setup);
        if request.records {
            document.text = document.text.and("Nothing was recorded.");
        }
        return Ok(Answer::new(document));
    }

    let log = request.records.then(|| log_file(study)).transpose()?;
    let plan = plan(case, &request.table, progress)?;
    let mut update = None;
    if let Some(log) = log {
        update = Some(recording(&plan, &scenario, log, &log.path, files, load)?);
    }
    let report = DowntimeReport { study, plan: &plan };
    let mut document = report.document().with_notes(&scenario);
    let mut written = None;
    if let Some(destination) = destination {
        let subject = Subject::in_file(&scenario, &request.scenario);
        let output = destination.open("downtime", Some(subject), files)?;
        written = Some(write_page(&report, output, progress)?);
    }

    // Last of all, so that a command that fails has recorded nothing, and can be repeated.
    document.json["recorded"] = update.is_some().into();
    if let Some((update, log)) = update.zip(log) {
        update.write()?;
        document.text = document.text.and(downtime::recorded(&plan, &log.path));
    } else if plan.to_roll.is_empty() {
        let advice =
            "Nothing is recorded yet. To add this to the log, repeat the command with --record.";
        document.text = document.text.and(advice);
    }
    Ok(Answer {
        written,
        ..Answer::new(document)
    })
}

/// The timetable for the next downtime of a `case`, which must have one left.
pub fn plan<'a>(
    case: CampaignCase<'a>,
    input: &TableInput,
    progress: &dyn Progress,
) -> Result<DowntimePlan<'a>> {
    let campaign = &case.setup;
    let days = input
        .length_days
        .or(campaign.downtime.fixed())
        .ok_or_else(|| {
            Error::input(format!(
                "the campaign's downtime is {}, so say how long this one is, as in --length 3w",
                campaign.downtime
            ))
        })?;
    let teachers_present = teachers_present(campaign, &input.away);
    let facts = TableFacts {
        downtime: Downtime {
            days,
            teachers_present: teachers_present.map_err(|error| error.about_flag("--away"))?,
        },
        awards: awards(campaign, input.awards.as_ref())?,
        results: input.results.clone(),
        rolls: input.rolls,
    };
    progress.begin(Phase::Planning, 0);
    DowntimePlan::of(case, facts, progress).map_err(|error| error.about_flag("--results"))
}

fn teachers_present(campaign: &Campaign, away: &[String]) -> Result<TeacherBits> {
    let labels: Vec<String> = campaign
        .teachers
        .iter()
        .map(|teacher| teacher.label.clone())
        .collect();
    let mut present: TeacherBits = (0..labels.len()).map(|teacher| 1 << teacher).sum();
    for list in away {
        let typed = match name::position(list, &labels) {
            Some(_) => vec![list.clone()],
            None => names::split(list, &labels),
        };
        for label in typed.iter().filter(|label| !label.is_empty()) {
            present &= !(1 << names::find("teacher", label, &labels)?);
        }
    }
    Ok(present)
}

/// By member.
fn awards(campaign: &Campaign, given: Option<&Awards>) -> Result<Vec<i32>> {
    let labels: Vec<String> = campaign
        .party
        .iter()
        .map(|member| member.label.clone())
        .collect();
    let for_each = match given {
        Some(Awards::ByCharacter(awards)) => {
            return by_member(awards, &labels).map_err(|error| error.about_flag("--awards"));
        }
        Some(Awards::ForEach(award)) => *award,
        None if !campaign.start.awards_are_due => 0,
        None => campaign.award.fixed().ok_or_else(|| {
            Error::input(format!(
                "the log reaches adventure {}, so say what each character has set aside since, \
                 as in --awards 2 or --awards {}",
                campaign.start.downtimes_played,
                quoted(&format!("{}=3", labels[0]))
            ))
        })? as i32,
    };
    Ok(vec![for_each; labels.len()])
}

fn by_member(awards: &[Award], labels: &[String]) -> Result<Vec<i32>> {
    let mut by_member = vec![None; labels.len()];
    for award in awards {
        let member = names::find("character", &award.character, labels)?;
        if by_member[member].replace(award.possibilities).is_some() {
            let label = quoted(&labels[member]);
            return Err(Error::input(format!("{label} is given twice; keep one")));
        }
    }
    Ok(by_member
        .into_iter()
        .map(Option::unwrap_or_default)
        .collect())
}

/// The file in which a campaign's downtimes are recorded.
pub fn log_file(study: &CampaignStudy) -> Result<&LogFile> {
    let place = &study.place;
    match &study.log().source {
        LogSource::File(file) => Ok(file),
        LogSource::None => Err(place.error("this campaign has no log to record in").ending(
            "; add this line under its [[campaign]], and the file will be made: log = \"log.csv\"",
            "",
        )),
        LogSource::Inline => {
            let why = "this campaign's log is written in the scenario, and Tutelage writes only CSV; \
                       type the rows yourself";
            let in_file = ", or move them to a file and write log = \"log.csv\"";
            Err(place.error(why).ending(in_file, ", under Text"))
        }
    }
}

/// The `log`, which is at `path` on the disk, with the plan's rows added. `load` reads the scenario.
pub fn recording(
    plan: &DowntimePlan<'_>,
    scenario: &Scenario,
    log: &LogFile,
    path: &Path,
    files: &Files,
    load: impl FnOnce(&Files) -> Result<Scenario>,
) -> Result<LogUpdate> {
    let Some(rows) = plan.log_rows() else {
        return Err(Error::input(format!(
            "--record needs every result, and the next is for {}; add it to --results, or roll with --seed",
            plan.next_session().unwrap_or_default()
        )));
    };
    let change = LogChange {
        log,
        path,
        rows: &RowChanges {
            added: downtime::log_lines(plan, &rows),
            ..RowChanges::default()
        },
        style: scenario.settings.csv_style.unwrap_or(CsvStyle::Standard),
    };
    let update = LogUpdate::of(&change, files, load)?;
    let party_after = plan.campaign_after().map(|after| after.party);
    let mut read_back = update.scenario.campaigns.iter();
    if !read_back.any(|study| Some(&study.cast().party) == party_after.as_ref()) {
        return Err(Error::failure(format!(
            "{} would not be read back as this downtime went, so nothing was written; type its rows yourself",
            log.path.display()
        )));
    }
    Ok(update)
}

fn write_page(
    report: &DowntimeReport<'_>,
    mut output: Output,
    progress: &dyn Progress,
) -> Result<Written> {
    let page = report.page();
    let canvas = plot::draw_schedule(&page.schedule, plot::WIDE);
    let svg = plot::svg(&canvas, &page.schedule.title)?;
    output
        .folder
        .write("downtime.html", html::schedule_page(&page)?.as_bytes())?;
    output.folder.write("timetable.svg", svg.as_bytes())?;
    output
        .folder
        .write("timetable.png", &plot::png(&canvas, progress)?)?;
    let table = Document::default().with_table("timetable.csv", report.plan.steps_table()?);
    let mut written = output.finish(&table, progress)?;
    if !plot::can_paint(&canvas, progress) {
        written.summary += NO_FONT;
    }
    Ok(written)
}
