//! A roster's rows copied into the scenario, where the forms can change them.

use toml_edit::Value;

use super::outline::GroupRoster;
use super::path::{PathStep, with_index, with_key};
use super::toml_text::TomlText;
use super::typed_value::{self, Shape};
use crate::error::Result;
use crate::input::choice::Choice;
use crate::input::typed;
use crate::learning::setup::StudyKind;
use crate::scenario::Scenario;
use crate::scenario::roster::{LABEL, WEIGHT};
use crate::scenario::roster_rows::RowValue;

/// Puts the rows of a `group`'s roster in the place of its name, in the `text` of the `scenario`.
pub fn inline(text: &mut TomlText, group: &GroupRoster, scenario: &Scenario) -> Result<()> {
    // None in a campaign.
    let kind = match group.path.first() {
        Some(PathStep::Key(table)) => StudyKind::from_word(table),
        _ => None,
    };
    let rows = scenario.roster_rows(&group.reference, kind.is_none())?;
    text.remove(&group.path)?;
    for row in rows {
        let row_path = with_index(&group.path, text.add(&group.path)?);
        for value in row {
            text.set(&with_key(&row_path, &value.key), cell_value(&value, kind)?)?;
        }
    }
    Ok(())
}

/// A cell as it would be written in a scenario.
fn cell_value(value: &RowValue, kind: Option<StudyKind>) -> Result<Option<Value>> {
    let key = value.key.as_str();
    let cell = value.text.as_str();
    if value.takes_ticks
        && let Ok(flag) = typed::yes_no(cell)
    {
        return Ok(Some(flag.into()));
    }
    if key == LABEL {
        return typed_value::value(cell, Shape::Text);
    }
    // A percentile skill of 41% is the level 41. A weight or a share of 50% is a half.
    let is_percentile = kind.is_some_and(|kind| kind != StudyKind::Training);
    match cell.strip_suffix('%') {
        Some(level) if is_percentile && ![WEIGHT, "default_usage"].contains(&key) => {
            typed_value::value(level, Shape::One)
        }
        _ => typed_value::value(cell, Shape::One),
    }
}
