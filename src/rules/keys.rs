//! The rule keys: each one's name, its limits and its place in [`Rules`].

use std::collections::BTreeMap;
use std::sync::Arc;

use super::default_file::default_entries;
use super::dice::{Dice, TeacherType};
use super::percentile::Percentile;
use super::reach::{MOST_DICE, MOST_SIDES};
use super::slot::{self, Slot};
use super::time::Time;
use super::{Rules, UnskilledUse};
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::input::form::{Form, MOST, Value};
use crate::input::length::MOST_DAYS;
use crate::input::name;
use crate::input::tree::{Entry, Node};

/// A rule that is one whole number.
#[derive(Debug, Clone, Copy)]
pub struct NumberRule {
    pub value: i32,
    /// The values that it may have.
    pub form: Form,
}

fn dice_slot<'a>(dice: &'a mut Dice, key: &str) -> Option<Slot<'a>> {
    Some(match key {
        "count" => Slot::number(&mut dice.count, 1..=MOST_DICE as i32),
        "sides" => Slot::number(&mut dice.sides, 2..=MOST_SIDES),
        "bonus" => Slot::Bonus {
            list: &mut dice.bonus,
            is_fitted: &mut dice.is_fitted,
        },
        "then_every" => Slot::number(&mut dice.then_every, 1..=MOST),
        "mishap" => Slot::Faces(&mut dice.mishap),
        "possibility_minimum" => Slot::number(&mut dice.possibility_minimum, 0..=100),
        "specialization" => Slot::number(&mut dice.specialization, -MOST..=MOST),
        _ => {
            let teacher = name::position(key.strip_prefix("roll_again.")?, TeacherType::WORDS)?;
            Slot::Faces(&mut dice.roll_again[teacher])
        }
    })
}

fn time_slot<'a>(time: &'a mut Time, key: &str) -> Option<Slot<'a>> {
    Some(match key {
        "minimum_days" => Slot::number(&mut time.minimum_days, 0..=MOST_DAYS as i32),
        "reference_value" => Slot::number(&mut time.reference_value, -MOST..=MOST),
        "values" => Slot::TimeValues(&mut time.values),
        "full_time_hours" => Slot::number(&mut time.full_time_hours, 0..=24),
        "full_time_days" => Slot::number(&mut time.full_time_days, 0..=31),
        "part_time_distracts" => Slot::PartTime(&mut time.part_time_distracts),
        _ => return None,
    })
}

fn cost_slot<'a>(rules: &'a mut Rules, key: &str) -> Option<Slot<'a>> {
    Some(match key {
        "foreign_factor" => Slot::number(&mut rules.foreign_factor, 1..=MOST),
        "failed_commitment" => Slot::number(&mut rules.failed_commitment, 0..=MOST),
        "outstanding_discount" => Slot::number(&mut rules.outstanding_discount, 0..=MOST),
        "outstanding_margin" => Slot::number(&mut rules.outstanding_margin, 0..=MOST),
        _ => {
            let (skill, price) = key.split_once('.')?;
            let skill = UnskilledUse::from_word(skill)?;
            let listed = &mut rules.prices[skill as usize];
            match price {
                "taught" => Slot::number(&mut listed.taught, 0..=MOST),
                "self_taught" => Slot::number(&mut listed.self_taught, 0..=MOST),
                _ => return None,
            }
        }
    })
}

fn percentile_slot<'a>(die: &'a mut Percentile, key: &str) -> Option<Slot<'a>> {
    Some(match key {
        "sides" => Slot::number(&mut die.sides, 2..=MOST_SIDES),
        "window" => Slot::number(&mut die.window, 1..=MOST_SIDES),
        "points" => Slot::number(&mut die.points, 1..=MOST),
        "lowest" => Slot::number(&mut die.lowest, -MOST..=MOST),
        "minimum_teaching" => Slot::number(&mut die.minimum_teaching, -MOST..=MOST),
        _ => return None,
    })
}

