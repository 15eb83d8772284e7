//! A text as the forms see it: its tables, its rows and its values, each under its path.

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::path::{PathStep, path_key, with_index, with_key};
use crate::campaign::check::CastList;
use crate::error::{Error, Result, Source};
use crate::input::choice::Choice;
use crate::input::tree::{Entry, Item, Node};
use crate::scenario::group::GROUPS;
use crate::scenario::roster::RosterReference;
use crate::scenario::{self, WrittenTable, campaign, read_tables};

/// A longer group is edited in the text.
const MOST_ROWS: usize = 200;
pub const TARGET: &str = "target";

#[derive(Default)]
pub struct Outline {
    /// What each field shows, under its [`path_key`].
    pub values: IndexMap<String, String>,
    /// The items of each value that is a list, under the same key.
    pub lists: IndexMap<String, Vec<String>>,
    /// The studies, campaigns and targets, in the order of the text.
    pub tables: Vec<TableOutline>,
    /// The studies and then the campaigns. Empty while two have one name.
    pub studies: Vec<NamedStudy>,
    pub rosters: Vec<GroupRoster>,
    parts: Vec<TextPart>,
}

#[derive(Serialize)]
pub struct TableOutline {
    /// Such as `["training", 0]`.
    pub path: Vec<PathStep>,
    /// The keys that it sets, but for its groups.
    pub keys: Vec<String>,
    groups: IndexMap<String, GroupOutline>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum GroupOutline {
    Rows {
        rows: usize,
        /// The rows past those that the form shows.
        more: usize,
        keys: Vec<String>,
    },
    Roster {
        file: String,
        /// The headings that the scenario gives a key.
        columns: Vec<String>,
    },
}

#[derive(PartialEq, Serialize)]
pub struct NamedStudy {
    pub path: Vec<PathStep>,
    pub name: String,
}

/// A group whose rows are in a file.
pub struct GroupRoster {
    /// The group's, such as `["training", 0, "teachers"]`.
    pub path: Vec<PathStep>,
    pub reference: RosterReference,
}

/// A stretch of the text, in bytes, that belongs to a path.
struct TextPart {
    span: Range<usize>,
    path: Vec<PathStep>,
}

/// A value as one would type it.
pub fn as_typed(node: &Node) -> String {
    match &node.item {
        Item::Single { text, .. } => text.clone(),
        Item::List(items) => between_commas(items).unwrap_or_else(|| node.to_string()),
        Item::Table(_) => node.to_string(),
    }
}

/// Between semicolons if an item has a comma. None if the list would not be read back as it is.
fn between_commas(items: &[Node]) -> Option<String> {
    let texts = item_texts(items)?;
    if texts
        .iter()
        .any(|text| text.contains(';') || text.starts_with('['))
    {
        return None;
    }
    let has_comma = texts.iter().any(|text| text.contains(','));
    Some(texts.join(if has_comma { "; " } else { ", " }))
}

/// None unless all are single values.
fn item_texts(items: &[Node]) -> Option<Vec<String>> {
    items
        .iter()
        .map(|item| item.text().ok().map(str::to_owned))
        .collect()
}

impl TableOutline {
    pub fn has_group(&self, key: &str) -> bool {
        self.groups.contains_key(key)
    }

    /// The paths of the rows that are written in the scenario under this `group`.
    pub fn rows(&self, group: &str) -> impl Iterator<Item = Vec<PathStep>> + use<> {
        let rows = match self.groups.get(group) {
            Some(GroupOutline::Rows { rows, .. }) => *rows,
            _ => 0,
        };
        let group = with_key(&self.path, group);
        (0..rows).map(move |row| with_index(&group, row))
    }

    pub fn is(&self, kind: &str) -> bool {
        self.path.first() == Some(&PathStep::Key(kind.to_owned()))
    }
}

impl Outline {
    pub fn of(text: &str) -> Result<Self> {
        Node::read(&Source::new("", text), Self::read)
    }

    fn read(top: &Node) -> Result<Self> {
        let mut outline = Self::default();
        let entries = top.flattened(&scenario::tables())?;
        let mut tables = Vec::new();
        for entry in &entries {
            if scenario::tables().contains(&entry.key.as_str()) {
                let numbered = entry.node.items().iter().enumerate();
                tables.extend(numbered.map(|(index, node)| (&entry.key, index, node)));
            } else {
                outline.add_value(&[], entry);
            }
        }
        tables.sort_by_key(|(_, _, node)| node.place.span.start);

        let mut studies = Vec::new();
        for (kind, index, node) in tables {
            let path = with_index(&with_key(&[], kind), index);
            let entries = outline.add_table(&path, node)?;
            if kind != TARGET {
                studies.push((
                    path,
                    WrittenTable {
                        kind: kind.clone(),
                        entries,
                    },
                ));
            }
        }
        // They are named in the order in which a scenario is read: the campaigns last.
        studies.sort_by_key(|(_, table)| table.kind == campaign::TABLE);
        let (paths, tables): (Vec<_>, Vec<_>) = studies.into_iter().unzip();
        let names = read_tables::names(&tables).unwrap_or_default();
        for (path, name) in paths.into_iter().zip(names) {
            outline.studies.push(NamedStudy { path, name });
        }
        Ok(outline)
    }

