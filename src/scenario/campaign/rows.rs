//! The rows of a campaign's cast as keys and values, whether written inline or kept in a roster.

use super::keys::skills_key;
use crate::campaign::check::CastList;
use crate::error::{Error, Place, Result};
use crate::input::tree::{Entry, Item, Node};
use crate::input::{name, typed};
use crate::rules::Rules;
use crate::scenario::roster::{LABEL, Notes, Roster, Row, Vocabulary};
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
            let mut row = Self {
                place: cells.place(0),
                entries: Vec::new(),
            };
            for (column, key) in roster.keys() {
                if let Some(text) = cells.value(column) {
                    row.entries.push(text_entry(key, text, cells.place(column)));
                }
            }
            if let Some(key) = skills_key(role).filter(|_| roster.has_skill_columns()) {
                row.take_ticked_skills(key, cells)?;
                row.take_adds(cells)?;
            }
            rows.push(row);
            Ok(())
        })?;
        Ok((rows, notes))
    }

    /// Adds the skills that have columns of their own to those that `key` lists.
    fn take_ticked_skills(&mut self, key: &str, cells: &Row<'_>) -> Result<()> {
        let mut skills: Vec<&str> = cells.skills().map(|cell| cell.skill).collect();
        let mut place = self.place.clone();
        if let Some(listed) = self.get(key) {
            skills.insert(0, listed.node.text()?);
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

    /// Takes `teacher_adds` from the adds in a row's skills. The chart tells one add from more, and
    /// a teacher has one `teacher_adds` for all their skills, so they must agree that far.
    fn take_adds(&mut self, cells: &Row<'_>) -> Result<()> {
        if self.get("training_value").is_none() {
            return Ok(());
        }
        for cell in cells.skills() {
            let Some(adds) = cell.adds else { continue };
            match self.parse("teacher_adds", typed::decimal)? {
                None => {
                    let entry =
                        text_entry("teacher_adds", &adds.to_string(), cells.place(cell.column));
                    self.entries.push(entry);
                }
                Some(earlier) if (earlier == 1.0) == (adds == 1) => {}
                Some(earlier) => {
                    let label = quoted(self.get(LABEL).map_or(Ok(""), |label| label.node.text())?);
                    let why = format!(
                        "{label} has +{adds} here and +{earlier} elsewhere, but teaches every skill with \
                         the same adds; write the adds of the skill that they will teach, and tick the others"
                    );
                    return Err(cells.at(cell.column, Error::input(why)));
                }
            }
        }
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn parse<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|entry| entry.parse(read)).transpose()
    }
}
