//! The rosters that a scenario names, as they were read.

use std::path::PathBuf;
use std::sync::Arc;

use super::file::{Bytes, FileCache};
use super::roster::{Roster, RosterReference, Vocabulary};
use crate::error::Result;
use crate::input::tree::Entry;

pub struct Rosters {
    /// Their paths start here.
    pub folder: PathBuf,
    pub file_cache: Arc<FileCache>,
    pub read: Vec<Opened>,
}

pub struct Opened {
    pub named: RosterReference,
    pub path: PathBuf,
    pub bytes: Bytes,
    pub roster: Arc<Roster>,
}

impl Rosters {
    /// None if the group's rows are written inline.
    pub fn open(
        &mut self,
        entry: &Entry,
        vocabulary: impl FnOnce() -> Vocabulary,
    ) -> Result<Option<Arc<Roster>>> {
        let Some(named) = RosterReference::of(entry)? else {
            return Ok(None);
        };
        let path = self.folder.join(&named.file);
        let roster = Arc::new(Roster::open(
            &named,
            &vocabulary(),
            &path,
            &self.file_cache,
        )?);
        self.read.push(Opened {
            bytes: self.file_cache.bytes(&path)?,
            named,
            path,
            roster: Arc::clone(&roster),
        });
        Ok(Some(roster))
    }

    /// The one that this entry names.
    pub fn of(&self, entry: &Entry) -> Option<&Opened> {
        self.read.iter().find(|opened| {
            opened.named.group == entry.key && opened.named.place.span == entry.node.place.span
        })
    }
}
