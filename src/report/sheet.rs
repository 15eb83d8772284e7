//! The rules in force as a GM's handout: a page for each game.

use super::rules::row_value;
use crate::analysis::handout::{FigureGrid, HandoutFigures};
use crate::document::handout::{Handout, Leaf, Panel, PanelForm};
use crate::document::measure::{self, Measure};
use crate::document::table::{Cell, Table};
use crate::input::choice::Choice;
use crate::input::form::Value;
use crate::learning::figure::Figure;
use crate::learning::level;
use crate::rules::chart::Row;
use crate::rules::dice::TeacherType;
use crate::rules::time::PartTime;
use crate::rules::{Rules, UnskilledUse};
use crate::words::{self, plural};

pub fn handout(rules: &Rules) -> Handout {
    let at_hand = HandoutFigures::of(rules);
    let page = |title: &str, intro, panels, is_torg| Leaf {
        title: title.to_owned(),
        intro,
        panels,
        footer: footer(rules, is_torg),
    };
    let torg = format!(
        "When the session ends, the teacher rolls once. It succeeds if their Training value plus the bonus reaches the difficulty. A specialization that covers the subject is worth {}.",
        words::signed(rules.dice.specialization.into())
    );
    let faces = rules.percentile.faces();
    let horizons = format!(
        "The die reads {} to {}. A skill's proper level is half its primary attribute plus a third of its secondary one, rounded down.",
        faces.start(),
        faces.end()
    );
    let chances = crossed(
        "The chance of success, in percent",
        "Training \\ difficulty",
        &at_hand.chances,
        PanelForm::Shares,
        "For a possibility-rated teacher with adds in Training, who spends no possibility."
            .to_owned(),
    );
    Handout {
        title: "Learning a new skill".to_owned(),
        pages: vec![
            page(
                "Torg: training a new skill",
                torg,
                vec![
                    chart(rules),
                    costs(rules),
                    dice(rules),
                    lengths(rules),
                    bonuses(rules, &at_hand),
                    chances,
                ],
                true,
            ),
            page(
                "Infinite Horizons: learning an unknown skill",
                horizons,
                [practice(rules, &at_hand)]
                    .into_iter()
                    .chain(lessons(rules, &at_hand))
                    .collect(),
                false,
            ),
        ],
    }
}

/// Says what of one game differs from the built-in rules. The page itself has the numbers.
fn footer(rules: &Rules, is_torg: bool) -> String {
    let part = |key: &str| match key.split_once('.').unwrap_or_default() {
        ("chart", "per_time_value") | ("time", _) => "the lengths",
        ("chart", _) => "the difficulty",
        ("cost", _) => "the costs",
        ("dice", "bonus" | "then_every") => "the bonus",
        ("dice", _) => "the roll",
        (_, "window") => "the exact roll",
        (_, "points") => "the points for an hour",
        (_, "minimum_teaching") => "the Teaching needed",
        _ => "the die",
    };
    let changes = Rules::default()
        .changes(rules)
        .into_iter()
        .filter(|change| change.key.starts_with("percentile.") != is_torg);
    let parts: indexmap::IndexSet<&str> = changes.map(|change| part(&change.key)).collect();
    let house = if parts.is_empty() {
        "No house rules".to_owned()
    } else {
        format!("House rules change {}", words::list(parts, "and"))
    };
    format!("{house}. An unofficial aid, with our own readings where the books are silent.")
}

fn chart(rules: &Rules) -> Panel {
    let (chart, time) = (&rules.chart, &rules.time);
    let rows = chart
        .rows()
        .filter(|&row| row != Row::PER_TIME_VALUE)
        .map(|row| {
            let house = if row > Row::PER_TIME_VALUE {
                " (house rule)"
            } else {
                ""
            };
            vec![
                format!("{}{house}", chart.label(row)).into(),
                row_value(row, chart[row]),
            ]
        });
    let who = if time.part_time_distracts == PartTime::Both {
        "both"
    } else {
        "the student"
    };
    let note = format!(
        "Add each line that applies, and the length. \"One\" is the teacher or the student; if it is both, take only the line for both. Learning over time is free and counts as committed, but its length adds nothing; under {} hours a day or {} days a month, it distracts {who}.",
        time.full_time_hours, time.full_time_days
    );
    Panel {
        table: Table::new("The difficulty", ["condition", "modifier"], rows),
        note,
        form: PanelForm::List,
    }
}

