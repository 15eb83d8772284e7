//! Matching a typed name to a known one.

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, UnknownName};
use crate::words;

/// The one spelling of a name: lower case, with `_` for spaces and dashes.
pub fn normal(typed: &str) -> String {
    let lower = typed.trim().to_lowercase();
    let gap = |c: char| c.is_whitespace() || matches!(c, '-' | '_' | '–' | '‑');
    let parts: Vec<&str> = lower.split(gap).filter(|part| !part.is_empty()).collect();
    parts.join("_")
}

/// A name's letters and digits alone, in lower case and without accents, so that "Core Earth",
/// "coreEarth" and "core.earth" are one. A name that has none stays as it is.
pub fn letters(name: &str) -> String {
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    let unaccented = name.nfkd().filter(|letter| !is_accent(letter)).nfc();
    let letters: String = unaccented
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect();
    if letters.is_empty() {
        normal(name)
    } else {
        letters
    }
}

/// Whether one is the other with a slip of the finger, or with two in a long name. In a short one
/// it must not be the first letter: a height is no weight.
pub fn is_slip(typed: &str, name: &str) -> bool {
    let length = name.chars().count();
    if typed.chars().count().abs_diff(length) > 2 {
        return false;
    }
    let slips = strsim::damerau_levenshtein(typed, name);
    let starts_alike = typed.chars().next() == name.chars().next();
    match length {
        0..4 => false,
        4..8 => slips <= 1 && starts_alike,
        _ => slips <= 2,
    }
}

/// Whether one is the other with a slip, or with words left out: "Nile" and "Nile Empire". But
/// numbers are meant to tell names apart, as in "Earth 1" and "Earth 2".
pub fn is_near(one: &str, other: &str) -> bool {
    let digits = |text: &str| -> String { text.chars().filter(char::is_ascii_digit).collect() };
    let words = |text: &str| -> Vec<String> { normal(text).split('_').map(letters).collect() };
    let is_part =
        |part: &str, whole: &str| words(part).iter().all(|word| words(whole).contains(word));
    let has_slip = is_slip(&letters(one), &letters(other));
    digits(one) == digits(other) && (has_slip || is_part(one, other) || is_part(other, one))
}

/// Which of `known` has the same [`letters`]. A closer spelling comes first, so "C" and "C++" stay
/// apart; where it is still not plain which is meant, there is none.
pub fn position_by_letters<T: AsRef<str>>(typed: &str, known: &[T]) -> Option<usize> {
    position(typed, known).or_else(|| {
        let typed = letters(typed);
        let mut alike = (0..known.len()).filter(|&name| letters(known[name].as_ref()) == typed);
        alike.next().filter(|_| alike.next().is_none())
    })
}

/// Which of `known` the user typed.
pub fn position<T: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = T>) -> Option<usize> {
    let typed = normal(typed);
    known
        .into_iter()
        .position(|name| normal(name.as_ref()) == typed)
}

/// The same, with the error if there is none. A name typed to the letter comes before one spelt otherwise.
pub fn find<T: AsRef<str>, Known: Iterator<Item = T>>(
    what: &str,
    typed: &str,
    known: impl Fn() -> Known,
) -> Result<usize, Error> {
    let exact = known().position(|name| name.as_ref() == typed);
    exact
        .or_else(|| position(typed, known()))
        .ok_or_else(|| unknown(what, typed, known()))
}

/// The error for a name that is none of `known`. It offers the one that was surely meant, or else
/// a short list whole, or else the nearest few.
pub fn unknown<T: AsRef<str>>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = T>,
) -> Error {
    const SURE_LIKENESS: f64 = 0.65;
    const LONGEST_LIST: usize = 12;
    const NEAREST: usize = 4;
    let known: Vec<String> = known
        .into_iter()
        .map(|name| name.as_ref().to_owned())
        .collect();
    let wanted = normal(&words::shortened(typed, 80));
    let likeness = |name: &str| {
        let name = normal(name);
        // Such as `base` for `chart.base`.
        let lacks_only_its_table = name.ends_with(&format!(".{wanted}"));
        if lacks_only_its_table {
            0.99
        } else {
            strsim::normalized_damerau_levenshtein(&wanted, &name)
        }
    };
    let mut ranked: Vec<(f64, &String)> = known
        .iter()
        .rev()
        .map(|name| (likeness(name), name))
        .collect();
    ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let is_near_another = ranked
        .first()
        .is_some_and(|&(likeness, _)| likeness >= SURE_LIKENESS);
    let advice = match ranked.first() {
        None => "there are none".to_owned(),
        Some((_, name)) if is_near_another => format!("did you mean \"{name}\"?"),
        Some((_, only)) if known.len() == 1 => format!("the only one is \"{only}\""),
        Some(_) if known.len() <= LONGEST_LIST => {
            format!("write one of {}", words::list(&known, "and"))
        }
        Some(_) => {
            let nearest = words::list(ranked.iter().take(NEAREST).map(|(_, name)| name), "and");
            let whole_list = match what {
                "key" => ". The manual's pages \"Scenarios\" and \"The rules\" list every key",
                "figure" => ". The manual's page \"Commands and results\" lists every figure",
                _ => "",
            };
            format!(
                "the nearest of the {} are {nearest}{whole_list}",
                known.len()
            )
        }
    };
    let mut error = Error::input(format!("unknown {what} {}; {advice}", words::quoted(typed)));
    error.unknown_name = Some(Box::new(UnknownName {
        noun: what.to_owned(),
        typed: typed.to_owned(),
        is_near_another,
    }));
    error
}
