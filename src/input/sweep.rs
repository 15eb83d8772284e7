//! The values that a key runs through: single values and ranges, in order.

use super::form::{Form, Value};
use super::range::Range;
use super::tree::Node;
use super::typed;
use crate::error::{Error, Result};
use crate::words::{self, quoted};

/// A key's list of values, such as `[1, "8..16 by 2"]`. Its ranges are never spelt out, so counting
/// the setups costs no memory.
#[derive(Debug, Clone)]
pub struct Sweep {
    /// Its lengths were typed in months, so 210 days are shown as 7 months and not 30 weeks.
    in_months: bool,
    parts: Vec<Part>,
}

/// One item of the list.
#[derive(Debug, Clone, Copy)]
struct Part {
    /// How many of the sweep's values come before this item's.
    start: usize,
    values: Values,
}

#[derive(Debug, Clone, Copy)]
enum Values {
    One(Value),
    Range(Range),
}

impl Sweep {
    pub fn read(form: Form, node: &Node) -> Result<Self> {
        let mut sweep = Self {
            in_months: false,
            parts: Vec::new(),
        };
        for item in node.items() {
            let values = item.parse(|text| Values::read(form, text))?;
            sweep.in_months |= item.text()?.to_lowercase().contains("mo");
            let start = sweep.len();
            sweep.parts.push(Part { start, values });
        }
        if sweep.parts.is_empty() {
            return Err(node
                .place
                .error("the list is empty; give at least one value"));
        }
        Ok(sweep)
    }

    pub fn len(&self) -> usize {
        self.parts
            .last()
            .map_or(0, |last| last.start.saturating_add(last.values.len()))
    }

    pub fn get(&self, index: usize) -> Value {
        let parts_begun = self.parts.partition_point(|part| part.start <= index);
        let part = &self.parts[parts_begun - 1];
        match &part.values {
            Values::One(value) => *value,
            Values::Range(range) => range.get(index - part.start),
        }
    }

    /// Only the values at these `indexes`.
    pub fn only(&self, indexes: &[usize]) -> Self {
        let part = |(start, &index)| Part {
            start,
            values: Values::One(self.get(index)),
        };
        Self {
            in_months: self.in_months,
            parts: indexes.iter().enumerate().map(part).collect(),
        }
    }

    /// The length at `index` in months, if it was typed so and is not whole years.
    pub fn months(&self, index: usize) -> Option<String> {
        match self.get(index) {
            Value::Days(days) if self.in_months && days % 30 == 0 && days % 365 != 0 => {
                Some(words::plural(days / 30, "month"))
            }
            _ => None,
        }
    }

    /// Whether `value` passes this sweep as a filter. There, a range without `by` takes in
    /// everything between its ends.
    pub fn admits(&self, value: Value) -> bool {
        self.parts.iter().any(|part| match &part.values {
            Values::One(one) => *one == value,
            Values::Range(range) => range.admits(value),
        })
    }
}

impl Values {
    fn read(form: Form, text: &str) -> Result<Self> {
        if let Some(range) = Range::read(form, text)? {
            return Ok(Self::Range(range));
        }
        match form.read(text) {
            Ok(value) => Ok(Self::One(value)),
            Err(error) => Err(two_values_error(form, text).unwrap_or(error)),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Range(range) => range.len(),
        }
    }
}

/// If `text` is two values joined as people write them ("8-16", "8, 16"), the error that shows how
/// to write the range or the list.
fn two_values_error(form: Form, text: &str) -> Option<Error> {
    if !form.is_scale() || typed::in_thousands(text, &[',']) {
        return None;
    }
    let values_around = |joint: &str| {
        let (first, last) = text.split_once(joint)?;
        let are_values = form.read(first.trim()).is_ok() && form.read(last.trim()).is_ok();
        are_values.then_some((first.trim(), last.trim()))
    };
    let refusal = |advice: String| {
        Error::input(format!(
            "{} is not one value; for several, write {advice}",
            quoted(text)
        ))
    };
    // An amount refuses "1-3" itself, since that could be dice too.
    let range_joints: &[&str] = match form {
        Form::Award | Form::Downtime => &[],
        _ => &["-", "–", " to "],
    };
    for joint in range_joints {
        if let Some((first, last)) = values_around(joint)
            && Range::read(form, &format!("{first}..{last}")).is_ok()
        {
            return Some(refusal(format!("\"{first}..{last}\"")));
        }
    }
    let (first, last) = values_around(",")?;
    Some(refusal(format!("[\"{first}\", \"{last}\"]")))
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
            text in prop_oneof![
                "[-0-9.e]{0,4}[dw]?\\.\\.[-0-9.e]{0,4}[dwy]?( by [-0-9.e]{0,5}[dw]?)?",
                "\\PC{0,8}",
            ],
        ) {
            for form in [Form::LEVEL, Form::Length, Form::Days, Form::Decimal(0.5, 24.0)] {
                prop_assert!(!values(form, &text).unwrap_or_default().contains(&Value::Empty));
            }
        }

        #[test]
        fn a_printed_range_parses_back(first in -1000..=0, steps in 0..100, step in 1..=10) {
            let last = first + steps * step;
            let numbers = (first..=last).step_by(step as usize);
            let expected: Vec<_> = numbers.map(Value::Whole).collect();
            let text = format!("{first}..{last} by {step}");
            prop_assert_eq!(values(Form::LEVEL, &text).unwrap(), expected);
        }
    }
}
