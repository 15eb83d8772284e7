//! The rosters that a scenario names, as they were read.

use std::path::PathBuf;
use std::sync::Arc;

use super::file::FileCache;
use super::roster::{Roster, RosterReference, SeenHeaders, Vocabulary};
use crate::error::{Place, Result};

pub struct Rosters {
    /// Their paths start here.
    pub folder: PathBuf,
    pub file_cache: Arc<FileCache>,
    pub seen_headers: SeenHeaders,
    pub opened: Vec<OpenedRoster>,
    /// The logs whose files are blank, or do not exist yet.
    pub empty: Vec<RosterReference>,
    /// The scenario is a `run.toml` from before there was a key `fee`.
    pub predates_fees: bool,
}

pub struct OpenedRoster {
    pub reference: RosterReference,
    pub path: PathBuf,
    pub roster: Arc<Roster>,
}

impl Rosters {
    pub fn open(
        &mut self,
        mut reference: RosterReference,
        vocabulary: &Vocabulary,
    ) -> Result<Arc<Roster>> {
        reference.predates_fees = self.predates_fees;
        let path = self.folder.join(&reference.file);
        let roster = Arc::new(Roster::open(
            &reference,
            vocabulary,
            &path,
            &self.file_cache,
            &self.seen_headers,
        )?);
        self.opened.push(OpenedRoster {
            reference,
            path,
            roster: Arc::clone(&roster),
        });
        Ok(roster)
    }

    pub fn is_empty_at(&self, place: &Place) -> bool {
        let mut places = self.empty.iter().map(|reference| &reference.place);
        places.any(|empty| empty.span == place.span)
    }

    /// The one that a `group`'s value at this `place` names.
    pub fn at(&self, group: &str, place: &Place) -> Option<&OpenedRoster> {
        self.opened.iter().find(|OpenedRoster { reference, .. }| {
            reference.group == group && reference.place.span == place.span
        })
    }
}
