//! Which values of a scenario name a study, a row or a house row, and so depend on it.

use super::outline::{Outline, TableOutline};
use super::path::{PathStep, path_key, with_key};
use crate::campaign::check::CastList;
use crate::input::choice::Choice;
use crate::input::name;
use crate::scenario::campaign::log::LOG;
use crate::scenario::campaign::{self, names};
use crate::scenario::group::GROUPS;
use crate::words;

/// The most pieces between commas that are tried as one label.
const MOST_PARTS: usize = 8;
/// The keys of a target's tables that pick rows, and that of the study that they pick them in.
const FILTERS: [(&str, &str); 3] = [
    ("where", "study"),
    ("minus", "study"),
    ("against.where", "against.study"),
];

/// A value that holds the labels of one group's rows.
pub struct LabelList {
    pub path: Vec<PathStep>,
    /// The target or the row that has it.
    pub owner: Vec<PathStep>,
    /// Such as "the target "Easy"" or "what soldier wants".
    pub said: String,
    /// What is left of the owner without any of those labels.
    pub when_empty: WhenEmpty,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WhenEmpty {
    /// It would mean something else, as a target does without its filter.
    OwnerGoes,
    KeyGoes,
    /// Left out, the key would mean all.
    SaysNone,
}

/// A group of rows in a study or a campaign.
pub struct RowGroup<'a> {
    pub outline: &'a Outline,
    pub table: &'a TableOutline,
    pub key: &'a str,
}

impl Outline {
    /// The study that a target's `study` or `against.study` means, which need not be written.
    fn study_meant(&self, target: &TableOutline, key: &str) -> Option<&[PathStep]> {
        let written = |key| self.value(&with_key(&target.path, key));
        let position = match written(key).or(written("study")) {
            Some(typed) => name::position(typed, self.studies.iter().map(|study| &study.name))?,
            None if self.studies.len() == 1 => 0,
            None => return None,
        };
        Some(&self.studies[position].path)
    }

    pub fn targets_about(&self, study: &[PathStep]) -> impl Iterator<Item = &TableOutline> {
        self.targets().filter(move |target| {
            let mut keys = ["study", "against.study"].into_iter();
            keys.any(|key| self.study_meant(target, key) == Some(study))
        })
    }

    pub fn say_target(&self, target: &TableOutline) -> String {
        match (
            self.value(&with_key(&target.path, "name")),
            &target.path[..],
        ) {
            (Some(name), _) => format!("the target {}", words::quoted(name)),
            (None, [_, PathStep::Index(index)]) => format!("target {}", index + 1),
            _ => "a target".to_owned(),
        }
    }

    /// Every value that says whether this house row applies, or that sweeps it.
    pub fn uses_of_house_row(&self, row: &str) -> Vec<Vec<PathStep>> {
        let ending = format!("house.{row}");
        let paths = self
            .values
            .keys()
            .filter_map(|key| serde_json::from_str::<Vec<PathStep>>(key).ok());
        let is_use = |path: &Vec<PathStep>| {
            path.len() > 1
                && matches!(path.last(), Some(PathStep::Key(key)) if key.ends_with(&ending))
        };
        paths.filter(is_use).collect()
    }

    /// The group that a `path` leads into, such as `["training", 0, "teachers", 2]`.
    pub fn group_at<'a>(&'a self, path: &'a [PathStep]) -> Option<RowGroup<'a>> {
        let [_, _, PathStep::Key(key), ..] = path else {
            return None;
        };
        let table = self
            .table(&path[..2])
            .filter(|table| table.has_group(key))?;
        Some(RowGroup {
            outline: self,
            table,
            key,
        })
    }

    /// The group whose labels the value at this `path` holds, whether or not it is set yet.
    pub fn group_named_at(&self, path: &[PathStep]) -> Option<RowGroup<'_>> {
        let mut keys: Vec<&'static str> = GROUPS.iter().map(|group| group.key).collect();
        keys.extend(CastList::WORDS);
        let groups = self.tables.iter().flat_map(|table| {
            let keys = keys.iter().filter(|key| table.has_group(key));
            keys.map(move |&key| RowGroup {
                outline: self,
                table,
                key,
            })
        });
        groups
            .into_iter()
            .find(|group| group.lists().iter().any(|list| list.path == path))
    }
}

