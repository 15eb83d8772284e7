//! All that the draft holds.

use serde_json::{Map, Value};

use super::files::DraftFiles;
use crate::workbench::work::OpenFile;

#[derive(Clone)]
pub struct Draft {
    pub files: DraftFiles,
    /// Other rules, which the figures are shown beside.
    pub pins: Vec<OpenFile>,
    /// What is entered in the page and belongs to no file, such as the plan's form.
    pub entries: Map<String, Value>,
    pub ledger: Ledger,
}

/// Who changed the files last, by which a change from a page that had not seen that is told.
#[derive(Clone, Default)]
pub struct Ledger {
    /// Counts the changes to the files.
    pub revision: u64,
    /// The tab that made the last, or nothing if that came from outside.
    author: String,
    /// The last revision that someone other than that author made.
    others_revision: u64,
}

impl Ledger {
    pub fn note_revision(&mut self, author: &str) {
        if self.author != author {
            self.others_revision = self.revision;
            author.clone_into(&mut self.author);
        }
        self.revision += 1;
    }

    /// Whether a `tab` that has `seen` this revision knows of all that others did.
    pub fn is_up_to_date(&self, tab: &str, seen: u64) -> bool {
        if self.author == tab {
            seen >= self.others_revision
        } else {
            seen >= self.revision
        }
    }
}

impl Draft {
    pub fn new(files: DraftFiles) -> Self {
        Self {
            files,
            pins: Vec::new(),
            entries: Map::new(),
            ledger: Ledger::default(),
        }
    }
}
