//! Carrying a renamed thing's references along, and taking a removed thing's dependents with it.

use toml_edit::{Array, Value};

use super::outline::{Outline, TARGET};
use super::path::{PathStep, path_key};
use super::references::{RowGroup, WhenEmpty};
use super::toml_text::TomlText;
use crate::error::Result;

/// What must change in a scenario along with a thing, and that in words.
#[derive(Default)]
pub struct Dependents {
    pub said: Vec<String>,
    values: Vec<NewValue>,
    /// Targets and rows.
    removed: Vec<Vec<PathStep>>,
}

struct NewValue {
    path: Vec<PathStep>,
    value: Option<Value>,
}

/// One name is written alone, unless it was in a list.
fn names_value(mut names: Vec<String>, was_list: bool) -> Value {
    match names.pop() {
        Some(only) if names.is_empty() && !was_list => only.into(),
        last => Array::from_iter(names.into_iter().chain(last)).into(),
    }
}

impl Dependents {
    /// Of the study, the group or the row at this `path`.
    pub fn of_removal(outline: &Outline, path: &[PathStep]) -> Self {
        let mut dependents = Self::default();
        for target in outline.targets_about(path) {
            dependents.remove(&target.path, outline.say_target(target));
        }
        if let (Some(group), [_, _, _, PathStep::Index(_)]) = (outline.group_at(path), path) {
            dependents.follow_label(&group, path, None);
        }
        dependents
    }

    /// Of the value at this `path`, which is as in the outline `after` now. There are none unless it is a label.
    pub fn of_renaming(before: &Outline, after: &Outline, path: &[PathStep]) -> Self {
        let mut dependents = Self::default();
        if let [row @ .., PathStep::Key(_)] = path
            && let Some((old, new)) = before.group_at(path).zip(after.group_at(path))
            && let Some(label) = new
                .label(row)
                .filter(|&label| Some(label) != old.label(row))
        {
            dependents.follow_label(&old, row, Some(label));
        }
        dependents
    }

    pub fn of_house_row(outline: &Outline, row: &str) -> Self {
        let mut dependents = Self::default();
        for path in outline.uses_of_house_row(row) {
            let Some(table) = outline.table(&path[..2]) else {
                continue;
            };
            if table.is(TARGET) {
                dependents.remove(&table.path, outline.say_target(table));
                continue;
            }
            let study = outline
                .studies
                .iter()
                .find(|study| study.path == table.path);
            dependents.tell(format!(
                "its use in {}",
                study.map_or("a study", |study| &study.name)
            ));
            dependents.values.push(NewValue { path, value: None });
        }
        dependents
    }

    fn tell(&mut self, said: String) {
        if !self.said.contains(&said) {
            self.said.push(said);
        }
    }

    fn remove(&mut self, path: &[PathStep], said: String) {
        if !self.removed.iter().any(|removed| removed == path) {
            self.removed.push(path.to_vec());
        }
        self.tell(said);
    }

    /// Gives each reference to a `row` its `new` label, or with none takes it out.
    fn follow_label(&mut self, group: &RowGroup<'_>, row: &[PathStep], new: Option<&str>) {
        let Some(label) = group.label(row) else {
            return;
        };
        // A namesake still answers to it.
        if group
            .labels()
            .iter()
            .filter(|other| *other == label)
            .count()
            > 1
        {
            return;
        }
        for list in group.lists() {
            let before = group.names_in(&list);
            let follow = |typed: &String| match group.rest_after(label, typed) {
                Some(adds) => new.map(|new| format!("{new}{adds}")),
                None => Some(typed.clone()),
            };
            let after: Vec<String> = before.iter().filter_map(follow).collect();
            if after == before {
                continue;
            }
            let was_list = group.outline.lists.contains_key(&path_key(&list.path));
            let value = match list.when_empty {
                _ if !after.is_empty() => Some(names_value(after, was_list)),
                WhenEmpty::KeyGoes => None,
                WhenEmpty::SaysNone => Some("none".into()),
                WhenEmpty::OwnerGoes => {
                    self.remove(&list.owner, list.said);
                    continue;
                }
            };
            self.tell(format!("its place in {}", list.said));
            self.values.push(NewValue {
                path: list.path,
                value,
            });
        }
    }

    pub fn apply(&self, text: &mut TomlText) -> Result<()> {
        for NewValue { path, value } in &self.values {
            text.set(path, value.clone())?;
        }
        // From the back, so that the positions of the others hold.
        let mut removed = self.removed.clone();
        removed.sort_by_key(|path| match path.last() {
            Some(PathStep::Index(index)) => std::cmp::Reverse(*index),
            _ => std::cmp::Reverse(0),
        });
        removed.iter().try_for_each(|path| text.remove(path))
    }
}
