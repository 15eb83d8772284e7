//! What was typed in a form's field, as the TOML value that says the same.

use serde::{Deserialize, Serialize};
use toml_edit::{Array, Value};

use crate::input::tree::Node;
use crate::input::typed;

/// Past this, a decimal is no longer exact to the unit.
const LARGEST_DECIMAL: f64 = 1e15;

/// How what was typed in a field is to be written.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A string, whatever it holds.
    Text,
    #[default]
    One,
    /// One value, or several between commas.
    Many,
    /// The same, where 0,5 is one number.
    Decimals,
    /// Always a list.
    List,
}

/// None takes the key out.
pub fn value(text: &str, shape: Shape) -> Option<Value> {
    let text = text.trim();
    let is_toml_list =
        shape != Shape::Text && text.starts_with('[') && Node::typed("", text).is_ok();
    if is_toml_list {
        return text.parse().ok();
    }
    match shape {
        Shape::List => Some(items(text, shape).into()),
        _ if text.is_empty() => None,
        Shape::Text => Some(text.into()),
        Shape::One => Some(single(text)),
        Shape::Many | Shape::Decimals => {
            let mut items = items(text, shape);
            if items.len() == 1 {
                Some(items.remove(0).decorated(" ", ""))
            } else {
                Some(items.into())
            }
        }
    }
}

fn items(text: &str, shape: Shape) -> Array {
    let has_decimal_comma =
        shape == Shape::Decimals && text.matches(',').count() == 1 && !text.contains(", ");
    let separators: &[char] = if has_decimal_comma || typed::in_thousands(text, &[',']) {
        &[';']
    } else if shape == Shape::List {
        &[',', ';', ' ']
    } else {
        &[',', ';']
    };
    text.split(separators)
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .map(single)
        .collect()
}

/// A number only if it would be written back as it was typed, so that a label such as 007 stays text.
fn single(text: &str) -> Value {
    let with_hyphen = text.replace('−', "-");
    if let Ok(whole) = with_hyphen.parse::<i64>() {
        if whole.to_string() == with_hyphen.trim_start_matches('+') {
            return whole.into();
        }
    } else if let Ok(decimal) = text.parse::<f64>() {
        if decimal.to_string() == text && decimal.abs() < LARGEST_DECIMAL {
            return decimal.into();
        }
    } else if let Ok(flag) = text.parse::<bool>() {
        return flag.into();
    }
    text.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_parts_values_unless_it_is_in_a_number() {
        for (typed, shape, written) in [
            ("0,5", Shape::Decimals, "\"0,5\""),
            ("0,5", Shape::Many, "[0, 5]"),
            ("007", Shape::Many, "\"007\""),
            ("a, b", Shape::Text, "\"a, b\""),
            ("", Shape::List, "[]"),
        ] {
            assert_eq!(value(typed, shape).unwrap().to_string().trim(), written);
        }
    }
}
