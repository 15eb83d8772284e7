//! The way from an output folder to the scenario that its results are of.
//!
//! It is stored in the folder, which may be shared, so it spells out no name: it goes so many folders
//! up, and then down through names of which only a short checksum is kept. To follow it is to list
//! each folder, and take the entry with that checksum. Being relative, it holds when the whole
//! project is moved.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Route {
    up: usize,
    down: Vec<u32>,
}

pub enum RouteEnd {
    File(PathBuf),
    /// The file was removed, renamed or moved.
    Gone,
    /// The way leads through a folder that cannot be listed, or to another drive.
    Unknown,
}

fn checksum(name: &OsStr) -> u32 {
    xxh3_64(name.as_encoded_bytes()) as u32
}

impl Route {
    /// None if the `file` has no place on a disk, as a pipe has not.
    pub fn between(folder: &Path, file: &Path) -> Option<Self> {
        let folder = folder.canonicalize().ok()?;
        let file = file.canonicalize().ok()?;
        let shared = folder.iter().zip(&file).take_while(|(a, b)| a == b).count();
        Some(Self {
            up: folder.iter().count() - shared,
            down: file.iter().skip(shared).map(checksum).collect(),
        })
    }

    pub fn follow(&self, folder: &Path) -> RouteEnd {
        let folder = folder.canonicalize().unwrap_or_default();
        let Some(mut path) = folder.ancestors().nth(self.up).map(Path::to_owned) else {
            return RouteEnd::Unknown;
        };
        for &wanted in &self.down {
            let Ok(entries) = fs::read_dir(&path) else {
                return RouteEnd::Unknown;
            };
            let mut names = entries.flatten().map(|entry| entry.file_name());
            match names.find(|name| checksum(name) == wanted) {
                Some(name) => path.push(name),
                None => return RouteEnd::Gone,
            }
        }
        RouteEnd::File(path)
    }
}
