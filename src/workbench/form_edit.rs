//! The changes that a form asks for, made in the text of the scenario or the rules.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::dependents::Dependents;
use super::inline::inline;
use super::missing_skills;
use super::outline::Outline;
use super::path::{PathStep, with_index, with_key};
use super::retarget::retarget;
use super::toml_text::TomlText;
use super::typed_value::{self, Shape};
use super::work::{FileRole, Work};
use crate::commands::Files;
use crate::error::Result;

const HOUSE_ROW: &str = "chart.house.";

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
    /// Adds to a campaign's skills those that its cast names.
    AddMissingSkills,
}

/// The work after some edits.
pub struct Edited {
    pub work: Work,
    /// In words: what went, or is broken, since it depended on something that they removed.
    pub dependents: Vec<String>,
    pub remark: Option<String>,
    /// They renamed or removed something that a spreadsheet could name.
    is_name_gone: bool,
}

pub fn apply_all(edits: &[FormEdit], work: &Work, saved: &Files) -> Result<Edited> {
    let mut edited = Edited {
        work: work.clone(),
        dependents: Vec::new(),
        remark: None,
        is_name_gone: false,
    };
    for edit in edits {
        match edit.role {
            FileRole::Rules => edit.apply_to_rules(&mut edited, saved)?,
            FileRole::Scenario => edit.apply_to_scenario(&mut edited, saved)?,
        }
    }
    if edited.is_name_gone
        && let Some(file) = broken_file(work, &edited.work, saved)
    {
        if edits
            .iter()
            .any(|edit| matches!(edit.action, EditAction::Remove))
        {
            edited.dependents.push(format!(
                "{file}, in which you would have to remove it yourself"
            ));
        } else {
            edited.remark = Some(format!(
                "{file} still has the old name. Change it there too, or undo this."
            ));
        }
    }
    Ok(edited)
}

/// The spreadsheet or log that was read `before`, and is refused `after`.
fn broken_file(before: &Work, after: &Work, saved: &Files) -> Option<String> {
    if after.named_files().is_empty() {
        return None;
    }
    let file = after.load(saved).err()?.place?.source.name.clone();
    let is_other = file != after.scenario.name && file != after.rules.name;
    (is_other && before.load(saved).is_ok()).then_some(file)
}

impl FormEdit {
    fn apply_to_rules(&self, edited: &mut Edited, saved: &Files) -> Result<()> {
        let work = &mut edited.work;
        let mut text = TomlText::parse(&work.rules.text)?;
        self.make(&mut text, &Outline::default(), work, saved)?;
        work.rules.text = text.finish()?;

        // The scenario's own rules may have the house row too, and then it is not gone.
        if let (EditAction::Remove, [PathStep::Key(key)]) = (&self.action, &self.path[..])
            && let Some(row) = key.strip_prefix(HOUSE_ROW)
            && work
                .rules(saved)
                .is_ok_and(|rules| rules.number(key).is_none())
        {
            let dependents = Dependents::of_house_row(&Outline::of(&work.scenario.text)?, row);
            let mut scenario = TomlText::parse(&work.scenario.text)?;
            dependents.apply(&mut scenario)?;
            work.scenario.text = scenario.finish()?;
            edited.dependents.extend(dependents.said);
            edited.is_name_gone = true;
        }
        Ok(())
    }

    fn apply_to_scenario(&self, edited: &mut Edited, saved: &Files) -> Result<()> {
        let before = &edited.work.scenario.text;
        let mut text = TomlText::parse(before)?;
        let old = Outline::of(before)?;
        self.make(&mut text, &old, &edited.work, saved)?;
        let label = |outline: &Outline| {
            let group = outline.group_at(&self.path)?;
            group.label(self.path.get(..4)?).map(str::to_owned)
        };
        match self.action {
            EditAction::Remove => {
                let dependents = Dependents::of_removal(&old, &self.path);
                dependents.apply(&mut text)?;
                edited.dependents.extend(dependents.said);
                edited.is_name_gone |= self.path.len() == 4 && label(&old).is_some();
            }
            EditAction::Set { .. } => {
                if let Ok(new) = Outline::of(text.as_str()) {
                    Dependents::of_renaming(&old, &new, &self.path).apply(&mut text)?;
                    edited.is_name_gone |= label(&old) != label(&new);
                }
            }
            _ => {}
        }
        edited.work.scenario.text = retarget(before, text.finish()?, &self.path)?;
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
                let value = match outline.group_named_at(path) {
                    // A label may have a comma in it, so the labels that there are come first.
                    Some(group)
                        if *shape == Shape::Many && !typed.trim_start().starts_with('[') =>
                    {
                        typed_value::names(group.split_typed(typed))
                    }
                    _ => typed_value::value(typed, *shape)?,
                };
                text.set(path, value)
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
            EditAction::AddMissingSkills => missing_skills::add(text, path, work, saved),
            EditAction::Inline => match roster {
                Some(group) => inline(text, group, &work.load(saved)?),
                None => Ok(()),
            },
        }
    }
}
