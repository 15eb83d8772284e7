//! Putting a folder's new files in the place of its earlier ones.

use std::fs;
use std::io;
use std::path::Path;

use rayon::prelude::*;

use super::{Folder, cannot_write};
use crate::error::Result;
use crate::render::kept_edit::KeptEdit;
use crate::render::manifest::{self, Manifest};
use crate::render::staging;
use crate::render::swap::{Failure, Rename, Swap, stamp};

const CLOSE_IT: &str = "If a program has it open, close it and try again.";
const AS_THEY_WERE: &str = "The earlier results are as they were";

/// What a command left in its folder.
pub struct Committed {
    pub names: Vec<String>,
    pub kept_edits: Vec<KeptEdit>,
}

/// `fs::rename`, as a plain function that a [`Swap`] can take.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

impl Folder {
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

    /// The tests hand in a `rename` that fails.
    pub(super) fn commit_by(&self, rename: Rename<'_>) -> Result<Committed> {
        let manifest = self.manifest()?;
        let kept_edits = self.stage_edits(&manifest)?;

        // While this is held, Ctrl-C waits.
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

        let mut fate_of_earlier = AS_THEY_WERE.to_owned();
        if swap.undo(rename).is_err() {
            // The hidden folder now holds the earlier results, so it must not be cleared away.
            in_use.retain(|folder| *folder != self.staging);
            fate_of_earlier = format!(
                "The earlier results are safe in {}, and the next command there puts them back",
                self.staging.display()
            );
        }
        Err(cannot_write(&path)(cause).adding(format!("{CLOSE_IT} {fate_of_earlier}")))
    }
}
