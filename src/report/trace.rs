//! One trial, told roll by roll.

use serde_json::json;

use super::{forbidden, odds};
use crate::dice::roller::Roller;
use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::document::text::Text;
use crate::error::Result;
use crate::input::choice::Choice;
use crate::learning::level::Learner;
use crate::learning::setup::Setup;
use crate::learning::training::check::Check;
use crate::learning::training::play::{Played, Trial};
use crate::rules::Rules;
use crate::rules::dice::Dice;
use crate::words::{self, plural};

/// Plays the trial, and tells it.
pub fn play(setup: &Setup, rules: &Rules, roller: &mut Roller) -> Result<Document> {
    let told = match setup {
        Setup::Training(training) => training.resolve(rules).map(|check| {
            let trial = check.trial(roller)?;
            let text = Text::default().and(odds::difficulty(training, &check, rules)).and_all(sessions(&check, &trial));
            Ok(Document::new(text, json!({ "status": "ok", "attempts": trial.attempts, "learned": trial.learned, "cost": trial.cost })))
        }),
        Setup::Practice(practice) => practice.resolve(rules).map(|stages| {
            let start = practice.partially_known.then(|| stages.sheet(stages.stages[0]));
            Ok(sheets(&stages.trial(roller)?, "use", "effective level", start, "proper level, fraction and their product"))
        }),
        Setup::Lessons(lessons) => lessons.resolve(rules).map(|course| {
            Ok(sheets(&course.trial(roller)?, "hour", "faces that succeed", Some(course.sheet(0)), "0, points earned and their sum"))
        }),
    };
    match told {
        Ok(told) => told.and_then(|told| roller.finish().map(|()| told)),
        Err(status) => {
            let mut json = json!({ "status": status.word(), "reason": forbidden::reason(setup, status, rules) });
            if setup.training().is_some() {
                (json["attempts"], json["learned"], json["cost"]) =
                    (json!([]), false.into(), 0.into());
            }
            Ok(Document::new(
                forbidden::refusal(setup, status, rules).unwrap_or_default(),
                json,
            ))
        }
    }
}

fn sessions(check: &Check, trial: &Trial) -> Vec<String> {
    let told = trial.attempts.iter().zip(1..).map(|(own, attempt)| {
        let heading = if check.attempts > 1 {
            format!("Attempt {attempt}: ")
        } else {
            String::new()
        };
        format!("{heading}{}", session(check, own))
    });
    let taught = trial.attempts.last().is_some_and(|session| session.success);
    let ending = match (check.bills.price, taught, trial.learned) {
        (_, _, false) => "The student goes without the skill, and pays nothing.".to_owned(),
        (None, ..) => "The student learns the skill, and pays nothing.".to_owned(),
        (_, true, _) => format!(
            "The student learns the skill for {}, the taught cost.",
            plural(trial.cost, "possibility")
        ),
        (Some(price), false, _) if trial.cost > price.self_taught => format!(
            "The student buys the skill for {}, the price of a failed commitment.",
            plural(trial.cost, "possibility")
        ),
        (_, false, _) => format!(
            "The student buys the skill for {}, the self-taught cost.",
            plural(trial.cost, "possibility")
        ),
    };
    told.chain([ending]).collect()
}

/// A session's dice in words.
pub fn rolled(dice: &Dice, session: &Played) -> String {
    let (own, bought) = session
        .rolls
        .split_at(session.possibility_roll.unwrap_or(session.rolls.len()));
    let roll = |rolls: &[i32], least: i32| {
        let (first, further) = rolls.split_at(dice.count as usize);
        let raised = if first.iter().sum::<i32>() < least {
            format!(" (it counts as {least})")
        } else {
            String::new()
        };
        let further: String = further
            .iter()
            .map(|roll| format!(", rolls again for {roll}"))
            .collect();
        format!(
            "rolls {}{raised}{further}",
            words::list(first.iter().map(i32::to_string), "and")
        )
    };
    let bought = (!bought.is_empty()).then(|| {
        format!(
            ", falls short, spends a possibility and {}",
            roll(bought, dice.possibility_minimum)
        )
    });
    format!("The teacher {}{}", roll(own, 0), bought.unwrap_or_default())
}

fn session(check: &Check, session: &Played) -> String {
    let rolls = rolled(&check.dice, session);
    if session.mishap {
        return format!("{rolls}: a mishap, which fails outright.");
    }
    let Played {
        die_total,
        skill_total,
        difficulty,
        ..
    } = session;
    let (bonus, verdict) = (
        words::signed(session.bonus.into()),
        if session.success { "meets" } else { "fails" },
    );
    format!(
        "{rolls}. Die total {die_total} is a bonus of {bonus}. With Training {} that is a total of {skill_total}, which {verdict} difficulty {difficulty}.",
        check.value
    )
}

fn sheets(
    learner: &Learner,
    unit: &str,
    against: &str,
    start: Option<[String; 3]>,
    columns: &str,
) -> Document {
    let sheet = |sheet: &[String; 3]| {
        Cell::from(format!(
            "{:>3} | {:>3} | {:>3}",
            sheet[0], sheet[1], sheet[2]
        ))
    };
    let first = vec![
        Cell::number(0, "start"),
        Cell::default(),
        Cell::default(),
        start.as_ref().map_or("unknown".into(), sheet),
    ];
    let changes = learner.changes.iter().map(|change| {
        vec![
            Cell::number(change.at, change.at),
            Cell::whole(change.roll),
            Cell::whole(change.against),
            sheet(&change.sheet),
        ]
    });
    let table = Table::new(
        "",
        [unit, "roll", against, "character sheet"],
        [first].into_iter().chain(changes),
    );
    let rolls = words::few(learner.rolls.iter().map(i32::to_string), 2000).replace(" and ", ", ");
    let text = Text::default().and(format!("Rolls: {rolls}.")).and(table).and(format!(
            "The skill is known after {}, of which {} succeeded. The sheet's columns are {columns} while learning; then proper level, 0 earned and their sum.",
            plural(learner.rolls.len(), unit),
            learner.successes ));
    let mut json = json!({ "status": "ok", "rolls": learner.rolls, "successes": learner.successes, "changes": learner.changes });
    json[format!("{unit}s")] = learner.rolls.len().into();
    Document::new(text, json)
}