    fn add_part(&mut self, span: &Range<usize>, path: &[PathStep]) {
        self.parts.push(TextPart {
            span: span.clone(),
            path: path.to_vec(),
        });
    }

    fn add_value(&mut self, table: &[PathStep], entry: &Entry) {
        let path = with_key(table, &entry.key);
        if !entry.is_empty_table() {
            self.values.insert(path_key(&path), as_typed(&entry.node));
        }
        if let Item::List(items) = &entry.node.item
            && let Some(texts) = item_texts(items)
        {
            self.lists.insert(path_key(&path), texts);
        }
        self.add_part(&entry.place.span, &path);
        self.add_part(&entry.node.place.span, &path);
    }

    /// Returns its entries.
    fn add_table(&mut self, path: &[PathStep], node: &Node) -> Result<Vec<Entry>> {
        let mut group_keys: Vec<&str> = GROUPS.iter().map(|group| group.key).collect();
        group_keys.extend(CastList::WORDS);
        group_keys.push(campaign::log::LOG);
        let mut table = TableOutline {
            path: path.to_vec(),
            keys: Vec::new(),
            groups: IndexMap::new(),
        };
        let entries = node.flattened(&group_keys)?;
        for entry in &entries {
            if group_keys.contains(&entry.key.as_str()) {
                let group = self.add_group(path, entry)?;
                table.groups.insert(entry.key.clone(), group);
            } else {
                self.add_value(path, entry);
                table.keys.push(entry.key.clone());
            }
        }
        self.tables.push(table);
        self.add_part(&node.place.span, path);
        Ok(entries)
    }

    fn add_group(&mut self, table: &[PathStep], group: &Entry) -> Result<GroupOutline> {
        let path = with_key(table, &group.key);
        self.add_part(&group.place.span, &path);
        self.add_part(&group.node.place.span, &path);
        let Some(reference) = RosterReference::of(group)? else {
            return self.add_rows(&path, group.node.items());
        };
        // Its settings are the table's dotted keys, such as `teachers.sheet`.
        for mut setting in group.node.flattened(&[]).unwrap_or_default() {
            setting.key = format!("{}.{}", group.key, setting.key);
            self.add_value(table, &setting);
        }
        let columns = reference.columns.iter().map(|column| column.key.clone());
        let outline = GroupOutline::Roster {
            file: reference.file.clone(),
            columns: columns.collect(),
        };
        self.rosters.push(GroupRoster { path, reference });
        Ok(outline)
    }

    fn add_rows(&mut self, group: &[PathStep], rows: &[Node]) -> Result<GroupOutline> {
        let mut keys = IndexSet::new();
        for (index, row) in rows.iter().enumerate().take(MOST_ROWS) {
            let path = with_index(group, index);
            for entry in row.flattened(&[])? {
                self.add_value(&path, &entry);
                keys.insert(entry.key);
            }
            self.add_part(&row.place.span, &path);
        }
        Ok(GroupOutline::Rows {
            rows: rows.len().min(MOST_ROWS),
            more: rows.len().saturating_sub(MOST_ROWS),
            keys: keys.into_iter().collect(),
        })
    }

    pub fn value(&self, path: &[PathStep]) -> Option<&str> {
        self.values.get(&path_key(path)).map(String::as_str)
    }

    pub fn table(&self, path: &[PathStep]) -> Option<&TableOutline> {
        self.tables.iter().find(|table| table.path == path)
    }

    pub fn targets(&self) -> impl Iterator<Item = &TableOutline> {
        self.tables.iter().filter(|table| table.is(TARGET))
    }

    /// The value of a key that stands above the first table.
    pub fn top_value(&self, key: &str) -> Option<&str> {
        self.value(&with_key(&[], key))
    }

    /// The rules file that a scenario names, from its own folder.
    pub fn rules_file(&self) -> Option<&str> {
        self.top_value("rules").filter(|name| *name != "default")
    }

    /// The narrowest part that holds the place of an error in this text.
    pub fn locate(&self, error: &Error) -> Option<&[PathStep]> {
        let place = &error.place.as_ref()?.span;
        let holds_it =
            |part: &&TextPart| part.span.start <= place.start && place.end <= part.span.end;
        let narrowest = self
            .parts
            .iter()
            .filter(holds_it)
            .min_by_key(|part| part.span.len())?;
        Some(&narrowest.path)
    }
}
