//! A text as the forms see it: its tables, its rows and its values, each under its path.

use std::ops::Range;

use serde_json::{Map, Value, json};

use super::edit::PathStep;
use crate::campaign::check::Role;
use crate::error::{Error, Result, Source};
use crate::input::choice::Choice;
use crate::input::tree::{Entry, Item, Node};
use crate::scenario::group::GROUPS;
use crate::scenario::roster::RosterReference;
use crate::scenario::{TABLES, campaign, read_tables};

/// A longer group is edited in the text.
const MOST_ROWS: usize = 200;

#[derive(Default)]
pub struct Outline {
    /// By path, as JSON: what its field shows.
    pub values: Map<String, Value>,
    pub tables: Vec<Value>,
    /// The studies and then the campaigns, each with its path. Empty while two have one name.
    pub studies: Vec<(Vec<PathStep>, String)>,
    /// Each with the path of its group.
    pub rosters: Vec<(Vec<PathStep>, RosterReference)>,
    spans: Vec<(Range<usize>, Vec<PathStep>)>,
}

/// A value as one would type it.
pub fn typed(node: &Node) -> String {
    let plain = |item: &Node| {
        item.text()
            .ok()
            .filter(|text| !text.contains([',', ';']) && !text.starts_with('['))
            .map(str::to_owned)
    };
    match &node.item {
        Item::Single { text, .. } => text.clone(),
        Item::List(items) => items
            .iter()
            .map(plain)
            .collect::<Option<Vec<_>>>()
            .map_or_else(|| node.to_string(), |items| items.join(", ")),
        Item::Table(_) => node.to_string(),
    }
}

pub fn key_of(path: &[PathStep]) -> String {
    json!(path).to_string()
}

fn then(path: &[PathStep], step: PathStep) -> Vec<PathStep> {
    [path, &[step]].concat()
}

impl Outline {
    pub fn of(text: &str) -> Result<Self> {
        Node::read(&Source::new("", text), |node| {
            let (mut outline, mut studies) = (Self::default(), Vec::new());
            for entry in node.flattened(&TABLES)? {
                let path = [PathStep::Key(entry.key.clone())];
                if !TABLES.contains(&entry.key.as_str()) {
                    outline.value(&[], &entry);
                    continue;
                }
                for (index, table) in entry.node.items().iter().enumerate() {
                    let path = then(&path, PathStep::Index(index));
                    let entries = outline.table(path.clone(), table)?;
                    let order = (entry.key == campaign::TABLE, table.place.span.start);
                    studies.extend(
                        (entry.key != "target")
                            .then(|| (order, (path, (entry.key.clone(), entries)))),
                    );
                }
            }
            outline.tables.sort_by_key(|table| table["at"].as_u64());
            studies.sort_by_key(|(order, _)| *order);
            let (paths, tables): (Vec<_>, Vec<_>) = studies.into_iter().map(|(_, own)| own).unzip();
            outline.studies = paths
                .into_iter()
                .zip(read_tables::names(&tables).unwrap_or_default())
                .collect();
            Ok(outline)
        })
    }

    /// Returns its key.
    fn value(&mut self, table: &[PathStep], entry: &Entry) -> String {
        let path = then(table, PathStep::Key(entry.key.clone()));
        self.values
            .extend((!entry.is_empty_table()).then(|| (key_of(&path), typed(&entry.node).into())));
        self.spans.extend(
            [&entry.place, &entry.node.place].map(|place| (place.span.clone(), path.clone())),
        );
        entry.key.clone()
    }

    /// Returns its entries.
    fn table(&mut self, path: Vec<PathStep>, node: &Node) -> Result<Vec<Entry>> {
        let names: Vec<&str> = GROUPS
            .iter()
            .map(|group| group.key)
            .chain(Role::WORDS.iter().copied())
            .collect();
        let (mut keys, mut groups) = (Vec::new(), Map::new());
        let entries = node.flattened(&names)?;
        for entry in &entries {
            match names.contains(&entry.key.as_str()) {
                true => drop(groups.insert(entry.key.clone(), self.group(&path, entry)?)),
                false => keys.push(self.value(&path, entry)),
            }
        }
        self.tables.push(
            json!({ "path": path, "keys": keys, "groups": groups, "at": node.place.span.start }),
        );
        self.spans.push((node.place.span.clone(), path));
        Ok(entries)
    }

    fn group(&mut self, table: &[PathStep], entry: &Entry) -> Result<Value> {
        let path = then(table, PathStep::Key(entry.key.clone()));
        self.spans.extend(
            [&entry.place, &entry.node.place].map(|place| (place.span.clone(), path.clone())),
        );
        if let Some(named) = RosterReference::of(entry)? {
            let own = entry.node.flattened(&[]).unwrap_or_default();
            own.into_iter().for_each(|own| {
                drop(self.value(
                    table,
                    &Entry {
                        key: format!("{}.{}", entry.key, own.key),
                        ..own
                    },
                ))
            });
            let roster = json!({ "file": named.file, "columns": Vec::from_iter(named.columns.iter().map(|own| &own.key)) });
            self.rosters.push((path, named));
            return Ok(roster);
        }
        let (rows, mut keys) = (entry.node.items(), indexmap::IndexSet::new());
        for (index, row) in rows.iter().enumerate().take(MOST_ROWS) {
            let path = then(&path, PathStep::Index(index));
            keys.extend(
                row.flattened(&[])?
                    .iter()
                    .map(|entry| self.value(&path, entry)),
            );
            self.spans.push((row.place.span.clone(), path));
        }
        Ok(
            json!({ "rows": rows.len().min(MOST_ROWS), "more": rows.len().saturating_sub(MOST_ROWS), "keys": Vec::from_iter(keys) }),
        )
    }

    /// The narrowest part that holds the place of an error in this text.
    pub fn locate(&self, error: &Error) -> Option<&[PathStep]> {
        let at = &error.place.as_ref()?.span;
        let holding = self
            .spans
            .iter()
            .filter(|(span, _)| span.start <= at.start && at.end <= span.end);
        holding
            .min_by_key(|(span, _)| span.len())
            .map(|(_, path)| &path[..])
    }
}
