//! Rules built up from the defaults, files and flags. A later layer wins.

use std::path::{Path, PathBuf};

use super::Rules;
use crate::error::{Error, Place, Result, Source};
use crate::input::tree::{Entry, Node};
use crate::input::{file, name};
use crate::words;

#[derive(Debug, Clone, Default)]
pub struct Layers {
    rules: Rules,
    /// The last change to the dice, which is the likely fault if they do not fit together.
    dice_changed: Option<Place>,
    pub files: Vec<PathBuf>,
}

/// What the command line lays over any other rules: `--rules`, then `--set`.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    pub files: Vec<PathBuf>,
    pub settings: Vec<String>,
}

impl Layers {
    pub fn add(&mut self, table: &Node) -> Result<()> {
        for entry in table.flattened(&[])? {
            match entry.key.as_str() {
                "format" => entry.check_format()?,
                _ => self.set(&entry)?,
            }
        }
        Ok(())
    }

    /// Adds a rules file. The name `default` stands for the built-in rules.
    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        if path == Path::new("default") {
            return self.add(&Node::document(&Source::new("default", super::DEFAULT_FILE))?);
        }
        self.files.push(path.to_owned());
        self.add(&Node::document(&file::read(path)?)?)
    }

    /// Adds the command line's layers, and returns the keys that they set.
    pub fn add_overrides(&mut self, overrides: &Overrides) -> Result<Vec<String>> {
        let before = self.rules.clone();
        for path in &overrides.files {
            self.add_file(path)?;
        }
        // A file may well repeat a value, as the output of `tutelage rules` does; that sets nothing.
        let mut set: Vec<String> = before
            .changes(&self.rules)
            .into_iter()
            .filter(|change| change.before.is_some())
            .map(|change| change.key)
            .collect();
        for setting in &overrides.settings {
            let (key, value) = setting.split_once('=').ok_or_else(|| {
                Error::input(format!(
                    "--set {} needs a key and a value, as in --set chart.committed=-2",
                    words::quoted(setting)
                ))
            })?;
            let place = Source::new("--set", setting).place(0..key.len());
            let entry = Entry { key: name::normal(key), place, node: Node::typed("--set", value)? };
            self.set(&entry)?;
            set.push(entry.key);
        }
        Ok(set)
    }

    fn set(&mut self, entry: &Entry) -> Result<()> {
        if entry.key.starts_with("dice.")
            && Some(entry.node.to_string()) != self.rules.written(&entry.key)
        {
            self.dice_changed = Some(entry.node.place.clone());
        }
        self.rules.read(entry)
    }

    pub fn finish(self) -> Result<Rules> {
        match (self.rules.check(), self.dice_changed) {
            (Err(error), Some(place)) => Err(error.at(&place)),
            (checked, _) => checked.map(|()| self.rules),
        }
    }
}

impl Overrides {
    /// The built-in rules under these overrides.
    pub fn rules(&self) -> Result<Rules> {
        let mut layers = Layers::default();
        layers.add_overrides(self)?;
        layers.finish()
    }
}
