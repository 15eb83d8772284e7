//! The rows of a campaign's cast or log as keys and values, whether written inline or kept in a roster.

use super::keys::skills_key;
use crate::campaign::check::CastList;
use crate::campaign::known_skill::KnownSkill;
use crate::error::{Place, Result};
use crate::input::name;
use crate::input::tree::{Entry, Item, Node};
use crate::rules::Rules;
use crate::scenario::roster::{Notes, Roster, Row, Vocabulary};
use crate::words::quoted;

/// In place of a list of skills.
pub const NO_SKILLS: [&str; 2] = ["none", "nothing"];

pub struct CastRow {
    pub place: Place,
    /// Under the keys' own names. An empty cell has none.
    pub entries: Vec<Entry>,
}

fn text_entry(key: &str, text: &str, place: Place) -> Entry {
    let item = Item::Single {
        text: text.to_owned(),
        quoted: true,
    };
    Entry {
        key: key.to_owned(),
        place: place.clone(),
        node: Node { item, place },
    }
}

/// The key's own name for what was `typed`.
fn key_name<'a>(vocabulary: &'a Vocabulary, typed: &'a str) -> Result<&'a str> {
    match vocabulary.key(typed).or(vocabulary.key_by_alias(typed)) {
        Some(key) => Ok(&key.name),
        // A house row that the rules lack gets its own error later.
        None if vocabulary.is_dotted(typed) => Ok(typed),
        None => Err(name::unknown("key", typed, vocabulary.names())),
    }
}

impl CastRow {
    pub fn read_inline(
        role: CastList,
        node: &Node,
        vocabulary: &Vocabulary,
        rules: &Rules,
    ) -> Result<Vec<Self>> {
        role.allow(node.items().len())
            .map_err(|error| error.at(&node.place))?;
        Self::inline(node, vocabulary, rules)
    }

    /// The rows of a list, however many there are.
    pub fn inline(node: &Node, vocabulary: &Vocabulary, rules: &Rules) -> Result<Vec<Self>> {
        let mut rows = Vec::new();
        for item in node.items() {
            let mut row = Self {
                place: item.place.clone(),
                entries: Vec::new(),
            };
            for entry in rules.entries(item, &[])? {
                let key =
                    key_name(vocabulary, &entry.key).map_err(|error| error.at(&entry.place))?;
                if row.get(key).is_some() {
                    let why = format!("{} repeats an earlier key; keep one", quoted(&entry.key));
                    return Err(entry.place.error(why));
                }
                row.entries.push(Entry {
                    key: key.to_owned(),
                    ..entry
                });
            }
            rows.push(row);
        }
        Ok(rows)
    }

    pub fn read_roster(role: CastList, roster: &Roster) -> Result<(Vec<Self>, Option<Notes>)> {
        role.allow(roster.rows)
            .map_err(|error| error.at(&roster.place(0)))?;
        let mut rows = Vec::new();
        let notes = roster.read(|cells| {
            let mut row = Self::of_cells(roster, cells);
            if let Some(key) = skills_key(role).filter(|_| roster.has_skill_columns()) {
                row.take_skill_columns(key, cells, roster.skills())?;
            }
            rows.push(row);
            Ok(())
        })?;
        Ok((rows, notes))
    }

    /// The keys that one row of a `roster` gives.
    pub fn of_cells(roster: &Roster, cells: &Row<'_>) -> Self {
        let mut entries = Vec::new();
        for (column, key) in roster.keys() {
            if let Some(text) = cells.value(column) {
                entries.push(text_entry(key, text, cells.place(column)));
            }
        }
        Self {
            place: cells.place(0),
            entries,
        }
    }

    /// Adds the skills that have columns of their own to those that `key` lists.
    fn take_skill_columns(&mut self, key: &str, cells: &Row<'_>, labels: &[String]) -> Result<()> {
        let mut skills = Vec::new();
        for cell in cells.skills() {
            let skill = name::find("skill", cell.skill, || labels.iter())?;
            let adds = cell.adds;
            skills.push(KnownSkill { skill, adds }.entry(labels));
        }
        let mut place = self.place.clone();
        if let Some(listed) = self.get(key) {
            skills.insert(0, listed.node.text()?.to_owned());
            place = listed.node.place.clone();
        }
        let list = if skills.is_empty() {
            NO_SKILLS[0].to_owned()
        } else {
            skills.join("; ")
        };
        self.entries.retain(|entry| entry.key != key);
        self.entries.push(text_entry(key, &list, place));
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    /// Where a key's value is, or else the row.
    pub fn place_of(&self, key: &str) -> &Place {
        self.get(key).map_or(&self.place, |entry| &entry.node.place)
    }

    pub fn parse<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|entry| entry.parse(read)).transpose()
    }
}