fn costs(rules: &Rules) -> Panel {
    let row = |&skill: &UnskilledUse| {
        let price = rules.price(skill, false);
        let name = ["usable", "usable at a penalty", "not usable"][skill as usize];
        [name.into()]
            .into_iter()
            .chain([price.taught, price.self_taught, price.failed_commitment].map(Cell::whole))
            .collect()
    };
    let foreign = match (rules.foreign_factor, rules.failed_commitment) {
        (1, _) => String::new(),
        (factor, 0) => format!(" A skill foreign to the student costs {factor} times as much."),
        (factor, stake) => format!(
            " A skill foreign to the student costs {factor} times as much, but for the {stake} more that a failed commitment adds."
        ),
    };
    let note = format!(
        "To commit, the student needs the last column in hand, and pays it on a failure. Anyone else who fails may buy the skill self-taught, or go without.{foreign}"
    );
    Panel {
        table: Table::new(
            "The cost, in possibilities",
            [
                "unskilled, the skill is",
                "taught",
                "self-taught",
                "failed commitment",
            ],
            UnskilledUse::ALL.iter().map(row),
        ),
        note,
        form: PanelForm::List,
    }
}

fn dice(rules: &Rules) -> Panel {
    let dice = &rules.dice;
    let listed = |faces: Vec<u32>| {
        words::few(faces.iter().map(u32::to_string), 12)
            .replace(" and ", if faces.len() > 12 { " and " } else { " or " })
    };
    let row = |&teacher: &TeacherType| {
        let name = [
            "possibility-rated",
            "rated, no adds in Training",
            "ord",
            "ord, no adds in Training",
        ][teacher as usize];
        let faces = listed(
            dice.roll_again[teacher as usize]
                .list()
                .into_iter()
                .filter(|&face| face <= dice.sides as u32)
                .collect(),
        );
        vec![
            name.into(),
            if faces.is_empty() {
                "never".into()
            } else {
                faces.into()
            },
        ]
    };
    let mishap = match (listed(dice.mishap.list()), dice.count) {
        (sums, _) if sums.is_empty() => String::new(),
        (faces, 1) => format!(" A first die of {faces} fails outright."),
        (sums, _) => format!(" First dice that add up to {sums} fail outright."),
    };
    let note = format!(
        "If the GM allows it, a rated teacher who falls short may spend a possibility and add another roll, which counts as at least {}.{mishap}",
        dice.possibility_minimum
    );
    Panel {
        table: Table::new(
            &format!("The roll: {}d{}", dice.count, dice.sides),
            [
                "teacher",
                if dice.count > 1 {
                    "each die adds another on"
                } else {
                    "adds another die on"
                },
            ],
            TeacherType::ALL.iter().map(row),
        ),
        note,
        form: PanelForm::List,
    }
}

fn lengths(rules: &Rules) -> Panel {
    let row = |days: u32| {
        vec![
            Cell::number(days, words::count(days.into())),
            row_value(
                Row::PER_TIME_VALUE,
                rules.chart[Row::PER_TIME_VALUE] * rules.time.steps(days),
            ),
        ]
    };
    let note =
        "Each length is the shortest that gives its step, and the first is the shortest allowed."
            .to_owned();
    Panel {
        table: Table::new(
            "The session's length",
            ["from days", "modifier"],
            rules.time.ladder(false).into_iter().map(row),
        ),
        note,
        form: PanelForm::Strip,
    }
}

