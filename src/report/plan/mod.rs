//! Plans: for one pair in words and on a ladder, and for every setup of a scenario.

mod advice;
mod ladder;
pub mod setups;

use serde_json::{Value, json};

use super::figures;
use crate::choice::Choice;
use crate::learning::setup::Kind;
use crate::learning::training::Training;
use crate::plan::ladder::Ladder;
use crate::plan::levers::{self, Lever};
use crate::plan::{Advice, Plan, PlanOptions};
use crate::rules::Rules;
use crate::words;

/// All that is worked out for one teacher and one student.
pub struct Counsel<'a> {
    training: &'a Training,
    rules: &'a Rules,
    options: PlanOptions,
    advice: Advice,
    ladder: Option<Ladder>,
    levers: Vec<Lever>,
    repeats: Option<Lever>,
}

impl<'a> Counsel<'a> {
    pub fn of(training: &'a Training, rules: &'a Rules, options: PlanOptions) -> Self {
        let advice = Advice::of(training, rules, &options);
        let levers = advice
            .plan()
            .map(|plan| levers::levers(training, plan, rules, &options))
            .unwrap_or_default();
        let repeats =
            advice.plan().and_then(|plan| levers::repeats(training, plan, rules, &options));
        Self {
            training,
            rules,
            options,
            ladder: Ladder::of(training, rules, &options),
            advice,
            levers,
            repeats,
        }
    }

    pub fn json(&self) -> Value {
        let lever = |lever: &Lever| json!({ "change": lever.change, "gain": lever.gain, "plan": plan_json(&lever.plan) });
        let mut json = advice_json(&self.advice);
        json["advice"] = self.headline().into();
        json["options"] = self.ladder.as_ref().map_or(json!([]), ladder::json);
        json["help"] = self.levers.iter().map(lever).collect();
        json["repeats"] = self.repeats.as_ref().map(lever).into();
        json
    }
}

fn plan_json(plan: &Plan) -> Value {
    let sessions = plan.sessions().iter().map(
        |session| json!({ "length_days": session.length_days, "committed": session.committed }),
    );
    let mut json = serde_json::Map::from_iter([("sessions".to_owned(), sessions.collect())]);
    json.extend(figures::json(Kind::Training, |figure| plan.get(figure)));
    json.into()
}

fn advice_json(advice: &Advice) -> Value {
    let plan = advice.plan().map(plan_json);
    let (best, nearest) =
        if matches!(advice, Advice::Best(_)) { (plan, None) } else { (None, plan) };
    json!({ "status": advice.status().word(), "best": best, "nearest": nearest })
}

/// A plan's sessions: "43 days and commit", "7 days up to 3 times, then 11 days and commit".
fn sessions(plan: &Plan) -> String {
    let runs = plan.sessions().chunk_by(|a, b| a == b).map(|run| {
        let times =
            if run.len() > 1 { format!(" up to {} times", run.len()) } else { String::new() };
        format!(
            "{}{times}{}",
            words::plural(run[0].length_days, "day"),
            if run[0].committed { " and commit" } else { "" }
        )
    });
    if plan.sessions().is_empty() {
        "no session".to_owned()
    } else {
        runs.collect::<Vec<_>>().join(", then ")
    }
}
