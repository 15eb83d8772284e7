//! A log's file, which need not exist yet.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::columns::{self, ADVENTURE, CHARACTER};
use crate::error::{Error, Place, Result};
use crate::scenario::file::{self, Bytes, FileCache};
use crate::scenario::roster::{CellPosition, Roster, RosterReference, RowTexts};
use crate::scenario::rosters::Rosters;

const MOST_ROWS: usize = 100_000;

#[derive(Clone)]
pub struct LogFile {
    pub(super) reference: RosterReference,
    pub path: PathBuf,
    /// As they were read. None if there is no such file.
    pub bytes: Option<Bytes>,
    /// None while it has not even a header.
    pub(super) roster: Option<Arc<Roster>>,
}

impl fmt::Debug for LogFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl LogFile {
    /// The log that a `scenario` names, whatever else is wrong there.
    pub fn named_in(
        scenario: &Path,
        reference: RosterReference,
        file_cache: FileCache,
    ) -> Result<Self> {
        let mut rosters = Rosters {
            folder: scenario.parent().unwrap_or(Path::new("")).to_owned(),
            file_cache: file_cache.into(),
            seen_headers: Default::default(),
            opened: Vec::new(),
            empty: Vec::new(),
            predates_fees: false,
        };
        Self::open(reference, &mut rosters)
    }

    /// Those that it has columns for, or will have once it has a header.
    pub fn keys(&self) -> Vec<&str> {
        match &self.roster {
            Some(roster) => roster.keys().map(|(_, key)| key).collect(),
            None => columns::ALL.into(),
        }
    }

    /// The cell at this `place`, if that is in one of its rows.
    pub fn cell_at(&self, place: &Place) -> Option<CellPosition> {
        self.roster.as_ref()?.cell_at(place)
    }

    pub fn row_texts(&self) -> Result<Vec<RowTexts>> {
        self.roster
            .as_deref()
            .map_or(Ok(Vec::new()), Roster::row_texts)
    }

    pub(in crate::scenario) fn open(
        reference: RosterReference,
        rosters: &mut Rosters,
    ) -> Result<Self> {
        if reference.file.trim().is_empty() {
            let error = reference.place.error("name the log's file");
            return Err(error.with_example("log = \"log.csv\""));
        }
        let path = rosters.folder.join(&reference.file);
        let bytes = match rosters.file_cache.bytes(&path) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.is_missing_file => None,
            Err(error) => return Err(error.at(&reference.place)),
        };
        let mut roster = None;
        if bytes.as_ref().is_none_or(|bytes| is_blank(bytes)) {
            rosters.empty.push(reference.clone());
        } else {
            let opened = rosters.open(reference.clone(), &columns::vocabulary())?;
            check_header(&opened)?;
            roster = Some(opened);
        }
        Ok(Self {
            reference,
            path,
            bytes,
            roster,
        })
    }
}

fn is_blank(bytes: &[u8]) -> bool {
    file::decoded(String::new(), bytes).is_ok_and(|source| source.text.trim().is_empty())
}

fn check_header(roster: &Roster) -> Result<()> {
    for key in [ADVENTURE, CHARACTER] {
        if !roster.has_key(key) {
            let why = format!("a log needs a column headed \"{key}\"; add one");
            let in_scenario = format!(
                ", or say in the scenario which it is, \
                 as in log = {{ file = \"log.csv\", columns = {{ \"Your heading\" = \"{key}\" }} }}"
            );
            return Err(roster
                .place(0)
                .error(why)
                .ending(&in_scenario, " in a spreadsheet"));
        }
    }
    allow_rows(roster.rows).map_err(|error| error.at(&roster.place(0)))
}

pub(super) fn allow_rows(rows: usize) -> Result<()> {
    if rows > MOST_ROWS {
        let limit = MOST_ROWS as u128;
        return Err(Error::past_limit("rows in a log", rows as u128, limit));
    }
    Ok(())
}
