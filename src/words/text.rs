//! A user's own text, made fit to show.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// A user's text with a space for each character that could steer a terminal or break XML.
pub fn printable(text: &str) -> String {
    let sets_direction = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_barred_in_xml = |c| matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(
        |c: char| c.is_control() || sets_direction(c) || is_barred_in_xml(c),
        " ",
    )
}

/// At most `most` characters, with an ellipsis where some were cut.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    let kept = text.chars().take(most.saturating_sub(1));
    kept.chain(['…']).collect()
}

/// With a full stop, unless it ends in one already, or is a question.
pub fn with_stop(text: &str) -> String {
    let stop = if text.ends_with(['.', '?']) { "" } else { "." };
    format!("{text}{stop}")
}

/// A user's text as a message quotes it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 80))
}

/// Numbers the later of any names that read the same: "Guard", "Guard (2)".
pub fn number_namesakes<'a>(names: impl Iterator<Item = &'a mut String>) {
    let names: Vec<&mut String> = names.collect();
    let distinct: HashSet<Cow<'_, str>> = names.iter().map(|name| as_shown(name)).collect();
    if distinct.len() == names.len() {
        return;
    }
    // The last number given out for each name, or 0 before its first bearer is met.
    let mut last_numbers: HashMap<String, usize> = distinct
        .into_iter()
        .map(|name| (name.into_owned(), 0))
        .collect();
    for name in names {
        let shown = as_shown(name).into_owned();
        let mut number = last_numbers[&shown] + 1;
        if number > 1 {
            // The user may have a "Guard (2)" already.
            while last_numbers.contains_key(&format!("{shown} ({number})")) {
                number += 1;
            }
            *name += &format!(" ({number})");
        }
        last_numbers.insert(shown, number);
    }
}

/// A name as it looks on a page, where spaces run together.
fn as_shown(name: &str) -> Cow<'_, str> {
    let is_plain =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic());
    if name.split(' ').all(is_plain) {
        return Cow::Borrowed(name);
    }
    let name = printable(name);
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_for_a_namesake_is_one_that_nobody_has() {
        let mut names = ["Guard", "Guard ", "Guard (2)", "Mage", "Guard"].map(str::to_owned);
        number_namesakes(names.iter_mut());
        assert_eq!(
            names,
            ["Guard", "Guard  (3)", "Guard (2)", "Mage", "Guard (4)"]
        );
    }
}
