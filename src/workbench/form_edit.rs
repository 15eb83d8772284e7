//! The changes that a form asks for, made in the text of the scenario or the rules.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::inline::inline;
use super::outline::Outline;
use super::path::{PathStep, with_index, with_key};
use super::retarget::retarget;
use super::toml_text::TomlText;
use super::typed_value::{self, Shape};
use super::work::{FileRole, Work};
use crate::commands::Files;
use crate::error::Result;

#[derive(Deserialize)]
pub struct FormEdit {
    role: FileRole,
    path: Vec<PathStep>,
    #[serde(flatten)]
    action: EditAction,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", tag = "do")]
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
    /// Takes a group's rows from this file of the folder. The settings of an earlier roster stay.
    UseRoster {
        file: String,
    },
    /// Copies a roster's rows into the scenario.
    Inline,
}

pub fn apply_all(edits: &[FormEdit], work: &Work, saved: &Files) -> Result<Work> {
    let mut work = work.clone();
    for edit in edits {
        match edit.role {
            FileRole::Rules => edit.apply_to_rules(&mut work, saved)?,
            FileRole::Scenario => edit.apply_to_scenario(&mut work, saved)?,
        }
    }
    Ok(work)
}

impl FormEdit {
    fn apply_to_rules(&self, work: &mut Work, saved: &Files) -> Result<()> {
        let mut text = TomlText::parse(&work.rules.text)?;
        self.make(&mut text, &Outline::default(), work, saved)?;
        work.rules.text = text.finish()?;
        Ok(())
    }

    fn apply_to_scenario(&self, work: &mut Work, saved: &Files) -> Result<()> {
        let before = &work.scenario.text;
        let mut text = TomlText::parse(before)?;
        let old = Outline::of(before)?;
        self.make(&mut text, &old, work, saved)?;
        work.scenario.text = retarget(before, text.finish()?, &self.path)?;
        Ok(())
    }

    /// The edit itself, in a `text` that has this `outline`.
    fn make(
        &self,
        text: &mut TomlText,
        outline: &Outline,
        work: &Work,
        saved: &Files,
    ) -> Result<()> {
        let path = &self.path;
        let roster = outline.rosters.iter().find(|group| group.path == *path);
        match &self.action {
            EditAction::Set { text: typed, shape } => {
                text.set(path, typed_value::value(typed, *shape)?)
            }
            EditAction::Remove => text.remove(path),
            EditAction::Add { values } => {
                let added = with_index(path, text.add(path)?);
                for (key, typed) in values {
                    let value = typed_value::value(typed.as_str().unwrap_or_default(), Shape::One)?;
                    text.set(&with_key(&added, key), value)?;
                }
                Ok(())
            }
            EditAction::UseRoster { file } => {
                let file = Some(work.name_from_scenario(file).into());
                match path.split_last() {
                    Some((PathStep::Key(group), table))
                        if outline
                            .value(&with_key(table, &format!("{group}.file")))
                            .is_some() =>
                    {
                        text.set(&with_key(table, &format!("{group}.file")), file)
                    }
                    _ => text.set(path, file),
                }
            }
            EditAction::Inline => match roster {
                Some(group) => inline(text, group, &work.load(saved)?),
                None => Ok(()),
            },
        }
    }
}