impl RowGroup<'_> {
    /// The names under which a target may pick its rows.
    fn filter_keys(&self) -> Vec<&'static str> {
        if self.table.is(campaign::TABLE) {
            let strategies = CastList::Strategies;
            let is_strategies = self.key == strategies.word();
            return [strategies.noun(), strategies.word()]
                .into_iter()
                .filter(|_| is_strategies)
                .collect();
        }
        let group = GROUPS.iter().filter(|group| group.key == self.key);
        let mut keys: Vec<_> = group
            .flat_map(|group| [group.column, group.noun, group.key])
            .collect();
        keys.dedup();
        keys
    }

    fn noun(&self) -> &'static str {
        match GROUPS.iter().find(|group| group.key == self.key) {
            Some(group) => group.noun,
            None => CastList::from_word(self.key).map_or("row", CastList::noun),
        }
    }

    pub fn label(&self, row: &[PathStep]) -> Option<&str> {
        let keys = [
            "label",
            "name",
            self.noun(),
            &format!("{}_name", self.noun()),
        ]
        .map(str::to_owned);
        keys.iter()
            .find_map(|key| self.outline.value(&with_key(row, key)))
    }

    pub fn labels(&self) -> Vec<String> {
        let rows = self.table.rows(self.key);
        rows.filter_map(|row| self.label(&row).map(str::to_owned))
            .collect()
    }

    /// Every place that could hold its labels.
    pub fn lists(&self) -> Vec<LabelList> {
        let outline = self.outline;
        let mut lists = Vec::new();
        for target in outline.targets() {
            for (filter, study_key) in FILTERS {
                if outline.study_meant(target, study_key) != Some(&self.table.path) {
                    continue;
                }
                lists.extend(self.filter_keys().into_iter().map(|key| LabelList {
                    path: with_key(&target.path, &format!("{filter}.{key}")),
                    owner: target.path.clone(),
                    said: outline.say_target(target),
                    when_empty: WhenEmpty::OwnerGoes,
                }));
            }
        }
        if self.table.is(campaign::TABLE) {
            self.add_lists_in_cast(&mut lists);
        }
        lists
    }

    fn add_lists_in_cast(&self, lists: &mut Vec<LabelList>) {
        use WhenEmpty::*;
        let places: &[(&str, &str, WhenEmpty)] = match CastList::from_word(self.key) {
            Some(CastList::Skills) => &[
                ("party", "wants", KeyGoes),
                ("party", "knows", KeyGoes),
                ("teachers", "teaches", SaysNone),
                (LOG, "skill", OwnerGoes),
            ],
            Some(CastList::Party) => &[(LOG, "character", OwnerGoes)],
            Some(CastList::Teachers) => &[(LOG, "teacher", KeyGoes)],
            _ => &[],
        };
        for &(group, key, when_empty) in places {
            let holders = RowGroup {
                key: group,
                ..*self
            };
            for (number, row) in (1..).zip(self.table.rows(group)) {
                let said = match holders.label(&row) {
                    Some(who) if group != LOG => format!("what {who} {key}"),
                    _ => format!("row {number} of the {group}"),
                };
                lists.push(LabelList {
                    path: with_key(&row, key),
                    owner: row,
                    said,
                    when_empty,
                });
            }
        }
    }

    /// The names that a `list` holds now.
    pub fn names_in(&self, list: &LabelList) -> Vec<String> {
        if let Some(items) = self.outline.lists.get(&path_key(&list.path)) {
            return items.clone();
        }
        match self.outline.value(&list.path) {
            // A cast's list may be one text with commas in it.
            Some(text) if list.when_empty != WhenEmpty::OwnerGoes => {
                names::split(text, &self.labels())
            }
            text => text.map(str::to_owned).into_iter().collect(),
        }
    }

    /// The names that were `typed` in a form. Between commas, a label that has one itself is matched first.
    pub fn split_typed(&self, typed: &str) -> Vec<String> {
        let labels = self.labels();
        let parts: Vec<&str> = typed.split([',', ';']).collect();
        let mut names = Vec::new();
        let mut start = 0;
        while start < parts.len() {
            let joined = |end: usize| parts[start..end].join(",").trim().to_owned();
            let is_label = |&end: &usize| {
                let name = joined(end);
                let bare = names::without_adds(&name).unwrap_or(&name);
                name::position_by_letters(bare, &labels)
                    .is_some_and(|row| labels[row].contains([',', ';']))
                    && !parts[end - 1].trim().is_empty()
            };
            let end = (start + 2..=parts.len().min(start + MOST_PARTS))
                .rfind(is_label)
                .unwrap_or(start + 1);
            names.push(joined(end));
            start = end;
        }
        names.retain(|name| !name.is_empty());
        names
    }

    /// What follows the label in a `typed` name that means the row with this `label`, such as its adds.
    /// None if it means another row.
    pub fn rest_after<'t>(&self, label: &str, typed: &'t str) -> Option<&'t str> {
        let labels = self.labels();
        let meant =
            |typed: &str| name::position_by_letters(typed, &labels).map(|row| labels[row].as_str());
        let bare = names::without_adds(typed).filter(|_| name::position(typed, &labels).is_none());
        match bare {
            Some(bare) if meant(bare).is_some() => {
                (meant(bare) == Some(label)).then(|| &typed[bare.len()..])
            }
            _ => (meant(typed) == Some(label)).then_some(""),
        }
    }
}
