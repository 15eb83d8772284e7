//! A file that stands alone, such as a sheet. It replaces only an earlier one of its kind, and keeps
//! that one if it was edited.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::folder::cannot_write;
use super::kept_edit::KeptEdit;
use super::manifest::{self, Manifest};
use super::staging;
use super::written::Written;
use crate::error::{Error, Result};
use crate::words;

/// A file's signature stands within so many bytes of its start.
const SIGNATURE_WITHIN: u64 = 64 << 10;

pub struct SingleFile<'a> {
    /// The command that writes it, which names its hidden list.
    pub command: &'static str,
    /// What it is, such as "a sheet".
    pub noun: &'static str,
    /// A text that every file of its kind holds.
    pub signature: &'static str,
    pub text: &'a str,
    /// What to do with it, to follow "Wrote FILE."
    pub advice: &'static str,
}

impl SingleFile<'_> {
    /// Writes the whole text or nothing.
    pub fn write(&self, path: &Path) -> Result<Written> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let shown = words::printable(&path.display().to_string());
        let _ending_waits = staging::folders();
        let mut manifest = Manifest::read(folder, self.command);
        let is_listed = manifest.files.contains_key(&*name);

        let mut kept_edit = None;
        if path.exists() {
            if !(path.is_file() && (is_listed || self.is_same_kind(path))) {
                return Err(Error::input(format!(
                    "{shown} is not {}, and would be replaced; name a new file (rules go after --rules)",
                    self.noun
                )));
            }
            let adds_nothing =
                fs::read(path).is_ok_and(|there| there.is_empty() || there == self.text.as_bytes());
            if !adds_nothing && !manifest.is_untouched(folder, &name) {
                kept_edit = Some(KeptEdit {
                    is_certain: is_listed,
                    ..KeptEdit::new(folder, &name, |_| false)
                });
            }
        }

        let part = path.with_added_extension(format!("{}.part", std::process::id()));
        let kept_at = kept_edit.as_ref().map(|edit| folder.join(&edit.kept_as));
        let written = fs::create_dir_all(folder)
            .and_then(|()| fs::write(&part, self.text))
            .and_then(|()| replace(path, &part, kept_at.as_deref()));
        let _ = fs::remove_file(part);
        written.map_err(cannot_write(path))?;

        manifest.files.retain(|name, _| folder.join(name).exists());
        let checksum = manifest::checksum(path).ok();
        manifest.files.insert(name.into_owned(), checksum);
        // Without the list, the next run only keeps a copy that it need not.
        let _ = manifest.write(folder, self.command);
        Ok(Written {
            summary: format!("Wrote {shown}.{}\n", self.advice),
            kept_edits: Vec::from_iter(kept_edit),
        })
    }

    fn is_same_kind(&self, path: &Path) -> bool {
        let mut opening = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(SIGNATURE_WITHIN).read_to_end(&mut opening));
        read.is_ok()
            && (opening.is_empty() || String::from_utf8_lossy(&opening).contains(self.signature))
    }
}

/// Moves the `new` file to `path`, after moving what is there to where it is to be kept.
fn replace(path: &Path, new: &Path, kept_at: Option<&Path>) -> io::Result<()> {
    let Some(kept_at) = kept_at else {
        return fs::rename(new, path);
    };
    fs::rename(path, kept_at)?;
    fs::rename(new, path).inspect_err(|_| drop(fs::rename(kept_at, path)))
}
