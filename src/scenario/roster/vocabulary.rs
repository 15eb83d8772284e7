//! The keys that a group's rows can set, and what a heading may mean among them.

use crate::input::name;

pub const LABEL: &str = "label";
/// Alone, none of these words says which key is meant.
const VAGUE: [&str; 20] = [
    "teacher", "student", "type", "value", "use", "per", "on", "to", "day", "days", "week",
    "month", "hours", "min", "known", "default", "cost", "house", "level", "without",
];

pub struct Vocabulary {
    /// What a row is.
    pub noun: &'static str,
    /// With [`LABEL`].
    pub keys: Vec<String>,
    /// Those that a tick can answer.
    pub flags: Vec<String>,
    /// It has a key for each house row of the rules.
    pub takes_house: bool,
}

fn squashed(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| letter.is_alphanumeric())
}

fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect()
}

/// A slip of a letter, or of two in a long name. In a short one it must not be the first: a height is no weight.
fn is_near(typed: &str, key: &str) -> bool {
    let (length, slips) = (key.len(), || strsim::damerau_levenshtein(typed, key));
    typed.len().abs_diff(length) <= 2
        && if length >= 8 {
            slips() <= 2
        } else {
            length >= 4 && typed.starts_with(&key[..key.ceil_char_boundary(1)]) && slips() <= 1
        }
}

impl Vocabulary {
    /// A heading as it is compared.
    pub fn spelling(heading: &str) -> String {
        name::normal(&crate::words::shortened(heading, 400))
    }

    /// The key that a name in its [spelling](Self::spelling) is for sure. Only a rule needs its dots.
    pub fn key(&self, typed: &str) -> Option<&str> {
        let is = |key: &str| {
            key == typed
                || (!key.contains('.') || key.starts_with("house."))
                    && squashed(key).eq(squashed(typed))
        };
        let names = [LABEL, "name", self.noun];
        if names
            .iter()
            .any(|name| is(name) || typed.strip_suffix("_name") == Some(name))
        {
            return Some(LABEL);
        }
        let keys = || self.keys.iter().map(String::as_str);
        keys()
            .find(|key| *key == typed)
            .or_else(|| keys().find(|key| is(key)))
    }

    /// It may head the labels, where nothing else does.
    pub fn is_name(typed: &str) -> bool {
        ["character", "npc", "pc"].contains(&typed)
            || words(typed)
                .last()
                .is_some_and(|word| word.ends_with("name"))
    }

    /// The key that a heading nearly is, or is a telling part of.
    pub fn suspect(&self, typed: &str) -> Option<&str> {
        if is_near(typed, "name") {
            return Some(LABEL);
        }
        let (own, mut plain) = (
            words(typed),
            words(typed.split('(').next().unwrap_or(typed)),
        );
        plain.retain(|word| !["is", "skill", "points"].contains(word));
        let is_suspect = |key: &&str| {
            let parts = words(key);
            let has = |word: &&str| {
                let shares_stem =
                    |part: &str| word.get(..7).is_some_and(|stem| part.starts_with(stem));
                parts.iter().any(|part| {
                    part == word
                        || shares_stem(part)
                        || is_near(word, part)
                        || part.starts_with(word) && (word.len() >= 4 || *word == "mod")
                })
            };
            let is_part = plain.iter().all(has) && plain.iter().any(|word| !VAGUE.contains(word));
            let holds = parts.len() > 1 && parts.iter().all(|part| own.contains(part));
            let is_rule = key.contains('.') && !key.starts_with("house.");
            is_near(typed, key) || holds || plain == parts || is_part && !is_rule
        };
        let likeness = |key: &&str| {
            strsim::normalized_damerau_levenshtein(typed, key)
                + f64::from(key.starts_with(self.noun)) / 5.0
        };
        self.keys
            .iter()
            .map(String::as_str)
            .filter(is_suspect)
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    }

    /// It starts as a house row or a rule does.
    pub fn is_dotted(&self, typed: &str) -> bool {
        let Some((table, rest)) = typed.split_once('.') else {
            return false;
        };
        let is_table = |key: &String| key.split_once('.').is_some_and(|own| own.0 == table);
        rest.starts_with(char::is_alphanumeric)
            && (self.takes_house && table == "house" || self.keys.iter().any(is_table))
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
        let vocabulary = Vocabulary {
            noun: "student",
            keys: keys.map(str::to_owned).collect(),
            flags: Vec::new(),
            takes_house: true,
        };
        let suspect = |heading| vocabulary.suspect(&Vocabulary::spelling(heading));
        for (heading, key) in [
            ("Comitted", "committed"),
            ("Training", "training_value"),
            ("Adds", "teacher_adds"),
            ("Mod", "modifier"),
            ("Specialised", "specialized"),
            ("Distracted", "student_distracted"),
            ("Length (weeks)", "length"),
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
        assert_eq!(vocabulary.key("committed?"), Some("committed"));
    }
}
