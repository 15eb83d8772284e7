//! A range of a key's values: "8..16", "0.1..0.5 by 0.1", "1w..3mo by 2w".

use super::form::{Form, Value};
use super::{length, typed};
use crate::error::{Error, Result};
use crate::words::quoted;

/// The share of a step by which rounding may leave a range short of its end, which still counts.
const SLACK: f64 = 1e-9;

/// Evenly spaced values from `first` up to and including `last`. Lengths are held in days.
#[derive(Debug, Clone, Copy)]
pub struct Range {
    form: Form,
    first: f64,
    last: f64,
    step: f64,
    /// The user wrote the step, with `by`.
    is_step_given: bool,
}

impl Range {
    /// `None` if the text does not try to be a range, or if this form has none.
    pub fn read(form: Form, text: &str) -> Result<Option<Self>> {
        if !form.is_scale() {
            return Ok(None);
        }
        let lower = text.to_lowercase().replace('…', "..");
        let Some((first_text, rest)) = lower.split_once("..") else {
            return Ok(None);
        };
        if rest.starts_with('.') {
            return Err(Error::input("a range has two dots, as in \"8..16\""));
        }
        let (last_text, step_text) = match rest.split_once("by") {
            Some((last, step)) => (last, Some(step)),
            None => (rest, None),
        };
        check_first_end(form, first_text)?;
        let first = form.number(first_text)?;
        let last = form.number(last_text)?;
        form.value(first)?;
        form.value(last)?;
        let range = Self {
            form,
            first,
            last,
            step: read_step(form, first_text, step_text)?,
            is_step_given: step_text.is_some(),
        };
        range.check(text)?;
        Ok(Some(range))
    }

    /// Refuses a step that is too small, and ends in the wrong order.
    fn check(&self, text: &str) -> Result<()> {
        let step = self.step;
        let (is_step_fit, wanted) = match self.form {
            Form::Decimal(..) | Form::DecimalOr(_) => (step >= 1e-6, "0.000001 or more"),
            form if form.is_length() => (step >= 1.0 && step.is_finite(), "a day or more"),
            _ => (
                step >= 1.0 && step.fract() == 0.0,
                "a whole number of 1 or more",
            ),
        };
        if !is_step_fit {
            return Err(Error::input(format!(
                "the step of {} must be {wanted}",
                quoted(text)
            )));
        }
        if self.last < self.first {
            return Err(Error::input(format!(
                "{} runs backwards; write the smaller end first",
                quoted(text)
            )));
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.steps_to(self.last) + 1
    }

    /// The whole steps from the first value to `number`.
    fn steps_to(&self, number: f64) -> usize {
        ((number - self.first) / self.step + SLACK) as usize
    }

    pub fn get(&self, index: usize) -> Value {
        let number = self.first + self.step * index as f64;
        let is_whole = |days: f64| f64::from(days as u32) == days;
        // A sweep asks for millions of values, so the usual kinds skip the rounding and the checks.
        match self.form {
            Form::Whole(..) => Value::Whole(number as i32),
            Form::Length if is_whole(self.first) && is_whole(self.step) => {
                Value::Days(number as u32)
            }
            form => {
                // Rounding keeps 0.1 + 0.2 at 0.3.
                let rounded = (number * 1e9).round() / 1e9;
                // Both ends fit the form, so whatever lies between them does.
                form.value(rounded.clamp(self.first, self.last))
                    .unwrap_or(Value::Empty)
            }
        }
    }

    /// Whether `value` is one of the range's, or with no step given lies anywhere between its ends.
    pub fn admits(&self, value: Value) -> bool {
        let Some(number) = value.number() else {
            return false;
        };
        if self.is_step_given {
            let index = self.steps_to(number);
            return index < self.len() && self.get(index) == value;
        }
        // A last end of "1.5w" stands for 11 days, as it does anywhere else.
        let rounded_last = self.form.value(self.last).ok().and_then(Value::number);
        (self.first..=rounded_last.unwrap_or(self.last)).contains(&number)
    }
}

/// Refuses "1d4..1d6" and "1..4 weeks", with better advice than their first ends alone would get.
fn check_first_end(form: Form, text: &str) -> Result<()> {
    if matches!(form.read(text), Ok(Value::Amount(amount)) if amount.fixed().is_none()) {
        return Err(Error::input(
            "dice cannot be the ends of a range; list them, as in [\"1d4\", \"1d6\"]",
        ));
    }
    let needs_unit = matches!(form, Form::Length | Form::Downtime);
    if needs_unit && typed::decimal(text).is_ok() {
        return Err(Error::input(
            "both ends of a range of lengths need a unit, as in \"1w..4w\"",
        ));
    }
    Ok(())
}

/// The step as written after `by`, or else 1. Lengths count in the unit of their first end.
fn read_step(form: Form, first_text: &str, step_text: Option<&str>) -> Result<f64> {
    if !form.is_length() {
        return step_text.map_or(Ok(1.0), typed::decimal);
    }
    let unit_days = length::read(first_text, Some(1.0))?.unit_days;
    match step_text {
        Some(step) => Ok(length::read(step, Some(unit_days))?.days),
        None => Ok(unit_days),
    }
}
