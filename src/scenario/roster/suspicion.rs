//! Signs that a column which is no key was meant as one.

use super::cell;
use super::column::Column;
use super::vocabulary::{Cells, RosterKey, Vocabulary, words_of};
use crate::input::name;

/// What a column may have been meant as.
pub enum Suspicion<'a> {
    /// Its heading is nearly this skill, or has the skill's name in it.
    Skill(&'a str),
    /// Its heading resembles this key, and its cells could be the key's.
    Heading(&'a RosterKey),
    /// It holds this key's own words or names.
    Cells(&'a RosterKey),
    /// It speaks of this key, in a shape that the key does not take: "Ord?" over ticks.
    OtherShape(&'a RosterKey),
    /// It adds to a list that another column already has: "Want 2" beside "Wants".
    SecondList(&'a RosterKey),
}

/// The strongest sign that a `column` shows. Only keys that the roster `lacks` can be meant, but for a list.
pub fn suspicion<'a>(
    column: &Column,
    vocabulary: &'a Vocabulary,
    lacks: impl Fn(&RosterKey) -> bool,
) -> Option<Suspicion<'a>> {
    let resembled = vocabulary.suspects(&column.spelling);
    let lacking = || vocabulary.keys.iter().filter(|key| lacks(key));
    let fits =
        |key: &RosterKey| column.could_be(&key.cells) || column.has_only_ambiguous_dashes(key);
    // A hidden column never gives the labels.
    let is_possible = |key: &RosterKey| {
        lacks(key) && fits(key) && !(column.is_hidden && key.cells == Cells::Label)
    };
    if let Some(key) = resembled.iter().find(|key| is_possible(key)) {
        return Some(Suspicion::Heading(key));
    }
    if let Some(skill) = skill_in_heading(column, vocabulary) {
        return Some(Suspicion::Skill(skill));
    }
    let is_list = |key: &RosterKey| matches!(key.cells, Cells::Names(_));
    if let Some(key) = resembled
        .iter()
        .find(|key| is_list(key) && holds_words_of(column, key))
    {
        return Some(Suspicion::SecondList(key));
    }
    if let Some(key) = lacking().find(|key| holds_words_of(column, key)) {
        return Some(Suspicion::Cells(key));
    }
    lacking()
        .find(|key| speaks_of(column, key))
        .map(Suspicion::OtherShape)
}

fn skill_in_heading<'a>(column: &Column, vocabulary: &'a Vocabulary) -> Option<&'a str> {
    let heading = name::letters(&column.spelling);
    let heading_words: Vec<String> = words_of(&column.spelling)
        .into_iter()
        .map(name::letters)
        .collect();
    let is_in_heading = |skill: &&String| {
        let skill = name::letters(skill);
        let is_from_word = |first: usize| {
            let mut run = String::new();
            heading_words[first..].iter().any(|word| {
                run += word;
                run == skill
            })
        };
        name::is_slip(&heading, &skill) || (0..heading_words.len()).any(is_from_word)
    };
    let skill = vocabulary.skills.iter().find(is_in_heading)?;
    column.could_be(&Cells::Chance).then_some(skill)
}

fn holds_words_of(column: &Column, key: &RosterKey) -> bool {
    let is_telling = |text: &str| key.cells.is_telling(text);
    match key.cells {
        // Most rows may have the usual word, such as "normal", which tells nothing.
        Cells::Word(_) => {
            column.could_be(&key.cells) && column.sample.iter().any(|text| is_telling(text))
        }
        _ => column.mostly(is_telling),
    }
}

/// One of a key's words heads ticks, or the word for a yes stands in the cells.
fn speaks_of(column: &Column, key: &RosterKey) -> bool {
    match key.cells {
        Cells::Word(_) => {
            let is_about_key = key.cells.is_telling(&words_of(&column.spelling).join(" "))
                || key.shares_telling_word(&column.spelling);
            is_about_key && column.mostly(cell::is_yes_or_no)
        }
        Cells::Flag => {
            let last_word = words_of(&key.name).pop().unwrap_or_default();
            let is_house_row = key.name.contains('.');
            !is_house_row
                && column
                    .sample
                    .iter()
                    .any(|text| text.eq_ignore_ascii_case(last_word))
        }
        _ => false,
    }
}
