//! How a Torg session's odds come about: the difficulty, the roll and the prices.
//!
//! `trace`, the sheet and the planner page show the same lines and sentences.

use crate::document::table::{Cell, Table};
use crate::document::text::Text;
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::learning::training::commitment::Commitment;
use crate::learning::training::terms::EndCosts;
use crate::report::rules::row_value;
use crate::rules::chart::Row;
use crate::rules::dice::{Dice, TeacherType};
use crate::rules::{Rules, UnskilledUse};
use crate::words::{self, percent, plural};

/// The label of the difficulty's line for the `modifier` key.
pub const MODIFIER_LABEL: &str = "the GM's modifier";
/// Follows a Training value that counts a specialization.
pub const WITH_SPECIALIZATION: &str = " with the specialization";

/// One of the numbers that add up to a difficulty.
pub struct DifficultyLine {
    pub source: LineSource,
    pub label: String,
    pub value: i32,
}

/// Where a line of a difficulty comes from.
#[derive(Clone, Copy)]
pub enum LineSource {
    Row(Row),
    /// The failed attempts before this one.
    Failures,
    /// The GM's modifier.
    Modifier,
}

/// The lines that add up to the difficulty of the last attempt.
pub fn difficulty_lines(training: &Training, rules: &Rules) -> Vec<DifficultyLine> {
    let mut lines = Vec::new();
    for applied in training.rows(rules) {
        lines.push(DifficultyLine {
            source: LineSource::Row(applied.row),
            label: row_label(training, applied.row, rules),
            value: applied.value(rules),
        });
    }
    if let Ok(check) = training.resolve(rules) {
        let failures = check.attempts - 1;
        if check.added_by(failures) != 0 {
            lines.push(DifficultyLine {
                source: LineSource::Failures,
                label: plural(failures, "earlier failure"),
                value: check.added_by(failures),
            });
        }
    }
    if training.modifier != 0 {
        lines.push(DifficultyLine {
            source: LineSource::Modifier,
            label: MODIFIER_LABEL.to_owned(),
            value: training.modifier,
        });
    }
    lines
}

fn row_label(training: &Training, row: Row, rules: &Rules) -> String {
    match row {
        Row::PER_TIME_VALUE => {
            let length = words::length(training.days());
            format!("{length}: time value {}", rules.time.value(training.days()))
        }
        Row::COMMITTED if Commitment::of(training) == Commitment::AsIf => {
            "learning over time, as if committed".to_owned()
        }
        _ => rules.chart.label(row),
    }
}

/// The difficulty's lines and their sum.
pub fn difficulty_table(training: &Training, check: &Check, rules: &Rules) -> Table {
    let mut rows = Vec::new();
    for line in difficulty_lines(training, rules) {
        let value = match line.source {
            LineSource::Row(row) => row_value(row, line.value),
            LineSource::Failures | LineSource::Modifier => {
                Cell::number(line.value, words::signed(line.value.into()))
            }
        };
        rows.push(vec![line.label.into(), value]);
    }
    rows.push(vec!["= difficulty".into(), Cell::whole(check.last)]);
    Table::new("", ["", ""], rows)
}

/// What the sheet and the planner call a type of teacher.
pub fn teacher_label(teacher: TeacherType) -> &'static str {
    match teacher {
        TeacherType::Rated => "possibility-rated",
        TeacherType::RatedUnskilled => "rated, no adds in Training",
        TeacherType::Ord => "ord",
        TeacherType::OrdUnskilled => "ord, no adds in Training",
    }
}

/// What they call a skill, by how it can be used unskilled.
pub fn skill_label(unskilled_use: UnskilledUse) -> &'static str {
    match unskilled_use {
        UnskilledUse::Normal => "usable",
        UnskilledUse::Penalty => "usable at a penalty",
        UnskilledUse::Barred => "not usable",
    }
}

/// The faces on which this type of teacher rolls again, leaving out any that the die lacks.
pub fn roll_again_faces(teacher: TeacherType, dice: &Dice) -> Vec<u32> {
    let mut faces = dice.roll_again[teacher as usize].list();
    faces.retain(|&face| face <= dice.sides as u32);
    faces
}

/// How this type of teacher rolls, in a sentence or two.
pub fn how_teacher_rolls(teacher: TeacherType, dice: &Dice) -> String {
    let any_of = |numbers: Vec<u32>| words::list(numbers.iter().map(u32::to_string), "or");
    let has_several_dice = dice.count > 1;
    let faces = any_of(roll_again_faces(teacher, dice));
    let rolls_again = if faces.is_empty() {
        "never rolls again".to_owned()
    } else if has_several_dice {
        format!("rolls each die again on {faces}")
    } else {
        format!("rolls again on {faces}")
    };
    let roll = if has_several_dice {
        let roll = format!("{}d{}", dice.count, dice.sides);
        format!("The roll is {roll}, and this teacher {rolls_again}.")
    } else {
        format!("This teacher {rolls_again}.")
    };
    let mishaps = any_of(dice.mishap.list());
    if mishaps.is_empty() {
        roll
    } else if has_several_dice {
        format!("{roll} First dice that add up to {mishaps} fail outright.")
    } else {
        format!("{roll} A first die of {mishaps} fails outright.")
    }
}

