//! What to do in a campaign's first downtime.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use crate::analysis::campaign::advice::{Openings, SetupAdvice};
use crate::campaign::Campaign;
use crate::campaign::advice::{AdviceCase, PlannedSession, SkillPlan, TeacherCondition};
use crate::document::text::{Block, Text};
use crate::error::Result;
use crate::frames::campaign::keys;
use crate::frames::column;
use crate::input::choice::Choice;
use crate::learning::figure::Status;
use crate::scenario::campaign::{CampaignCase, CampaignSweep};
use crate::scenario::file_name;
use crate::words::{self, plural};

/// The most cases that the terminal shows for one character.
const SHORT: usize = 24;

pub fn csv_name(sweep: &CampaignSweep) -> String {
    format!("plan-{}.csv", file_name::safe(sweep.name()))
}

fn named(campaign: &Campaign, teachers: u64) -> Vec<&str> {
    (0..campaign.teachers.len())
        .filter(|teacher| teachers >> teacher & 1 == 1)
        .map(|teacher| campaign.person(teacher))
        .collect()
}

fn when(campaign: &Campaign, counsel: &AdviceCase) -> String {
    let (TeacherCondition { there, away }, least, most) =
        (counsel.teachers, *counsel.days.start(), *counsel.days.end());
    let days = match least {
        _ if least < most => format!("{} to {}", words::length(least), words::length(most)),
        0 => "no downtime".to_owned(),
        _ => words::length(least),
    };
    let who = [(there, "there"), (away, "away")]
        .into_iter()
        .filter(|own| own.0 != 0);
    let who = who.map(|(teachers, state)| {
        format!(
            ", {} {state}",
            words::list(named(campaign, teachers), "and")
        )
    });
    format!(
        "With {days}{} ({} likely)",
        who.collect::<String>(),
        words::percent(counsel.chance)
    )
}

fn what(campaign: &Campaign, counsel: &AdviceCase) -> String {
    let session = |own: &PlannedSession| {
        format!(
            "{} with {}{} ({})",
            plural(own.days, "day"),
            campaign.person(own.person),
            if own.committed { " and commit" } else { "" },
            words::percent(own.chance)
        )
    };
    let course = |course: &SkillPlan| {
        let skill = &campaign.skills[course.skill].label;
        let Some(last) = course.sessions.last() else {
            return course.buys.then(|| format!("buy {skill}"));
        };
        let sessions = Vec::from_iter(course.sessions.iter().map(session)).join(", on a failure ");
        let otherwise = match (last.committed || last.chance == 1.0, course.buys) {
            (false, true) => ", on a failure buy it",
            _ => "",
        };
        Some(format!("train {skill} {sessions}{otherwise}"))
    };
    let steps: Vec<String> = counsel.plans.iter().filter_map(course).collect();
    if steps.is_empty() {
        "do nothing yet".to_owned()
    } else {
        steps.join("; then ")
    }
}

/// A setup's advice as that file has it.
pub fn rows(
    sweep: &CampaignSweep,
    case: &CampaignCase,
    advised: &SetupAdvice,
) -> Result<DataFrame> {
    let campaign = &case.campaign;
    let rows: Vec<Option<&AdviceCase>> = advised
        .as_ref()
        .map_or(vec![None], |all| all.iter().map(Some).collect());
    let texts = |name: &str, text: &dyn Fn(&AdviceCase) -> String| {
        column::texts(name, rows.iter().map(|row| row.map(text)))
    };
    let mut columns = keys(sweep, case, rows.len());
    columns.extend([
        column::texts("status", rows.iter().map(|_| Some(status(advised)))),
        texts("character", &|own| campaign.party[own.member].label.clone()),
        column::wholes(
            "downtime_from_days",
            rows.iter().map(|&own| Some(i64::from(*own?.days.start()))),
        ),
        column::wholes(
            "downtime_to_days",
            rows.iter().map(|&own| Some(i64::from(*own?.days.end()))),
        ),
        texts("teachers_there", &|own| {
            named(campaign, own.teachers.there).join(", ")
        }),
        texts("teachers_away", &|own| {
            named(campaign, own.teachers.away).join(", ")
        }),
        column::numbers("chance", rows.iter().map(|&own| Some(own?.chance))),
        column::numbers("total_cost", rows.iter().map(|&own| Some(own?.total_cost))),
        texts("plan", &|own| what(campaign, own)),
    ]);
    column::frame(columns)
}

fn status(advised: &SetupAdvice) -> &'static str {
    if advised.is_ok() {
        Status::Ok
    } else {
        Status::TooLarge
    }
    .word()
}

impl Openings<'_> {
    /// The first setup's advice, after the `text` so far.
    pub fn add_to(&self, text: Text) -> Text {
        let (sweep, campaign) = (self.sweep, &self.sweep.cast);
        let text = text.and(format!(
            "{} What look-ahead would do in the first downtime:",
            sweep.introduce(0)
        ));
        let all = match &self.advice[0] {
            Ok(all) => all,
            Err(why) => {
                return text.and(format!("No advice (too-large). {}", sweep.too_large(*why)));
            }
        };
        let text = all
            .chunk_by(|a, b| a.member == b.member)
            .fold(text, |text, own| {
                let character = &campaign.party[own[0].member];
                if character.wants.is_empty() {
                    return text.and(format!("{} wants nothing.", character.label));
                }
                let cases = own.iter().take(SHORT).map(|counsel| {
                    Block::Item(format!(
                        "{}: {}.",
                        when(campaign, counsel),
                        what(campaign, counsel)
                    ))
                });
                let more = (own.len() > SHORT).then(|| {
                    Block::Item(format!(
                        "and {}, less likely, in the CSV",
                        plural(own.len() - SHORT, "more case")
                    ))
                });
                let heading = format!(
                    "{}, with {} in hand:",
                    character.label,
                    plural(character.possibilities, "possibility")
                );
                text.and_all([heading.into()].into_iter().chain(cases).chain(more))
            });
        let alone = if campaign.party.len() > 1 {
            " Each character plans as if alone, so a teacher may be busy with another, and one who has just learned is not counted on."
        } else {
            ""
        };
        text.and(format!("Unless it says otherwise, leave a skill for later after a failure. What follows a \"then\" assumes that the first session before it succeeded. Lengths rest on our own reading of the steps in time.values.{alone}"))
    }

    pub fn json(&self) -> Value {
        let campaign = &self.sweep.cast;
        let session = |own: &PlannedSession| json!({ "teacher": campaign.person(own.person), "length_days": own.days, "committed": own.committed, "success_rate": own.chance });
        let course = |own: &SkillPlan| json!({ "skill": campaign.skills[own.skill].label, "sessions": own.sessions.iter().map(session).collect::<Value>(), "buys": own.buys });
        let counsel = |own: &AdviceCase| {
            json!({
                "character": campaign.party[own.member].label,
                "downtime_from_days": own.days.start(),
                "downtime_to_days": own.days.end(),
                "teachers_there": named(campaign, own.teachers.there),
                "teachers_away": named(campaign, own.teachers.away),
                "chance": own.chance,
                "total_cost": own.total_cost,
                "plan": what(campaign, own),
                "skills": own.plans.iter().map(course).collect::<Value>(),
            })
        };
        let setup = |(setup, advised): (usize, &SetupAdvice)| json!({ "setup": self.sweep.setup_grid.describe(setup), "status": status(advised), "cases": advised.iter().flatten().map(counsel).collect::<Value>() });
        json!({ "name": self.sweep.name(), "setups": self.sweep.setups(), "plans": self.advice.iter().enumerate().map(setup).collect::<Value>() })
    }
}
