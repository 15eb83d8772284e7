//! What was typed in a form's field, as the TOML value that says the same.

use serde::{Deserialize, Serialize};
use toml_edit::{Array, Value};

use crate::error::{Error, Result};
use crate::input::tree::Node;
use crate::input::typed;
use crate::rules::FIT;

/// Past this, a decimal is no longer exact to the unit.
const LARGEST_DECIMAL: f64 = 1e15;
/// The help shows its word in quotes, so people type them too.
const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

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
    /// The same, where 0,5 may be one number.
    Decimals,
    /// Always a list, but for the word that asks for a fitted bonus chart.
    List,
}

/// None takes the key out.
pub fn value(text: &str, shape: Shape) -> Result<Option<Value>> {
    let text = text.trim();
    let is_toml_list =
        shape != Shape::Text && text.starts_with('[') && Node::typed("", text).is_ok();
    if is_toml_list {
        return Ok(text.parse().ok());
    }
    Ok(match shape {
        Shape::List if text.trim_matches(QUOTES).eq_ignore_ascii_case(FIT) => Some(FIT.into()),
        Shape::List => Some(items(text, shape)?.into()),
        _ if text.is_empty() => None,
        Shape::Text => Some(text.into()),
        Shape::One => Some(single(text)),
        Shape::Many | Shape::Decimals => {
            let mut items = items(text, shape)?;
            if items.len() == 1 {
                Some(items.remove(0))
            } else {
                Some(items.into())
            }
        }
    })
}

/// Labels as one value, or as a list. None takes the key out.
pub fn names(mut names: Vec<String>) -> Option<Value> {
    match names.len() {
        0 | 1 => names.pop().map(Value::from),
        _ => Some(Array::from_iter(names).into()),
    }
}

fn items(text: &str, shape: Shape) -> Result<Array> {
    let is_in_thousands = typed::in_thousands(text, &[',']);
    if shape == Shape::Decimals && !is_in_thousands {
        refuse_two_readings(text)?;
    }
    let separators: &[char] = if is_in_thousands || shape != Shape::List && text.contains(';') {
        &[';']
    } else if shape == Shape::List {
        // A row or a column of a spreadsheet may be pasted.
        &[',', ';', ' ', '\t', '\r', '\n']
    } else {
        &[',', ';']
    };
    let items = text.split(separators).map(str::trim);
    Ok(items.filter(|item| !item.is_empty()).map(single).collect())
}

/// Where decimals are allowed, a lone comma between digits could part two numbers or be in one.
fn refuse_two_readings(text: &str) -> Result<()> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    match text.split_once(',') {
        Some((before, after))
            if before.ends_with(is_digit)
                && after.starts_with(is_digit)
                && !text.contains(';')
                && !after.contains(',') =>
        {
            Err(Error::input(format!(
                "is {text} two values or one? Write \"{before}, {after}\" with a space for two, \
                 or \"{before}.{after}\" for one"
            )))
        }
        _ => Ok(()),
    }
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
            ("0,5; 1", Shape::Decimals, "[\"0,5\", 1]"),
            ("1w,2w", Shape::Decimals, "[\"1w\", \"2w\"]"),
            ("1,2,3", Shape::Decimals, "[1, 2, 3]"),
            ("-2\t0\r\n+1\n", Shape::List, "[-2, 0, 1]"),
            ("0,5", Shape::Many, "[0, 5]"),
            ("007", Shape::Many, "\"007\""),
            ("a, b", Shape::Text, "\"a, b\""),
            ("", Shape::List, "[]"),
            ("Fit", Shape::List, "\"fit\""),
            ("\"fit\"", Shape::List, "\"fit\""),
        ] {
            assert_eq!(
                value(typed, shape).unwrap().unwrap().to_string().trim(),
                written
            );
        }
        assert!(value("5,10", Shape::Decimals).is_err());
    }
}
