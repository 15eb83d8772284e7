//! One trial: how it ended, and then each roll.

use serde_json::json;

use super::forbidden;
use super::odds::training::difficulty_table;
use crate::dice::roller::Roller;
use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::document::text::Text;
use crate::error::Result;
use crate::input::choice::Choice;
use crate::learning::figure::Status;
use crate::learning::level::{Learner, SheetColumns};
use crate::learning::setup::Setup;
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::learning::training::play::{PlayedSession, Trial};
use crate::rules::dice::Dice;
use crate::rules::{Rules, SessionResult};
use crate::words::{self, plural};

/// More rolls would push the answer off the screen, so the rest are only counted.
const MOST_ROLLS_LISTED: usize = 100;

/// The words in which a trace of practice differs from one of lessons.
struct LearnerWords {
    /// What one roll stands for.
    unit: &'static str,
    /// What a roll is set against.
    rolled_against: &'static str,
    /// What the character sheet's columns hold until the skill is known.
    columns_while_learning: &'static str,
}

const PRACTICE_WORDS: LearnerWords = LearnerWords {
    unit: "use",
    rolled_against: "effective level",
    columns_while_learning: "the proper level, the fraction and their product",
};

const LESSONS_WORDS: LearnerWords = LearnerWords {
    unit: "hour",
    rolled_against: "faces that succeed",
    columns_while_learning: "0, the points earned and their sum",
};

/// Plays one trial with the `roller`'s dice, and tells it. A forbidden setup is an answer. Dice that
/// were given and do not fit the trial are an error.
pub fn play(setup: &Setup, rules: &Rules, roller: &mut Roller) -> Result<Document> {
    let document = match setup {
        Setup::Training(training) => match training.resolve(rules) {
            Ok(check) => training_document(training, &check, &check.trial(roller)?, rules),
            Err(status) => return Ok(forbidden_document(setup, status, rules)),
        },
        Setup::Practice(practice) => match practice.resolve(rules) {
            Ok(stages) => {
                let start = practice
                    .partially_known
                    .then(|| stages.stages[0].sheet(stages.level));
                learner_document(&stages.trial(roller)?, start, &PRACTICE_WORDS)
            }
            Err(status) => return Ok(forbidden_document(setup, status, rules)),
        },
        Setup::Lessons(lessons) => match lessons.resolve(rules) {
            Ok(course) => {
                let start = Some(course.sheet(0));
                learner_document(&course.trial(roller)?, start, &LESSONS_WORDS)
            }
            Err(status) => return Ok(forbidden_document(setup, status, rules)),
        },
        Setup::Routine(routine) => match routine.resolve(rules) {
            Ok(_) => {
                let trial = routine.trial(rules, roller)?;
                super::routine::trace::document(routine, &trial, say_rolls(&trial.rolls))
            }
            Err(status) => return Ok(forbidden_document(setup, status, rules)),
        },
    };
    roller.finish()?;
    Ok(document)
}

fn forbidden_document(setup: &Setup, status: Status, rules: &Rules) -> Document {
    let reason = forbidden::reason(setup, status, rules);
    let mut json = json!({ "status": status.word(), "reason": reason });
    if setup.training().is_some() {
        json["attempts"] = json!([]);
        json["learned"] = false.into();
        json["cost"] = 0.into();
    }
    Document::new(Text::default().and_all(reason), json)
}

fn training_document(training: &Training, check: &Check, trial: &Trial, rules: &Rules) -> Document {
    let mut story = Vec::new();
    for (number, session) in (1..).zip(&trial.attempts) {
        let told = tell_session(check, session);
        if check.attempts > 1 {
            story.push(format!("Attempt {number}: {told}"));
        } else {
            story.push(told);
        }
    }
    let text = Text::default()
        .and(training_result(check, trial))
        .and(difficulty_table(training, check, rules))
        .and_all(story);
    let json = json!({
        "status": "ok",
        "attempts": trial.attempts,
        "learned": trial.learned,
        "cost": trial.cost,
    });
    Document::new(text, json)
}

