//! What is on the bench: a scenario, and a rules file laid over its own rules.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::commands::Files;
use crate::error::{Result, Source};
use crate::rules::Rules;
use crate::scenario::overrides::Overrides;
use crate::scenario::{Scenario, ScenarioSource};

/// Stands for the rules in force, written out in full, where a command is handed no scenario.
const WHOLE_RULES: &str = "rules.toml";

/// A file as the page holds it, saved or not.
#[derive(Clone, Serialize, Deserialize)]
pub struct OpenFile {
    /// Its path from the workbench's folder, where it need not be yet.
    pub name: String,
    pub text: String,
}

/// Its methods are handed the files as they are `saved`, and read its own texts in their place.
#[derive(Clone, Serialize, Deserialize)]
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
        saved
            .with_text(&self.rules.name, &self.rules.text)
            .with_text(&self.scenario.name, &self.scenario.text)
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
            saved.with_text(&self.rules.name, rules).cache(),
        )
    }

    pub fn load(&self, saved: &Files) -> Result<Scenario> {
        let source = self.source(saved, &self.scenario.text, &self.rules.text);
        source.load(&self.overrides())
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
    /// do, and otherwise a `--set` for each change. One that `takes_scenario` has that file's rules already.
    pub fn rule_flags(&self, saved: &Files, takes_scenario: bool) -> Result<Vec<String>> {
        let wanted = self.rules(saved)?;
        let scenario = if takes_scenario {
            &self.scenario.text
        } else {
            ""
        };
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

fn rules_file(name: &str) -> Overrides {
    Overrides {
        files: vec![name.into()],
        settings: Vec::new(),
    }
}
