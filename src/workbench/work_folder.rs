//! The folder that the workbench keeps to.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::commands::Files;
use crate::error::{Error, Result};
use crate::render::in_place;
use crate::scenario::file::{self, Bytes};
use crate::scenario::file_name;

const ROSTER_ENDINGS: [&str; 8] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods"];
const BYTE_ORDER_MARK: &str = "\u{feff}";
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

/// What the folder has under a name.
pub enum OnDisk {
    Text(String),
    Nothing,
    Unreadable(Error),
}

/// A roster that was chosen in the browser.
pub struct BroughtFile {
    pub name: String,
    /// If not, the folder had it already.
    pub is_new: bool,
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
            path => {
                let name = name.display();
                let mut error = Error::input(format!("there is no file {name} in the folder"));
                error.is_missing_file = !path.exists();
                Err(error)
            }
        }
    }

    pub fn text(&self, name: &str) -> Result<String> {
        let source = file::decoded(name.to_owned(), &self.read(name.as_ref())?)?;
        Ok(source.text.clone())
    }

    pub fn on_disk(&self, name: &str) -> OnDisk {
        match self.text(name) {
            Ok(text) => OnDisk::Text(text),
            Err(error) if error.is_missing_file => OnDisk::Nothing,
            Err(error) => OnDisk::Unreadable(error),
        }
    }

    /// The one name of a file, however it is reached: its path from the folder, with slashes.
    pub fn plain_name(&self, name: &Path) -> String {
        let path = self.resolve(name).unwrap_or_else(|_| name.to_owned());
        let name = path.strip_prefix(&self.path).unwrap_or(&path);
        name.to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Differs whenever the file has been written, as far as the disk tells without its being read.
    pub fn version(&self, name: &Path) -> String {
        let metadata = self
            .resolve(name)
            .ok()
            .and_then(|path| path.metadata().ok());
        format!(
            "{:?}",
            metadata.map(|file| (file.len(), file.modified().ok()))
        )
    }

    pub fn toml_files(&self) -> Vec<String> {
        self.files_where(is_toml)
    }

    pub fn roster_files(&self) -> Vec<String> {
        self.files_where(|name| is_roster(name.as_ref()))
    }

    /// Here and one folder down.
    fn files_where(&self, is_wanted: fn(&str) -> bool) -> Vec<String> {
        let mut names = self.visible_names("");
        let is_folder =
            |name: &&String| self.resolve(name.as_ref()).is_ok_and(|path| path.is_dir());
        let folders = names.iter().filter(is_folder).take(MOST_LISTED);
        let below: Vec<String> = folders
            .flat_map(|folder| self.visible_names(&format!("{folder}/")))
            .collect();
        names.extend(below);
        names.retain(|name| is_wanted(name));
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

    /// Replaces a file all at once, if it still holds what was `read`. It keeps its byte-order mark.
    pub fn save(&self, name: &str, text: &str, read: Option<&str>) -> Result<()> {
        let path = self.resolve(name.as_ref())?;
        if !self.others.contains(&path) && (!is_toml(name) || is_hidden(name)) {
            return Err(Error::input(
                "the name must end in .toml, and not start with a dot",
            ));
        }
        let Some(read) = read else {
            return in_place::replace(&path, None, text.as_bytes());
        };
        let old = self.read(name.as_ref())?;
        if file::decoded(name.to_owned(), &old)?.text != read {
            return Err(Error::input(format!(
                "{name} has just changed; look at it, and try again"
            )));
        }
        let mark = if old.starts_with(BYTE_ORDER_MARK.as_bytes()) {
            BYTE_ORDER_MARK
        } else {
            ""
        };
        in_place::replace(&path, Some(&old), format!("{mark}{text}").as_bytes())
    }

    /// A name for a new TOML file, which is no file's and is not otherwise taken.
    pub fn unused_name(&self, stem: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
        let is_free =
            |name: &String| self.path.join(name).symlink_metadata().is_err() && !is_taken(name);
        numbered(stem, "toml")
            .find(is_free)
            .unwrap_or_else(|| format!("{stem}.toml"))
    }

    pub fn unused_file_name(&self, stem: &str, extension: &str) -> String {
        unused_in(&self.path, stem, extension)
    }

    /// A name for a new log, beside a `scenario`.
    pub fn unused_log_name(&self, scenario: &str) -> String {
        let scenario = self.path.join(scenario);
        let stem = scenario.file_stem().unwrap_or_default().to_string_lossy();
        let folder = scenario.parent().unwrap_or(&self.path);
        unused_in(folder, &format!("{stem}-log"), "csv")
    }

    /// Where a log with this `name` is to be written.
    pub fn log_path(&self, name: &Path) -> Result<PathBuf> {
        let path = self.resolve(name)?;
        if !self.others.contains(&path) && (!is_roster(name) || is_hidden(&name.to_string_lossy()))
        {
            return Err(Error::input(
                "a log's name must end in .csv, and not start with a dot",
            ));
        }
        Ok(path)
    }

    /// Copies a roster in, under a name that replaces nothing, unless the folder has that very file.
    pub fn bring(&self, name: &str, bytes: &[u8]) -> Result<BroughtFile> {
        let holds_it = |name: &String| self.read(name.as_ref()).is_ok_and(|there| *there == bytes);
        let mut namesakes = self.roster_files();
        namesakes.retain(|known| Path::new(known).file_name() == Some(name.as_ref()));
        if let Some(name) = namesakes.into_iter().find(holds_it) {
            return Ok(BroughtFile {
                name,
                is_new: false,
            });
        }
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let stem = file_name::safe(stem);
        let extension = extension.to_lowercase();
        if !ROSTER_ENDINGS.contains(&extension.as_str()) {
            return Err(Error::input(
                "a roster is a .csv, .xlsx, .xlsb, .xls or .ods file",
            ));
        }
        for name in numbered(&stem, &extension) {
            let path = self.path.join(&name);
            if path.symlink_metadata().is_err() {
                in_place::replace(&path, None, bytes)?;
                return Ok(BroughtFile { name, is_new: true });
            }
            if holds_it(&name) {
                return Ok(BroughtFile {
                    name,
                    is_new: false,
                });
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

fn unused_in(folder: &Path, stem: &str, extension: &str) -> String {
    let is_free = |name: &String| folder.join(name).symlink_metadata().is_err();
    numbered(stem, extension)
        .find(is_free)
        .unwrap_or_else(|| format!("{stem}.{extension}"))
}

/// `a.csv`, `a-2.csv`, `a-3.csv` and so on.
fn numbered(stem: &str, extension: &str) -> impl Iterator<Item = String> {
    (1..=1000).map(move |number| match number {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{number}.{extension}"),
    })
}

fn is_roster(name: &Path) -> bool {
    let ending = name.extension().unwrap_or_default().to_ascii_lowercase();
    ROSTER_ENDINGS.iter().any(|allowed| ending == *allowed)
}

fn is_toml(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml")
}
