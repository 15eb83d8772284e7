//! A roster's rows as a scenario would have them inline.

use super::Scenario;
use super::campaign::rows::CastRow;
use super::roster::{Roster, RosterReference};
use crate::campaign::check::CastList;
use crate::error::{Error, Result};
use crate::input::choice::Choice;

const MOST_ROWS: usize = 200;

/// One key of a row.
pub struct RowValue {
    pub key: String,
    pub text: String,
    /// A tick can answer the key.
    pub takes_ticks: bool,
}

impl Scenario {
    /// The rows of the roster that the `reference` names, which is a cast's if it `is_cast`.
    pub fn roster_rows(
        &self,
        reference: &RosterReference,
        is_cast: bool,
    ) -> Result<Vec<Vec<RowValue>>> {
        let Some(opened) = self.rosters.at(&reference.group, &reference.place) else {
            return Err(Error::input(format!(
                "this table has no {}",
                reference.group
            )));
        };
        let roster = &opened.roster;
        if roster.rows > MOST_ROWS {
            return Err(Error::past_limit(
                "rows to copy",
                roster.rows as u128,
                MOST_ROWS as u128,
            ));
        }
        match CastList::from_word(&reference.group).filter(|_| is_cast) {
            Some(role) => cast_rows(role, roster),
            None => study_rows(roster),
        }
    }
}

fn row_value(roster: &Roster, key: &str, text: &str) -> RowValue {
    RowValue {
        key: key.to_owned(),
        text: text.to_owned(),
        takes_ticks: roster.takes_ticks(key),
    }
}

fn study_rows(roster: &Roster) -> Result<Vec<Vec<RowValue>>> {
    let mut rows = Vec::new();
    roster.read(|cells| {
        let value = |(column, key)| Some(row_value(roster, key, cells.value(column)?));
        rows.push(roster.keys().filter_map(value).collect());
        Ok(())
    })?;
    Ok(rows)
}

fn cast_rows(role: CastList, roster: &Roster) -> Result<Vec<Vec<RowValue>>> {
    let mut rows = Vec::new();
    for row in CastRow::read_roster(role, roster)?.0 {
        let mut values = Vec::new();
        for entry in &row.entries {
            values.push(row_value(roster, &entry.key, entry.node.text()?));
        }
        rows.push(values);
    }
    Ok(rows)
}
