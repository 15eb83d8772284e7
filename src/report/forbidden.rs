//! Why the game forbids a setup, and what would allow it.

use crate::document::text::Text;
use crate::input::form;
use crate::learning::figure::Status;
use crate::learning::lessons::Lessons;
use crate::learning::practice::Practice;
use crate::learning::setup::Setup;
use crate::rules::{Price, Rules};
use crate::words::plural;

/// What a committed student must be able to pay.
pub fn stake(
    Price {
        self_taught,
        failed_commitment,
        ..
    }: Price,
) -> String {
    match failed_commitment - self_taught {
        0 => format!("the self-taught cost of {self_taught}"),
        _ => format!("the {failed_commitment} that a failed commitment costs"),
    }
}

/// None for a setup that is allowed.
pub fn reason(setup: &Setup, status: Status, rules: &Rules) -> Option<String> {
    Some(match (setup, status) {
        (_, Status::Ok) => return None,
        (Setup::Training(training), _) => {
            let (price, in_hand) = (
                training.price(rules),
                plural(training.possibilities.unwrap_or(0), "possibility"),
            );
            match status {
                Status::TooShort => format!(
                    "A session must last at least {}, and this one is {}.",
                    plural(rules.time.minimum_days, "day"),
                    plural(training.days(), "day")
                ),
                Status::CannotAfford if training.terms(rules).can_buy => format!(
                    "The student has {in_hand}, and taught the skill costs {}. They can buy it self-taught, for {}.",
                    price.taught, price.self_taught
                ),
                Status::CannotAfford if price.self_taught < price.taught => format!(
                    "The student has {in_hand}. With {} in hand they could buy the skill self-taught, and with {} they could train.",
                    price.self_taught, price.taught
                ),
                Status::CannotAfford => format!(
                    "The student has {in_hand}, and even taught the skill costs {0}. With {0} in hand they could train.",
                    price.taught
                ),
                _ => format!(
                    "Committing needs {} in hand, and the student has {in_hand}. Train uncommitted, or save up {}.",
                    stake(price),
                    price.failed_commitment
                ),
            }
        }
        (Setup::Practice(practice), _) => {
            let Some(stage) = practice.stuck_at(rules) else {
                let related = Practice {
                    related: true,
                    ..practice.clone()
                };
                let remedy = if related.resolve(rules).is_ok() {
                    "A related skill would allow it at 1/8; otherwise it takes lessons."
                } else {
                    "It takes lessons."
                };
                return Some(format!(
                    "With a usable fraction of none, the skill cannot be used. {remedy}"
                ));
            };
            let (faces, stages) = (rules.percentile.faces(), practice.stages());
            let (least, most) = stages
                .iter()
                .fold((i32::MIN, i32::MAX), |(least, most), stage| {
                    (
                        least.max(faces.start() - stage.product),
                        most.min(faces.end() + rules.percentile.window - 1 - stage.product),
                    )
                });
            let remedy = if least <= most {
                format!("A modifier from {least} to {most} would allow it.")
            } else {
                "No one modifier suits every step; it takes lessons.".to_owned()
            };
            let fraction = form::Value::Eighths(stage.eighths);
            format!(
                "At {fraction} the effective level is {}, and the die shows only {} to {}, so the exact roll never comes. {remedy}",
                stage.effective,
                faces.start(),
                faces.end()
            )
        }
        (Setup::Lessons(lessons), Status::AlreadyKnown) => format!(
            "The student is at {}, and the goal is {}: there is nothing left to learn.",
            lessons.student_level,
            lessons.goal()
        ),
        (Setup::Lessons(lessons), Status::TeacherUnqualified) => {
            let partial = if lessons.teacher_partial {
                ", and knows the skill only partially"
            } else {
                ""
            };
            format!(
                "A teacher must know the skill fully and have Teaching {} or more. This one has Teaching {}{partial}.",
                rules.percentile.minimum_teaching, lessons.teaching
            )
        }
        (Setup::Lessons(lessons), _) => {
            let enough = (lessons.goal()..=lessons.goal() + 100).find(|&teacher_level| {
                Lessons {
                    teacher_level,
                    ..lessons.clone()
                }
                .stalls_at(rules)
                .is_none()
            });
            let remedy = match enough {
                None => " It takes a teacher with Teaching above 0.".to_owned(),
                Some(level @ ..=form::MOST) => {
                    format!(" A teacher of level {level} or more would get there.")
                }
                Some(_) => String::new(),
            };
            format!(
                "The student stalls at {}, short of {}: no hour can give a point there.{remedy}",
                lessons.stalls_at(rules).unwrap_or(0),
                lessons.goal()
            )
        }
    })
}

pub fn refusal(setup: &Setup, status: Status, rules: &Rules) -> Option<Text> {
    reason(setup, status, rules)
        .map(|reason| Text::default().and(format!("No figures ({status}). {reason}")))
}
