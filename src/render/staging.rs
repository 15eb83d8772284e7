//! What is half written, so that it can be cleared away when the program is told to end.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The file in a hidden folder that is locked for as long as the folder is in use.
pub const LOCK: &str = ".lock";

static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The hidden folders in use. The program does not end while this is held.
pub fn folders() -> MutexGuard<'static, Vec<PathBuf>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It is not locked yet. Nor is it emptied, since a folder from elsewhere may have a link in its place.
pub fn open_lock(folder: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.create(true).write(true).truncate(false);
    options.open(folder.join(LOCK))
}

/// On some Windows disks an open file keeps its folder, which then goes once the `lock` is closed.
pub fn clear(folder: &Path, lock: Option<File>) {
    let _ = fs::remove_dir_all(folder);
    drop(lock);
    let _ = fs::remove_dir(folder);
}

/// Waits for files that are being moved into place, removes the rest, and calls what will `end` the program.
pub fn abandon(end: impl FnOnce()) {
    let folders = folders();
    for folder in folders.iter() {
        // Another thread may be adding a file meanwhile.
        for _ in 0..10 {
            if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
                break;
            }
        }
    }
    end();
}
