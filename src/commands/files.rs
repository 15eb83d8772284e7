//! Where a command reads scenarios, rules files and rosters.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Result;
use crate::rules::Rules;
use crate::scenario::ScenarioSource;
use crate::scenario::file::{Bytes, FileCache};
use crate::scenario::overrides::{Overrides, RuleFiles};

/// Each file is read once, and clones share what has been read.
#[derive(Clone)]
pub struct Files(Arc<FileCache>);

impl Files {
    pub fn on_disk() -> Self {
        Self(Arc::default())
    }

    pub fn with(read: impl Fn(&Path) -> Result<Bytes> + Send + Sync + 'static) -> Self {
        Self(Arc::new(FileCache::with(read)))
    }

    /// The same files, but with this `text` at `path`, whether or not a file is there.
    pub fn with_text(&self, path: impl Into<PathBuf>, text: &str) -> Self {
        let others = self.clone();
        let replaced = path.into();
        let bytes = Bytes::new(text.into());
        Self::with(move |path| {
            if path == replaced {
                Ok(Arc::clone(&bytes))
            } else {
                others.0.bytes(path)
            }
        })
    }

    /// For a reader that wants a cache of its own.
    pub fn cache(&self) -> FileCache {
        let files = self.clone();
        FileCache::with(move |path| files.0.bytes(path))
    }

    /// Every file that has been read.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.paths()
    }

    pub fn scenario(&self, path: &Path) -> Result<ScenarioSource> {
        Ok(ScenarioSource::text(path, self.0.text(path)?, self.cache()))
    }

    /// The built-in rules, ready for files to be laid over them.
    pub fn rule_layers(&self) -> RuleFiles {
        RuleFiles::on(Arc::clone(&self.0))
    }

    /// The built-in rules under these overrides.
    pub fn rules(&self, overrides: &Overrides) -> Result<Rules> {
        let mut layers = self.rule_layers();
        layers.add_overrides(overrides)?;
        layers.rules.finish()
    }
}
