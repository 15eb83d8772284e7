//! An output folder in which nothing is lost.
//!
//! Files are written to a hidden folder inside it, and swapped in only when all are whole. Each
//! command keeps a hidden list of the files it wrote, and replaces or removes no others. Of those, one
//! that the user has edited is first copied to a name that is on no list, and so stays for good.
//!
//! This file opens the folder and stages the new files. `checks.rs` refuses whatever would lose
//! something, `commit.rs` puts the files in place, and `mend.rs` clears up after a killed command.

mod checks;
mod commit;
mod mend;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::manifest::Manifest;
use super::route::Route;
use super::staging;
use super::swap::stamp;
use crate::error::{Error, Result};
use mend::{mend, try_lock};

/// A hidden folder has its command's name between these two.
const STAGING_PREFIX: &str = ".tutelage-";
const STAGING_SUFFIX: &str = ".part";

/// An output folder, while one command's new files are being made for it.
pub struct Folder {
    pub path: PathBuf,
    /// Such as "run".
    pub command: &'static str,
    /// The hidden folder in which the new files wait.
    pub staging: PathBuf,
    /// What was found half done there and put right, in words.
    pub mended: Vec<String>,
    /// Keeps a second run out, until this one is over.
    lock: Option<File>,
    /// The files that the command has read, which are never replaced.
    inputs: Vec<PathBuf>,
    /// The scenario file that this run is of, if any.
    scenario: Option<Route>,
    /// What the command wrote there the last time.
    earlier: Manifest,
    /// The [`stamp`] of each of those files when this run began. None if it was gone.
    earlier_stamps: HashMap<String, Option<String>>,
    /// The names of the new files.
    written: Vec<String>,
    /// The same in lower case, since some disks ignore case.
    taken: HashSet<String>,
    /// Files that may not be replaced but already have the right content, each with its stamp.
    reused: IndexMap<String, Option<String>>,
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error + use<> {
    let path = path.display().to_string();
    move |cause| Error::failure(format!("cannot write {path}: {cause}"))
}

/// Only plain files are compared, since opening a pipe would wait for its other end.
fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

impl Folder {
    /// The `command` has read these `inputs`, which are never replaced.
    pub fn open(path: &Path, command: &'static str, inputs: &[PathBuf]) -> Result<Self> {
        let mended = mend(path)?;
        let staging = path.join(format!("{STAGING_PREFIX}{command}{STAGING_SUFFIX}"));
        let mut in_use = staging::folders();
        fs::create_dir_all(&staging).map_err(cannot_write(path))?;
        let Some(lock) = try_lock(&staging).map_err(cannot_write(path))? else {
            let cause = format!("another tutelage {command} is writing there");
            return Err(cannot_write(path)(io::Error::other(cause)));
        };
        in_use.push(staging.clone());
        let earlier = Manifest::read(path, command);
        let earlier_stamps = earlier
            .files
            .keys()
            .map(|name| (name.clone(), stamp(&path.join(name))))
            .collect();
        Ok(Self {
            path: path.to_owned(),
            command,
            staging,
            mended,
            lock: Some(lock),
            inputs: inputs.to_vec(),
            scenario: None,
            earlier,
            earlier_stamps,
            written: Vec::new(),
            taken: HashSet::new(),
            reused: IndexMap::new(),
        })
    }

    /// Records which scenario `file` the new results are of.
    pub fn set_scenario(&mut self, file: &Path) {
        let is_file = |name| is_same_file(file, &self.path.join(name));
        // The folder's own run.toml stands for the scenario that it was made from.
        self.scenario = if self.earlier.files.keys().any(is_file) {
            self.earlier.scenario.clone()
        } else {
            Route::between(&self.path, file)
        };
    }

    /// A new file, which waits in the hidden folder.
    pub fn create(&mut self, name: &str) -> Result<File> {
        self.check_all(&[name.to_owned()])?;
        let file =
            File::create(self.staging.join(name)).map_err(cannot_write(&self.path.join(name)))?;
        self.written.push(name.to_owned());
        self.taken.insert(name.to_lowercase());
        Ok(file)
    }

    fn already_holds(&self, name: &str, bytes: &[u8]) -> bool {
        fs::read(self.path.join(name)).is_ok_and(|there| there == bytes)
    }

    /// Whether [`Self::write`] would lose nothing.
    pub fn can_hold(&self, name: &str, bytes: &[u8]) -> bool {
        self.check(name).is_ok() || self.already_holds(name, bytes)
    }

    /// A file that may not be replaced is no obstacle if it already holds these `bytes`.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        if self.check(name).is_err() && self.already_holds(name, bytes) {
            self.reused.insert(name.to_owned(), stamp(&path));
            return Ok(());
        }
        self.create(name)?
            .write_all(bytes)
            .map_err(cannot_write(&path))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let mut in_use = staging::folders();
        if let Some(position) = in_use.iter().position(|folder| *folder == self.staging) {
            staging::clear(&in_use.remove(position), self.lock.take());
        }
    }
}
