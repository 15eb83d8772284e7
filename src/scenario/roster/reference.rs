//! A roster as a scenario names it: a file, and perhaps its sheet and what its columns are.

use crate::error::{Place, Result};
use crate::input::tree::{self, Entry, Item, Node};

const KEYS: [&str; 3] = ["file", "sheet", "columns"];

#[derive(Clone)]
pub struct RosterReference {
    /// The key that names it.
    pub group: String,
    pub file: String,
    pub sheet: Option<Node>,
    /// By heading.
    pub columns: Vec<Entry>,
    pub place: Place,
}

impl RosterReference {
    /// None if the group's rows are written inline.
    pub fn of(entry: &Entry) -> Result<Option<Self>> {
        let named = |file: &str| Self {
            group: entry.key.clone(),
            file: file.to_owned(),
            sheet: None,
            columns: Vec::new(),
            place: entry.node.place.clone(),
        };
        let entries = match &entry.node.item {
            Item::Single { text, .. } => return Ok(Some(named(text))),
            Item::Table(entries) if entries.iter().any(|own| KEYS.contains(&own.key.as_str())) => {
                entries
            }
            _ => return Ok(None),
        };
        if let Some(other) = entries.iter().find(|own| !KEYS.contains(&own.key.as_str())) {
            return Err(other.unknown(KEYS));
        }
        let get = |key: &str| {
            entries
                .iter()
                .find(|own| own.key == key)
                .map(|own| &own.node)
        };
        let file = get("file").ok_or_else(|| {
            entry
                .place
                .error("a roster needs its file, as in file = \"party.xlsx\"")
        })?;
        let columns = get("columns").map_or(Ok(Vec::new()), |node| node.flattened(&[]))?;
        Ok(Some(Self {
            sheet: get("sheet").cloned(),
            columns,
            ..named(file.text()?)
        }))
    }

    pub fn with_sheet(&self, name: &str) -> Self {
        let sheet = Node {
            item: Item::Single {
                text: name.to_owned(),
                quoted: true,
            },
            place: self.place.clone(),
        };
        Self {
            sheet: Some(sheet),
            ..self.clone()
        }
    }

    /// The whole line, for the user to paste into the scenario.
    pub fn line(&self) -> String {
        format!("{} = {}", self.group, self.written(&[]))
    }

    /// As TOML, with `more` headings mapped.
    pub fn written(&self, more: &[(&str, &str)]) -> String {
        let own = self
            .columns
            .iter()
            .map(|entry| (entry.key.as_str(), entry.node.to_string()));
        let columns = own.chain(
            more.iter()
                .map(|&(heading, key)| (heading, tree::string(key))),
        );
        let columns: Vec<String> = columns
            .map(|(heading, key)| {
                format!(
                    "{} = {key}",
                    tree::string(&heading.replace(['\n', '\r'], " "))
                )
            })
            .collect();
        let sheet = self
            .sheet
            .as_ref()
            .map_or(String::new(), |sheet| format!(", sheet = {sheet}"));
        match (tree::string(&self.file), columns.is_empty()) {
            (file, true) if sheet.is_empty() => file,
            (file, true) => format!("{{ file = {file}{sheet} }}"),
            (file, false) => {
                format!(
                    "{{ file = {file}{sheet}, columns = {{ {} }} }}",
                    columns.join(", ")
                )
            }
        }
    }
}
