//! An output folder in which nothing is lost.
//!
//! Files are written to a hidden folder inside it, and swapped in only when all are whole. Each
//! command keeps a hidden list of the files it wrote, and replaces or removes no others. Of those, one
//! that the user has edited is first copied to a name that is on no list, and so stays for good.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rayon::prelude::*;

use super::kept_edit::KeptEdit;
use super::manifest::{self, Manifest};
use super::route::{Route, RouteEnd};
use super::staging;
use super::swap::{Failure, Rename, Swap, stamp};
use crate::error::{Error, Result};

const CLOSE_IT: &str = "If a program has it open, close it and try again.";
const AS_THEY_WERE: &str = "The earlier results are as they were";

pub struct Folder {
    pub path: PathBuf,
    pub command: &'static str,
    /// The hidden folder in which the new files wait.
    pub staging: PathBuf,
    /// What was found half done there and put right, in words.
    pub mended: Vec<String>,
    /// Keeps a second run out, until this one is over.
    lock: Option<File>,
    inputs: Vec<PathBuf>,
    /// The scenario file that this run is of, if any.
    scenario: Option<Route>,
    /// What the command wrote there the last time.
    earlier: Manifest,
    /// The stamp of each of those files when this run began.
    earlier_stamps: HashMap<String, Option<String>>,
    /// The names of the new files.
    written: Vec<String>,
    /// The same, in lower case.
    taken: HashSet<String>,
    /// Files that may not be replaced but already have the right content, each with its stamp.
    reused: IndexMap<String, Option<String>>,
}

/// What a command left in its folder.
pub struct Committed {
    pub names: Vec<String>,
    pub kept_edits: Vec<KeptEdit>,
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error + use<> {
    let path = path.display().to_string();
    move |cause| Error::failure(format!("cannot write {path}: {cause}"))
}

/// Only plain files are compared, since opening a pipe would wait for its other end.
fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// None if a running command holds it. On a disk that has no locks, nobody is kept out.
fn lock(staging: &Path) -> io::Result<Option<File>> {
    let lock = staging::open_lock(staging)?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        _ => Ok(Some(lock)),
    }
}

