//! The rows of a campaign's cast as keys and values, whether written inline or kept in a roster.

use std::path::Path;

use crate::campaign::check::Role;
use crate::error::{Error, Place, Result};
use crate::input::name;
use crate::input::tree::{Entry, Item, Node};
use crate::rules::Rules;
use crate::scenario::file;
use crate::scenario::sheet::{self, Sheet};
use crate::words;

pub struct CastRow {
    pub place: Place,
    /// Under the keys' own names. An empty cell has none.
    pub entries: Vec<Entry>,
}

/// The keys of a row. Those that a training study has too mean the same.
pub fn keys(role: Role) -> &'static [&'static str] {
    match role {
        Role::Skills => &["label", "unskilled_use", "modifier", "wait_cost", "native_to"],
        Role::Party => &[
            "label",
            "possibilities",
            "reality",
            "student_distracted",
            "wants",
            "knows",
            "training_value",
            "specialized",
            "teacher_type",
            "teacher_adds",
            "teacher_distracted",
        ],
        Role::Teachers => &[
            "label",
            "training_value",
            "specialized",
            "teacher_type",
            "teacher_adds",
            "teacher_distracted",
            "teacher_spends",
            "reality",
            "teaches",
            "available",
        ],
        Role::Strategies => {
            &["label", "length", "committed", "on_failure", "without_teacher", "min_chance"]
        }
    }
}

/// The key that a row's key or a roster's heading stands for.
fn key(role: Role, typed: &str) -> Option<String> {
    let key = name::normal(&words::shortened(typed, 100));
    match key.strip_suffix("_name").unwrap_or(&key) {
        short if ["label", "name", role.noun()].contains(&short) => Some("label".to_owned()),
        _ => (keys(role).contains(&key.as_str())
            || role == Role::Skills && key.starts_with("house."))
        .then_some(key),
    }
}

fn known(role: Role, what: &str, typed: &str, earlier: &[String]) -> Result<String> {
    match key(role, typed) {
        None => Err(name::unknown(what, typed, keys(role))),
        Some(key) if earlier.contains(&key) => Err(Error::input(format!(
            "{} repeats an earlier {what}; keep one",
            words::quoted(typed)
        ))),
        Some(key) => Ok(key),
    }
}

impl CastRow {
    pub fn inline(role: Role, node: &Node, rules: &Rules) -> Result<Vec<Self>> {
        role.allow(node.items().len()).map_err(|error| error.at(&node.place))?;
        let row = |item: &Node| {
            let (mut entries, mut earlier) = (rules.entries(item, &[])?, Vec::new());
            for entry in &mut entries {
                entry.key = known(role, "key", &entry.key, &earlier)
                    .map_err(|error| error.at(&entry.place))?;
                earlier.push(entry.key.clone());
            }
            Ok(Self { place: item.place.clone(), entries })
        };
        node.items().iter().map(row).collect()
    }

    pub fn roster(role: Role, path: &Path) -> Result<Vec<Self>> {
        let source = file::read(path)?;
        let header = Sheet::header(&source, |cell| key(role, cell).is_some())?
            .or_else(|| Sheet::first(&source));
        let header = header.ok_or_else(|| {
            Error::input(format!("{} is empty; it needs a header of keys, and rows", source.name))
        })?;
        role.allow(header.below().count()).map_err(|error| error.about(&source.name))?;
        let mut keys = Vec::new();
        for (column, cell) in header.cells.iter().enumerate() {
            let key = if cell.is_empty() {
                Ok(String::new())
            } else {
                known(role, "column", cell, &keys)
            };
            keys.push(key.map_err(|error| {
                error.about(format!("column {}", sheet::letters(column))).at(&header.place(column))
            })?);
        }
        let row = |line: Sheet| {
            line.check_quotes()?;
            let entry = |(column, cell): (usize, &str)| {
                let place = line.place(column);
                let key = keys.get(column).filter(|key| !key.is_empty()).ok_or_else(|| {
                    place.error(format!("{} stands under no key; name its column, or quote a cell that holds a comma", words::quoted(cell)))
                })?;
                line.check_number(cell).map_err(|error| error.at(&place))?;
                let node = Node {
                    item: Item::Single { text: cell.to_owned(), quoted: true },
                    place: place.clone(),
                };
                Ok(Entry { key: key.clone(), place, node })
            };
            let entries =
                line.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).map(entry);
            Ok(Self { place: line.place(0), entries: entries.collect::<Result<_>>()? })
        };
        header.below().map(row).collect()
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn parse<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|entry| entry.parse(read)).transpose()
    }

    /// A list of names, each of which must pass the `check`. In one text, commas or semicolons part them.
    pub fn names(
        &self,
        key: &str,
        check: impl Fn(&str) -> Result<()>,
    ) -> Result<Option<Vec<String>>> {
        let Some(entry) = self.get(key) else { return Ok(None) };
        let joints: &[char] =
            if matches!(entry.node.item, Item::List(_)) { &[] } else { &[',', ';'] };
        let mut names = Vec::new();
        for item in entry.node.items() {
            for name in item.text()?.split(joints).map(str::trim).filter(|name| !name.is_empty()) {
                check(name).map_err(|error| error.about(key).at(&item.place))?;
                names.push(name.to_owned());
            }
        }
        Ok(Some(names))
    }
}
