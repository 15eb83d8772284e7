//! What is half written, so that it can be cleared away when the program is told to end.

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The hidden folders in use. The program does not end while this is held.
pub fn folders() -> MutexGuard<'static, Vec<PathBuf>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for files that are being moved into place, removes the rest, and calls what will `end` the program.
pub fn abandon(end: impl FnOnce()) {
    let folders = folders();
    for folder in folders.iter() {
        // Another thread may be adding a file meanwhile.
        let _ = (0..10).find(|_| fs::remove_dir_all(folder).is_ok() || !folder.exists());
    }
    end();
}
