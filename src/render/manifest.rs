//! The hidden list, `.tutelage-COMMAND`, of the files that a command wrote in a folder.
//!
//! It is JSON, and gives each file's checksum, by which a later run tells whether the file was
//! edited. Version 0.1 wrote only the names, one to a line. It wrote them last, so there a file that
//! is newer than its list has been edited.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::route::Route;
use super::swap::is_plain_name;

#[derive(Default, Serialize, Deserialize)]
pub struct Manifest {
    /// The scenario file that the results are of, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<Route>,
    /// By name, the checksum of each file as it was written. None if that is not known.
    pub files: IndexMap<String, Option<String>>,
    /// When the list was written, if it is one with no checksums.
    #[serde(skip)]
    written_at: Option<SystemTime>,
}

impl Manifest {
    pub fn file_name(command: &str) -> String {
        format!(".tutelage-{command}")
    }

    /// It is empty if the `command` has not written in this `folder`.
    pub fn read(folder: &Path, command: &str) -> Self {
        let path = folder.join(Self::file_name(command));
        let text = fs::read_to_string(&path).unwrap_or_default();
        let mut manifest = serde_json::from_str(&text).unwrap_or_else(|_| Self {
            scenario: None,
            files: text.lines().map(|name| (name.to_owned(), None)).collect(),
            written_at: modified(&path),
        });
        manifest.files.retain(|name, _| is_plain_name(name));
        manifest
    }

    pub fn write(&self, folder: &Path, command: &str) -> io::Result<()> {
        let text = serde_json::to_string_pretty(self)? + "\n";
        fs::write(folder.join(Self::file_name(command)), text)
    }

    /// Whether the file is known to be as the command wrote it.
    pub fn is_untouched(&self, folder: &Path, name: &str) -> bool {
        let path = folder.join(name);
        match (self.files.get(name), self.written_at) {
            (Some(Some(written)), _) => checksum(&path).is_ok_and(|now| now == *written),
            (Some(None), Some(listed)) => modified(&path).is_some_and(|time| time <= listed),
            _ => false,
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// XXH3, which keeps up with a table of a million rows. It has only to notice an edit.
pub fn checksum(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = Xxh3Default::new();
    let mut buffer = vec![0; 64 << 10];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(format!("{:032x}", hasher.digest128())),
            length => hasher.update(&buffer[..length]),
        }
    }
}
