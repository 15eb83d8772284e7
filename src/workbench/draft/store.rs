//! The draft as it is kept in a hidden file of the folder, so that it outlives the workbench.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::files::DraftFiles;
use crate::error::Result;
use crate::render::in_place;
use crate::workbench::work::OpenFile;
use crate::workbench::work_folder::WorkFolder;

const FILE_NAME: &str = ".tutelage-draft.json";
/// A page sends a change again only if it got no answer, so only the last few can come twice.
const MOST_IDS_KEPT: usize = 64;

/// Users store this, so a later version must open it: add fields with defaults, and rename none.
#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub files: DraftFiles,
    /// Other rules, which the figures are shown beside.
    pub pins: Vec<OpenFile>,
    /// What is entered in the page and belongs to no file, such as a downtime's results so far.
    pub entries: Map<String, Value>,
    /// The rosters that were copied into the folder from elsewhere.
    pub copies: BTreeSet<String>,
    pub ledger: Ledger,
    /// The browser keeps what it could not send by the page's address, so the next start takes this again.
    pub port: u16,
}

/// Who changed the files last, by which a change from a page that had not seen that is told.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ledger {
    /// Counts the changes to the files.
    pub revision: u64,
    /// The tab that made the last, or nothing if that came from outside.
    author: String,
    /// The last revision that someone other than that author made.
    others_revision: u64,
    /// Of the last changes that were made.
    ids: VecDeque<String>,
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

    /// Notes a change's `id`. Returns false if it has come before.
    pub fn admit(&mut self, id: &str) -> bool {
        if self.ids.iter().any(|known| known == id) {
            return false;
        }
        self.ids.push_back(id.to_owned());
        if self.ids.len() > MOST_IDS_KEPT {
            self.ids.pop_front();
        }
        true
    }
}

impl Draft {
    pub fn new(files: DraftFiles) -> Self {
        Self {
            files,
            pins: Vec::new(),
            entries: Map::new(),
            copies: BTreeSet::new(),
            ledger: Ledger::default(),
            port: 0,
        }
    }
}

pub struct DraftStore {
    path: PathBuf,
    /// What the file held when it was last read or written.
    bytes: Option<Vec<u8>>,
    /// The draft that need not be written. It differs from the file's where another workbench wrote
    /// that, and the two would otherwise answer each other for ever.
    kept: Vec<u8>,
}

impl DraftStore {
    pub fn in_folder(folder: &WorkFolder) -> Self {
        Self {
            path: folder.path.join(FILE_NAME),
            bytes: None,
            kept: Vec::new(),
        }
    }

    /// The stored draft, if it is not the one that was last read or written here.
    pub fn read_if_changed(&mut self, folder: &WorkFolder) -> Option<Draft> {
        // A folder from elsewhere may have a link in its place, which is not to be written through.
        if self.path.is_symlink() {
            let _ = fs::remove_file(&self.path);
        }
        let bytes = fs::read(&self.path).ok();
        if bytes == self.bytes {
            return None;
        }
        self.bytes = bytes;
        let draft = serde_json::from_slice(self.bytes.as_ref()?).ok();
        // One that is damaged, or from a later version, may still hold somebody's work.
        if draft.is_none() {
            let aside = folder.unused_file_name("unreadable-draft", "json");
            if fs::rename(&self.path, folder.path.join(aside)).is_ok() {
                self.bytes = None;
            }
        }
        draft
    }

    /// Notes that this `draft` has nothing that the file lacks.
    pub fn agree_with(&mut self, draft: &Draft) {
        self.kept = as_json(draft);
    }

    pub fn write(&mut self, draft: &Draft) -> Result<()> {
        let bytes = as_json(draft);
        if bytes != self.kept || self.bytes.is_none() {
            in_place::replace(&self.path, self.bytes.as_deref(), &bytes)?;
            self.bytes = Some(bytes.clone());
            self.kept = bytes;
        }
        Ok(())
    }
}

fn as_json(draft: &Draft) -> Vec<u8> {
    serde_json::to_vec(draft).expect("a draft is plain data")
}
