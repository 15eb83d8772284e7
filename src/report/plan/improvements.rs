//! What would improve a plan, in words and in JSON.

use serde_json::{Value, json};

use super::phrases::{plan_json, sessions, teacher_pays};
use crate::document::text::Block;
use crate::plan::PlanOptions;
use crate::plan::improvements::{Benefit, Improvement, SetupChange};
use crate::words::{self, Audience, expected, percent, plural};

/// A heading and a list of the changes that would help, or nothing if none would.
pub fn list(improvements: &[Improvement], options: &PlanOptions) -> Vec<Block> {
    let mut blocks = Vec::new();
    for improvement in improvements {
        if let Some(effect) = effect(improvement, options) {
            let change = words::capitalised(change_phrase(improvement.change));
            blocks.push(Block::Item(format!("{change} {effect}")));
        }
    }
    if !blocks.is_empty() {
        blocks.insert(0, "What would help most:".into());
    }
    blocks
}

/// What it would do to allow more than one attempt. `None` if that would not help.
pub fn repeats(
    improvement: &Improvement,
    options: &PlanOptions,
    audience: Audience,
) -> Option<String> {
    let effect = effect(improvement, options)?;
    let control = audience.pick("--attempts", "Attempts");
    Some(format!(
        "If the GM allows it, repeating a failed session {effect} See {control}."
    ))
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
        SetupChange::NoFee => "a teacher who takes no fee",
        SetupChange::Repeats => "repeat attempts",
    }
}

/// What a change gains, to follow its name, and the plan that it leads to. `None` if it is no help.
fn effect(improvement: &Improvement, options: &PlanOptions) -> Option<String> {
    let gain = match improvement.benefit {
        Benefit::Nothing => return None,
        Benefit::Cheaper => saving(improvement.gain, options),
        Benefit::Sooner(days) => format!("saves {} days on average", words::trimmed(days, 1)),
        Benefit::NearerChance => format!("comes nearer to {}", percent(options.chance?)),
        Benefit::ReachesChance => format!("reaches {}", percent(options.chance?)),
        Benefit::Shorter(days) => format!("saves {}", plural(days, "day")),
    };
    let plan = &improvement.plan;
    let chance = percent(plan.success_rate);
    let mut effect = format!("{gain}. The plan is then {} ({chance}).", sessions(plan));
    if let Some(teacher_pays) = teacher_pays(plan) {
        effect += &format!(" {teacher_pays}");
    }
    Some(effect)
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
