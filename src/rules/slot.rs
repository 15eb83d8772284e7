//! The kinds of value that a rule can have: how each is read from TOML, and written back.

use std::ops::RangeInclusive;

use super::faces::Faces;
use super::fit::MOST_BONUSES;
use super::reach::MOST_SIDES;
use super::time::{PartTime, TimeStep};
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::input::form::Form;
use crate::input::length::MOST_DAYS;
use crate::input::name;
use crate::input::tree::{self, Node};
use crate::words;

const MOST_TIME_VALUES: usize = 100;
/// In place of a list of bonuses, this word asks for one that is fitted to the dice.
pub const FIT: &str = "fit";

/// One field of the rules, borrowed so that it can be filled or shown.
pub enum Slot<'a> {
    /// A whole number, and its limits.
    Number(&'a mut i32, Form),
    Faces(&'a mut Faces),
    Bonus {
        list: &'a mut Vec<i32>,
        is_fitted: &'a mut bool,
    },
    TimeValues(&'a mut Vec<TimeStep>),
    PartTime(&'a mut PartTime),
}

impl<'a> Slot<'a> {
    pub fn number(field: &'a mut i32, limits: RangeInclusive<i32>) -> Self {
        Self::Number(field, Form::Whole(*limits.start(), *limits.end()))
    }

    /// Sets the field to what the user wrote.
    pub fn fill(self, node: &Node) -> Result<()> {
        match self {
            Self::Number(field, form) => *field = whole_number(form, node)?,
            Self::Faces(field) => *field = faces(node)?,
            Self::Bonus { list, is_fitted } => {
                *is_fitted = asks_for_fit(node)?;
                if !*is_fitted {
                    *list = bonuses(node)?;
                }
            }
            Self::TimeValues(field) => *field = time_values(node)?,
            Self::PartTime(field) => *field = part_time(node.text()?)?,
        }
        Ok(())
    }

    pub fn to_toml(&self) -> String {
        // Rust's debug form of a list of numbers is also TOML's.
        match self {
            Self::Number(number, _) => number.to_string(),
            Self::Faces(faces) => format!("{:?}", faces.list()),
            Self::Bonus {
                is_fitted: true, ..
            } => tree::string(FIT),
            Self::Bonus { list, .. } => format!("{list:?}"),
            Self::TimeValues(steps) => {
                let pairs = steps
                    .iter()
                    .map(|step| [step.up_to_days as i32, step.value]);
                format!("{:?}", pairs.collect::<Vec<_>>())
            }
            Self::PartTime(who) => tree::string(who.word()),
        }
    }
}

/// The `form` must be a [`Form::Whole`].
pub fn whole_number(form: Form, node: &Node) -> Result<i32> {
    let value = node.parse(|text| form.read(text))?;
    Ok(value.number().unwrap_or_default() as i32)
}

fn faces(node: &Node) -> Result<Faces> {
    let mut bits = 0;
    for item in node.items() {
        bits |= 1_u128 << whole_number(Form::Whole(1, MOST_SIDES), item)?;
    }
    Ok(Faces(bits))
}

/// Whether a bonus chart is the word [`FIT`].
fn asks_for_fit(node: &Node) -> Result<bool> {
    let [only] = node.items() else {
        return Ok(false);
    };
    match only.text() {
        Ok(word) if name::position(word, [FIT]).is_some() => Ok(true),
        Ok(word) if word.starts_with(char::is_alphabetic) => Err(Error::input(format!(
            "{} is no bonus chart; write \"{FIT}\", or a list such as [-2, -1, 0, 1]",
            words::quoted(word)
        ))),
        _ => Ok(false),
    }
}

fn bonuses(node: &Node) -> Result<Vec<i32>> {
    let mut bonuses = Vec::new();
    for item in limited_items(node, "bonuses", MOST_BONUSES)? {
        let bonus = whole_number(Form::LEVEL, item)?;
        if bonuses.last().is_some_and(|&before| bonus < before) {
            return Err(item
                .place
                .error("a bonus cannot be less than the one before it"));
        }
        bonuses.push(bonus);
    }
    Ok(bonuses)
}

fn time_values(node: &Node) -> Result<Vec<TimeStep>> {
    let mut steps: Vec<TimeStep> = Vec::new();
    for item in limited_items(node, "time values", MOST_TIME_VALUES)? {
        let [days, value] = item.items() else {
            return Err(item
                .place
                .error("write each step as [days, value], as in [7, 29]"));
        };
        let days = whole_number(Form::Whole(1, MOST_DAYS as i32), days)? as u32;
        let value = whole_number(Form::LEVEL, value)?;
        if let Some(before) = steps.last()
            && (days <= before.up_to_days || value < before.value)
        {
            let message = "each step needs more days than the one before it, and no lower a value";
            return Err(item.place.error(message));
        }
        steps.push(TimeStep {
            up_to_days: days,
            value,
        });
    }
    Ok(steps)
}

fn part_time(text: &str) -> Result<PartTime> {
    match name::position(text, PartTime::WORDS) {
        Some(index) => Ok(PartTime::ALL[index]),
        None => Err(name::unknown("value", text, PartTime::WORDS)),
    }
}

/// A list's items, of which there must be from one to `most`.
fn limited_items<'a>(node: &'a Node, what: &str, most: usize) -> Result<&'a [Node]> {
    let items = node.items();
    if items.is_empty() {
        return Err(Error::input("the list is empty; give at least one value"));
    }
    if items.len() > most {
        return Err(Error::past_limit(what, items.len() as u128, most as u128));
    }
    Ok(items)
}