impl Rules {
    /// The field that a dotted key in its normal spelling stands for.
    ///
    /// This one table serves reading too, on a copy of the rules, so no key is listed twice.
    fn slot(&mut self, dotted_key: &str) -> Option<Slot<'_>> {
        let (table, key) = dotted_key.split_once('.')?;
        match table {
            "chart" if key == "per_failure" => {
                Some(Slot::number(&mut self.per_failure, -MOST..=MOST))
            }
            "chart" => {
                let row = self.chart.find(key)?;
                Some(Slot::number(&mut self.chart[row], -MOST..=MOST))
            }
            "dice" => dice_slot(Arc::make_mut(&mut self.dice), key),
            "time" => time_slot(Arc::make_mut(&mut self.time), key),
            "cost" => cost_slot(self, key),
            "percentile" => percentile_slot(&mut self.percentile, key),
            _ => None,
        }
    }

    /// Whether a dotted key is that of a row of the chart.
    pub(crate) fn is_row_key(&self, key: &str) -> bool {
        key.strip_prefix("chart.")
            .is_some_and(|row| self.chart.find(row).is_some())
    }

    /// Every key: the chart's rows, and then the rest in the order of the rules file.
    pub(crate) fn keys(&self) -> Vec<String> {
        let chart = self
            .chart
            .rows()
            .map(|row| format!("chart.{}", self.chart.key(row)));
        let others = default_entries()
            .into_iter()
            .map(|entry| entry.key)
            .filter(|key| !self.is_row_key(key));
        chart.chain(others).collect()
    }

    /// A table's entries as [`Node::flattened`] gives them, without any known heading that has
    /// nothing under it, such as a bare `[chart]`.
    pub(crate) fn entries(&self, table: &Node, kept_whole: &[&str]) -> Result<Vec<Entry>> {
        let mut entries = table.flattened(kept_whole)?;
        entries.retain(|entry| !(entry.is_empty_table() && self.is_heading(&entry.key)));
        Ok(entries)
    }

    fn is_heading(&self, key: &str) -> bool {
        let prefix = format!("{key}.");
        matches!(key, "house" | "chart.house")
            || self.keys().iter().any(|known| known.starts_with(&prefix))
    }

    /// What a key holds, if that is one number.
    pub(crate) fn number(&self, key: &str) -> Option<NumberRule> {
        match self.clone().slot(key)? {
            Slot::Number(&mut value, form) => Some(NumberRule { value, form }),
            _ => None,
        }
    }

    /// Sets a key that [`Self::number`] knows, to a value of its form.
    pub(crate) fn set_number(&mut self, key: &str, value: Value) {
        if let (Some(Slot::Number(number, _)), Value::Whole(value)) = (self.slot(key), value) {
            *number = value;
            self.refit_after(key);
        }
    }

    /// The bonuses by die total, or the time values by days. Empty for any other key.
    pub(super) fn list_entries(&self, key: &str) -> BTreeMap<u32, i32> {
        match self.clone().slot(key) {
            Some(Slot::Bonus { list, .. }) => (1..).zip(list.iter().copied()).collect(),
            Some(Slot::TimeValues(steps)) => steps
                .iter()
                .map(|step| (step.up_to_days, step.value))
                .collect(),
            _ => BTreeMap::new(),
        }
    }

    /// A key's value as TOML.
    pub(crate) fn written(&self, key: &str) -> Option<String> {
        Some(self.clone().slot(key)?.to_toml())
    }

    /// Sets one key from a file or a flag. A new house row is added.
    pub(super) fn read(&mut self, entry: &Entry) -> Result<()> {
        if let Some(name) = entry.key.strip_prefix("chart.house.") {
            self.chart
                .add_house_row(name)
                .map_err(|error| error.at(&entry.place))?;
        }
        let Some(slot) = self.slot(&entry.key) else {
            return Err(self.unknown_key(entry));
        };
        slot.fill(&entry.node)
            .map_err(|error| error.at(&entry.node.place).about(&entry.key))?;
        self.refit_after(&entry.key);
        Ok(())
    }

    /// The error for a key that is not a rule. It allows for a house row in the wrong place.
    fn unknown_key(&self, entry: &Entry) -> Error {
        if entry.key.starts_with("house.") {
            return entry.unknown([format!("chart.{}", entry.key)]);
        }
        let Some(row) = entry.key.strip_prefix("chart.") else {
            return entry.unknown(self.keys());
        };
        let mut chart_keys = self.keys();
        chart_keys.retain(|key| key.starts_with("chart."));
        let error = entry.unknown(chart_keys);
        let could_be_house_row = self.chart.clone().add_house_row(row).is_ok()
            && slot::whole_number(Form::LEVEL, &entry.node).is_ok();
        if !could_be_house_row {
            return error;
        }
        error.adding(format_args!(
            "A row of your own goes under house: chart.house.{row}"
        ))
    }
}
