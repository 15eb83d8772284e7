//! The folder that the workbench keeps to.

use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use serde::Serialize;

use crate::commands::Files;
use crate::error::{Error, Result};
use crate::render::folder::cannot_write;
use crate::render::staging;
use crate::scenario::file::{self, Bytes};
use crate::scenario::file_name;

const ROSTERS: [&str; 7] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"];
const MOST_LISTED: usize = 200;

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
    /// Where a name leads, with its links followed. The file need not exist.
    fn resolve(&self, name: &Path) -> Result<PathBuf> {
        let path = self.path.join(name);
        let real = path
            .ancestors()
            .find(|part| part.symlink_metadata().is_ok())
            .and_then(|existing| {
                let rest = path.strip_prefix(existing).ok()?;
                let is_plain = rest
                    .components()
                    .all(|part| matches!(part, Component::Normal(_)));
                Some(
                    existing
                        .canonicalize()
                        .ok()
                        .filter(|_| is_plain)?
                        .components()
                        .chain(rest.components())
                        .collect::<PathBuf>(),
                )
            });
        real.filter(|real| real.starts_with(&self.path) || self.others.contains(real))
            .ok_or_else(|| {
                Error::input(format!(
                    "{} is outside the workbench's folder; bring the file in, or copy it there",
                    name.display()
                ))
            })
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
        Ok(file::decoded(name.to_owned(), &self.read(name.as_ref())?)?
            .text
            .clone())
    }

    /// The TOML files here and one folder down.
    pub fn toml_files(&self) -> Vec<String> {
        let names = |folder: &str| {
            let entries = fs::read_dir(self.path.join(folder))
                .into_iter()
                .flatten()
                .flatten()
                .take(5000);
            let names = entries
                .filter_map(|entry| entry.file_name().into_string().ok())
                .filter(|name| !name.starts_with('.'));
            names
                .map(|name| format!("{folder}{name}"))
                .collect::<Vec<_>>()
        };
        let here = names("");
        let below = here
            .iter()
            .filter(|name| self.resolve(name.as_ref()).is_ok_and(|path| path.is_dir()))
            .take(MOST_LISTED)
            .flat_map(|name| names(&format!("{name}/")));
        let mut files: Vec<String> = here
            .iter()
            .cloned()
            .chain(below)
            .filter(|name| is_toml(name))
            .take(MOST_LISTED)
            .collect();
        files.sort();
        files
    }

    /// Replaces a file all at once, if it is still as it was `read`.
    pub fn save(&self, name: &str, text: &str, read: Option<&str>) -> Result<SaveOutcome> {
        let path = self.resolve(name.as_ref())?;
        let is_hidden = |part: Component<'_>| matches!(part, Component::Normal(part) if part.as_encoded_bytes().starts_with(b"."));
        if !self.others.contains(&path)
            && (!is_toml(name) || Path::new(name).components().any(is_hidden))
        {
            return Err(Error::input(
                "the name must end in .toml, and not start with a dot",
            ));
        }
        let _moving = staging::folders();
        let there = path.exists().then(|| self.text(name)).transpose()?;
        let text = match there {
            Some(there)
                if [read, Some(text)]
                    .iter()
                    .all(|own| !own.is_some_and(|own| own.lines().eq(there.lines()))) =>
            {
                return Ok(SaveOutcome::Differs { there });
            }
            Some(there) if there.contains("\r\n") => {
                text.replace("\r\n", "\n").replace('\n', "\r\n")
            }
            _ => text.to_owned(),
        };
        let write = || {
            let mut part = self.part_beside(&path, text.as_bytes())?;
            if let Ok(old) = path.metadata() {
                if old.permissions().readonly() {
                    return Err(std::io::Error::other("it is read-only"));
                }
                part.as_file_mut().set_permissions(old.permissions())?;
            }
            Ok(part.persist(&path).map(drop)?)
        };
        write()
            .map(|()| SaveOutcome::Saved)
            .map_err(cannot_write(name.as_ref()))
    }

    fn part_beside(&self, path: &Path, bytes: &[u8]) -> std::io::Result<tempfile::NamedTempFile> {
        let mut part = tempfile::Builder::new()
            .prefix(".tutelage-")
            .make_in(path.parent().unwrap_or(&self.path), |path| {
                fs::File::create_new(path)
            })?;
        part.write_all(bytes)
            .and_then(|()| part.as_file().sync_all())
            .map(|()| part)
    }

    /// A name for a new TOML file, so that it is not taken for one that was saved before.
    pub fn unused(&self, stem: &str) -> String {
        let is_free = |name: &String| self.path.join(name).symlink_metadata().is_err();
        numbered(stem, "toml")
            .find(is_free)
            .unwrap_or_else(|| format!("{stem}.toml"))
    }

    /// Copies a roster in, under a name that replaces nothing, and returns that name.
    pub fn bring(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let (stem, extension) = (file_name::safe(stem), extension.to_lowercase());
        if !ROSTERS.contains(&extension.as_str()) {
            return Err(Error::input("a roster is a .csv, .xlsx, .xls or .ods file"));
        }
        for name in numbered(&stem, &extension) {
            let (path, _moving) = (self.path.join(&name), staging::folders());
            if path.symlink_metadata().is_err() {
                let written = self
                    .part_beside(&path, bytes)
                    .and_then(|part| Ok(part.persist_noclobber(&path)?));
                return written
                    .map_err(cannot_write(name.as_ref()))
                    .map(|_| name.clone());
            } else if self.read(name.as_ref()).is_ok_and(|there| *there == bytes) {
                return Ok(name);
            }
        }
        Err(Error::input("the folder has too many files of that name"))
    }
}

fn numbered(stem: &str, extension: &str) -> impl Iterator<Item = String> {
    (1..=1000).map(move |number| match number {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{number}.{extension}"),
    })
}

fn is_toml(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml")
}
