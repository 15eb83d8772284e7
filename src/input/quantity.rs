//! How many of something, in digits, in words or with a fraction.

use super::number::{decimal, in_thousands};
use crate::error::Result;

/// A number in digits. The only error is for one with two readings, such as 1,500.
pub fn number(text: &str) -> Result<Option<f64>> {
    match decimal(text) {
        Ok(number) => Ok(Some(number)),
        Err(ambiguous) if in_thousands(text.trim(), &[',']) => Err(ambiguous),
        Err(_) => Ok(None),
    }
}

/// How many of a unit: "2", "1.5", "two", "a", "half a", "1½", "one and a half".
pub fn quantity(text: &str) -> Result<Option<f64>> {
    let text = text.trim().trim_end_matches(['-', '_']);
    if let Some(number) = number(text)? {
        return Ok(Some(number));
    }
    // A hyphen joins words, as in "twenty-one". Anywhere else it could be a minus or a range.
    let is_in_words = text.starts_with(char::is_alphabetic) && !text.contains(char::is_numeric);
    let spelt_out = text
        .replace(|c| is_in_words && matches!(c, '-' | '_'), " ")
        .replace('¼', " 1/4")
        .replace('½', " 1/2")
        .replace('¾', " 3/4");
    let words: Vec<&str> = spelt_out.split_whitespace().collect();
    Ok(whole_number(&words)
        .or_else(|| fraction(&words))
        .or_else(|| mixed_number(&words)))
}

/// A whole number in digits, or one under a hundred in words.
fn whole_number(words: &[&str]) -> Option<f64> {
    const UNDER_TWENTY: &str = "zero one two three four five six seven eight nine ten eleven \
        twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let position = |list: &str, word: &str| list.split(' ').position(|known| known == word);
    let tens = |word: &str| position(TENS, word).map(|index| 20 + 10 * index);
    let number = match *words {
        ["a" | "an"] => 1,
        ["a", "dozen"] => 12,
        [word] => position(UNDER_TWENTY, word)
            .or_else(|| tens(word))
            .or_else(|| word.parse().ok())?,
        [first, second] => {
            let ones = position(UNDER_TWENTY, second).filter(|ones| (1..=9).contains(ones))?;
            tens(first)? + ones
        }
        _ => return None,
    };
    Some(number as f64)
}

/// "half", "half a", "a quarter of a", "3/4".
fn fraction(words: &[&str]) -> Option<f64> {
    let without_article = match words {
        [fraction @ .., "of", "a" | "an"] | [fraction @ .., "a" | "an"] => fraction,
        _ => words,
    };
    match without_article {
        ["1/4" | "quarter"] | ["a" | "one", "quarter"] => Some(0.25),
        ["1/2" | "half"] | ["a" | "one", "half"] => Some(0.5),
        ["3/4"] | ["three", "quarters"] => Some(0.75),
        _ => None,
    }
}

/// "1 1/2", "two and a half".
fn mixed_number(words: &[&str]) -> Option<f64> {
    match words.iter().position(|&word| word == "and") {
        Some(and) => Some(whole_number(&words[..and])? + fraction(&words[and + 1..])?),
        None => match *words {
            [whole, part] if part.contains('/') => {
                Some(whole_number(&[whole])? + fraction(&[part])?)
            }
            _ => None,
        },
    }
}
