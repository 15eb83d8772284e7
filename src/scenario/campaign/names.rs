//! The skills and realities that a cast's rows name, however they are spelt.

use crate::error::{Place, Result};
use crate::input::name;
use crate::input::tree::{Entry, Item};
use crate::scenario::roster::is_dash;
use crate::words::quoted;

const SEPARATORS: [char; 4] = [',', ';', '/', '\n'];
/// More than any campaign has, and few enough to compare each with each.
const MOST_REALITIES: usize = 1000;

/// A name as it was typed.
#[derive(Clone)]
pub struct TypedName {
    pub text: String,
    pub place: Place,
}

/// The names in a list, or in one text between commas, semicolons, slashes or line breaks. A dash is none.
/// A `known` name that has a comma in it is matched whole first.
pub fn names_in(entry: &Entry, known: &[String]) -> Result<Vec<TypedName>> {
    let is_list = matches!(entry.node.item, Item::List(_));
    let mut names = Vec::new();
    for item in entry.node.items() {
        let text = item.text()?;
        let parts = if is_list {
            vec![text.trim().to_owned()]
        } else {
            split(text, known)
        };
        for text in parts
            .into_iter()
            .filter(|part| !part.is_empty() && !is_dash(part))
        {
            let place = item.place.clone();
            names.push(TypedName { text, place });
        }
    }
    Ok(names)
}

fn split(text: &str, known: &[String]) -> Vec<String> {
    let parts_of =
        |text: &str| -> Vec<String> { text.split(SEPARATORS).map(name::letters).collect() };
    let compounds: Vec<Vec<String>> = known.iter().map(|name| parts_of(name)).collect();
    let spelt = parts_of(text);
    let typed: Vec<&str> = text.split(SEPARATORS).map(str::trim).collect();
    let mut names = Vec::new();
    let mut next = 0;
    while next < typed.len() {
        let starting_here = compounds
            .iter()
            .filter(|parts| spelt[next..].starts_with(parts));
        let length = starting_here.map(Vec::len).max().unwrap_or(1);
        names.push(typed[next..next + length].join(", "));
        next += length;
    }
    names
}

/// The label of the skill that was `typed`.
pub fn skill_label(typed: &TypedName, labels: &[String]) -> Result<String> {
    match name::position_by_letters(&typed.text, labels) {
        Some(skill) => Ok(labels[skill].clone()),
        None => Err(name::unknown("skill", &typed.text, labels)
            .adding("If it is another skill, add it to the campaign's skills, or leave it out")
            .at(&typed.place)),
    }
}

/// The realities to which some skill is native. Only these bear on the figures.
#[derive(Default)]
pub struct Realities {
    /// Each in its first spelling.
    pub names: Vec<String>,
}

impl Realities {
    /// The names of one skill's `native_to`. Two names in one list are two realities, however alike.
    pub fn add_list(&mut self, list: &[TypedName]) -> Result<Vec<String>> {
        let names: Result<Vec<String>> = list.iter().map(|typed| self.spelling_of(typed)).collect();
        let names = names?;
        for name in &names {
            if !self.names.contains(name) && self.names.len() < MOST_REALITIES {
                self.names.push(name.clone());
            }
        }
        Ok(names)
    }

    /// The first spelling of the reality that was `typed`. One that is nearly another is refused.
    pub fn spelling_of(&self, typed: &TypedName) -> Result<String> {
        if let Some(known) = name::position_by_letters(&typed.text, &self.names) {
            return Ok(self.names[known].clone());
        }
        match self
            .names
            .iter()
            .find(|known| name::is_near(&typed.text, known))
        {
            None => Ok(typed.text.clone()),
            Some(known) => Err(typed.place.error(format!(
                "{} would be another reality than {}; if it is the same, write that, \
                 and if not, give it a name that is less alike",
                quoted(&typed.text),
                quoted(known)
            ))),
        }
    }
}
