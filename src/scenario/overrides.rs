//! Rules files and `--set`, laid over the built-in rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::FileCache;
use crate::error::{Error, Result, Source};
use crate::input::name;
use crate::input::tree::{Entry, Node};
use crate::rules::layers::Layers;
use crate::rules::{DEFAULT_FILE, Rules};
use crate::words;

/// What the command line lays over any other rules: `--rules`, then `--set`.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    pub files: Vec<PathBuf>,
    pub settings: Vec<String>,
}

/// Layers of rules, and the cache that their files are read through.
#[derive(Default)]
pub struct RuleFiles {
    pub rules: Layers,
    file_cache: Arc<FileCache>,
}

impl RuleFiles {
    pub fn on(file_cache: Arc<FileCache>) -> Self {
        Self {
            rules: Layers::default(),
            file_cache,
        }
    }

    /// Adds a rules file. The name `default` stands for the built-in rules.
    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        if path == Path::new("default") {
            return Node::read(&Source::new("default", DEFAULT_FILE), |node| {
                self.rules.add(node)
            });
        }
        Node::read(&self.file_cache.text(path)?, |node| self.rules.add(node))
    }

    /// Adds the command line's layers, and returns the keys that `--set` names. A study that sweeps one
    /// of those would ignore it, whereas a rules file only takes the book's place.
    pub fn add_overrides(&mut self, overrides: &Overrides) -> Result<Vec<String>> {
        for path in &overrides.files {
            self.add_file(path)?;
        }
        let mut set = Vec::new();
        for setting in &overrides.settings {
            let (key, value) = setting.split_once('=').ok_or_else(|| {
                Error::input(format!(
                    "--set {} needs a key and a value, as in --set chart.committed=-2",
                    words::quoted(setting)
                ))
            })?;
            let place = Source::new("--set", setting).place(0..key.len());
            let entry = Entry {
                key: name::normal(key),
                place,
                node: Node::typed("--set", value)?,
            };
            self.rules.set(&entry)?;
            set.push(entry.key);
        }
        Ok(set)
    }
}

impl Overrides {
    /// The built-in rules under these overrides.
    pub fn rules(&self) -> Result<Rules> {
        let mut layers = RuleFiles::default();
        layers.add_overrides(self)?;
        layers.rules.finish()
    }
}
