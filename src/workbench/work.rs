//! What is on the bench: a scenario, and a rules file laid over its own rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::work_folder::WorkFolder;
use crate::error::{Result, Source};
use crate::rules::Rules;
use crate::scenario::file::FileCache;
use crate::scenario::overrides::Overrides;
use crate::scenario::{Scenario, ScenarioSource};

#[derive(Clone, Serialize, Deserialize)]
pub struct OpenFile {
    /// Its path from the workbench's folder, where it need not be yet.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    pub scenario: OpenFile,
    pub rules: OpenFile,
}

impl Work {
    /// The files in the folder, but with this text for the `rules`.
    pub fn file_cache(&self, work_folder: &Arc<WorkFolder>, rules: &str) -> FileCache {
        let (work_folder, own, bytes) = (
            Arc::clone(work_folder),
            PathBuf::from(&self.rules.name),
            Arc::new(rules.as_bytes().to_vec()),
        );
        FileCache::with(move |path| {
            if path == own {
                Ok(Arc::clone(&bytes))
            } else {
                work_folder.read(path)
            }
        })
    }

    fn origin(&self, work_folder: &Arc<WorkFolder>, scenario: &str, rules: &str) -> ScenarioSource {
        ScenarioSource::text(
            Path::new(&self.scenario.name),
            Source::new(&self.scenario.name, scenario),
            self.file_cache(work_folder, rules),
        )
    }

    fn overrides(&self) -> Overrides {
        Overrides {
            files: vec![self.rules.name.clone().into()],
            settings: Vec::new(),
        }
    }

    pub fn load(&self, work_folder: &Arc<WorkFolder>) -> Result<Scenario> {
        self.origin(work_folder, &self.scenario.text, &self.rules.text)
            .load(&self.overrides())
    }

    /// The rules in force if the rules file held this `text`.
    pub fn rules_with(&self, work_folder: &Arc<WorkFolder>, text: &str) -> Result<Rules> {
        self.origin(work_folder, &self.scenario.text, text)
            .rules(&self.overrides())
    }

    pub fn rules(&self, work_folder: &Arc<WorkFolder>) -> Result<Rules> {
        self.rules_with(work_folder, &self.rules.text)
    }

    /// The flags that give a command these rules. A command that takes the scenario has its rules already.
    pub fn rule_flags(
        &self,
        work_folder: &Arc<WorkFolder>,
        takes_scenario: bool,
    ) -> Result<Vec<String>> {
        let (now, saved) = (
            self.rules(work_folder)?,
            work_folder.text(&self.rules.name).ok(),
        );
        let (scenario, on_disk) = (
            if takes_scenario {
                &self.scenario.text[..]
            } else {
                ""
            },
            saved.as_deref().unwrap_or_default(),
        );
        let plain = self
            .origin(work_folder, scenario, on_disk)
            .rules(&Overrides::default())
            .unwrap_or_default();
        let with_file = saved.as_ref().and_then(|saved| {
            self.origin(work_folder, scenario, saved)
                .rules(&self.overrides())
                .ok()
        });
        let set = |change: crate::rules::print::Change| {
            Some([
                "--set".to_owned(),
                format!("{}={}", change.key, change.after?.replace([' ', '"'], "")),
            ])
        };
        Ok(match plain != now && with_file.as_ref() == Some(&now) {
            true => vec!["--rules".to_owned(), self.rules.name.clone()],
            false => plain
                .changes(&now)
                .into_iter()
                .filter_map(set)
                .flatten()
                .collect(),
        })
    }
}
