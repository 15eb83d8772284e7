//! What to do in a campaign's first downtime: as text, as rows and as JSON.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use super::phrases::APPROXIMATION;
use super::phrases::downtime_control;
use crate::analysis::campaign::advice::{FirstDowntimeAdvice, SetupAdvice};
use crate::campaign::Campaign;
use crate::campaign::advice::{AdviceCase, FirstDowntime, SkillPlan, TimedSession};
use crate::campaign::party::TeacherBits;
use crate::document::text::{Block, Text};
use crate::error::Result;
use crate::frames::column;
use crate::frames::setups::key_columns;
use crate::input::choice::Choice;
use crate::learning::figure::Status;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};
use crate::scenario::file_name;
use crate::words::{self, Audience, plural};

/// The most cases that the terminal shows for one character.
const MOST_CASES: usize = 24;

pub fn csv_name(sweep: &CampaignStudy) -> String {
    format!("plan-{}.csv", file_name::safe(&sweep.name))
}

/// A setup's advice as that file has it: a row for each case, or one with only the status.
pub fn rows(
    sweep: &CampaignStudy,
    case: &CampaignCase<'_>,
    advice: &SetupAdvice,
) -> Result<DataFrame> {
    let campaign = &case.setup;
    let rows: Vec<Option<&AdviceCase>> = match advice {
        Ok(advice) => advice.cases.iter().map(Some).collect(),
        Err(_) => vec![None],
    };
    let texts = |name: &str, text: &dyn Fn(&AdviceCase) -> String| {
        column::texts(name, rows.iter().map(|row| row.map(text)))
    };
    let wholes = |name: &str, whole: fn(&AdviceCase) -> i64| {
        column::wholes(name, rows.iter().map(|row| row.map(whole)))
    };
    let numbers = |name: &str, number: fn(&AdviceCase) -> f64| {
        column::numbers(name, rows.iter().map(|row| row.map(number)))
    };
    let names = |teachers| teacher_names(campaign, teachers).join(", ");

    let mut columns = key_columns(sweep, case, rows.len());
    columns.extend([
        column::texts("status", rows.iter().map(|_| Some(status(advice).word()))),
        texts("character", &|row| campaign.party[row.member].label.clone()),
        wholes("downtime_from_days", |row| i64::from(*row.days.start())),
        wholes("downtime_to_days", |row| i64::from(*row.days.end())),
        texts("teachers_there", &|row| names(row.teachers.there)),
        texts("teachers_away", &|row| names(row.teachers.away)),
        numbers("chance", |row| row.chance),
        numbers("total_cost", |row| row.total_cost.value),
        texts("plan", &|row| what_to_do(campaign, row)),
        numbers("total_cost_low", |row| row.total_cost.low),
        numbers("total_cost_high", |row| row.total_cost.high),
    ]);
    column::frame(columns)
}

impl FirstDowntimeAdvice<'_> {
    /// The first setup's advice.
    pub fn text(&self, audience: Audience) -> Text {
        let campaign = self.sweep.cast();
        let mut text = Text::default().and(format!(
            "{} What look-ahead would do in the {} downtime:",
            self.sweep.introduce(0),
            if campaign.start.downtimes_played == 0 {
                "first"
            } else {
                "next"
            }
        ));
        let Ok(advice) = &self.advice[0] else {
            return text.and("Nothing, since it is finished.".to_owned());
        };
        for of_member in advice.cases.chunk_by(|a, b| a.member == b.member) {
            let award = advice.assumed_award.unwrap_or(0);
            text = text.and_all(member_blocks(campaign, of_member, award));
        }
        text.and(footer(campaign, advice, audience))
    }

    pub fn json(&self) -> Value {
        let mut plans = Vec::new();
        for (setup, advice) in self.advice.iter().enumerate() {
            let cases = advice.iter().flat_map(|advice| &advice.cases);
            let cases: Value = cases
                .map(|case| case_json(self.sweep.cast(), case))
                .collect();
            plans.push(json!({
                "setup": self.sweep.setup_grid.describe(setup),
                "status": status(advice).word(),
                "exact": advice.as_ref().ok().map(|advice| advice.is_exact),
                "cases": cases,
            }));
        }
        json!({
            "name": &self.sweep.name,
            "setups": self.sweep.setups(),
            "plans": plans,
        })
    }
}

fn status(advice: &SetupAdvice) -> Status {
    match advice {
        Ok(_) => Status::Ok,
        Err(status) => *status,
    }
}

fn footer(campaign: &Campaign, advice: &FirstDowntime, audience: Audience) -> String {
    let downtime = downtime_control(audience);
    let mut sentences = vec![format!(
        "The characters' cases fit together, as long as every other session succeeds. \
         After a failure the rest may change: {downtime} gives the whole timetable. \
         We had to assume which lengths make training easier."
    )];
    if let Some(award) = advice
        .assumed_award
        .filter(|&award| award < campaign.award.most())
    {
        sentences.push(format!(
            "The awards are still to roll, so everybody is taken to get the least, {award}. \
             Give the real ones {}.",
            audience.pick("to tutelage downtime --awards", "under Downtime")
        ));
    }
    if advice.chance_left_out > 0.0 {
        let chance = words::percent(advice.chance_left_out);
        sentences.push(format!(
            "Only the likeliest downtimes have a case; the rest are {chance} likely."
        ));
    }
    if !advice.is_exact {
        sentences.push(APPROXIMATION.to_owned());
    }
    sentences.join(" ")
}