fn bonuses(rules: &Rules, at_hand: &HandoutFigures) -> Panel {
    let row = |&(first, last, bonus): &(u32, u32, i32)| {
        vec![
            if first == last {
                first.to_string()
            } else {
                format!("{first}–{last}")
            }
            .into(),
            Cell::number(bonus, words::signed(bonus.into())),
        ]
    };
    let note = format!(
        "Past that, +1 for each {} more, or part.",
        rules.dice.then_every
    );
    Panel {
        table: Table::new(
            "The bonus",
            ["total", "bonus"],
            at_hand.bonuses.iter().map(row),
        ),
        note,
        form: PanelForm::Strip,
    }
}

fn crossed(
    caption: &str,
    corner: &str,
    crossed: &FigureGrid,
    form: PanelForm,
    note: String,
) -> Panel {
    let say = |value: f64| match form {
        PanelForm::Shares => Measure::share(String::new())
            .say_briefly(value)
            .replace('%', ""),
        _ => measure::number(value.round()),
    };
    let row = |(&head, figures): (&i32, &Vec<Option<f64>>)| {
        [Cell::whole(head)]
            .into_iter()
            .chain(figures.iter().map(|figure| {
                figure.map_or("never".into(), |value| Cell::number(value, say(value)))
            }))
            .collect()
    };
    let heads = [corner.to_owned()]
        .into_iter()
        .chain(crossed.columns.iter().map(i32::to_string));
    Panel {
        table: Table::new(
            caption,
            heads,
            crossed.rows.iter().zip(&crossed.figures).map(row),
        ),
        note,
        form,
    }
}

fn practice(rules: &Rules, at_hand: &HandoutFigures) -> Panel {
    let figures = [
        Figure::Uses,
        Figure::UsesP10,
        Figure::UsesP50,
        Figure::UsesP90,
    ];
    let rows = at_hand.practice.iter().map(|(usage, rolls, outcome)| {
        let figures = figures.map(|figure| {
            outcome.exact(figure).map_or("never".into(), |uses| {
                Cell::number(uses, measure::number(uses.round()))
            })
        });
        [
            Value::Eighths(*usage as u8).to_string().into(),
            Cell::whole(*rolls as i32),
        ]
        .into_iter()
        .chain(figures)
        .collect()
    });
    let exact = match rules.percentile.window {
        1 => "exactly the effective level".to_owned(),
        window => format!("the effective level, or up to {} under it,", window - 1),
    };
    let note = format!(
        "The effective level is the proper level times the fraction, rounded down; a related skill raises the fraction a step, up to 1/2. Rolling {exact} is an exact roll. The first makes the skill partially known, each later one doubles the fraction, and at 1 it is known. The figures are for proper level {}: 1 learner in 10, half, and 9 in 10 are done within so many uses.",
        level::DEFAULT
    );
    Panel {
        table: Table::new(
            "By use",
            ["usable at", "exact rolls needed"]
                .into_iter()
                .chain(figures.map(Figure::label)),
            rows,
        ),
        note,
        form: PanelForm::Grid,
    }
}

fn lessons(rules: &Rules, at_hand: &HandoutFigures) -> [Panel; 2] {
    let hourly = format!(
        "The teacher must know the skill fully, and have Teaching {} or more. Each hour, the teacher's lead in levels times Teaching over 100, rounded down, is the number of faces that give {}. The skill is known on reaching the proper level.",
        rules.percentile.minimum_teaching,
        plural(rules.percentile.points, "point")
    );
    let hours = format!(
        "From 0, with Teaching {}. With \"never\", the student stalls short of the goal.",
        HandoutFigures::teaching(rules)
    );
    [
        crossed(
            "From a teacher: an hour's chance, in percent",
            "teacher's lead \\ Teaching",
            &at_hand.hourly,
            PanelForm::Shares,
            hourly,
        ),
        crossed(
            "From a teacher: the mean hours to know the skill",
            "proper level \\ teacher's level",
            &at_hand.hours,
            PanelForm::Grid,
            hours,
        ),
    ]
}
