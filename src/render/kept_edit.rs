//! A result that the user has edited, and that is kept beside the one that replaces it.

use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::words;

pub struct KeptEdit {
    pub folder: PathBuf,
    /// The result's name, such as `results.xlsx`.
    pub name: String,
    /// The name of the user's version, such as `results (edited).xlsx`.
    pub kept_as: String,
    /// False for a file of which there is no record, and which may have been edited.
    pub is_certain: bool,
}

impl KeptEdit {
    /// Chooses a name that is not in the `folder`, and not one that `is_taken` for a file to come.
    pub fn new(folder: &Path, name: &str, is_taken: impl Fn(&str) -> bool) -> Self {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let mut kept_as = format!("{stem} (edited){extension}");
        let mut number = 1;
        while is_taken(&kept_as) || folder.join(&kept_as).symlink_metadata().is_ok() {
            number += 1;
            kept_as = format!("{stem} (edited {number}){extension}");
        }
        Self {
            folder: folder.to_owned(),
            name: name.to_owned(),
            kept_as,
            is_certain: true,
        }
    }

    pub fn json(&self) -> Value {
        json!({ "file": self.name, "kept_as": self.kept_as })
    }
}

impl fmt::Display for KeptEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = words::printable(&self.name);
        let copy = words::printable(&self.folder.join(&self.kept_as).display().to_string());
        if self.is_certain {
            write!(f, "Your edited {name} is kept as {copy}.")
        } else {
            write!(
                f,
                "In case you edited it, the earlier {name} is kept as {copy}."
            )
        }
    }
}
