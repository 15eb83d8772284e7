//! The keys that a group's rows can set, and what a heading may mean among them.

mod cells;

pub use cells::Cells;

use super::cell;
use crate::input::{name, typed};
use crate::words;

pub const LABEL: &str = "label";
pub const WEIGHT: &str = "weight";
/// A teacher's price in possibilities. Sheets more often have a fee in coin, which is a note, so only
/// this very heading over possible values is the key, and nothing is refused for resembling it.
pub const FEE: &str = "fee";
/// The level in the skill that is to be learned.
const LEVEL: &str = "level";
/// Alone, none of these words says which key is meant.
const VAGUE_WORDS: [&str; 20] = [
    "teacher", "student", "type", "value", "use", "per", "on", "to", "day", "days", "week",
    "month", "hours", "min", "known", "default", "cost", "house", "level", "without",
];
/// A character sheet has these in headings of its own, such as "Dex modifier" and "Net worth".
const SHEET_WORDS: [&str; 9] = [
    "modifier",
    "weight",
    "worth",
    "label",
    "method",
    "wait",
    "chance",
    "primary",
    "secondary",
];
/// People add these to a heading without changing its sense.
const FILLER_WORDS: [&str; 9] = [
    "can", "has", "is", "skill", "points", "total", "score", "rating", "base",
];

#[derive(Clone)]
pub struct Vocabulary {
    /// What a row is, such as "teacher".
    pub noun: &'static str,
    /// The first is the [`LABEL`].
    pub keys: Vec<RosterKey>,
    /// It has a key for each house row of the rules.
    pub takes_house: bool,
    /// The skills that may head a column of ticks or adds.
    pub skills: Vec<String>,
    pub bare_rows: BareRows,
    /// Its rows are a study's, which can give a key for all of them.
    pub is_in_study: bool,
}

/// What becomes of a line with nothing but a label, which may be a section's title.
#[derive(Clone, Copy)]
pub enum BareRows {
    Refused,
    /// Where every column has gaps anyway, such a row is the usual case that the others vary.
    ReadAmongGaps,
    /// It changes no figure, whatever it is.
    Read,
}

/// A key, with what a reader must know to tell it from a note.
#[derive(Clone)]
pub struct RosterKey {
    pub name: String,
    pub cells: Cells,
    /// Another heading for it, which counts where the key has no column under its own name.
    pub alias: Option<&'static str>,
    /// A key that people often mean by this one's name.
    pub mistaken_for: Option<&'static str>,
    pub need: Need,
    /// What an empty cell gives, in words, if that is not "nothing". A dash could then mean either.
    pub blank_gives: Option<String>,
}

/// Whether a key's default may stand in where the roster gives no value.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Optional,
    /// Only if the roster has no column for it, and no numbers that might be meant as one.
    IfAnyNumbers,
    Always,
}

/// What else a heading that is spelt as a key may mean.
#[derive(Clone, Copy)]
pub enum OtherMeaning {
    BodyWeight,
    CharacterLevel,
    /// Another key, by its name.
    Key(&'static str),
}

impl RosterKey {
    pub fn new(name: impl Into<String>, cells: Cells) -> Self {
        Self {
            name: name.into(),
            cells,
            alias: None,
            mistaken_for: None,
            need: Need::Optional,
            blank_gives: None,
        }
    }

    /// None if its name can only be read one way.
    pub fn other_meaning(&self) -> Option<OtherMeaning> {
        if let Some(rival) = self.mistaken_for {
            return Some(OtherMeaning::Key(rival));
        }
        match self.name.as_str() {
            WEIGHT => Some(OtherMeaning::BodyWeight),
            LEVEL => Some(OtherMeaning::CharacterLevel),
            _ => None,
        }
    }

    /// A number in the rules, such as `chart.base`.
    pub fn is_rule(&self) -> bool {
        self.name.contains('.') && !self.name.starts_with("house.")
    }

    /// Whether a `heading` has a word of this key's that means little else, like "Current possibilities".
    pub fn shares_telling_word(&self, heading: &str) -> bool {
        let heading = words_of(heading);
        let is_telling = |word: &&str| !VAGUE_WORDS.contains(word) && !SHEET_WORDS.contains(word);
        let has_word = |word: &&str| is_telling(word) && heading.contains(word);
        match self.name.as_str() {
            "per_week" => heading.contains(&"week") || heading.contains(&"weekly"),
            "length" if heading == ["weeks"] || heading == ["months"] => true,
            name => !self.is_rule() && words_of(name).iter().any(has_word),
        }
    }

    /// Whether a `heading` is nearly this key, is a telling part of it, or has a telling part of it.
    fn resembles(&self, heading: &str) -> bool {
        let key_words = words_of(&self.name);
        let all_words = words_of(heading);
        let mut main_words = words_of(heading.split('(').next().unwrap_or(heading));
        main_words.retain(|word| !FILLER_WORDS.contains(word) && !cell::is_number(word));

        let is_in_key = |word: &&str| key_words.iter().any(|part| is_short_for(word, part));
        let is_telling_part = main_words.iter().all(is_in_key)
            && main_words.iter().any(|word| !VAGUE_WORDS.contains(word));
        let holds_key =
            key_words.len() > 1 && key_words.iter().all(|part| all_words.contains(part));
        name::is_slip(heading, &self.name)
            || holds_key
            || self.shares_telling_word(heading)
            || main_words == key_words
            || is_telling_part && !self.is_rule()
    }
}

pub fn words_of(text: &str) -> Vec<&str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect()
}

