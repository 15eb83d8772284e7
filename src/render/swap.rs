//! Putting a set of files in the place of another: all, or none.
//!
//! The earlier files are set aside before the new ones arrive, and a journal lists both. So a swap
//! that fails or is killed can be undone, from whatever step it reached.
//!
//! The journal has a line for each move, in order: `- NAME` for a file that leaves, and `STAMP NAME`
//! for one that arrives. Undoing reads it backwards, and goes by the files to see which moves were
//! made. By its stamp it tells a file that arrived from one that someone has saved since.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

const JOURNAL: &str = ".journal";
/// The folder, in the staging folder, that the earlier files are moved to.
const ASIDE: &str = ".earlier";
const LEAVES: &str = "-";

pub type Rename<'a> = &'a mut dyn FnMut(&Path, &Path) -> io::Result<()>;

pub struct Swap<'a> {
    pub folder: &'a Path,
    /// Where the new files wait.
    pub staging: &'a Path,
}

/// A file that could not be moved.
pub struct Failure {
    pub path: PathBuf,
    pub cause: io::Error,
}

fn failed_at(path: &Path) -> impl FnOnce(io::Error) -> Failure {
    |cause| Failure {
        path: path.to_owned(),
        cause,
    }
}

/// Changes when a file is written, and not when it is moved. None if there is no file.
pub fn stamp(path: &Path) -> Option<String> {
    let metadata = path.symlink_metadata().ok()?;
    let modified = metadata.modified().unwrap_or(UNIX_EPOCH);
    let since_epoch = modified.duration_since(UNIX_EPOCH).unwrap_or_default();
    Some(format!("{}-{}", metadata.len(), since_epoch.as_nanos()))
}

/// Whether a name from a list stays in its folder. The list may have come from someone else.
pub fn is_plain_name(name: &str) -> bool {
    Path::new(name).file_name() == Some(name.as_ref())
}

/// These make a folder look like a whole run, so they leave first and arrive last.
fn marks_a_whole_run(name: &str) -> bool {
    name.ends_with(".toml") || name.ends_with(".html")
}

impl Swap<'_> {
    pub fn is_unfinished(&self) -> bool {
        self.staging.join(JOURNAL).exists()
    }

    /// After a failure, [`Self::undo`] puts things back.
    pub fn make(
        &self,
        mut leaving: Vec<&str>,
        mut arriving: Vec<&str>,
        rename: Rename<'_>,
    ) -> Result<(), Failure> {
        leaving.sort_by_key(|name| !marks_a_whole_run(name));
        arriving.sort_by_key(|name| marks_a_whole_run(name));
        let mut lines = String::new();
        for name in &leaving {
            lines += &format!("{LEAVES} {name}\n");
        }
        for name in &arriving {
            let stamp = stamp(&self.staging.join(name)).unwrap_or_default();
            lines += &format!("{stamp} {name}\n");
        }
        let aside = self.staging.join(ASIDE);
        let journal = self.staging.join(JOURNAL);
        let _ = fs::remove_dir_all(&aside);
        fs::create_dir(&aside).map_err(failed_at(self.folder))?;
        fs::write(&journal, lines).map_err(failed_at(self.folder))?;

        for name in leaving {
            let path = self.folder.join(name);
            rename(&path, &aside.join(name)).map_err(failed_at(&path))?;
        }
        for name in arriving {
            let path = self.folder.join(name);
            rename(&self.staging.join(name), &path).map_err(failed_at(&path))?;
        }
        fs::remove_file(journal).map_err(failed_at(self.folder))
    }

    /// Puts the earlier files back, if a swap was left unfinished. A file that someone has saved since stays.
    pub fn undo(&self, rename: Rename<'_>) -> Result<(), Failure> {
        let journal = self.staging.join(JOURNAL);
        let Ok(lines) = fs::read_to_string(&journal) else {
            return Ok(());
        };
        for line in lines.lines().rev() {
            let Some((mark, name)) = line.split_once(' ') else {
                continue;
            };
            if !is_plain_name(name) {
                continue;
            }
            let path = self.folder.join(name);
            let staged = self.staging.join(name);
            let aside = self.staging.join(ASIDE).join(name);
            let moved = match stamp(&path) {
                None if mark == LEAVES && stamp(&aside).is_some() => rename(&aside, &path),
                Some(stamp) if stamp == mark && !staged.exists() => rename(&path, &staged),
                _ => Ok(()),
            };
            moved.map_err(failed_at(&path))?;
        }
        fs::remove_file(&journal).map_err(failed_at(&journal))
    }
}
