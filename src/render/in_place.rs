//! Changing a file that is the user's own, such as a log or a scenario: all at once, or not at all.
//!
//! The new bytes go to a hidden file beside it, which is then renamed over it. So whenever the
//! program is killed, the file is either as it was or whole. The hidden file has a fixed name and is
//! locked, which keeps a second writer out between the last look at the file and the renaming. One
//! that a killed writer left is used again by the next.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::folder::cannot_write;
use super::manifest::Manifest;
use super::staging;
use crate::error::{Error, Result};

const AS_IT_WAS: &str = "Nothing was written";

/// Whether `tutelage run` wrote this file among its results, where the next run would replace it.
pub fn is_result(path: &Path) -> bool {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new(""));
    let is_it = |name: &String| same_file::is_same_file(folder.join(name), &path).unwrap_or(false);
    path.is_file() && Manifest::read(folder, "run").files.keys().any(is_it)
}

/// Puts the `new` bytes at `path`, if that still holds what was `read`: None for no file.
pub fn replace(path: &Path, read: Option<&[u8]>, new: &[u8]) -> Result<()> {
    let _ending_waits = staging::folders();
    try_replace(path, read, new).map_err(|cause| {
        let error: Error = cannot_write(path)(cause);
        error.adding(AS_IT_WAS)
    })
}

fn try_replace(path: &Path, read: Option<&[u8]>, new: &[u8]) -> io::Result<()> {
    // A link stays a link, and the file that it leads to changes.
    let path = if path.is_symlink() {
        path.canonicalize()?
    } else {
        path.to_owned()
    };
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let part_path = beside(&path, ".tutelage-", ".new");
    let mut part = lock_part(&part_path)?;
    let written = fill(&mut part, new)
        .and_then(|()| check_is_free(&path, read, &part))
        .and_then(|()| fs::rename(&part_path, &path).map_err(perhaps_open));
    if written.is_err() {
        let _ = fs::remove_file(&part_path);
    }
    written
}

/// The path of a file whose name is this one's with something before and after it.
fn beside(path: &Path, before: &str, after: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!("{before}{name}{after}"))
}

fn lock_part(path: &Path) -> io::Result<File> {
    // A folder from elsewhere may have a link in its place.
    if path.is_symlink() {
        fs::remove_file(path)?;
    }
    let mut options = File::options();
    let part = options
        .create(true)
        .write(true)
        .truncate(false)
        .open(path)?;
    // On a disk that has no locks, nobody is kept out.
    let is_taken = matches!(part.try_lock(), Err(TryLockError::WouldBlock));
    // The other writer may have just finished, and then what was opened is the user's file.
    let opened = Handle::from_file(part.try_clone()?)?;
    if is_taken || !Handle::from_path(path).is_ok_and(|there| there == opened) {
        return Err(io::Error::other("another tutelage is writing it"));
    }
    Ok(part)
}

fn fill(part: &mut File, bytes: &[u8]) -> io::Result<()> {
    part.set_len(0)?;
    part.write_all(bytes)?;
    part.sync_all()
}

/// Refuses a file that has changed or that someone else may write, and gives the `part` its permissions.
fn check_is_free(path: &Path, read: Option<&[u8]>, part: &File) -> io::Result<()> {
    let changed =
        || io::Error::other("it has changed since it was read; look at it, and try again");
    let metadata = match (path.metadata(), read) {
        (Ok(metadata), Some(_)) => metadata,
        (Err(cause), _) if cause.kind() != ErrorKind::NotFound => return Err(cause),
        (Err(_), None) => return Ok(()),
        _ => return Err(changed()),
    };
    if !metadata.is_file() {
        return Err(io::Error::other("it is no plain file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    // LibreOffice locks a file only with this note, and would save its own rows over the new ones.
    let note = beside(path, ".~lock.", "#");
    if note.exists() {
        return Err(io::Error::other(format!(
            "it is open in LibreOffice; close it there, or if it is not, remove {}",
            note.display()
        )));
    }
    let file = File::options()
        .write(true)
        .open(path)
        .map_err(perhaps_open)?;
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(io::Error::other(
            "another program has it open; close it, and try again",
        ));
    }
    drop(file);
    if read != Some(&fs::read(path)?) {
        return Err(changed());
    }
    part.set_permissions(metadata.permissions())
}

/// On Windows, a file that a spreadsheet has open can be neither written nor replaced.
fn perhaps_open(cause: io::Error) -> io::Error {
    io::Error::other(format!(
        "{cause}; if a program has it open, close it and try again"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap().flatten();
        entries
            .map(|entry| entry.file_name().display().to_string())
            .collect()
    }

    #[test]
    fn a_file_that_changed_since_it_was_read_is_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log.csv");
        assert!(replace(&path, Some(b"gone"), b"new").is_err());
        replace(&path, None, b"first").unwrap();
        for read in [None, Some(&b"other"[..])] {
            let error = replace(&path, read, b"new").unwrap_err();
            assert!(error.message.contains("has changed"), "{error}");
        }
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(names(folder.path()), ["log.csv"]);
    }

    #[test]
    fn what_a_killed_writer_left_is_cleared_and_a_living_one_is_not_disturbed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log.csv");
        let mut part = lock_part(&beside(&path, ".tutelage-", ".new")).unwrap();
        fill(&mut part, b"half of a much longer text").unwrap();
        let error = replace(&path, None, b"new").unwrap_err();
        assert!(error.message.contains("another tutelage"), "{error}");
        part.unlock().unwrap();
        drop(part);
        replace(&path, None, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(names(folder.path()), ["log.csv"]);
    }
}
