//! A roster written out again as CSV: what was read, and nothing else that its file holds.

use super::cell::NO_VALUE;
use super::column::{Column, Meaning};
use super::read::Roster;
use super::reference::{Mapping, NOTE};
use super::summary_row::guarded_label;
use super::values::Values;
use super::vocabulary::LABEL;
use crate::input::formula_guard::guarded_reversibly;

/// Ends a line whose cells were written one by one.
const NO_MORE_CELLS: [&str; 0] = [];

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
        let values = self.values.get().expect("its rows were read before");
        let mut kept: Vec<(usize, &Column)> = self.columns.iter().enumerate().collect();
        if extent == RosterCopy::KeysOnly {
            kept.retain(|(_, column)| !column.is_note());
        }
        let csv = as_csv(&kept, values, self.rows).expect("writing to memory cannot fail");
        let mappings = kept.iter().filter_map(|(_, column)| mapping(column));
        CopiedRoster {
            csv,
            mappings: mappings.collect(),
        }
    }
}

/// Each of the `columns` comes with its number among the `values`.
fn as_csv(columns: &[(usize, &Column)], values: &Values, rows: usize) -> csv::Result<Vec<u8>> {
    let with_values = columns.iter().filter(|(_, column)| column.holds_values());
    let value_columns: Vec<usize> = with_values.map(|&(number, _)| number).collect();

    let mut writer = csv::Writer::from_writer(Vec::new());
    for (_, column) in columns {
        writer.write_field(&*guarded_reversibly(&column.heading))?;
    }
    writer.write_record(NO_MORE_CELLS)?;
    for row in 0..rows {
        // Without its notes or its dashes, such a row would look like a section's title.
        let is_bare = value_columns
            .iter()
            .all(|&number| values.get(row, number).is_none());
        for &(number, column) in columns {
            let cell = match values.get(row, number) {
                Some(text) if column.is(LABEL) => guarded_label(text),
                Some(text) => guarded_reversibly(text),
                None if is_bare && value_columns.first() == Some(&number) => NO_VALUE.into(),
                None => "".into(),
            };
            writer.write_field(&*cell)?;
        }
        writer.write_record(NO_MORE_CELLS)?;
    }
    Ok(writer.into_inner().map_err(|cause| cause.into_error())?)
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
