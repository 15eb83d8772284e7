//! Clearing up after a command that was killed while it replaced its files.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use super::commit::rename;
use super::{STAGING_PREFIX, STAGING_SUFFIX, cannot_write};
use crate::error::Result;
use crate::render::staging;
use crate::render::swap::{Failure, Swap};

/// Locks a hidden folder. None if a running command holds it.
/// On a disk that has no locks, nobody is kept out.
pub fn try_lock(staging: &Path) -> io::Result<Option<File>> {
    let lock = staging::open_lock(staging)?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        _ => Ok(Some(lock)),
    }
}

/// Undoes the swaps that killed commands left in a folder, and returns a line about each.
pub fn mend(folder: &Path) -> Result<Vec<String>> {
    // While this is held, Ctrl-C waits, so that it cannot cut the undoing short.
    let _in_use = staging::folders();
    let mut lines = Vec::new();
    let Ok(entries) = fs::read_dir(folder) else {
        return Ok(lines);
    };
    for entry in entries.flatten() {
        let name = entry.file_name().display().to_string();
        let Some(command) = name
            .strip_prefix(STAGING_PREFIX)
            .and_then(|name| name.strip_suffix(STAGING_SUFFIX))
        else {
            continue;
        };
        let staging = entry.path();
        let swap = Swap {
            folder,
            staging: &staging,
        };
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if !is_folder || !swap.is_unfinished() {
            continue;
        }
        let Ok(Some(lock)) = try_lock(&staging) else {
            continue;
        };
        swap.undo(&mut rename).map_err(|Failure { path, cause }| {
            cannot_write(&path)(cause).adding(format!(
                "An interrupted run left the earlier results in {}",
                staging.display()
            ))
        })?;
        staging::clear(&staging, Some(lock));
        lines.push(format!(
            "The last tutelage {command} in {} was cut off while it replaced its files. \
             What was there before it has been put back.",
            folder.display()
        ));
    }
    Ok(lines)
}
