//! The parts of a plan in words and in JSON, shared by `plan` and the planner page.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use crate::input::choice::Choice;
use crate::learning::setup::StudyKind;
use crate::learning::training::OnFailure;
use crate::learning::training::terms::Affordability;
use crate::plan::assumptions::Assumption;
use crate::plan::{Advice, Plan, Session};
use crate::report::figures;
use crate::rules::{Price, Rules};
use crate::words;

/// A plan's sessions: "43 days and commit", "7 days up to 3 times, then 11 days and commit".
pub fn sessions(plan: &Plan) -> String {
    if plan.sessions().is_empty() {
        return "no session".to_owned();
    }
    let runs = plan.sessions().chunk_by(|a, b| a == b);
    let phrases: Vec<String> = runs.map(|run| repeated(run[0], run.len())).collect();
    phrases.join(", then ")
}

/// One session, tried up to so many `times` in a row.
fn repeated(session: Session, times: usize) -> String {
    let mut phrase = words::plural(session.length_days, "day");
    if times > 1 {
        phrase += &format!(" up to {times} times");
    }
    if session.committed {
        phrase += " and commit";
    }
    phrase
}

pub fn downtime_too_short(shortest_days: u32, downtime: &str) -> String {
    let shortest = words::plural(shortest_days, "day");
    format!("A session takes at least {shortest}, and the downtime is {downtime}.")
}

pub fn cannot_afford_training(price: Price) -> String {
    format!(
        "The taught price is {}, which is more than the student has.",
        price.taught
    )
}

/// The same, for a teacher who takes a `fee`.
pub fn cannot_afford_fee(price: Price, fee: impl Display) -> String {
    format!(
        "The taught price is {} and the teacher's fee is {fee}. \
         Together they are more than the student has.",
        price.taught
    )
}

pub fn fee_too_high(fee: impl Display) -> String {
    format!("No session that fits saves more than the teacher's fee of {fee}.")
}

/// Follows an expected cost.
pub fn fee_counted(fee: impl Display) -> String {
    format!("That counts the teacher's fee of {fee} for each session.")
}

/// `None` if an outstanding success earns nothing.
pub fn outstanding_price(price: Price, rules: &Rules) -> Option<String> {
    if price.discount() == 0 {
        return None;
    }
    Some(format!(
        "A success by {} or more is outstanding, and costs {} in place of {}.",
        rules.outstanding_margin, price.outstanding, price.taught
    ))
}

/// `chance` is as it is shown, such as "60%".
pub fn chance_of_success(chance: &str) -> String {
    format!("The chance of success is {chance}.")
}

/// The expected `cost`, as it is shown, against what the student would do without training.
pub fn expected_cost(cost: &str, terms: Affordability) -> String {
    let untrained = words::amount(terms.without.get());
    let instead = match terms.fallback() {
        OnFailure::Buy => "self-taught",
        OnFailure::GiveUp => "for going without",
    };
    format!("The expected cost is {cost} possibilities, against {untrained} {instead}.")
}

/// What an uncommitted student does after a failure. `None` if they simply buy the skill.
pub fn after_failure(terms: Affordability) -> Option<&'static str> {
    if terms.fallback() == OnFailure::GiveUp {
        Some("After a failure, go without. That counts as losing the skill's worth.")
    } else if !terms.can_buy {
        Some("After a failure, save up to buy the skill. The expected cost counts that.")
    } else {
        None
    }
}

/// `None` if a failed commitment costs no more than the self-taught price.
pub fn failed_commitment(price: Price) -> Option<String> {
    (price.failed_commitment > price.self_taught)
        .then(|| format!("A failed commitment costs {}.", price.failed_commitment))
}

/// `None` if the teacher never spends a possibility.
pub fn teacher_pays(plan: &Plan) -> Option<String> {
    let cost = words::expected(plan.teacher_cost);
    (plan.teacher_cost > 0.0).then(|| format!("The teacher pays {cost} possibilities on average."))
}

/// What the advice takes for granted. `None` if there are no assumptions.
pub fn assumed(assumptions: impl IntoIterator<Item = Assumption>) -> Option<String> {
    let clauses = assumptions.into_iter().map(|assumption| match assumption {
        Assumption::TimeSteps => "which lengths make training easier",
        Assumption::Repeats => "that a failed session can be repeated",
        Assumption::TeacherSpends => "that the teacher may spend a possibility on the roll",
    });
    let clauses = words::list(clauses, "and");
    if clauses.is_empty() {
        return None;
    }
    Some(format!(
        "We had to assume {clauses}. Your GM may rule otherwise."
    ))
}

/// The key that each assumption is about.
pub fn assumptions_json(assumptions: impl IntoIterator<Item = Assumption>) -> Value {
    let key = |assumption| match assumption {
        Assumption::TimeSteps => "time.values",
        Assumption::Repeats => "attempts",
        Assumption::TeacherSpends => "teacher_spends",
    };
    assumptions.into_iter().map(key).collect()
}

pub fn session_json(session: &Session) -> Value {
    json!({ "length_days": session.length_days, "committed": session.committed })
}

pub fn plan_json(plan: &Plan) -> Value {
    let mut json = Map::new();
    let sessions = plan.sessions().iter().map(session_json).collect();
    json.insert("sessions".to_owned(), sessions);
    json.extend(figures::json(StudyKind::Training, |figure| {
        plan.get(figure)
    }));
    json.into()
}

pub fn advice_json(advice: &Advice) -> Value {
    let mut json = json!({ "status": advice.status().word(), "best": null, "nearest": null });
    match advice {
        Advice::Best(plan) => json["best"] = plan_json(plan),
        Advice::OutOfReach(plan) => json["nearest"] = plan_json(plan),
        Advice::CannotAfford => {}
    }
    json
}