fn teacher_names(campaign: &Campaign, teachers: TeacherBits) -> Vec<&str> {
    (0..campaign.teachers.len())
        .filter(|teacher| teachers >> teacher & 1 == 1)
        .map(|teacher| campaign.person(teacher))
        .collect()
}

/// A heading, and an item for each of one member's `cases`. They have an `award` besides their purse.
fn member_blocks(campaign: &Campaign, cases: &[AdviceCase], award: u32) -> Vec<Block> {
    let character = &campaign.party[cases[0].member];
    if character.wants.is_empty() {
        return vec![format!("{} wants nothing.", character.label).into()];
    }
    let in_hand = plural(character.possibilities, "possibility");
    let to_come = match award {
        0 => String::new(),
        _ => format!(" and an award of {award} to come"),
    };
    let mut blocks = vec![format!("{}, with {in_hand} in hand{to_come}:", character.label).into()];
    let shown = words::how_many_shown(cases.len(), MOST_CASES);
    for case in &cases[..shown] {
        let item = format!(
            "{}: {}.",
            condition(campaign, case),
            what_to_do(campaign, case)
        );
        blocks.push(Block::Item(item));
    }
    if cases.len() > shown {
        let more = plural(cases.len() - shown, "more case");
        blocks.push(Block::Item(format!("and {more}, less likely, in the CSV")));
    }
    blocks
}

/// "With 1 week to 2 weeks, ranger there, surgeon away (12% likely)".
fn condition(campaign: &Campaign, case: &AdviceCase) -> String {
    let shortest = *case.days.start();
    let longest = *case.days.end();
    let mut parts = vec![if shortest < longest {
        format!("{} to {}", words::length(shortest), words::length(longest))
    } else if longest == 0 {
        "no downtime".to_owned()
    } else {
        words::length(longest)
    }];
    let names = |teachers| words::list(teacher_names(campaign, teachers), "and");
    if case.teachers.there != 0 {
        parts.push(format!("{} there", names(case.teachers.there)));
    }
    if case.teachers.away != 0 {
        parts.push(format!("{} away", names(case.teachers.away)));
    }
    format!(
        "With {} ({} likely)",
        parts.join(", "),
        words::percent(case.chance)
    )
}

fn what_to_do(campaign: &Campaign, case: &AdviceCase) -> String {
    let plans = case.plans.iter();
    let steps: Vec<String> = plans.filter_map(|plan| step(campaign, plan)).collect();
    if steps.is_empty() {
        "do nothing yet".to_owned()
    } else {
        steps.join("; then ")
    }
}

/// What to do about one skill. None if it is left for later.
fn step(campaign: &Campaign, plan: &SkillPlan) -> Option<String> {
    let skill = &campaign.skills[plan.skill].label;
    if plan.sessions.is_empty() {
        return plan.buys.then(|| format!("buy {skill}"));
    }
    let sessions = plan.sessions.iter();
    let mut tries: Vec<String> = sessions
        .map(|session| session_text(campaign, session))
        .collect();
    if plan.buys {
        tries.push("buy it".to_owned());
    }
    Some(format!("train {skill} {}", tries.join(", on a failure ")))
}

/// "11 days with surgeon from day 8 and commit (60%)".
fn session_text(campaign: &Campaign, timed: &TimedSession) -> String {
    let session = timed.session;
    let mut text = format!(
        "{} with {}",
        plural(session.days, "day"),
        campaign.person(session.person)
    );
    if timed.start_day > 0 {
        text += &format!(" from day {}", timed.start_day + 1);
    }
    if session.committed {
        text += " and commit";
    }
    format!("{text} ({})", words::percent(session.chance))
}

fn case_json(campaign: &Campaign, case: &AdviceCase) -> Value {
    let skills: Value = case
        .plans
        .iter()
        .map(|plan| plan_json(campaign, plan))
        .collect();
    json!({
        "character": campaign.party[case.member].label,
        "downtime_from_days": case.days.start(),
        "downtime_to_days": case.days.end(),
        "teachers_there": teacher_names(campaign, case.teachers.there),
        "teachers_away": teacher_names(campaign, case.teachers.away),
        "chance": case.chance,
        "total_cost": case.total_cost.value,
        "low": case.total_cost.low,
        "high": case.total_cost.high,
        "plan": what_to_do(campaign, case),
        "skills": skills,
    })
}

fn plan_json(campaign: &Campaign, plan: &SkillPlan) -> Value {
    let session_json = |&TimedSession { start_day, session }: &TimedSession| {
        json!({
            "teacher": campaign.person(session.person),
            "start_day": start_day,
            "length_days": session.days,
            "committed": session.committed,
            "success_rate": session.chance,
        })
    };
    json!({
        "skill": campaign.skills[plan.skill].label,
        "sessions": plan.sessions.iter().map(session_json).collect::<Value>(),
        "buys": plan.buys,
    })
}
