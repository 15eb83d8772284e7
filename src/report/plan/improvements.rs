//! What would improve a plan, in words and in JSON.

use serde_json::{Value, json};

use super::phrases::{plan_json, sessions};
use crate::document::text::Block;
use crate::plan::PlanOptions;
use crate::plan::improvements::{Benefit, Improvement, SetupChange};
use crate::words::{self, expected, percent, plural};

/// A heading and a list, or nothing if none of the changes would help.
pub fn list(improvements: &[Improvement], options: &PlanOptions) -> Vec<Block> {
    let helps = |improvement: &Improvement| improvement.benefit != Benefit::Nothing;
    if !improvements.iter().any(helps) {
        return Vec::new();
    }
    let mut blocks = vec!["What would help most:".into()];
    for improvement in improvements {
        let change = words::capitalised(change_phrase(improvement.change));
        let effect = effect(improvement, options).unwrap_or("gains nothing".to_owned());
        blocks.push(Block::Item(format!("{change} {effect}")));
    }
    blocks
}

/// What it would do to allow more than one attempt.
pub fn repeats(improvement: &Improvement, options: &PlanOptions) -> String {
    match effect(improvement, options) {
        Some(effect) => {
            format!("If the GM allows it, repeating a failed session {effect}. See --attempts.")
        }
        None => "Repeating a failed session would gain nothing here, even if the GM allowed it."
            .to_owned(),
    }
}

pub fn json(improvement: &Improvement) -> Value {
    json!({
        "change": change_phrase(improvement.change),
        "gain": improvement.gain,
        "plan": plan_json(&improvement.plan),
    })
}

fn change_phrase(change: SetupChange) -> &'static str {
    match change {
        SetupChange::TeacherNotDistracted => "ending the teacher's distraction",
        SetupChange::StudentNotDistracted => "ending the student's distraction",
        SetupChange::NeitherDistracted => "ending both distractions",
        SetupChange::SecondAdd => "a teacher with a second add",
        SetupChange::TeacherSpends => "the teacher spending a possibility",
        SetupChange::Repeats => "repeat attempts",
    }
}

/// What a change gains, and the plan that it leads to. `None` if it gains nothing.
fn effect(improvement: &Improvement, options: &PlanOptions) -> Option<String> {
    let gain = match improvement.benefit {
        Benefit::Nothing if improvement.gain > 0.0 && options.chance.is_none() => {
            return Some("gains next to nothing".to_owned());
        }
        Benefit::Nothing => return None,
        Benefit::Cheaper => saving(improvement.gain, options),
        Benefit::Sooner(days) => format!("saves {} days", words::trimmed(days, 1)),
        Benefit::NearerChance => "comes nearer".to_owned(),
        Benefit::ReachesChance => format!("reaches {}", percent(options.chance?)),
        Benefit::Shorter(days) => format!("saves {}", plural(days, "day")),
    };
    let plan = &improvement.plan;
    let mut details = format!("{}: {}", sessions(plan), percent(plan.success_rate));
    if plan.teacher_cost > 0.0 {
        let cost = expected(plan.teacher_cost);
        details += &format!("; the teacher pays {cost} on average");
    }
    Some(format!("{gain} ({details})"))
}

fn saving(possibilities: f64, options: &PlanOptions) -> String {
    let counting = if options.week_cost > 0.0 {
        ", counting the weeks"
    } else if options.teacher_weight > 0.0 {
        ", counting the teacher's"
    } else {
        ""
    };
    format!("saves {} possibilities{counting}", expected(possibilities))
}
