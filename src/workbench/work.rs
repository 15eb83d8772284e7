//! What is on the bench: a scenario, and a rules file laid over its own rules.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::outline::Outline;
use crate::commands::Files;
use crate::error::{Result, Source};
use crate::rules::Rules;
use crate::scenario::file::Bytes;
use crate::scenario::overrides::Overrides;
use crate::scenario::{Scenario, ScenarioSource};

/// Stands for the rules in force, written out in full, where a command is handed no scenario.
const WHOLE_RULES: &str = "rules.toml";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FileRole {
    Scenario,
    Rules,
}

impl FileRole {
    pub fn other(self) -> Self {
        match self {
            Self::Scenario => Self::Rules,
            Self::Rules => Self::Scenario,
        }
    }
}

impl std::fmt::Display for FileRole {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Scenario => "scenario",
            Self::Rules => "rules",
        })
    }
}

/// A file's text, saved or not.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenFile {
    /// Its path from the workbench's folder, where it need not be yet.
    pub name: String,
    pub text: String,
}

/// Its methods are handed the files as they are `saved`, and read its own texts in their place.
#[derive(Clone, PartialEq, Serialize)]
pub struct Work {
    pub scenario: OpenFile,
    pub rules: OpenFile,
}

/// For a command that takes rules and no scenario: the files to hand it, and its request's rules.
pub struct RulesInput {
    pub files: Files,
    pub rules: Overrides,
}

impl Work {
    /// The files as they would be if the work were saved.
    pub fn files(&self, saved: &Files) -> Files {
        self.with_rules_text(saved, &self.rules.text)
            .with_text(&self.scenario.name, &self.scenario.text)
    }

    /// The scenario may reach the rules file by another way, such as `../house.toml`.
    fn with_rules_text(&self, saved: &Files, text: &str) -> Files {
        let saved = saved.cache();
        let name = PathBuf::from(&self.rules.name);
        let bytes = Bytes::new(text.into());
        Files::with(move |path| {
            if without_detours(path) == name {
                Ok(Bytes::clone(&bytes))
            } else {
                saved.bytes(path)
            }
        })
    }

    /// The path from the workbench's folder of a file that the scenario has this `name` for.
    pub fn path_of(&self, name: &str) -> PathBuf {
        without_detours(&Path::new(&self.scenario.name).with_file_name(name))
    }

    /// The other way round: how the scenario must name the file at this `path`.
    pub fn name_from_scenario(&self, path: &str) -> String {
        let Some((folder, _)) = self.scenario.name.rsplit_once('/') else {
            return path.to_owned();
        };
        match path.strip_prefix(&format!("{folder}/")) {
            Some(beside) => beside.to_owned(),
            None => "../".repeat(folder.split('/').count()) + path,
        }
    }

    pub fn is_rules_file(&self, path: &Path) -> bool {
        without_detours(path) == Path::new(&self.rules.name)
    }

    pub fn rules_named_by_scenario(&self) -> Option<PathBuf> {
        Some(self.path_of(Outline::of(&self.scenario.text).ok()?.rules_file()?))
    }

    /// The rules file and the rosters that the scenario names.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let outline = Outline::of(&self.scenario.text).unwrap_or_default();
        let rosters = outline
            .rosters
            .iter()
            .map(|roster| roster.reference.file.as_str());
        rosters
            .chain(outline.rules_file())
            .map(|name| self.path_of(name))
            .collect()
    }

    /// What lays the rules file over the scenario's own rules.
    pub fn overrides(&self) -> Overrides {
        rules_file(&self.rules.name)
    }

    /// As if the two files held these texts.
    fn source(&self, saved: &Files, scenario: &str, rules: &str) -> ScenarioSource {
        ScenarioSource::text(
            Path::new(&self.scenario.name),
            Source::new(&self.scenario.name, scenario),
            self.with_rules_text(saved, rules).cache(),
        )
    }

    pub fn scenario_source(&self, saved: &Files) -> ScenarioSource {
        self.source(saved, &self.scenario.text, &self.rules.text)
    }

    pub fn load(&self, saved: &Files) -> Result<Scenario> {
        self.scenario_source(saved).load(&self.overrides())
    }

    /// The rules in force if the rules file held this `text`.
    pub fn rules_with(&self, saved: &Files, text: &str) -> Result<Rules> {
        let source = self.source(saved, &self.scenario.text, text);
        source.rules(&self.overrides())
    }

    pub fn rules(&self, saved: &Files) -> Result<Rules> {
        self.rules_with(saved, &self.rules.text)
    }

    pub fn rules_input(&self, saved: &Files) -> Result<RulesInput> {
        let rules = self.rules(saved)?;
        Ok(RulesInput {
            files: saved.with_text(WHOLE_RULES, &rules.lines(rules.keys())),
            rules: rules_file(WHOLE_RULES),
        })
    }

    /// The flags that give these rules to a command in a terminal: `--rules` if the saved file would
    /// do, and otherwise a `--set` for each change.
    pub fn rule_flags(&self, saved: &Files) -> Result<Vec<String>> {
        self.rule_flags_over("", saved)
    }

    /// The same for a command that takes the scenario, and so has that file's rules already.
    pub fn rule_flags_with_scenario(&self, saved: &Files) -> Result<Vec<String>> {
        self.rule_flags_over(&self.scenario.text, saved)
    }

    fn rule_flags_over(&self, scenario: &str, saved: &Files) -> Result<Vec<String>> {
        let wanted = self.rules(saved)?;
        let saved_rules = saved.cache().text(Path::new(&self.rules.name)).ok();
        let saved_text = saved_rules.as_ref().map_or("", |source| &source.text);
        let source = self.source(saved, scenario, saved_text);

        let without_flags = source.rules(&Overrides::default()).unwrap_or_default();
        let is_file_enough = saved_rules.is_some()
            && source
                .rules(&self.overrides())
                .is_ok_and(|rules| rules == wanted);
        if without_flags != wanted && is_file_enough {
            return Ok(vec!["--rules".to_owned(), self.rules.name.clone()]);
        }
        let mut flags = Vec::new();
        for change in without_flags.changes(&wanted) {
            if let Some(value) = change.after {
                flags.push("--set".to_owned());
                flags.push(format!("{}={}", change.key, value.replace([' ', '"'], "")));
            }
        }
        Ok(flags)
    }
}

/// `a/../b` is `b`.
fn without_detours(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}

fn rules_file(name: &str) -> Overrides {
    Overrides {
        files: vec![name.into()],
        settings: Vec::new(),
    }
}
