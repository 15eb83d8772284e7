//! Putting a set of files in the place of another: all, or none.
//!
//! The earlier files are set aside before the new ones arrive, and a journal lists both. So a swap
//! that fails or is killed can be undone, from whatever step it reached.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

const JOURNAL: &str = ".journal";
const ASIDE: &str = ".earlier";

pub type Rename<'a> = &'a mut dyn FnMut(&Path, &Path) -> io::Result<()>;

pub struct Swap<'a> {
    pub folder: &'a Path,
    /// Where the new files wait.
    pub staging: &'a Path,
}

pub struct Failure {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// Changes when a file is written, and not when it is moved. None if there is no file.
pub fn stamp(path: &Path) -> Option<String> {
    let found = path.symlink_metadata().ok()?;
    let time = found
        .modified()
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some(format!(
        "{}-{}",
        found.len(),
        time.unwrap_or_default().as_nanos()
    ))
}

/// Whether a name from a list stays in its folder. The list may have come from someone else.
pub fn is_plain_name(name: &str) -> bool {
    Path::new(name).file_name() == Some(name.as_ref())
}

/// These make a folder look like a whole run, so they leave first and arrive last.
fn seals(name: &str) -> bool {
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
        leaving.sort_by_key(|name| !seals(name));
        arriving.sort_by_key(|name| seals(name));
        let (aside, journal) = (self.staging.join(ASIDE), self.staging.join(JOURNAL));
        let failed = |path: PathBuf| move |cause| Failure { path, cause };
        let stamped = |name: &&str| {
            format!(
                "{} {name}\n",
                stamp(&self.staging.join(name)).unwrap_or_default()
            )
        };
        let lines: String = leaving
            .iter()
            .map(|name| format!("- {name}\n"))
            .chain(arriving.iter().map(stamped))
            .collect();
        let _ = fs::remove_dir_all(&aside);
        fs::create_dir(&aside)
            .and_then(|()| fs::write(&journal, lines))
            .map_err(failed(self.folder.to_owned()))?;
        for name in leaving {
            rename(&self.folder.join(name), &aside.join(name))
                .map_err(failed(self.folder.join(name)))?;
        }
        for name in arriving {
            rename(&self.staging.join(name), &self.folder.join(name))
                .map_err(failed(self.folder.join(name)))?;
        }
        fs::remove_file(journal).map_err(failed(self.folder.to_owned()))
    }

    /// Puts the earlier files back, if a swap was left unfinished. A file that someone has saved since stays.
    pub fn undo(&self, rename: Rename<'_>) -> Result<(), Failure> {
        let journal = self.staging.join(JOURNAL);
        let Ok(lines) = fs::read_to_string(&journal) else {
            return Ok(());
        };
        for (mark, name) in lines
            .lines()
            .rev()
            .filter_map(|line| line.split_once(' '))
            .filter(|(_, name)| is_plain_name(name))
        {
            let (path, staged, aside) = (
                self.folder.join(name),
                self.staging.join(name),
                self.staging.join(ASIDE).join(name),
            );
            let moved = match stamp(&path) {
                None if mark == "-" && stamp(&aside).is_some() => rename(&aside, &path),
                Some(stamp) if stamp == mark && !staged.exists() => rename(&path, &staged),
                _ => Ok(()),
            };
            moved.map_err(|cause| Failure { path, cause })?;
        }
        fs::remove_file(&journal).map_err(|cause| Failure {
            path: journal,
            cause,
        })
    }
}
