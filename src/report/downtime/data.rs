//! A timetable for other programs to read: as JSON, as a table, and as rows for the log.

use serde_json::{Value, json};

use crate::analysis::downtime::DowntimePlan;
use crate::campaign::timetable::Step;
use crate::report::campaign::start::party_json;
use crate::rules::SessionResult;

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
}