/// Whether a heading's `word` may stand for a key's: "mod" for "modifier", or "specialty" for "specialized".
fn is_short_for(word: &str, key_word: &str) -> bool {
    let shares_stem = word.get(..7).is_some_and(|stem| key_word.starts_with(stem));
    let is_start = key_word.starts_with(word) && (word.len() >= 4 || word == "mod");
    word == key_word || shares_stem || is_start || name::is_slip(word, key_word)
}

impl Vocabulary {
    pub fn new(noun: &'static str, keys: Vec<RosterKey>) -> Self {
        Self {
            noun,
            keys,
            takes_house: false,
            skills: Vec::new(),
            bare_rows: BareRows::Refused,
            is_in_study: false,
        }
    }

    /// The end of a sentence that says how to give a key that is needed.
    pub fn or_in_study(&self) -> &'static str {
        if self.is_in_study {
            ", or give it in the study"
        } else {
            ""
        }
    }

    /// A heading as it is compared.
    pub fn spelling(heading: &str) -> String {
        name::normal(&words::shortened(heading, 400))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|key| key.name.as_str())
    }

    pub fn named(&self, name: &str) -> Option<&RosterKey> {
        self.keys.iter().find(|key| key.name == name)
    }

    /// The key that a heading, in its [spelling](Self::spelling), is for sure. Only a rule needs its dots.
    pub fn key(&self, heading: &str) -> Option<&RosterKey> {
        let squashed = |text: &str| words_of(text).concat();
        let letters = squashed(heading);
        let is_label = |name: &str| name == letters || heading.strip_suffix("_name") == Some(name);
        if [LABEL, "name", self.noun].into_iter().any(is_label) {
            return self.named(LABEL);
        }
        // Its cells take their unit from such a heading as "Length (weeks)".
        if let ["length", unit] | ["length", "in", unit] = words_of(heading)[..]
            && typed::days(&format!("1 {unit}")).is_ok()
            && let Some(length) = self.named("length_days").or(self.named("length"))
        {
            return Some(length);
        }
        let has_letters = |key: &&RosterKey| {
            !key.is_rule()
                && key
                    .name
                    .chars()
                    .filter(|it| it.is_alphanumeric())
                    .eq(letters.chars())
        };
        self.named(heading)
            .or_else(|| self.keys.iter().find(has_letters))
    }

    pub fn key_by_alias(&self, heading: &str) -> Option<&RosterKey> {
        self.keys.iter().find(|key| key.alias == Some(heading))
    }

    pub fn skill(&self, heading: &str) -> Option<&str> {
        Some(&self.skills[name::position_by_letters(heading, &self.skills)?])
    }

    /// It may head the labels, where nothing else does.
    pub fn is_name(heading: &str) -> bool {
        ["character", "npc", "pc"].contains(&heading)
            || words_of(heading)
                .last()
                .is_some_and(|word| word.ends_with("name"))
    }

    /// The keys that a heading resembles, the likeliest first.
    pub fn suspects(&self, heading: &str) -> Vec<&RosterKey> {
        if name::is_slip(heading, "name") {
            return Vec::from_iter(self.named(LABEL));
        }
        // Among teachers, "Distracted" is the teacher's.
        let likeness = |key: &RosterKey| {
            let is_about_row = key.name.starts_with(self.noun);
            strsim::normalized_damerau_levenshtein(heading, &key.name)
                + f64::from(is_about_row) / 5.0
        };
        let mut suspects: Vec<&RosterKey> = self
            .keys
            .iter()
            .filter(|key| key.name != FEE && key.resembles(heading))
            .collect();
        suspects.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
        suspects
    }

    /// It starts as a house row or a rule does.
    pub fn is_dotted(&self, heading: &str) -> bool {
        let Some((table, rest)) = heading.split_once('.') else {
            return false;
        };
        let is_in_table = |key: &str| key.split_once('.').is_some_and(|(start, _)| start == table);
        rest.starts_with(char::is_alphanumeric)
            && (self.takes_house && table == "house" || self.names().any(is_in_table))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learning::training::KEYS;

    #[test]
    fn a_slip_is_suspected_and_a_character_sheets_own_columns_are_not() {
        let keys = KEYS.iter().map(|key| key.name()).chain([
            LABEL,
            "weight",
            "house.manual",
            "dice.count",
        ]);
        let keys = keys.map(|key| RosterKey::new(key, Cells::Number));
        let vocabulary = Vocabulary::new("student", keys.collect());
        let suspect = |heading| {
            let suspects = vocabulary.suspects(&Vocabulary::spelling(heading));
            suspects.first().map(|key| key.name.as_str())
        };
        for (heading, key) in [
            ("Comitted", "committed"),
            ("Training", "training_value"),
            ("Training total", "training_value"),
            ("Adds", "teacher_adds"),
            ("Mod", "modifier"),
            ("Specialised", "specialized"),
            ("Distracted", "student_distracted"),
            ("Session length", "length"),
            ("Current possibilities", "possibilities"),
            ("Base training value", "training_value"),
            ("Manual", "house.manual"),
            ("Dice count", "dice.count"),
            ("Nmae", LABEL),
            ("Possibility Points", "possibilities"),
            ("Skill adds", "teacher_adds"),
        ] {
            assert_eq!(suspect(heading), Some(key), "{heading}");
        }
        for heading in [
            "Class",
            "Level",
            "HP",
            "Height",
            "Notes",
            "Type",
            "Dex modifier",
            "Attack",
            "Game",
            "Count",
            "Player",
            "#",
            "Backstory",
            "Strength",
        ] {
            assert_eq!(suspect(heading), None, "{heading}");
        }
        assert_eq!(vocabulary.key("committed?").unwrap().name, "committed");
    }
}
