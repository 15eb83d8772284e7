//! The values that a key runs through: single values and ranges, in order.

use super::form::{Form, Value};
use super::tree::Node;
use super::{length, typed};
use crate::error::{Error, Result};
use crate::words::quoted;

/// Ranges stay folded, so that counting the setups costs no memory.
#[derive(Debug, Clone)]
pub struct Sweep {
    form: Form,
    /// Its lengths were typed in months, where 210 days are not 30 weeks.
    in_months: bool,
    /// Each stretch, after the number of values that come before it.
    stretches: Vec<(usize, Stretch)>,
}

#[derive(Debug, Clone, Copy)]
enum Stretch {
    One(Value),
    Range {
        first: f64,
        last: f64,
        step: f64,
        by: bool,
    },
}

/// How far short of a whole step a range's end may fall, through rounding, and still be included.
const SLACK: f64 = 1e-9;

impl Sweep {
    pub fn read(form: Form, node: &Node) -> Result<Self> {
        let mut sweep = Self {
            form,
            in_months: false,
            stretches: Vec::new(),
        };
        for item in node.items() {
            let stretch = item.parse(|text| Stretch::read(form, text))?;
            sweep.in_months |= item.text()?.to_lowercase().contains("mo");
            sweep.stretches.push((sweep.len(), stretch));
        }
        if sweep.stretches.is_empty() {
            return Err(node
                .place
                .error("the list is empty; give at least one value"));
        }
        Ok(sweep)
    }

    pub fn len(&self) -> usize {
        self.stretches
            .last()
            .map_or(0, |(before, stretch)| before.saturating_add(stretch.len()))
    }

    pub fn get(&self, index: usize) -> Value {
        let at = self
            .stretches
            .partition_point(|(before, _)| *before <= index)
            - 1;
        let (before, stretch) = self.stretches[at];
        stretch.get(self.form, index - before)
    }

    /// A length in the unit that it was typed in, if that is not the usual one.
    pub fn months(&self, index: usize) -> Option<String> {
        match self.get(index) {
            Value::Days(days) if self.in_months && days % 30 == 0 && days % 365 != 0 => {
                Some(crate::words::plural(days / 30, "month"))
            }
            _ => None,
        }
    }

    /// As a filter: a range without `by` takes in everything between its ends.
    pub fn admits(&self, value: Value) -> bool {
        self.stretches
            .iter()
            .any(|&(_, stretch)| match (stretch, value.number()) {
                (Stretch::One(one), _) => one == value,
                (
                    Stretch::Range {
                        first,
                        last,
                        by: false,
                        ..
                    },
                    Some(number),
                ) => {
                    let last = self
                        .form
                        .value(last)
                        .ok()
                        .and_then(Value::number)
                        .unwrap_or(last);
                    (first..=last).contains(&number)
                }
                (Stretch::Range { first, step, .. }, Some(number)) => {
                    let index = ((number - first) / step + SLACK) as usize;
                    index < stretch.len() && stretch.get(self.form, index) == value
                }
                (Stretch::Range { .. }, None) => false,
            })
    }
}

/// The error for two values joined as people write them, where that is what `text` is.
fn several(form: Form, text: &str) -> Option<Error> {
    ["-", "–", " to ", ","]
        .into_iter()
        .filter(|_| form.is_scale())
        // An amount refuses "1-3" itself, since that could be dice too.
        .filter(|&joint| joint == "," || !matches!(form, Form::Award | Form::Downtime))
        .find_map(|joint| {
            let (first, last) = text
                .split_once(joint)
                .map(|(first, last)| (first.trim(), last.trim()))?;
            let is_pair = form.read(first).is_ok()
                && form.read(last).is_ok()
                && (joint == "," || Stretch::read(form, &format!("{first}..{last}")).is_ok())
                && !typed::in_thousands(text, &[',']);
            let advice = if joint == "," {
                format!("[\"{first}\", \"{last}\"]")
            } else {
                format!("\"{first}..{last}\"")
            };
            is_pair.then(|| {
                Error::input(format!(
                    "{} is not one value; for several, write {advice}",
                    quoted(text)
                ))
            })
        })
}

