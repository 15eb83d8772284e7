//! The folder that the workbench keeps to.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use serde::Serialize;
use tempfile::NamedTempFile;

use crate::commands::Files;
use crate::error::{Error, Result};
use crate::render::folder::cannot_write;
use crate::render::staging;
use crate::scenario::file::{self, Bytes};
use crate::scenario::file_name;

const ROSTER_ENDINGS: [&str; 8] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods"];
const MOST_LISTED: usize = 200;
/// Of one folder, so that the list comes quickly wherever the workbench is started.
const MOST_LOOKED_AT: usize = 5000;

#[derive(Clone)]
pub struct WorkFolder {
    /// With no links in it, like each of the `others`.
    pub path: PathBuf,
    /// The files that the scenario named at the start, wherever they are.
    pub others: Vec<PathBuf>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case", tag = "outcome")]
pub enum SaveOutcome {
    Saved,
    /// The file is not as the page read it, and is left as it is.
    Differs {
        there: String,
    },
}

impl WorkFolder {
    /// Where a name leads, with its links followed, if that is allowed. The file need not exist.
    fn resolve(&self, name: &Path) -> Result<PathBuf> {
        match without_links(&self.path.join(name)) {
            Some(path) if path.starts_with(&self.path) || self.others.contains(&path) => Ok(path),
            _ => Err(Error::input(format!(
                "{} is outside the workbench's folder; bring the file in, or copy it there",
                name.display()
            ))),
        }
    }

    /// The files as they are saved, for one request to read.
    pub fn files(&self) -> Files {
        let folder = self.clone();
        Files::with(move |name| folder.read(name))
    }

    fn read(&self, name: &Path) -> Result<Bytes> {
        match self.resolve(name)? {
            path if path.is_file() => file::from_disk(&path),
            _ => Err(Error::input(format!(
                "there is no file {} in the folder",
                name.display()
            ))),
        }
    }

    pub fn text(&self, name: &str) -> Result<String> {
        let source = file::decoded(name.to_owned(), &self.read(name.as_ref())?)?;
        Ok(source.text.clone())
    }

    /// The TOML files here and one folder down.
    pub fn toml_files(&self) -> Vec<String> {
        let mut names = self.visible_names("");
        let is_folder =
            |name: &&String| self.resolve(name.as_ref()).is_ok_and(|path| path.is_dir());
        let folders = names.iter().filter(is_folder).take(MOST_LISTED);
        let below: Vec<String> = folders
            .flat_map(|folder| self.visible_names(&format!("{folder}/")))
            .collect();
        names.extend(below);
        names.retain(|name| is_toml(name));
        names.truncate(MOST_LISTED);
        names.sort();
        names
    }

    /// Each starts with the `subfolder`, which is empty or ends in a slash.
    fn visible_names(&self, subfolder: &str) -> Vec<String> {
        let Ok(entries) = fs::read_dir(self.path.join(subfolder)) else {
            return Vec::new();
        };
        entries
            .flatten()
            .take(MOST_LOOKED_AT)
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| !name.starts_with('.'))
            .map(|name| format!("{subfolder}{name}"))
            .collect()
    }

    /// Replaces a file all at once, if it is still as it was `read`. It keeps its line endings.
    pub fn save(&self, name: &str, text: &str, read: Option<&str>) -> Result<SaveOutcome> {
        let path = self.resolve(name.as_ref())?;
        if !self.others.contains(&path) && (!is_toml(name) || is_hidden(name)) {
            return Err(Error::input(
                "the name must end in .toml, and not start with a dot",
            ));
        }
        let _ending_waits = staging::folders();
        let mut text = text.to_owned();
        if path.exists() {
            let there = self.text(name)?;
            let is_there = |known: &str| known.lines().eq(there.lines());
            if !is_there(&text) && !read.is_some_and(is_there) {
                return Ok(SaveOutcome::Differs { there });
            }
            if there.contains("\r\n") {
                text = text.replace("\r\n", "\n").replace('\n', "\r\n");
            }
        }
        self.replace(&path, text.as_bytes())
            .map_err(cannot_write(name.as_ref()))?;
        Ok(SaveOutcome::Saved)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let part = self.part_beside(path, bytes)?;
        if let Ok(old) = path.metadata() {
            if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            part.as_file().set_permissions(old.permissions())?;
        }
        part.persist(path)?;
        Ok(())
    }

    /// A hidden file with these `bytes`, whole and on the disk, ready to be renamed to `path`.
    fn part_beside(&self, path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
        let folder = path.parent().unwrap_or(&self.path);
        // Made this way, it has the permissions of any new file, and not those of a private one.
        let mut part = tempfile::Builder::new()
            .prefix(".tutelage-")
            .make_in(folder, |path| fs::File::create_new(path))?;
        part.write_all(bytes)?;
        part.as_file().sync_all()?;
        Ok(part)
    }

    /// A name for a new TOML file, so that it is not taken for one that was saved before.
    pub fn unused_name(&self, stem: &str) -> String {
        let is_free = |name: &String| self.path.join(name).symlink_metadata().is_err();
        numbered(stem, "toml")
            .find(is_free)
            .unwrap_or_else(|| format!("{stem}.toml"))
    }

    /// Copies a roster in, under a name that replaces nothing, and returns that name.
    pub fn bring(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let stem = file_name::safe(stem);
        let extension = extension.to_lowercase();
        if !ROSTER_ENDINGS.contains(&extension.as_str()) {
            return Err(Error::input(
                "a roster is a .csv, .xlsx, .xlsb, .xls or .ods file",
            ));
        }
        let _ending_waits = staging::folders();
        for name in numbered(&stem, &extension) {
            let path = self.path.join(&name);
            if path.symlink_metadata().is_err() {
                let failed = cannot_write(name.as_ref());
                let part = self.part_beside(&path, bytes).map_err(&failed)?;
                part.persist_noclobber(&path)
                    .map_err(|error| failed(error.error))?;
                return Ok(name);
            }
            if self.read(name.as_ref()).is_ok_and(|there| *there == bytes) {
                return Ok(name);
            }
        }
        Err(Error::input("the folder has too many files of that name"))
    }
}

/// The path with the links in its existing part followed. None if a link leads nowhere, or if the
/// rest has a `..`, which could lead anywhere.
fn without_links(path: &Path) -> Option<PathBuf> {
    let existing = path
        .ancestors()
        .find(|part| part.symlink_metadata().is_ok())?;
    let mut real = existing.canonicalize().ok()?;
    for part in path.strip_prefix(existing).ok()?.components() {
        let Component::Normal(name) = part else {
            return None;
        };
        real.push(name);
    }
    Some(real)
}

fn is_hidden(name: &str) -> bool {
    Path::new(name).components().any(|part| match part {
        Component::Normal(part) => part.as_encoded_bytes().starts_with(b"."),
        _ => false,
    })
}

/// `a.csv`, `a-2.csv`, `a-3.csv` and so on.
fn numbered(stem: &str, extension: &str) -> impl Iterator<Item = String> {
    (1..=1000).map(move |number| match number {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{number}.{extension}"),
    })
}

fn is_toml(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml")
}
