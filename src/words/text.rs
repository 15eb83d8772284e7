//! A user's own text, made fit to show.

use std::collections::HashMap;

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// A user's text with nothing in it that steers a terminal or breaks XML.
pub fn printable(text: &str) -> String {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(steers, " ")
}

/// At most `most` characters, with an ellipsis where some were cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text
            .chars()
            .take(most.saturating_sub(1))
            .chain(['…'])
            .collect(),
        None => text.to_owned(),
    }
}

/// A user's text as a message quotes it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 80))
}

/// Numbers the later of any names that read the same: "Guard", "Guard (2)".
pub fn tell_apart<'a>(names: impl Iterator<Item = &'a mut String>) {
    let names: Vec<&mut String> = names.collect();
    let as_read = |name: &str| {
        printable(name)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    // For each name, the last number that it was given.
    let mut numbers: HashMap<String, usize> = names.iter().map(|name| (as_read(name), 0)).collect();
    if numbers.len() == names.len() {
        return;
    }
    for name in names {
        let read = as_read(name);
        let is_free =
            |&number: &usize| number == 1 || !numbers.contains_key(&format!("{read} ({number})"));
        let number = (numbers[&read] + 1..).find(is_free).unwrap_or(1);
        if number > 1 {
            *name += &format!(" ({number})");
        }
        numbers.insert(read, number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_for_a_namesake_is_one_that_nobody_has() {
        let mut names = ["Guard", "Guard ", "Guard (2)", "Mage", "Guard"].map(str::to_owned);
        tell_apart(names.iter_mut());
        assert_eq!(
            names,
            ["Guard", "Guard  (3)", "Guard (2)", "Mage", "Guard (4)"]
        );
    }
}