impl Stretch {
    fn read(form: Form, text: &str) -> Result<Self> {
        let lower = text.to_lowercase().replace('…', "..");
        let Some((first, rest)) = lower.split_once("..").filter(|_| form.is_scale()) else {
            return form
                .read(text)
                .map(Self::One)
                .map_err(|error| several(form, text).unwrap_or(error));
        };
        if rest.starts_with('.') {
            return Err(Error::input("a range has two dots, as in \"8..16\""));
        }
        let (last, by) = rest
            .split_once("by")
            .map_or((rest, None), |(last, by)| (last, Some(by)));
        if matches!(form.read(first), Ok(Value::Amount(amount)) if amount.fixed().is_none()) {
            return Err(Error::input(
                "dice cannot be the ends of a range; list them, as in [\"1d4\", \"1d6\"]",
            ));
        }
        if form.is_length() && form != Form::Days && typed::decimal(first).is_ok() {
            return Err(Error::input(
                "both ends of a range of lengths need a unit, as in \"1w..4w\"",
            ));
        }
        let unit = if form.is_length() {
            length::read(first, Some(1.0))?.unit_days
        } else {
            1.0
        };
        let first = form.number(first)?;
        let last = form.number(last)?;
        form.value(first)?;
        form.value(last)?;
        let step = match (by, form) {
            (None, _) => unit,
            (Some(by), _) if form.is_length() => length::read(by, Some(unit))?.days,
            (Some(by), _) => typed::decimal(by)?,
        };
        let (fits, wanted) = match form {
            Form::Decimal(..) | Form::DecimalOr(_) => (step >= 1e-6, "0.000001 or more"),
            _ if form.is_length() => (step >= 1.0 && step.is_finite(), "a day or more"),
            _ => (
                step >= 1.0 && step.fract() == 0.0,
                "a whole number of 1 or more",
            ),
        };
        if !fits {
            return Err(Error::input(format!(
                "the step of {} must be {wanted}",
                quoted(text)
            )));
        }
        if last < first {
            return Err(Error::input(format!(
                "{} runs backwards; write the smaller end first",
                quoted(text)
            )));
        }
        Ok(Self::Range {
            first,
            last,
            step,
            by: by.is_some(),
        })
    }

    fn len(self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Range {
                first, last, step, ..
            } => ((last - first) / step + SLACK) as usize + 1,
        }
    }

    fn get(self, form: Form, index: usize) -> Value {
        match self {
            Self::One(value) => value,
            Self::Range { first, step, .. } if matches!(form, Form::Whole(..)) => {
                Value::Whole((first + step * index as f64) as i32)
            }
            Self::Range { first, step, .. }
                if form == Form::Length
                    && [first, step]
                        .iter()
                        .all(|&days| f64::from(days as u32) == days) =>
            {
                Value::Days((first + step * index as f64) as u32)
            }
            Self::Range {
                first, last, step, ..
            } => {
                // Rounding keeps 0.1 + 0.2 at 0.3; the ends were checked against the form.
                let number = ((first + step * index as f64) * 1e9).round() / 1e9;
                form.value(number.clamp(first, last))
                    .unwrap_or(Value::Empty)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn values(form: Form, text: &str) -> Result<Vec<Value>> {
        let sweep = Sweep::read(form, &Node::typed("test", text)?)?;
        Ok((0..sweep.len().min(3000))
            .map(|index| sweep.get(index))
            .collect())
    }

    #[test]
    fn a_range_includes_its_end_and_steps_by_its_first_unit() {
        assert_eq!(
            values(Form::LEVEL, "8..12 by 2").unwrap(),
            [8, 10, 12].map(Value::Whole)
        );
        assert_eq!(
            values(Form::Length, "1w..1mo").unwrap(),
            [7, 14, 21, 28].map(Value::Days)
        );
        assert_eq!(
            values(Form::Length, "1w..13d by 3d").unwrap(),
            [7, 10, 13].map(Value::Days)
        );
        let tenths = values(Form::Decimal(0.0, 1.0), "0.1..0.3 by 0.1").unwrap();
        assert_eq!(tenths, [0.1, 0.2, 0.3].map(Value::Decimal));
    }

    #[test]
    fn a_range_that_starts_with_a_sum_steps_by_its_smallest_unit() {
        assert_eq!(
            values(Form::Length, "1 week 5 days..a fortnight").unwrap(),
            [12, 13, 14].map(Value::Days)
        );
        assert_eq!(
            values(Form::Length, "a week..1mo 1w by a fortnight").unwrap(),
            [7, 21, 35].map(Value::Days)
        );
    }

    #[test]
    fn a_list_may_mix_values_and_ranges() {
        assert_eq!(
            values(Form::LEVEL, r#"[1, "-3..-2", 9]"#).unwrap(),
            [1, -3, -2, 9].map(Value::Whole)
        );
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_range_is_refused_or_holds_only_real_values(
            text in "[-0-9.e]{0,4}[dw]?\\.\\.[-0-9.e]{0,4}[dwy]?( by [-0-9.e]{0,5}[dw]?)?|\\PC{0,8}",
        ) {
            for form in [Form::LEVEL, Form::Length, Form::Days, Form::Decimal(0.5, 24.0)] {
                prop_assert!(!values(form, &text).unwrap_or_default().contains(&Value::Empty));
            }
        }

        #[test]
        fn a_printed_range_parses_back(first in -1000..=0, steps in 0..100, step in 1..=10) {
            let last = first + steps * step;
            let expected: Vec<_> = (first..=last).step_by(step as usize).map(Value::Whole).collect();
            prop_assert_eq!(values(Form::LEVEL, &format!("{first}..{last} by {step}")).unwrap(), expected);
        }
    }
}
