//! The hidden folder in which a job's results wait.
//!
//! It goes when its job is replaced, or the program is told to end. A workbench that is killed
//! cannot see to that, so each holds a lock in its folders, which the system releases however the
//! program ends. The next workbench clears the folders that nobody has locked.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::render::folder::cannot_write;
use crate::render::staging;

const PREFIX: &str = ".tutelage-workbench-";

pub struct ScratchFolder {
    pub path: PathBuf,
    lock: Option<File>,
}

impl ScratchFolder {
    pub fn new_in(parent: &Path) -> Result<Self> {
        let mut in_use = staging::folders();
        // A workbench that is starting may clear a new folder before it is locked.
        let folder = Self::create(parent)
            .or_else(|_| Self::create(parent))
            .map_err(cannot_write(parent))?;
        in_use.push(folder.path.clone());
        Ok(folder)
    }

    fn create(parent: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        let lock = staging::open_lock(folder.path())?;
        let is_contested = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        if is_contested || !folder.path().join(staging::LOCK).exists() {
            return Err(io::Error::other("another workbench is clearing it"));
        }
        Ok(Self {
            path: folder.keep(),
            lock: Some(lock),
        })
    }

    /// Sorted, and without the hidden ones.
    pub fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| !name.starts_with('.'))
            .collect();
        names.sort();
        names
    }

    /// Removes what workbenches that no longer run have left in a folder.
    pub fn clear_abandoned(parent: &Path) {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let is_scratch = entry.file_name().to_string_lossy().starts_with(PREFIX)
                && entry.file_type().is_ok_and(|kind| kind.is_dir());
            if is_scratch
                && let Ok(lock) = staging::open_lock(&entry.path())
                && lock.try_lock().is_ok()
            {
                staging::clear(&entry.path(), Some(lock));
            }
        }
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        let mut in_use = staging::folders();
        in_use.retain(|folder| *folder != self.path);
        staging::clear(&self.path, self.lock.take());
    }
}
