//! A change to a campaign's log, which is the one input that a command may write.
//!
//! The new file is made in memory, and the scenario is read again with it. Only if that works is it
//! written, so no command leaves a log that the next one refuses.

use std::path::{Path, PathBuf};

use super::Files;
use crate::error::{Error, Result};
use crate::input::csv_style::CsvStyle;
use crate::render::in_place;
use crate::scenario::Scenario;
use crate::scenario::campaign::log::LogFile;
use crate::scenario::file::{self, Bytes};
use crate::scenario::roster::RowChanges;

/// A log's new contents, known to be sound and not yet written.
pub struct LogUpdate {
    /// Where the file is on the disk.
    path: PathBuf,
    /// None if there was no file.
    read: Option<Bytes>,
    new: Vec<u8>,
    /// As it will be read from now on.
    pub scenario: Scenario,
}

/// What a [`LogUpdate`] is made from.
pub struct LogChange<'a> {
    pub log: &'a LogFile,
    /// The log's path on the disk. Its own is the one by which it was read.
    pub path: &'a Path,
    pub rows: &'a RowChanges,
    /// For a log that has no header yet.
    pub style: CsvStyle,
}

impl LogUpdate {
    /// `load` reads the scenario from the files that it is handed.
    pub fn of(
        change: &LogChange<'_>,
        files: &Files,
        load: impl FnOnce(&Files) -> Result<Scenario>,
    ) -> Result<Self> {
        let LogChange { log, path, .. } = *change;
        if in_place::is_result(path) {
            return Err(Error::input(format!(
                "{} is a copy in an output folder, which the next run replaces; \
                 record with the scenario that the run was made from",
                log.path.display()
            )));
        }
        let new = log.bytes_with(change.rows, change.style)?;
        let text = file::decoded(String::new(), &new)?;
        Ok(Self {
            scenario: load(&files.with_text(&log.path, &text.text))?,
            path: path.to_owned(),
            read: log.bytes.clone(),
            new,
        })
    }

    /// Refuses if the log has changed since it was read.
    pub fn write(&self) -> Result<()> {
        let read = self.read.as_ref().map(|bytes| bytes.as_slice());
        in_place::replace(&self.path, read, &self.new)
    }
}
