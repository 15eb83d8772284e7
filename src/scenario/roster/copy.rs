//! A roster written out again as CSV: what was read, and nothing else that its file holds.

use super::cell::NO_VALUE;
use super::column::{Column, Meaning};
use super::read::Roster;
use super::reference::{Mapping, NOTE};
use super::vocabulary::LABEL;
use crate::error::{Error, Result};
use crate::input::formula_guard::guarded_reversibly;

/// How much of a roster is copied. Other sheets, comments and hidden notes never are.
#[derive(Clone, Copy, PartialEq)]
pub enum RosterCopy {
    /// For the output folder, whose results have the notes too.
    WithNotes,
    /// For a page, which may be sent to the players.
    KeysOnly,
}

pub struct CopiedRoster {
    pub csv: Vec<u8>,
    /// The `columns` with which it reads as the roster did.
    pub mappings: Vec<Mapping>,
}

impl Roster {
    /// The roster must have been [read](Self::read) without an error.
    pub fn copy(&self, extent: RosterCopy) -> CopiedRoster {
        self.try_copy(extent)
            .expect("its rows were read before, and writing to memory cannot fail")
    }

    fn try_copy(&self, extent: RosterCopy) -> Result<CopiedRoster> {
        let is_kept = |column: &Column| extent == RosterCopy::WithNotes || !column.is_note();
        let kept: Vec<usize> = (0..self.columns.len())
            .filter(|&it| is_kept(&self.columns[it]))
            .collect();
        let columns = || kept.iter().map(|&column| &self.columns[column]);
        let first_value = columns().position(Column::holds_values);

        let failed = |cause: csv::Error| Error::failure(format!("cannot copy a roster: {cause}"));
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer
            .write_record(columns().map(|column| guarded_reversibly(&column.heading).into_owned()))
            .map_err(failed)?;
        self.read(|row| {
            let value = |&column: &usize| {
                guarded_reversibly(row.values[column].as_deref().unwrap_or_default()).into_owned()
            };
            let mut cells: Vec<String> = kept.iter().map(value).collect();
            // Without its notes or its dashes, such a row would look like a section's title.
            let is_bare = columns()
                .zip(&cells)
                .all(|(column, cell)| !column.holds_values() || cell.is_empty());
            if let Some(first) = first_value.filter(|_| is_bare) {
                cells[first] = NO_VALUE.to_owned();
            }
            writer.write_record(cells).map_err(failed)
        })?;
        let csv = writer
            .into_inner()
            .map_err(|cause| failed(cause.into_error().into()))?;
        Ok(CopiedRoster {
            csv,
            mappings: columns().filter_map(mapping).collect(),
        })
    }
}

/// None for a heading that can only be read one way.
fn mapping(column: &Column) -> Option<Mapping> {
    let meaning = match &column.meaning {
        Meaning::Key(key) => {
            let is_plain =
                column.spelling == key.name || column.is(LABEL) && column.spelling == "name";
            if is_plain && key.other_meaning().is_none() {
                return None;
            }
            &key.name
        }
        Meaning::Skill(skill) => skill,
        Meaning::Note => NOTE,
    };
    Some(Mapping {
        heading: column.heading.clone(),
        meaning: meaning.to_owned(),
    })
}
