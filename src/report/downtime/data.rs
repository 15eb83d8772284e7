//! A timetable for other programs to read: as JSON, as a table, and as rows for the log.

use polars::prelude::DataFrame;
use serde_json::{Value, json};

use crate::analysis::downtime::{DowntimePlan, LoggedStep};
use crate::campaign::timetable::{PlannedSession, Step};
use crate::error::Result;
use crate::frames::column;
use crate::report::campaign::start::party_json;
use crate::rules::SessionResult;
use crate::scenario::campaign::log::columns;
use crate::scenario::roster::RowTexts;
use crate::words::plural;

pub fn result_word(result: SessionResult) -> &'static str {
    match result {
        SessionResult::Success => "success",
        SessionResult::Failure => "failure",
        SessionResult::Outstanding => "outstanding",
    }
}

fn action_word(step: &Step) -> &'static str {
    if step.session.is_some() {
        "train"
    } else {
        "buy"
    }
}

impl DowntimePlan<'_> {
    pub(super) fn json(&self, campaign: &str) -> Value {
        let mut json = json!({
            "status": "ok",
            "campaign": campaign,
            "adventure": self.adventure(),
            "length_days": self.facts.downtime.days,
            "total_cost": self.total_cost.value,
        });
        if !self.is_exact {
            json["low"] = self.total_cost.low.into();
            json["high"] = self.total_cost.high.into();
        }
        json["exact"] = self.is_exact.into();
        json["steps"] = self.steps.iter().map(|step| self.step_json(step)).collect();
        let to_roll = self.to_roll.iter().map(|open| {
            let if_it_fails = open.if_it_fails.as_ref().map(|replanning| {
                let added = replanning.added.iter().map(|step| self.step_json(step));
                json!({ "dropped": replanning.dropped, "added": added.collect::<Value>() })
            });
            json!({ "step": open.step, "if_it_fails": if_it_fails })
        });
        json["to_roll"] = to_roll.collect();
        json["party"] = self.campaign_after().as_ref().map(party_json).into();
        json
    }

    fn step_json(&self, step: &Step) -> Value {
        let session = step.session.as_ref();
        json!({
            "character": self.student(step),
            "skill": self.skill(step),
            "action": action_word(step),
            "start_day": step.start_day,
            "teacher": session.map(|session| self.teacher(session)),
            "length_days": session.map(|session| session.days),
            "committed": session.map(|session| session.committed),
            "difficulty": session.map(|session| session.difficulty),
            "success_rate": session.map(|session| session.chance),
            "result": step.result.map(result_word),
            "paid": step.paid,
            "rolls_before": step.rolls_before,
        })
    }

    /// A row for each step, with its columns named as in the JSON.
    pub fn steps_table(&self) -> Result<DataFrame> {
        let steps = || self.steps.iter();
        let sessions = || steps().map(|step| step.session.as_ref());
        let wholes = |name: &str, whole: fn(&PlannedSession) -> i64| {
            column::wholes(name, sessions().map(|session| session.map(whole)))
        };
        column::frame(vec![
            column::texts("character", steps().map(|step| Some(self.student(step)))),
            column::texts("skill", steps().map(|step| Some(self.skill(step)))),
            column::texts("action", steps().map(|step| Some(action_word(step)))),
            column::wholes("start_day", steps().map(|step| i64::from(step.start_day))),
            column::texts(
                "teacher",
                sessions().map(|session| Some(self.teacher(session?))),
            ),
            wholes("length_days", |session| session.days.into()),
            column::flags(
                "committed",
                sessions().map(|session| Some(session?.committed)),
            ),
            wholes("difficulty", |session| session.difficulty.into()),
            column::numbers(
                "success_rate",
                sessions().map(|session| Some(session?.chance)),
            ),
            column::texts("result", steps().map(|step| step.result.map(result_word))),
            column::wholes("paid", steps().map(|step| step.paid.map(i64::from))),
        ])
    }
}

/// The `rows` of a plan as a log's file has them.
pub fn log_lines(plan: &DowntimePlan<'_>, rows: &[LoggedStep<'_>]) -> Vec<RowTexts> {
    let yes_or_no = |flag: bool| if flag { "yes" } else { "no" };
    let mut lines = Vec::new();
    for LoggedStep { row, step } in rows {
        let mut line = RowTexts::new();
        let mut set =
            |key: &str, text: &dyn ToString| line.insert(key.to_owned(), text.to_string());
        set(columns::ADVENTURE, &row.adventure);
        set(columns::CHARACTER, &plan.case.setup.party[row.member].label);
        if row.award > 0 || step.is_none() {
            set(columns::AWARD, &row.award);
        }
        if let Some(step) = step {
            set(columns::SKILL, &plan.skill(step));
            set(columns::LEARNED, &yes_or_no(row.learned));
            set(columns::PAID, &row.paid);
        }
        if let Some(session) = step.and_then(|step| step.session) {
            set(columns::TEACHER, &plan.teacher(&session));
            set(columns::LENGTH, &plural(session.days, "day"));
            set(columns::COMMITTED, &yes_or_no(session.committed));
        }
        lines.push(line);
    }
    lines
}
