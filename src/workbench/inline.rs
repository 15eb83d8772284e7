//! A roster's rows copied into the scenario, where the forms can change them.

use std::path::Path;

use toml_edit::Value;

use super::edit::{PathStep, TomlText, with_index, with_key};
use super::outline::GroupRoster;
use super::typed_value::{self, Shape};
use crate::campaign::check::Role;
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::input::typed;
use crate::learning::setup::Kind;
use crate::rules::Rules;
use crate::scenario::campaign::rows;
use crate::scenario::file::FileCache;
use crate::scenario::group::GROUPS;
use crate::scenario::roster::{LABEL, Roster, Row};

const MOST_ROWS: usize = 200;

/// Puts the rows of a `group`'s roster in the place of its name, in the `text` of the scenario at this path.
pub fn inline(
    text: &mut TomlText,
    group: &GroupRoster,
    scenario: &Path,
    file_cache: &FileCache,
    rules: &Rules,
) -> Result<()> {
    let reference = &group.reference;
    // None in a campaign.
    let kind = match group.path.first() {
        Some(PathStep::Key(table)) => Kind::from_word(table),
        _ => None,
    };
    let vocabulary = match kind {
        Some(kind) => GROUPS
            .iter()
            .find(|known| known.key == reference.group)
            .map(|known| known.vocabulary(kind, rules)),
        None => Role::from_word(&reference.group).map(|role| rows::vocabulary(role, rules)),
    };
    let Some(vocabulary) = vocabulary else {
        return Err(Error::input(format!(
            "this table has no {}",
            reference.group
        )));
    };
    let file = scenario.with_file_name(&reference.file);
    let roster = Roster::open(reference, &vocabulary, &file, file_cache)?;
    if roster.rows > MOST_ROWS {
        return Err(Error::past_limit(
            "rows to copy",
            roster.rows as u128,
            MOST_ROWS as u128,
        ));
    }

    text.remove(&group.path)?;
    roster.read(|row: &Row<'_>| {
        let row_path = with_index(&group.path, text.add(&group.path)?);
        for (column, key) in roster.keys() {
            if let Some(cell) = row.value(column)? {
                let is_flag = vocabulary.flags.iter().any(|flag| flag == key);
                text.set(
                    &with_key(&row_path, key),
                    cell_value(cell, key, is_flag, kind),
                )?;
            }
        }
        Ok(())
    })?;
    Ok(())
}

/// A cell as it would be written in a scenario.
fn cell_value(cell: &str, key: &str, is_flag: bool, kind: Option<Kind>) -> Option<Value> {
    if is_flag && let Ok(flag) = typed::yes_no(cell) {
        return Some(flag.into());
    }
    if key == LABEL {
        return typed_value::value(cell, Shape::Text);
    }
    // A percentile skill of 41% is the level 41. A weight or a share of 50% is a half.
    let is_percentile = kind.is_some_and(|kind| kind != Kind::Training);
    match cell.strip_suffix('%') {
        Some(level) if is_percentile && !["weight", "default_usage"].contains(&key) => {
            typed_value::value(level, Shape::One)
        }
        _ => typed_value::value(cell, Shape::One),
    }
}
