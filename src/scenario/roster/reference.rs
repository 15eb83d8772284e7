//! A roster as a scenario names it: a file, and perhaps its sheet and what its columns are.

use super::vocabulary::Vocabulary;
use crate::error::{Place, Result};
use crate::input::tree::{self, Entry, Item, Node};

/// In `columns`, it stands for a column that is no key.
pub const NOTE: &str = "note";
const KEYS: [&str; 3] = ["file", "sheet", "columns"];

#[derive(Clone)]
pub struct RosterReference {
    /// The key that names it, such as `teachers`.
    pub group: String,
    pub file: String,
    pub sheet: Option<Node>,
    /// What some columns are, each under its heading.
    pub columns: Vec<Entry>,
    pub place: Place,
    /// The scenario was stored before there was a key `fee`, so only `columns` can give that key.
    pub predates_fees: bool,
}

/// An entry for `columns`.
pub struct Mapping {
    pub heading: String,
    /// A key, a skill or [`NOTE`].
    pub meaning: String,
}

impl RosterReference {
    /// None if the group's rows are written inline.
    pub fn of(entry: &Entry) -> Result<Option<Self>> {
        let to_file = |file: &str| Self {
            group: entry.key.clone(),
            file: file.to_owned(),
            sheet: None,
            columns: Vec::new(),
            place: entry.node.place.clone(),
            predates_fees: false,
        };
        let is_known = |inner: &Entry| KEYS.contains(&inner.key.as_str());
        let entries = match &entry.node.item {
            Item::Single { text, .. } => return Ok(Some(to_file(text))),
            Item::Table(entries) if entries.iter().any(is_known) => entries,
            _ => return Ok(None),
        };
        if let Some(other) = entries.iter().find(|inner| !is_known(inner)) {
            return Err(other.unknown(KEYS));
        }
        let get = |key: &str| entries.iter().find(|inner| inner.key == key);
        let Some(file) = get("file") else {
            let error = entry.place.error("a roster needs its file");
            return Err(error.with_example("file = \"party.xlsx\""));
        };
        let mut reference = to_file(file.node.text()?);
        reference.sheet = get("sheet").map(|sheet| sheet.node.clone());
        if let Some(columns) = get("columns") {
            reference.columns = columns.node.flattened(&[])?;
        }
        Ok(Some(reference))
    }

    /// Whether `columns` says what a heading is, given in its [spelling](Vocabulary::spelling).
    pub fn maps(&self, heading: &str) -> bool {
        self.columns.iter().any(|entry| entry.key == heading)
    }

    fn text_node(&self, text: &str) -> Node {
        Node {
            item: Item::Single {
                text: text.to_owned(),
                quoted: true,
            },
            place: self.place.clone(),
        }
    }

    pub fn with_sheet(&self, name: &str) -> Self {
        Self {
            sheet: Some(self.text_node(name)),
            ..self.clone()
        }
    }

    /// With more `columns`, each in place of any earlier one for its heading. It is only for
    /// writing out, since its headings stay as the user spelt them.
    pub fn with_mappings(&self, mappings: &[Mapping]) -> Self {
        let mut reference = self.clone();
        for Mapping { heading, meaning } in mappings {
            let spelling = Vocabulary::spelling(heading);
            reference
                .columns
                .retain(|entry| Vocabulary::spelling(&entry.key) != spelling);
            reference.columns.push(Entry {
                key: heading.replace(['\n', '\r'], " "),
                place: self.place.clone(),
                node: self.text_node(meaning),
            });
        }
        reference
    }

    /// The whole line, for the user to paste into the scenario.
    pub fn line(&self) -> String {
        format!("{} = {}", self.group, self.to_toml())
    }

    pub fn to_toml(&self) -> String {
        let file = tree::string(&self.file);
        if self.sheet.is_none() && self.columns.is_empty() {
            return file;
        }
        let mut parts = vec![format!("file = {file}")];
        if let Some(sheet) = &self.sheet {
            parts.push(format!("sheet = {sheet}"));
        }
        if !self.columns.is_empty() {
            let written = |entry: &Entry| format!("{} = {}", tree::string(&entry.key), entry.node);
            let columns: Vec<String> = self.columns.iter().map(written).collect();
            parts.push(format!("columns = {{ {} }}", columns.join(", ")));
        }
        format!("{{ {} }}", parts.join(", "))
    }
}
