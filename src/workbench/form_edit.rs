//! One change that a form asks for, made in the text of the scenario or the rules.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::edit::{PathStep, TomlText, with_index, with_key};
use super::inline::inline;
use super::outline::Outline;
use super::retarget::retarget;
use super::typed_value::{self, Shape};
use super::work::Work;
use crate::commands::Files;
use crate::error::Result;

#[derive(Deserialize)]
pub struct FormEdit {
    #[serde(rename = "paper")]
    file: FileRole,
    path: Vec<PathStep>,
    #[serde(flatten)]
    action: EditAction,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FileRole {
    Scenario,
    Rules,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", tag = "do")]
enum EditAction {
    Set {
        text: String,
        shape: Shape,
    },
    /// A table or a row, with these keys.
    Add {
        values: Map<String, Value>,
    },
    Remove,
    /// Copies a roster's rows into the scenario.
    Inline,
}

impl FormEdit {
    /// If it fails, the work is as it was.
    pub fn apply(&self, work: &mut Work, saved: &Files) -> Result<()> {
        match self.file {
            FileRole::Rules => work.rules.text = self.edited(&work.rules.text, work, saved)?,
            FileRole::Scenario => {
                let before = &work.scenario.text;
                let after = self.edited(before, work, saved)?;
                work.scenario.text = retarget(before, after, &self.path)?;
            }
        }
        Ok(())
    }

    fn edited(&self, before: &str, work: &Work, saved: &Files) -> Result<String> {
        let path = &self.path;
        let mut text = TomlText::parse(before)?;
        match &self.action {
            EditAction::Set { text: typed, shape } => {
                text.set(path, typed_value::value(typed, *shape))?
            }
            EditAction::Remove => text.remove(path)?,
            EditAction::Add { values } => {
                let added = with_index(path, text.add(path)?);
                for (key, typed) in values {
                    let value = typed_value::value(typed.as_str().unwrap_or_default(), Shape::One);
                    text.set(&with_key(&added, key), value)?;
                }
            }
            EditAction::Inline => {
                let outline = Outline::of(before)?;
                if let Some(group) = outline.rosters.iter().find(|group| group.path == *path) {
                    inline(&mut text, group, &work.load(saved)?)?;
                }
            }
        }
        Ok(text.finish())
    }
}
