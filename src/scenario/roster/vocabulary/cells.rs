//! What the cells under a key hold, by which a column can be told from a note.

use crate::input::form::Form;
use crate::input::{name, typed};
use crate::scenario::roster::cell;
use crate::words;

/// What a key's cells hold.
#[derive(Clone, PartialEq)]
pub enum Cells {
    Label,
    Flag,
    /// Yes, no or a chance.
    Chance,
    Number,
    /// An eighth, a quarter, a half or none.
    Fraction,
    Length,
    /// One of these words, of which the first is the usual one.
    Word(&'static [&'static str]),
    /// Names, such as these that the scenario knows of.
    Names(Vec<String>),
}

impl Cells {
    pub fn of(form: Form) -> Self {
        match form {
            Form::Flag => Self::Flag,
            Form::Choice(words) => Self::Word(words),
            Form::Fraction => Self::Fraction,
            _ if form.is_length() => Self::Length,
            _ => Self::Number,
        }
    }

    pub fn take_ticks(&self) -> bool {
        matches!(self, Self::Flag | Self::Chance)
    }

    /// Whether this text may be meant as such a cell, even if it is not quite right.
    pub fn could_hold(&self, text: &str) -> bool {
        let could_hold = match self {
            Self::Label => true,
            Self::Flag => cell::is_yes_or_no(text),
            Self::Chance => cell::is_yes_or_no(text) || cell::starts_as_number(text),
            Self::Number => cell::starts_as_number(text),
            Self::Fraction => cell::starts_as_number(text) || text.eq_ignore_ascii_case("none"),
            Self::Length => cell::starts_as_number(text) || typed::days(text).is_ok(),
            Self::Word(words) => {
                let typed = name::letters(text);
                let mut words = words.iter().map(|word| name::letters(word));
                words.any(|word| word == typed || name::is_slip(&typed, &word))
            }
            Self::Names(_) => !cell::is_number(text),
        };
        could_hold || cell::is_formula_error(text)
    }

    /// Whether this text is a value that hardly any other column would hold, such as "barred".
    pub fn is_telling(&self, text: &str) -> bool {
        match self {
            Self::Word(words) => name::position(text, &words[1..]).is_some(),
            Self::Names(known) => {
                let is_known = |part: &str| {
                    // A skill may come with its adds, as in "Stealth +2" or "Magic (3)".
                    let name = part.trim_end_matches(|letter: char| !letter.is_alphabetic());
                    name::position_by_letters(part, known).is_some()
                        || known.iter().any(|known| name::is_near(name, known))
                };
                text.split([',', ';', '\n']).take(3).any(is_known)
            }
            Self::Fraction => ["1/8", "1/4", "1/2", "⅛", "¼", "½"].contains(&text),
            // Anything longer may be an age.
            Self::Length => typed::days(text).is_ok_and(|days| days <= 365),
            _ => false,
        }
    }

    /// To follow "fill it with".
    pub fn description(&self) -> String {
        match self {
            Self::Label | Self::Names(_) => "names".to_owned(),
            Self::Flag => "yes or no".to_owned(),
            Self::Chance => "chances, such as 40%".to_owned(),
            Self::Number => "numbers".to_owned(),
            Self::Fraction => "1/8, 1/4, 1/2 or none".to_owned(),
            Self::Length => "lengths, such as 2 weeks".to_owned(),
            Self::Word(choices) => words::list(*choices, "or"),
        }
    }
}
