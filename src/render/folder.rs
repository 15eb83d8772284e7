//! An output folder in which nothing is lost.
//!
//! Files are written to a hidden folder inside it, and moved into place only when all are whole.
//! Each command keeps a hidden list of the files it wrote, and replaces or removes no others.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::error::{Error, Result};

/// The hidden folder in use. Whoever holds the lock may move or remove it.
static STAGING: Mutex<Option<PathBuf>> = Mutex::new(None);

pub struct Folder {
    pub path: PathBuf,
    pub command: &'static str,
    staging: PathBuf,
    /// Keeps a second run out, until this one is over.
    _lock: File,
    inputs: Vec<PathBuf>,
    earlier: Vec<String>,
    written: Vec<String>,
    /// Files that are already there with the right content.
    kept: Vec<String>,
}

/// Removes what is half written, and ends the program. It waits for files that are being moved into place.
pub fn abandon(status: i32) -> ! {
    let staging = STAGING.lock().unwrap_or_else(PoisonError::into_inner);
    staging.iter().for_each(|staging| drop(fs::remove_dir_all(staging)));
    std::process::exit(status)
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error + use<> {
    let path = path.display().to_string();
    move |cause| Error::failure(format!("cannot write {path}: {cause}"))
}

impl Folder {
    pub fn open(path: &Path, command: &'static str, inputs: &[PathBuf]) -> Result<Self> {
        let (staging, failed) =
            (path.join(format!(".tutelage-{command}.part")), cannot_write(path));
        fs::create_dir_all(&staging).map_err(&failed)?;
        let lock = File::create(staging.join(".lock")).map_err(&failed)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(failed(io::Error::other(format!(
                "another tutelage {command} is writing there"
            ))));
        }
        *STAGING.lock().unwrap_or_else(PoisonError::into_inner) = Some(staging.clone());
        let list =
            fs::read_to_string(path.join(format!(".tutelage-{command}"))).unwrap_or_default();
        // The list may have come with a folder from someone else, so it can name nothing outside.
        let earlier = list
            .lines()
            .filter(|name| Path::new(name).file_name() == Some(name.as_ref()))
            .map(str::to_owned)
            .collect();
        Ok(Self {
            path: path.to_owned(),
            command,
            staging,
            _lock: lock,
            inputs: inputs.to_vec(),
            earlier,
            written: Vec::new(),
            kept: Vec::new(),
        })
    }

    fn is_input(&self, name: &str) -> bool {
        self.inputs
            .iter()
            .any(|input| same_file::is_same_file(input, self.path.join(name)).unwrap_or(false))
    }

    fn wrote_earlier(&self, name: &str) -> bool {
        self.earlier.iter().any(|earlier| earlier == name)
    }

    /// Refuses a name whose file could not be replaced without loss.
    pub fn check(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let why = match path.symlink_metadata() {
            Err(_) => return Ok(()),
            Ok(_) if self.is_input(name) => "is one of this command's own inputs".to_owned(),
            Ok(found) if found.is_dir() || !self.wrote_earlier(name) => {
                format!("was not written by tutelage {}", self.command)
            }
            Ok(_) => return Ok(()),
        };
        Err(Error::input(format!(
            "{} {why}, and would be replaced; move it, or choose another folder with --out",
            path.display()
        )))
    }

    /// Refuses, before any work, names that cannot all be written.
    pub fn check_all(&self, names: &[String]) -> Result<()> {
        let mut seen = std::collections::HashSet::new();
        for name in names {
            self.check(name)?;
            if !seen.insert(name.to_lowercase())
                || self.written.iter().any(|written| written.eq_ignore_ascii_case(name))
            {
                return Err(twice(name));
            }
        }
        Ok(())
    }

    /// Starts a file, and returns what writes to it.
    pub fn create(&mut self, name: &str) -> Result<impl Fn(&[u8]) -> Result<()> + Sync + use<>> {
        self.check_all(&[name.to_owned()])?;
        let failed = cannot_write(&self.path.join(name));
        let file = File::create(self.staging.join(name)).map_err(&failed)?;
        self.written.push(name.to_owned());
        Ok(move |bytes: &[u8]| (&file).write_all(bytes).map_err(&failed))
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        if self.check(name).is_err()
            && fs::read(self.path.join(name)).is_ok_and(|there| there == bytes)
        {
            self.kept.push(name.to_owned());
            return Ok(());
        }
        self.create(name)?(bytes)
    }

    /// Moves the files into place, removes the stale ones, and returns the new ones' names.
    pub fn commit(self) -> Result<Vec<String>> {
        let _moving = STAGING.lock().unwrap_or_else(PoisonError::into_inner);
        let failed = cannot_write(&self.path);
        let ours: Vec<&String> = self
            .written
            .iter()
            .chain(self.kept.iter().filter(|name| self.wrote_earlier(name)))
            .collect();
        let stale: Vec<&String> = self
            .earlier
            .iter()
            .filter(|name| !ours.contains(name) && !self.is_input(name))
            .collect();
        // Both lists are written first, so that a full disk stops the run before anything has moved.
        let (during, after) = (self.staging.join(".during"), self.staging.join(".after"));
        let lines =
            |names: &[&String]| names.iter().map(|name| format!("{name}\n")).collect::<String>();
        fs::write(&during, lines(&ours) + &lines(&stale))
            .and_then(|()| fs::write(&after, lines(&ours)))
            .map_err(&failed)?;

        let list = self.path.join(format!(".tutelage-{}", self.command));
        fs::rename(during, &list).map_err(&failed)?;
        // Stale files go first: where letter case is ignored, one may be a new file's namesake.
        for name in stale.iter().filter(|name| self.path.join(name).is_file()) {
            fs::remove_file(self.path.join(name)).map_err(&failed)?;
        }
        for name in &self.written {
            fs::rename(self.staging.join(name), self.path.join(name))
                .map_err(cannot_write(&self.path.join(name)))?;
        }
        fs::rename(after, list).map_err(failed)?;
        Ok(self.written.iter().chain(&self.kept).cloned().collect())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.staging);
    }
}

fn twice(name: &str) -> Error {
    Error::input(format!("two of the results would be called {name}; give the study another name"))
}
