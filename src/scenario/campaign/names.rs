//! The skills and realities that a cast's rows name, however they are spelt.

use crate::campaign::known_skill::KnownSkill;
use crate::error::{Place, Result};
use crate::input::form::{Form, MOST};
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

/// The names in one text. A `known` name that has a comma in it is matched whole first.
pub fn split(text: &str, known: &[String]) -> Vec<String> {
    let parts_of =
        |text: &str| -> Vec<String> { text.split(SEPARATORS).map(name::letters).collect() };
    let compounds: Vec<Vec<String>> = known.iter().map(|name| parts_of(name)).collect();
    let typed: Vec<&str> = text.split(SEPARATORS).map(str::trim).collect();
    let is_spelt = |typed: &str, part: &str| {
        name::letters(typed) == part
            || WithAdds::of(typed).is_some_and(|split| name::letters(split.name) == part)
    };
    let mut names = Vec::new();
    let mut next = 0;
    while next < typed.len() {
        let starting_here = compounds.iter().filter(|parts| {
            let mut pairs = typed[next..].iter().zip(*parts);
            parts.len() > 1
                && parts.len() <= typed.len() - next
                && pairs.all(|(typed, part)| is_spelt(typed, part))
        });
        let length = starting_here.map(Vec::len).max().unwrap_or(1);
        names.push(typed[next..next + length].join(", "));
        next += length;
    }
    names
}

/// A text that ends in adds: "Stealth +2", "Stealth+2" or "stealth (+2)".
struct WithAdds<'a> {
    name: &'a str,
    adds: &'a str,
}

impl<'a> WithAdds<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let (name, adds) = text.rsplit_once(['+', '＋'])?;
        let name = name.trim_end().trim_end_matches(['(', '[', ':']).trim_end();
        let adds = adds.trim_end_matches([')', ']']).trim();
        let is_number = !adds.is_empty() && adds.chars().all(|digit| digit.is_ascii_digit());
        (is_number && !name.is_empty()).then_some(Self { name, adds })
    }
}

/// The start of a text that ends in adds: "Stealth" of "Stealth +2".
pub fn without_adds(text: &str) -> Option<&str> {
    WithAdds::of(text).map(|split| split.name)
}

/// The position of the label that was `typed`, in any spelling. An error calls it a `noun`.
pub fn find(noun: &str, typed: &str, labels: &[String]) -> Result<usize> {
    name::position_by_letters(typed, labels).ok_or_else(|| name::unknown(noun, typed, labels))
}

/// The position among the `labels` of the skill that was `typed`.
fn skill_position(typed: &str, labels: &[String], place: &Place) -> Result<usize> {
    find("skill", typed, labels).map_err(|error| {
        error
            .adding("If it is another skill, add it to the campaign's skills, or leave it out")
            .at(place)
    })
}

/// The label of a skill that someone wants.
pub fn wanted_skill(typed: &TypedName, labels: &[String]) -> Result<String> {
    let is_label = |text: &str| name::position_by_letters(text, labels).is_some();
    if let Some(split) = WithAdds::of(&typed.text)
        && is_label(split.name)
        && !is_label(&typed.text)
    {
        return Err(typed.place.error(format!(
            "{} has adds, but a campaign only follows a skill until it is learned; write {}",
            quoted(&typed.text),
            quoted(split.name)
        )));
    }
    Ok(labels[skill_position(&typed.text, labels, &typed.place)?].clone())
}

/// A skill that someone has, perhaps with their adds. A label that ends as adds do is matched first.
pub fn known_skill(typed: &TypedName, labels: &[String]) -> Result<KnownSkill> {
    let TypedName { text, place } = typed;
    let is_label = |text: &str| name::position_by_letters(text, labels).is_some();
    let split = WithAdds::of(text).filter(|split| {
        name::position(text, labels).is_none() && (is_label(split.name) || !is_label(text))
    });
    if let Some(WithAdds { name, adds }) = split {
        let skill = skill_position(name, labels, place)?;
        let adds = Form::Whole(1, MOST).read(adds);
        let adds = adds.map_err(|error| error.about(format!("the adds in {name}")).at(place))?;
        let adds = adds.number().map(|adds| adds as i32);
        return Ok(KnownSkill { skill, adds });
    }

    // A character sheet's "Stealth 12" is more often attribute plus adds than the adds alone.
    let name = text.trim_end_matches(|letter: char| !letter.is_alphabetic());
    if !is_label(text) && is_label(name) {
        return Err(place.error(format!(
            "{} is ambiguous: the number could be the adds or the skill's value; write the adds \
             with a plus, as in {}, or leave the number out",
            quoted(text),
            quoted(&format!("{name} +2"))
        )));
    }
    let skill = skill_position(text, labels, place)?;
    Ok(KnownSkill { skill, adds: None })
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
