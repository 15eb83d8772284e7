//! The parts of any plan, in words and in JSON.

use serde_json::{Value, json};

use crate::input::choice::Choice;
use crate::learning::setup::Kind;
use crate::plan::assumptions::Assumption;
use crate::plan::{Advice, Plan};
use crate::report::{figures, forbidden};
use crate::rules::Price;
use crate::words;

/// A plan's sessions: "43 days and commit", "7 days up to 3 times, then 11 days and commit".
pub fn sessions(plan: &Plan) -> String {
    let runs = plan.sessions().chunk_by(|a, b| a == b).map(|run| {
        let times = if run.len() > 1 {
            format!(" up to {} times", run.len())
        } else {
            String::new()
        };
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

pub fn no_time(shortest: u32, downtime: &str) -> String {
    format!(
        "A session takes at least {}, and the downtime is {downtime}",
        words::plural(shortest, "day")
    )
}

pub fn cannot_commit(price: Price, in_hand: impl std::fmt::Display) -> String {
    format!(
        "The student cannot commit: that needs {} in hand, and they have {in_hand}.",
        forbidden::stake(price)
    )
}

pub fn teacher_pays(plan: &Plan) -> Option<String> {
    (plan.teacher_cost > 0.0).then(|| {
        format!(
            " The teacher pays {} on average.",
            words::expected(plan.teacher_cost)
        )
    })
}

/// None if there are no readings.
pub fn rests_on(
    subject: &str,
    assumptions: impl IntoIterator<Item = Assumption>,
) -> Option<String> {
    let clauses = assumptions.into_iter().map(|assumption| match assumption {
        Assumption::TimeSteps => "of the lengths at which the time value steps up (time.values)",
        Assumption::Repeats => "that a failed session can be repeated",
        Assumption::TeacherSpends => "that the teacher may spend a possibility on the roll",
    });
    Some(words::list(clauses, "and"))
        .filter(|clauses| !clauses.is_empty())
        .map(|clauses| format!("{subject} on our own reading {clauses}."))
}

/// The key that each reading is about.
pub fn assumptions_json(assumptions: impl IntoIterator<Item = Assumption>) -> Value {
    let key = |assumption| match assumption {
        Assumption::TimeSteps => "time.values",
        Assumption::Repeats => "attempts",
        Assumption::TeacherSpends => "teacher_spends",
    };
    assumptions.into_iter().map(key).collect()
}

pub fn plan_json(plan: &Plan) -> Value {
    let sessions = plan.sessions().iter().map(
        |session| json!({ "length_days": session.length_days, "committed": session.committed }),
    );
    let mut json = serde_json::Map::from_iter([("sessions".to_owned(), sessions.collect())]);
    json.extend(figures::json(Kind::Training, |figure| plan.get(figure)));
    json.into()
}

pub fn advice_json(advice: &Advice) -> Value {
    let plan = advice.plan().map(plan_json);
    let (best, nearest) = if matches!(advice, Advice::Best(_)) {
        (plan, None)
    } else {
        (None, plan)
    };
    json!({ "status": advice.status().word(), "best": best, "nearest": nearest })
}