/// Whether the training succeeded, whether the student ends with the skill, and what they pay.
fn training_result(check: &Check, trial: &Trial) -> String {
    let sessions = trial.attempts.len() as u32;
    let fees = check.fees(sessions);
    let result = trial
        .attempts
        .last()
        .map_or(SessionResult::Failure, PlayedSession::result);
    if !trial.learned {
        let paid = match fees {
            0 => "pays nothing".to_owned(),
            _ => format!("has paid {} in fees", plural(fees, "possibility")),
        };
        return format!("Failure. The student goes without the skill, and {paid}.");
    }
    let Some(price) = check.bills.price else {
        return "Success. The student learns the skill, and pays nothing.".to_owned();
    };
    let paid = check.bills.paid_after(result);
    let cost = plural(paid, "possibility");
    let mut text = match result {
        SessionResult::Outstanding => format!(
            "An outstanding success. The student learns the skill for {cost}, \
             which is {} off the taught price.",
            price.discount()
        ),
        SessionResult::Success => {
            format!("Success. The student learns the skill for {cost}, the taught price.")
        }
        SessionResult::Failure if paid > price.self_taught => format!(
            "Failure. The student buys the skill for {cost}, the price of a failed commitment."
        ),
        SessionResult::Failure => {
            format!("Failure. The student buys the skill for {cost}, the self-taught price.")
        }
    };
    if fees > 0 {
        text += &format!(" With {fees} in fees, that makes {}.", trial.cost);
    }
    text
}

fn tell_session(check: &Check, session: &PlayedSession) -> String {
    let rolls = rolled(&check.dice, session);
    if session.mishap {
        return format!("{rolls}: a mishap, which fails outright.");
    }
    let bonus = words::signed(session.bonus.into());
    let verdict = if session.success { "meets" } else { "fails" };
    let margin = if session.outstanding {
        format!(
            ", with {} to spare",
            session.skill_total - session.difficulty
        )
    } else {
        String::new()
    };
    format!(
        "{rolls}. Die total {} is a bonus of {bonus}. \
         With Training {} that is a total of {}, which {verdict} difficulty {}{margin}.",
        session.die_total, check.value, session.skill_total, session.difficulty
    )
}

/// A session's dice, with no full stop: "The teacher rolls 10, rolls again for 3".
pub fn rolled(dice: &Dice, session: &PlayedSession) -> String {
    let Some(first_bought) = session.possibility_roll else {
        return format!("The teacher {}", tell_roll(&session.rolls, dice, 0));
    };
    let (free, bought) = session.rolls.split_at(first_bought);
    format!(
        "The teacher {}, falls short, spends a possibility and {}",
        tell_roll(free, dice, 0),
        tell_roll(bought, dice, dice.possibility_minimum)
    )
}

/// One roll's first dice, which count as at least `minimum`, and each die that it rolled again.
fn tell_roll(faces: &[i32], dice: &Dice, minimum: i32) -> String {
    let (first, further) = faces.split_at(dice.count as usize);
    let first_faces = words::list(first.iter().map(i32::to_string), "and");
    let mut text = format!("rolls {first_faces}");
    if first.iter().sum::<i32>() < minimum {
        text += &format!(" (it counts as {minimum})");
    }
    for face in further {
        text += &format!(", rolls again for {face}");
    }
    text
}

fn say_rolls(rolls: &[i32]) -> String {
    let listed = rolls.iter().take(MOST_ROLLS_LISTED).map(i32::to_string);
    let listed = Vec::from_iter(listed).join(", ");
    match rolls.len().saturating_sub(MOST_ROLLS_LISTED) {
        0 => format!("Rolls: {listed}."),
        more => format!(
            "Rolls: {listed}, and {} more. --json has them all.",
            words::count(more as u128)
        ),
    }
}

/// A trial of practice or lessons. `start` is `None` for a skill that is not on the sheet yet.
fn learner_document(
    learner: &Learner,
    start: Option<SheetColumns>,
    wording: &LearnerWords,
) -> Document {
    let result = format!(
        "The skill is known after {}, of which {} succeeded.",
        plural(learner.rolls.len(), wording.unit),
        learner.successes
    );
    let legend = format!(
        "While learning, the character sheet shows {}. \
         Once the skill is known, it shows the proper level, 0 points earned and their sum.",
        wording.columns_while_learning
    );
    let text = Text::default()
        .and(result)
        .and(say_rolls(&learner.rolls))
        .and(sheet_changes(learner, start, wording))
        .and(legend);
    let mut json = json!({
        "status": "ok",
        "rolls": learner.rolls,
        "successes": learner.successes,
        "changes": learner.changes,
    });
    json[format!("{}s", wording.unit)] = learner.rolls.len().into();
    Document::new(text, json)
}

/// The character sheet at the start, and after each roll that changed it.
fn sheet_changes(learner: &Learner, start: Option<SheetColumns>, wording: &LearnerWords) -> Table {
    let mut rows = vec![vec![
        Cell::number(0, "start"),
        Cell::default(),
        Cell::default(),
        start.as_ref().map_or("unknown".into(), Cell::sheet),
    ]];
    for change in &learner.changes {
        rows.push(vec![
            Cell::number(change.at, change.at),
            Cell::whole(change.roll),
            Cell::whole(change.against),
            Cell::sheet(&change.sheet),
        ]);
    }
    let heads = [
        wording.unit,
        "roll",
        wording.rolled_against,
        "character sheet",
    ];
    Table::new("", heads, rows)
}