/// Undoes the swaps that killed commands left in a folder, and returns a line about each.
fn mend(folder: &Path) -> Result<Vec<String>> {
    let _ending_waits = staging::folders();
    let mut lines = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().display().to_string();
        let Some(command) = name
            .strip_prefix(".tutelage-")
            .and_then(|name| name.strip_suffix(".part"))
        else {
            continue;
        };
        let staging = entry.path();
        let swap = Swap {
            folder,
            staging: &staging,
        };
        if !(entry.file_type().is_ok_and(|kind| kind.is_dir()) && swap.is_unfinished()) {
            continue;
        }
        let Ok(Some(lock)) = lock(&staging) else {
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

impl Folder {
    /// The `command` has read these `inputs`, which are never replaced.
    pub fn open(path: &Path, command: &'static str, inputs: &[PathBuf]) -> Result<Self> {
        let mended = mend(path)?;
        let staging = path.join(format!(".tutelage-{command}.part"));
        let mut in_use = staging::folders();
        fs::create_dir_all(&staging).map_err(cannot_write(path))?;
        let Some(lock) = lock(&staging).map_err(cannot_write(path))? else {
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

    /// Refuses to replace the results of another scenario, while that one is still there.
    pub fn check_same_scenario(&self) -> Result<()> {
        let Some(earlier) = &self.earlier.scenario else {
            return Ok(());
        };
        if self.scenario.as_ref() == Some(earlier) || self.leaving().is_empty() {
            return Ok(());
        }
        let other = match earlier.follow(&self.path) {
            RouteEnd::Gone => return Ok(()),
            RouteEnd::Unknown => "another scenario".to_owned(),
            RouteEnd::File(path) => {
                let here = Path::new(".").canonicalize().unwrap_or_default();
                let shown = path.strip_prefix(here).unwrap_or(&path);
                shown.display().to_string()
            }
        };
        Err(Error::input(format!(
            "{} holds the results of {other}; choose another folder with --out, or name this one with --out to replace them",
            self.path.display()
        )))
    }

    fn is_input(&self, name: &str) -> bool {
        let path = self.path.join(name);
        self.inputs.iter().any(|input| is_same_file(input, &path))
    }

    fn refusal(&self, name: &str, why: &str) -> Error {
        Error::input(format!(
            "{} {why}; move it, or choose another folder with --out",
            self.path.join(name).display()
        ))
    }

    /// The name on the earlier list for the file at `name`. On a disk that ignores case, `A.csv` is `a.csv`.
    fn listed_as(&self, name: &str) -> Option<&String> {
        if let Some((listed, _)) = self.earlier.files.get_key_value(name) {
            return Some(listed);
        }
        let path = self.path.join(name);
        let mut listed = self.earlier.files.keys();
        listed.find(|listed| is_same_file(&self.path.join(listed), &path))
    }

    /// Refuses a name whose file could not be replaced without loss.
    pub fn check(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let Some(now) = stamp(&path) else {
            return Ok(());
        };
        let why = match self.listed_as(name) {
            _ if self.is_input(name) => "is one of this command's own inputs".to_owned(),
            Some(listed) if !path.is_dir() => {
                if self.earlier_stamps[listed] == Some(now) {
                    return Ok(());
                }
                "was changed while this command ran".to_owned()
            }
            _ => format!("was not written by tutelage {}", self.command),
        };
        Err(self.refusal(name, &format!("{why}, and would be replaced")))
    }

    /// Refuses, before any work, names that cannot all be written.
    pub fn check_all(&self, names: &[String]) -> Result<()> {
        let mut seen = HashSet::new();
        for name in names {
            self.check(name)?;
            if !seen.insert(name.to_lowercase()) || self.taken.contains(&name.to_lowercase()) {
                return Err(Error::input(format!(
                    "two of the results would be called {name}; give the study another name"
                )));
            }
        }
        Ok(())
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

    /// Swaps the new files for the earlier ones.
    pub fn commit(self) -> Result<Committed> {
        self.commit_by(&mut rename)
    }

    /// The list for the folder as it will be.
    fn manifest(&self) -> Result<Manifest> {
        let checksums: Vec<_> = self
            .written
            .par_iter()
            .map(|name| manifest::checksum(&self.staging.join(name)))
            .collect();
        let mut manifest = Manifest::default();
        manifest.scenario = self.scenario.clone();
        for (name, checksum) in self.written.iter().zip(checksums) {
            let checksum = checksum.map_err(cannot_write(&self.path.join(name)))?;
            manifest.files.insert(name.clone(), Some(checksum));
        }
        for name in self.reused.keys() {
            if !self.earlier.files.contains_key(name) {
                continue;
            }
            // One that was edited gets no checksum, and so goes on counting as edited.
            let checksum = manifest::checksum(&self.path.join(name))
                .ok()
                .filter(|_| self.earlier.is_untouched(&self.path, name));
            manifest.files.insert(name.clone(), checksum);
        }
        Ok(manifest)
    }

    /// The earlier files that this run replaces or removes.
    fn leaving(&self) -> Vec<&str> {
        let names = self.earlier.files.keys().map(String::as_str);
        names
            .filter(|name| !self.reused.contains_key(*name) && self.check(name).is_ok())
            .filter(|name| stamp(&self.path.join(name)).is_some())
            .collect()
    }

    /// Stages a copy of each edited file that would be lost, to arrive with the `new` files.
    fn stage_edits(&self, new: &Manifest) -> Result<Vec<KeptEdit>> {
        let is_edited = |name: &&str| {
            let path = self.path.join(name);
            path.is_file()
                && !self.earlier.is_untouched(&self.path, name)
                && !new.is_untouched(&self.path, name)
        };
        let edited: Vec<&str> = self.leaving().into_par_iter().filter(is_edited).collect();
        let mut kept_edits = Vec::new();
        for name in edited {
            let is_taken = |name: &str| self.taken.contains(&name.to_lowercase());
            let edit = KeptEdit::new(&self.path, name, is_taken);
            let path = self.path.join(name);
            fs::copy(&path, self.staging.join(&edit.kept_as)).map_err(|cause| {
                cannot_write(&path)(cause).adding(format!("{CLOSE_IT} {AS_THEY_WERE}"))
            })?;
            kept_edits.push(edit);
        }
        Ok(kept_edits)
    }

    /// Refuses to go on if someone has saved one of this run's files since it began.
    fn check_unchanged(&self) -> Result<()> {
        for name in &self.written {
            self.check(name)?;
        }
        for (name, then) in &self.reused {
            if stamp(&self.path.join(name)) != *then {
                let why = "was changed while this command ran, so the results would not match it";
                return Err(self.refusal(name, why));
            }
        }
        Ok(())
    }

    /// The tests hand in a `rename` that fails.
    fn commit_by(&self, rename: Rename<'_>) -> Result<Committed> {
        let manifest = self.manifest()?;
        let kept_edits = self.stage_edits(&manifest)?;

        let mut in_use = staging::folders();
        self.check_unchanged()?;
        manifest
            .write(&self.staging, self.command)
            .map_err(cannot_write(&self.path))?;
        let list = Manifest::file_name(self.command);
        let mut leaving = self.leaving();
        if stamp(&self.path.join(&list)).is_some() {
            leaving.push(&list);
        }
        let mut arriving = vec![list.as_str()];
        arriving.extend(kept_edits.iter().map(|edit| edit.kept_as.as_str()));
        arriving.extend(self.written.iter().map(String::as_str));
        let swap = Swap {
            folder: &self.path,
            staging: &self.staging,
        };
        let Err(Failure { path, cause }) = swap.make(leaving, arriving, rename) else {
            let names = self.written.iter().chain(self.reused.keys());
            return Ok(Committed {
                names: names.cloned().collect(),
                kept_edits,
            });
        };
        let earlier = match swap.undo(rename) {
            Ok(()) => AS_THEY_WERE.to_owned(),
            Err(_) => {
                in_use.retain(|folder| *folder != self.staging);
                format!(
                    "The earlier results are safe in {}, and the next command there puts them back",
                    self.staging.display()
                )
            }
        };
        Err(cannot_write(&path)(cause).adding(format!("{CLOSE_IT} {earlier}")))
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use tempfile::TempDir;

    use super::*;

    const OLD: [&str; 5] = ["run.toml", "a.csv", "stale.csv", "report.html", "b.csv"];
    const NEW: [&str; 5] = ["run.toml", "a.csv", "report.html", "b.csv", "fresh.csv"];
    /// Both sets, each with its list.
    const STEPS: usize = 12;

    fn staged(path: &Path, names: &[&str], text: &str) -> Folder {
        let mut folder = Folder::open(path, "run", &[]).unwrap();
        for name in names {
            folder.write(name, text.as_bytes()).unwrap();
        }
        folder
    }

    fn files(path: &Path) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(path).unwrap().flatten() {
            let text = fs::read_to_string(entry.path()).unwrap_or_default();
            files.insert(entry.file_name().into_string().unwrap(), text);
        }
        files
    }

    fn with_earlier_run() -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        staged(folder.path(), &OLD, "old").commit().unwrap();
        folder
    }

    /// Runs again in the `folder`, while the renames with these numbers, from 0, are `failing`.
    fn replace(folder: &TempDir, failing: impl Fn(usize) -> bool) -> Result<Committed> {
        let mut steps = 0..;
        staged(folder.path(), &NEW, "newer").commit_by(&mut |from, to| {
            if steps.next().is_some_and(&failing) {
                return Err(io::Error::other("in use"));
            }
            fs::rename(from, to)
        })
    }

    #[test]
    fn a_failure_at_any_file_leaves_the_earlier_results_whole() {
        let folder = with_earlier_run();
        let before = files(folder.path());
        for failing in 0..STEPS {
            let error = replace(&folder, |step| step == failing).err().unwrap();
            assert_eq!(error.exit_status(), 1);
            assert_eq!(files(folder.path()), before);
        }
        assert!(replace(&folder, |step| step == STEPS).is_ok());
    }

    #[test]
    fn a_failure_at_any_file_leaves_an_edit_where_it_was() {
        let folder = with_earlier_run();
        fs::write(folder.path().join("a.csv"), "edited").unwrap();
        let before = files(folder.path());
        // The kept copy is one more file to arrive.
        for failing in 0..=STEPS {
            assert!(replace(&folder, |step| step == failing).is_err());
            assert_eq!(files(folder.path()), before);
        }
    }

    /// If run.toml or the report is there, so are all the tables of its run, and no others.
    fn assert_no_mix(folder: &Path) {
        let mut left = files(folder);
        let Some(text) = left.get("run.toml").or(left.get("report.html")).cloned() else {
            return;
        };
        left.retain(|name, _| name.ends_with(".csv"));
        let run = if text == "old" { OLD } else { NEW };
        let tables = run.into_iter().filter(|name| name.ends_with(".csv"));
        let tables = tables.map(|name| (name.to_owned(), text.clone()));
        assert_eq!(left, tables.collect());
    }

    #[test]
    fn a_kill_at_any_step_or_while_undoing_leaves_no_mix_that_looks_whole() {
        for failing in 1..STEPS {
            for undone in 0..failing {
                let folder = with_earlier_run();
                let before = files(folder.path());
                // Once every rename fails, the folder is as a kill would leave it.
                let _ = replace(&folder, |step| step == failing || step > failing + undone);
                assert_no_mix(folder.path());
                let next = Folder::open(folder.path(), "audit", &[]).unwrap();
                assert!(next.mended[0].contains("tutelage run"));
                drop(next);
                assert_eq!(files(folder.path()), before);
            }
        }
    }

    #[test]
    fn a_file_saved_during_a_run_or_after_a_kill_stays() {
        for (name, is_refused) in [("fresh.csv", true), ("a.csv", true), ("stale.csv", false)] {
            let folder = with_earlier_run();
            let second = staged(folder.path(), &NEW, "newer");
            fs::write(folder.path().join(name), "my own").unwrap();
            assert_eq!(second.commit().is_err(), is_refused);
            assert_eq!(files(folder.path())[name], "my own");
        }
        let folder = with_earlier_run();
        let _ = replace(&folder, |step| step >= STEPS - 1);
        fs::write(folder.path().join("a.csv"), "my own").unwrap();
        mend(folder.path()).unwrap();
        assert_eq!(files(folder.path())["a.csv"], "my own");
    }
}
