//! One file in the draft, and how it stands against the disk.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::words;
use crate::workbench::form_words;
use crate::workbench::work::OpenFile;
use crate::workbench::work_folder::{OnDisk, WorkFolder};

/// On each side of a comparison.
const MOST_LINES_SHOWN: usize = 8;
const LONGEST_LINE: usize = 160;

/// A text, and the file that it belongs to.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DraftFile {
    /// Its path from the workbench's folder, where it need not be yet.
    pub name: String,
    pub text: String,
    pub origin: Origin,
}

/// What a text was before it was edited.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// What its file held when that was last read or written.
    Disk(String),
    /// A shipped or a blank text, which can be had again.
    Template(String),
}

/// Worked out afresh from the disk each time, so that "saved" is never just remembered.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "snake_case", tag = "state")]
pub enum FileState {
    Saved,
    /// It is a template that nobody has changed or saved.
    Untouched,
    /// It has changes, and saving would replace nothing unseen.
    Edited,
    /// Its file has been deleted.
    Missing,
    /// Its file holds something that the workbench has not read.
    Differs {
        differences: Differences,
    },
    Unreadable {
        why: String,
    },
}

/// The lines that only one of two texts has.
#[derive(Clone, PartialEq, Serialize)]
pub struct Differences {
    /// In the workbench's text.
    pub here: Vec<String>,
    /// In the file.
    pub there: Vec<String>,
}

impl Differences {
    pub fn of(here: &str, there: &str) -> Self {
        Self {
            here: lines_only_in(here, there),
            there: lines_only_in(there, here),
        }
    }
}

/// Each with its number, as in "3: base = 7".
fn lines_only_in(text: &str, other: &str) -> Vec<String> {
    let mut unmatched: HashMap<&str, usize> = HashMap::new();
    for line in other.lines() {
        *unmatched.entry(line).or_default() += 1;
    }
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        match unmatched.get_mut(line) {
            Some(count) if *count > 0 => *count -= 1,
            _ => lines.push(format!(
                "{number}: {}",
                words::shortened(line, LONGEST_LINE)
            )),
        }
    }
    if lines.len() > MOST_LINES_SHOWN {
        let more = lines.split_off(MOST_LINES_SHOWN - 1).len();
        lines.push(format!("and {more} more lines"));
    }
    lines
}

impl DraftFile {
    pub fn read(name: &str, text: String) -> Self {
        Self {
            name: name.to_owned(),
            origin: Origin::Disk(text.clone()),
            text,
        }
    }

    pub fn from_template(name: String, text: String) -> Self {
        Self {
            name,
            origin: Origin::Template(text.clone()),
            text,
        }
    }

    pub fn open_file(&self) -> OpenFile {
        OpenFile {
            name: self.name.clone(),
            text: self.text.clone(),
        }
    }

    pub fn is_untouched_template(&self) -> bool {
        matches!(&self.origin, Origin::Template(template) if *template == self.text)
    }

    fn is_as_read(&self) -> bool {
        matches!(&self.origin, Origin::Disk(read) if *read == self.text)
    }

    /// Whether a file that holds this text may be replaced without asking.
    pub fn has_seen(&self, there: &str) -> bool {
        self.text == there || matches!(&self.origin, Origin::Disk(read) if read == there)
    }

    pub fn state(&self, folder: &WorkFolder) -> FileState {
        match (folder.on_disk(&self.name), &self.origin) {
            (OnDisk::Text(there), _) if there == self.text => FileState::Saved,
            (OnDisk::Text(there), _) if self.has_seen(&there) => FileState::Edited,
            (OnDisk::Text(there), _) => FileState::Differs {
                differences: Differences::of(&self.text, &there),
            },
            (OnDisk::Unreadable(error), _) => FileState::Unreadable {
                why: form_words::message(&error, &folder.path),
            },
            (OnDisk::Nothing, Origin::Disk(_)) => FileState::Missing,
            (OnDisk::Nothing, _) if self.is_untouched_template() => FileState::Untouched,
            (OnDisk::Nothing, _) => FileState::Edited,
        }
    }

    /// Whether the draft has the only copy of something.
    pub fn is_worth_keeping(&self, folder: &WorkFolder) -> bool {
        match folder.on_disk(&self.name) {
            _ if self.is_untouched_template() => false,
            OnDisk::Text(there) => there != self.text && !self.is_as_read(),
            OnDisk::Nothing | OnDisk::Unreadable(_) => true,
        }
    }

    /// Takes the file as it is now, if that loses nothing. Returns what that changed, if anything.
    pub fn follow_disk(&mut self, folder: &WorkFolder) -> Option<Differences> {
        let OnDisk::Text(there) = folder.on_disk(&self.name) else {
            return None;
        };
        if there != self.text && !self.is_as_read() {
            return None;
        }
        let differences = (there != self.text).then(|| Differences::of(&self.text, &there));
        *self = Self::read(&self.name, there);
        differences
    }

    /// Drops the changes. If there is nothing to go back to, the text stays until another file is opened.
    pub fn revert(&mut self, folder: &WorkFolder) {
        match (folder.on_disk(&self.name), &self.origin) {
            (OnDisk::Text(there), _) => *self = Self::read(&self.name, there),
            (_, Origin::Template(text) | Origin::Disk(text)) => {
                *self = Self::from_template(self.name.clone(), text.clone());
            }
        }
    }
}
