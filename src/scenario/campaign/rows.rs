//! The rows of a campaign's cast as keys and values, whether written inline or kept in a roster.

use crate::campaign::check::Role;
use crate::error::{Error, Place, Result};
use crate::input::form::Form;
use crate::input::name;
use crate::input::tree::{Entry, Item, Node};
use crate::learning::training;
use crate::rules::Rules;
use crate::scenario::roster::{Notes, Roster, Vocabulary};
use crate::words;

pub struct CastRow {
    pub place: Place,
    /// Under the keys' own names. An empty cell has none.
    pub entries: Vec<Entry>,
}

/// The keys of a row. Those that a training study has too mean the same.
pub fn keys(role: Role) -> &'static [&'static str] {
    match role {
        Role::Skills => &[
            "label",
            "unskilled_use",
            "modifier",
            "wait_cost",
            "native_to",
        ],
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
        Role::Strategies => &[
            "label",
            "length",
            "committed",
            "on_failure",
            "without_teacher",
            "min_chance",
        ],
    }
}

/// The help for a key that no study has, or that means something else there.
pub fn help(key: &str) -> Option<&'static str> {
    Some(match key {
        "wait_cost" => "What an adventure without this skill is worth, in place of the campaign's",
        "native_to" => "The realities that have the skill; to the others it is foreign",
        "possibilities" => "The possibilities in hand at the start",
        "reality" => "The reality that they come from, such as Aysle",
        "wants" => "The skills that they want, in order",
        "knows" => "The skills that they have at the start",
        "teaches" => "The skills that they teach; every skill if not given",
        "available" => "The chance that they are there in a downtime, such as 40%",
        "length" => "A length, or shortest, longest or none",
        "on_failure" => "After a failure: buy or wait",
        "without_teacher" => "With nobody to teach the skill: buy or wait",
        "min_chance" => "The least chance worth trying, such as 50%",
        _ => return None,
    })
}

pub fn vocabulary(role: Role, rules: &Rules) -> Vocabulary {
    let takes_house = role == Role::Skills;
    let house = || {
        rules
            .chart
            .house()
            .iter()
            .filter(|_| takes_house)
            .map(|row| format!("house.{row}"))
    };
    let flags = training::KEYS
        .iter()
        .filter(|key| key.form == Form::Flag)
        .map(|key| key.column)
        .chain(["available"]);
    Vocabulary {
        noun: role.noun(),
        keys: keys(role)
            .iter()
            .map(|&key| key.to_owned())
            .chain(house())
            .collect(),
        flags: flags.map(str::to_owned).chain(house()).collect(),
        takes_house,
    }
}

fn known(vocabulary: &Vocabulary, typed: &str, earlier: &[String]) -> Result<String> {
    match vocabulary
        .key(typed)
        .or(Some(typed).filter(|typed| vocabulary.is_dotted(typed)))
    {
        None => Err(name::unknown("key", typed, &vocabulary.keys)),
        Some(key) if earlier.iter().any(|earlier| earlier == key) => Err(Error::input(format!(
            "{} repeats an earlier key; keep one",
            words::quoted(typed)
        ))),
        Some(key) => Ok(key.to_owned()),
    }
}

impl CastRow {
    pub fn inline(role: Role, node: &Node, rules: &Rules) -> Result<Vec<Self>> {
        role.allow(node.items().len())
            .map_err(|error| error.at(&node.place))?;
        let vocabulary = vocabulary(role, rules);
        let row = |item: &Node| {
            let (mut entries, mut earlier) = (rules.entries(item, &[])?, Vec::new());
            for entry in &mut entries {
                entry.key = known(&vocabulary, &entry.key, &earlier)
                    .map_err(|error| error.at(&entry.place))?;
                earlier.push(entry.key.clone());
            }
            Ok(Self {
                place: item.place.clone(),
                entries,
            })
        };
        node.items().iter().map(row).collect()
    }

    pub fn roster(role: Role, roster: &Roster) -> Result<(Vec<Self>, Option<Notes>)> {
        role.allow(roster.rows)
            .map_err(|error| error.at(&roster.place(0)))?;
        if roster.keys().all(|(_, key)| key != "label") {
            return Err(roster.place(0).error(format!(
                "each {} needs a label; head their column \"label\", or name it in columns",
                role.noun()
            )));
        }
        let mut rows = Vec::new();
        let notes = roster.read(|line| {
            let mut entries = Vec::new();
            for (column, key) in roster.keys() {
                let Some(text) = line.value(column)? else {
                    continue;
                };
                let (item, place) = (
                    Item::Single {
                        text: text.to_owned(),
                        quoted: true,
                    },
                    line.place(column),
                );
                entries.push(Entry {
                    key: key.to_owned(),
                    place: place.clone(),
                    node: Node { item, place },
                });
            }
            rows.push(Self {
                place: line.place(0),
                entries,
            });
            Ok(())
        })?;
        Ok((rows, notes))
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn parse<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|entry| entry.parse(read)).transpose()
    }

    /// A list of names, each of which must pass the `check`. In one text, commas, semicolons or line breaks part them.
    pub fn names(
        &self,
        key: &str,
        check: impl Fn(&str) -> Result<()>,
    ) -> Result<Option<Vec<String>>> {
        let Some(entry) = self.get(key) else {
            return Ok(None);
        };
        let joints: &[char] = if matches!(entry.node.item, Item::List(_)) {
            &[]
        } else {
            &[',', ';', '\n']
        };
        let mut names = Vec::new();
        for item in entry.node.items() {
            for name in item
                .text()?
                .split(joints)
                .map(str::trim)
                .filter(|name| !name.is_empty())
            {
                check(name).map_err(|error| error.about(key).at(&item.place))?;
                names.push(name.to_owned());
            }
        }
        Ok(Some(names))
    }
}
