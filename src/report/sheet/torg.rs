//! The handout's page for Torg.

use super::grid;
use crate::analysis::handout::{BonusRange, HandoutFigures};
use crate::document::handout::{Panel, PanelLayout};
use crate::document::table::{Cell, Table};
use crate::input::choice::Choice;
use crate::report::odds::training::{roll_again_faces, skill_label, teacher_label};
use crate::report::rules::{PER_FAILURE_LABEL, row_value, signed_cell};
use crate::rules::chart::Row;
use crate::rules::dice::{Dice, TeacherType};
use crate::rules::time::PartTime;
use crate::rules::{Rules, UnskilledUse};
use crate::words;

/// Past this many faces the rest are only counted, so that the page still fits its paper.
const MOST_FACES_LISTED: usize = 12;

pub fn intro(rules: &Rules) -> String {
    let specialization = words::signed(rules.dice.specialization.into());
    format!(
        "When the session ends, the teacher rolls once. \
         It succeeds if their Training value plus the bonus reaches the difficulty. \
         A specialization that covers the subject is worth {specialization}."
    )
}

pub fn panels(rules: &Rules, figures: &HandoutFigures) -> Vec<Panel> {
    vec![
        difficulty(rules),
        prices(rules),
        roll(&rules.dice),
        lengths(rules),
        bonuses(&figures.bonuses, &rules.dice),
        grid::chances(
            "The chance of success, in percent",
            "Training \\ difficulty",
            &figures.session_chances,
            "For a possibility-rated teacher with adds in Training, who spends no possibility."
                .to_owned(),
        ),
    ]
}

fn difficulty(rules: &Rules) -> Panel {
    let chart = &rules.chart;
    let mut rows = Vec::new();
    // The row for the length has a panel of its own.
    for row in chart.rows().filter(|&row| row != Row::PER_TIME_VALUE) {
        let mut label = chart.label(row);
        let is_house_row = row > Row::PER_TIME_VALUE;
        if is_house_row {
            label += " (house rule)";
        }
        rows.push(vec![label.into(), row_value(row, chart[row])]);
    }
    if rules.per_failure != 0 {
        let label = format!("{PER_FAILURE_LABEL} (house rule)");
        rows.push(vec![label.into(), signed_cell(rules.per_failure)]);
    }
    let distracted = match rules.time.part_time_distracts {
        PartTime::Both => "both",
        PartTime::One => "the student",
    };
    let note = format!(
        "Add each line that applies, and the length. \"One\" is the teacher or the student. \
         If it is both, take only the line for both. \
         Learning over time is free and counts as committed, but its length adds nothing. \
         Under {} hours a day or {} days a month, it distracts {distracted}.",
        rules.time.full_time_hours, rules.time.full_time_days
    );
    Panel {
        table: Table::new("The difficulty", ["condition", "modifier"], rows),
        note,
        form: PanelLayout::List,
    }
}

fn prices(rules: &Rules) -> Panel {
    let mut rows = Vec::new();
    for &unskilled_use in UnskilledUse::ALL {
        let price = rules.price(unskilled_use, false);
        rows.push(vec![
            skill_label(unskilled_use).into(),
            Cell::whole(price.taught),
            Cell::whole(price.self_taught),
            Cell::whole(price.failed_commitment),
        ]);
    }
    let heads = [
        "unskilled, the skill is",
        "taught",
        "self-taught",
        "failed commitment",
    ];
    let mut note = "To commit, the student needs the last column in hand, and pays it on a \
        failure. Anyone else who fails may buy the skill self-taught, or go without."
        .to_owned();
    let factor = rules.foreign_factor;
    if factor != 1 {
        note += &format!(" A skill foreign to the student costs {factor} times as much.");
        let extra = rules.failed_commitment;
        if extra != 0 {
            note += &format!(" The extra {extra} for a failed commitment is not multiplied.");
        }
    }
    if rules.outstanding_discount != 0 {
        note += &format!(
            " A success by {} or more takes {} off the taught price, but not below 0.",
            rules.outstanding_margin, rules.outstanding_discount
        );
    }
    Panel {
        table: Table::new("The price, in possibilities", heads, rows),
        note,
        form: PanelLayout::List,
    }
}

fn roll(dice: &Dice) -> Panel {
    let mut rows = Vec::new();
    for &teacher in TeacherType::ALL {
        let faces = any_of(&roll_again_faces(teacher, dice)).unwrap_or("never".to_owned());
        rows.push(vec![teacher_label(teacher).into(), faces.into()]);
    }
    let has_several_dice = dice.count > 1;
    let rolls_again = if has_several_dice {
        "each die rolls again on"
    } else {
        "rolls again on"
    };
    let mut note = format!(
        "Add up all the dice. If the GM allows it, a rated teacher who falls short may spend a \
         possibility on another roll. It counts as at least {}.",
        dice.possibility_minimum
    );
    if let Some(mishaps) = any_of(&dice.mishap.list()) {
        note += &if has_several_dice {
            format!(" First dice that add up to {mishaps} fail outright.")
        } else {
            format!(" A first die of {mishaps} fails outright.")
        };
    }
    let caption = format!("The roll: {}d{}", dice.count, dice.sides);
    Panel {
        table: Table::new(&caption, ["teacher", rolls_again], rows),
        note,
        form: PanelLayout::List,
    }
}

/// For example, "10 or 20". `None` if there are no faces.
fn any_of(faces: &[u32]) -> Option<String> {
    let numbers = faces.iter().map(u32::to_string);
    match faces.len() {
        0 => None,
        1..=MOST_FACES_LISTED => Some(words::list(numbers, "or")),
        _ => Some(words::list_first(numbers, MOST_FACES_LISTED)),
    }
}

fn lengths(rules: &Rules) -> Panel {
    let mut rows = Vec::new();
    for days in rules.time.ladder(false) {
        let modifier = rules.chart[Row::PER_TIME_VALUE] * rules.time.steps(days);
        rows.push(vec![
            Cell::number(days, words::count(days.into())),
            row_value(Row::PER_TIME_VALUE, modifier),
        ]);
    }
    let note = "Take the last length that the session reaches. The first is the shortest allowed.";
    Panel {
        table: Table::new("The session's length", ["from days", "modifier"], rows),
        note: note.to_owned(),
        form: PanelLayout::Strip,
    }
}

fn bonuses(ranges: &[BonusRange], dice: &Dice) -> Panel {
    let mut rows = Vec::new();
    for range in ranges {
        let totals = if range.least_total == range.most_total {
            range.least_total.to_string()
        } else {
            format!("{}–{}", range.least_total, range.most_total)
        };
        let bonus = Cell::number(range.bonus, words::signed(range.bonus.into()));
        rows.push(vec![totals.into(), bonus]);
    }
    let caption = if dice.is_fitted {
        format!("The bonus, fitted to {}d{}", dice.count, dice.sides)
    } else {
        "The bonus".to_owned()
    };
    Panel {
        table: Table::new(&caption, ["die total", "bonus"], rows),
        note: format!(
            "Past that, +1 for each {} more, rounded up.",
            dice.then_every
        ),
        form: PanelLayout::Strip,
    }
}