/// What to say of a teacher of this type who is willing to spend a possibility.
pub fn spending(teacher: TeacherType) -> &'static str {
    if teacher.has_possibilities() {
        "The chance counts the teacher's possibility."
    } else {
        "An ord has no possibility to spend."
    }
}

/// The difficulty line by line, and a paragraph on the roll and the prices.
pub(super) fn working(training: &Training, check: &Check, rules: &Rules) -> Text {
    let specialization = if training.specialized {
        WITH_SPECIALIZATION
    } else {
        ""
    };
    let needs = roll_needed(check, check.last);
    let mut sentences = vec![
        format!("Training {}{specialization} {needs}.", check.value),
        how_teacher_rolls(check.teacher, &rules.dice),
    ];
    if has_unused_schedule(training, check) {
        sentences.push(
            "Hours a day and days a month count only with --method time. \
             For part-timers here, add --teacher-distracted and --student-distracted."
                .to_owned(),
        );
    }
    if training.teacher_spends {
        sentences.push(spending(check.teacher).to_owned());
    }
    sentences.extend(attempts(check));
    sentences.extend(prices(check.bills));
    sentences.extend(outstanding_success(check));
    sentences.extend(fees(training, check));
    Text::default()
        .and(difficulty_table(training, check, rules))
        .and(sentences.join(" "))
}

/// For example, "needs a bonus of +2: a die total of 15 or more (34%)".
fn roll_needed(check: &Check, difficulty: i32) -> String {
    let bonus = words::signed((difficulty - check.value).into());
    let total = check.need(difficulty);
    let chance = percent(check.attempt(difficulty).success);
    format!("needs a bonus of {bonus}: a die total of {total} or more ({chance})")
}

/// Whether hours a day or days a month were given for a session that is paid in possibilities.
fn has_unused_schedule(training: &Training, check: &Check) -> bool {
    let usual = Training::default();
    let has_schedule = training.hours_per_day != usual.hours_per_day
        || training.days_per_month != usual.days_per_month;
    has_schedule && check.bills.price.is_some()
}

/// `None` for a single attempt.
fn attempts(check: &Check) -> Option<String> {
    let attempts = check.attempts;
    if attempts == 1 {
        return None;
    }
    if check.per_failure != 0 {
        let uncommitted = match check.commitment {
            Commitment::LastAttempt => "The earlier ones are not committed. ",
            Commitment::None | Commitment::AsIf => "",
        };
        return Some(format!(
            "That is the last of {attempts} attempts. {uncommitted}\
             The first has difficulty {}, and {}. Each failure adds {} to the difficulty.",
            check.early,
            roll_needed(check, check.early),
            words::signed(check.per_failure.into())
        ));
    }
    if check.early == check.last {
        return Some(format!("There are up to {attempts} attempts."));
    }
    Some(format!(
        "That is the last of {attempts} attempts. \
         The earlier ones are not committed, so their difficulty is {}. That {}.",
        check.early,
        roll_needed(check, check.early)
    ))
}

/// `None` when learning over time, which is free.
fn prices(bills: EndCosts) -> Option<String> {
    let price = bills.price?;
    let on_failure = bills.eventual()?.after_failure;
    let mut text = format!(
        "The taught price is {}, and the self-taught price is {}.",
        plural(price.taught, "possibility"),
        price.self_taught
    );
    let self_taught = f64::from(price.self_taught);
    if bills.buys() {
        if on_failure > self_taught {
            text += &format!(" A failed commitment costs {on_failure}.");
        }
    } else if on_failure < self_taught {
        text += &format!(
            " After a failure this student goes without. \
             The expected cost counts that as the skill's worth of {on_failure}."
        );
    } else {
        text += " After a failure this student goes without. \
            The expected cost counts that as buying the skill later.";
    }
    Some(text)
}

/// `None` if an outstanding success earns nothing.
fn outstanding_success(check: &Check) -> Option<String> {
    let margin = check.outstanding_margin?;
    let price = check.bills.price?.outstanding;
    let chance = percent(check.outstanding_rate());
    let total = check.outstanding_need(check.last)?;
    let how_likely = if check.attempts == 1 {
        format!("That takes a die total of {total} or more ({chance}).")
    } else {
        format!("The chance of that, in any attempt, is {chance}.")
    };
    Some(format!(
        "A success by {margin} or more is outstanding, and costs {price}. {how_likely}"
    ))
}

/// `None` if the setup has no fee.
fn fees(training: &Training, check: &Check) -> Option<String> {
    if training.fee == 0 {
        return None;
    }
    if check.fee == 0 {
        return Some("Learning over time has no fee.".to_owned());
    }
    let mut text = format!(
        "The teacher's fee is {} for each session, whatever its result.",
        check.fee
    );
    if check.attempts < training.attempts as u32 {
        text += &format!(
            " The student can pay for only {} of the {} attempts.",
            check.attempts, training.attempts
        );
    }
    Some(text)
}
