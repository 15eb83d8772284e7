//! The rule keys: each one's name, its limits and its place in [`Rules`].

use std::collections::BTreeMap;
use std::sync::Arc;

use super::default_file::default_entries;
use super::dice::TeacherType;
use super::faces::Faces;
use super::reach::MOST_DICE;
use super::time::PartTime;
use super::{Rules, UnskilledUse};
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::input::form::{Form, MOST, Value};
use crate::input::tree::{self, Entry, Node};
use crate::input::{name, typed};

const SIDES: Form = Form::Whole(2, 100);
const DAYS: Form = Form::Whole(1, typed::MOST_DAYS as i32);
const MOST_BONUSES: usize = 1000;
const MOST_TIME_VALUES: usize = 100;

enum Slot<'a> {
    Number(&'a mut i32, Form),
    Faces(&'a mut Faces),
    Bonus(&'a mut Vec<i32>),
    TimeValues(&'a mut Vec<(u32, i32)>),
    PartTime(&'a mut PartTime),
}

impl Rules {
    /// The slot for a key in its normal spelling.
    fn slot(&mut self, key: &str) -> Option<Slot<'_>> {
        use Slot::Number;
        Some(match key.split_once('.')? {
            ("chart", row) => {
                let row = self.chart.find(row)?;
                Number(&mut self.chart[row], Form::LEVEL)
            }
            ("dice", key) => {
                let dice = Arc::make_mut(&mut self.dice);
                match key {
                    "count" => Number(&mut dice.count, Form::Whole(1, MOST_DICE as i32)),
                    "sides" => Number(&mut dice.sides, SIDES),
                    "bonus" => Slot::Bonus(&mut dice.bonus),
                    "then_every" => Number(&mut dice.then_every, Form::Whole(1, MOST)),
                    "mishap" => Slot::Faces(&mut dice.mishap),
                    "possibility_minimum" => {
                        Number(&mut dice.possibility_minimum, Form::Whole(0, 100))
                    }
                    "specialization" => Number(&mut dice.specialization, Form::LEVEL),
                    _ => Slot::Faces(
                        &mut dice.roll_again
                            [name::position(key.strip_prefix("roll_again.")?, TeacherType::WORDS)?],
                    ),
                }
            }
            ("time", key) => {
                let time = Arc::make_mut(&mut self.time);
                match key {
                    "minimum_days" => Number(
                        &mut time.minimum_days,
                        Form::Whole(0, typed::MOST_DAYS as i32),
                    ),
                    "reference_value" => Number(&mut time.reference_value, Form::LEVEL),
                    "values" => Slot::TimeValues(&mut time.values),
                    "full_time_hours" => Number(&mut time.full_time_hours, Form::Whole(0, 24)),
                    "full_time_days" => Number(&mut time.full_time_days, Form::Whole(0, 31)),
                    "part_time_distracts" => Slot::PartTime(&mut time.part_time_distracts),
                    _ => return None,
                }
            }
            ("cost", "foreign_factor") => Number(&mut self.foreign_factor, Form::Whole(1, MOST)),
            ("cost", "failed_commitment") => {
                Number(&mut self.failed_commitment, Form::Whole(0, MOST))
            }
            ("cost", key) => {
                let (skill, way) = key.split_once('.')?;
                let [taught, self_taught] =
                    &mut self.prices[UnskilledUse::from_word(skill)? as usize];
                match way {
                    "taught" => Number(taught, Form::Whole(0, MOST)),
                    "self_taught" => Number(self_taught, Form::Whole(0, MOST)),
                    _ => return None,
                }
            }
            ("percentile", "sides") => Number(&mut self.percentile.sides, SIDES),
            ("percentile", "window") => Number(&mut self.percentile.window, Form::Whole(1, 100)),
            ("percentile", "points") => Number(&mut self.percentile.points, Form::Whole(1, MOST)),
            ("percentile", "lowest") => Number(&mut self.percentile.lowest, Form::LEVEL),
            ("percentile", "minimum_teaching") => {
                Number(&mut self.percentile.minimum_teaching, Form::LEVEL)
            }
            _ => return None,
        })
    }

    /// Every key, in the order of the rules file.
    pub(crate) fn keys(&self) -> Vec<String> {
        let chart = self
            .chart
            .rows()
            .map(|row| format!("chart.{}", self.chart.key(row)));
        let others = default_entries()
            .into_iter()
            .map(|entry| entry.key)
            .filter(|key| !key.starts_with("chart."));
        chart.chain(others).collect()
    }

    /// A table's entries as [`Node::flattened`] gives them, less any heading for rules or house rows
    /// that has nothing under it.
    pub(crate) fn entries(&self, table: &Node, kept: &[&str]) -> Result<Vec<Entry>> {
        let is_heading = |key: &str| {
            ["house", "chart.house"].contains(&key)
                || self
                    .keys()
                    .iter()
                    .any(|known| known.starts_with(&format!("{key}.")))
        };
        let mut entries = table.flattened(kept)?;
        entries.retain(|entry| !(entry.is_empty_table() && is_heading(&entry.key)));
        Ok(entries)
    }

    /// The value and the form of a key that holds one number.
    pub(crate) fn number(&self, key: &str) -> Option<(i32, Form)> {
        match self.clone().slot(key)? {
            Slot::Number(number, form) => Some((*number, form)),
            _ => None,
        }
    }

    /// Sets a key that [`Self::number`] knows, to a value of its form.
    pub(crate) fn set_number(&mut self, key: &str, value: Value) {
        if let (Some(Slot::Number(number, _)), Value::Whole(value)) = (self.slot(key), value) {
            *number = value;
        }
    }

    /// A list's entries, each under what it is for. Empty for other keys.
    pub(super) fn numbered(&self, key: &str) -> BTreeMap<u32, i32> {
        match self.clone().slot(key) {
            Some(Slot::Bonus(bonus)) => (1..).zip(bonus.iter().copied()).collect(),
            Some(Slot::TimeValues(values)) => values.iter().copied().collect(),
            _ => BTreeMap::new(),
        }
    }

    /// A key's value as TOML.
    pub(crate) fn written(&self, key: &str) -> Option<String> {
        Some(match self.clone().slot(key)? {
            Slot::Number(number, _) => number.to_string(),
            Slot::Faces(faces) => format!("{:?}", faces.list()),
            Slot::Bonus(bonus) => format!("{bonus:?}"),
            Slot::TimeValues(values) => {
                let pairs: Vec<[i32; 2]> = values
                    .iter()
                    .map(|&(days, value)| [days as i32, value])
                    .collect();
                format!("{pairs:?}")
            }
            Slot::PartTime(who) => tree::string(who.word()),
        })
    }

    pub(super) fn read(&mut self, entry: &Entry) -> Result<()> {
        if let Some(name) = entry.key.strip_prefix("chart.house.") {
            self.chart
                .add_house_row(name)
                .map_err(|error| error.at(&entry.place))?;
        }
        match self.slot(&entry.key) {
            Some(slot) => slot
                .fill(&entry.node)
                .map_err(|error| error.at(&entry.node.place).about(&entry.key)),
            None if entry.key.starts_with("house.") => {
                Err(entry.unknown([format!("chart.{}", entry.key)]))
            }
            None if let Some(row) = entry.key.strip_prefix("chart.") => {
                let rows = self
                    .keys()
                    .into_iter()
                    .filter(|key| key.starts_with("chart."));
                let error = entry.unknown(rows);
                let is_fit = self.chart.clone().add_house_row(row).is_ok()
                    && whole(Form::LEVEL, &entry.node).is_ok();
                Err(if is_fit {
                    error.adding(format_args!(
                        "A row of your own goes under house: chart.house.{row}"
                    ))
                } else {
                    error
                })
            }
            None => Err(entry.unknown(self.keys())),
        }
    }
}

impl Slot<'_> {
    fn fill(self, node: &Node) -> Result<()> {
        match self {
            Self::Number(number, form) => *number = whole(form, node)?,
            Self::Faces(faces) => {
                let bits = node
                    .items()
                    .iter()
                    .map(|item| Ok(1_u128 << whole(Form::Whole(1, 100), item)?));
                *faces = Faces(
                    bits.collect::<Result<Vec<_>>>()?
                        .into_iter()
                        .fold(0, |all, bit| all | bit),
                );
            }
            Self::Bonus(bonus) => {
                *bonus = listed(node, "bonuses", MOST_BONUSES, |item| {
                    whole(Form::LEVEL, item)
                })?;
                if let Some(at) = bonus.windows(2).position(|pair| pair[1] < pair[0]) {
                    return Err(node.items()[at + 1]
                        .place
                        .error("a bonus cannot be less than the one before it"));
                }
            }
            Self::TimeValues(values) => {
                *values = listed(node, "time values", MOST_TIME_VALUES, |item| {
                    match item.items() {
                        [days, value] => {
                            Ok((whole(DAYS, days)? as u32, whole(Form::LEVEL, value)?))
                        }
                        _ => Err(item
                            .place
                            .error("write each step as [days, value], as in [7, 29]")),
                    }
                })?;
                if let Some(at) = values
                    .windows(2)
                    .position(|pair| pair[1].0 <= pair[0].0 || pair[1].1 < pair[0].1)
                {
                    return Err(node.items()[at + 1].place.error(
                        "each step needs more days than the one before it, and no lower a value",
                    ));
                }
            }
            Self::PartTime(who) => {
                let text = node.text()?;
                let index = name::position(text, PartTime::WORDS);
                *who = PartTime::ALL
                    [index.ok_or_else(|| name::unknown("value", text, PartTime::WORDS))?];
            }
        }
        Ok(())
    }
}

fn whole(form: Form, node: &Node) -> Result<i32> {
    node.parse(|text| Ok(form.read(text)?.number().unwrap_or_default() as i32))
}

fn listed<T>(
    node: &Node,
    what: &str,
    most: usize,
    read: impl Fn(&Node) -> Result<T>,
) -> Result<Vec<T>> {
    match node.items().len() {
        0 => Err(Error::input("the list is empty; give at least one value")),
        length if length > most => Err(Error::past_limit(what, length as u128, most as u128)),
        _ => node.items().iter().map(read).collect(),
    }
}
