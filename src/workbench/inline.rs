//! A roster's rows copied into the scenario, where the forms can change them.

use std::path::Path;

use super::edit::{self, PathStep, Shape, TomlText};
use crate::campaign::check::Role;
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::learning::setup::Kind;
use crate::rules::Rules;
use crate::scenario::campaign::rows;
use crate::scenario::file::FileCache;
use crate::scenario::group::GROUPS;
use crate::scenario::roster::{LABEL, Roster, RosterReference};

const MOST_ROWS: usize = 200;

/// The group at `path` names this roster, which is found from the `folder`.
pub fn inline(
    text: &mut TomlText,
    path: &[PathStep],
    named: &RosterReference,
    (folder, file_cache): (&Path, &FileCache),
    rules: &Rules,
) -> Result<()> {
    let kind = if let [PathStep::Key(table), ..] = path {
        Kind::from_word(table)
    } else {
        None
    };
    let vocabulary = match kind {
        Some(kind) => GROUPS
            .iter()
            .find(|group| group.key == named.group)
            .map(|group| group.vocabulary(kind, rules)),
        None => Role::from_word(&named.group).map(|role| rows::vocabulary(role, rules)),
    };
    let vocabulary =
        vocabulary.ok_or_else(|| Error::input(format!("this table has no {}", named.group)))?;
    let roster = Roster::open(named, &vocabulary, &folder.join(&named.file), file_cache)?;
    if roster.rows > MOST_ROWS {
        return Err(Error::past_limit(
            "rows to copy",
            roster.rows as u128,
            MOST_ROWS as u128,
        ));
    }
    text.remove(path)?;
    let copy = |row: &crate::scenario::roster::Row<'_>| {
        let index = PathStep::Index(text.add(path)?);
        for (column, key) in roster.keys() {
            let Some(cell) = row.value(column)? else {
                continue;
            };
            let flag = crate::input::typed::yes_no(cell)
                .ok()
                .filter(|_| vocabulary.flags.iter().any(|own| own == key));
            let cell = cell
                .strip_suffix('%')
                .filter(|_| {
                    kind.is_some_and(|kind| kind != Kind::Training)
                        && !["weight", "default_usage", LABEL].contains(&key)
                })
                .unwrap_or(cell);
            let value = flag.map(Into::into).or_else(|| {
                edit::value(
                    cell,
                    if key == LABEL {
                        Shape::Text
                    } else {
                        Shape::One
                    },
                )
            });
            text.set(
                &[path, &[index.clone(), PathStep::Key(key.to_owned())]].concat(),
                value,
            )?;
        }
        Ok(())
    };
    roster.read(copy).map(drop)
}
