//! Keeps a spreadsheet from running a user's text as a formula.
//!
//! A cell that starts with `=`, `+`, `-` or `@` is run, unless an apostrophe stands before it. A
//! spreadsheet may also split a line on another separator than the file's, and so make a cell of
//! the `=1` in `a;=1`. So every part of a text that could become a cell is guarded: `a;'=1`.
//!
//! Results are only written. A roster's copy and a log are also read again, so their guards must come
//! off: there, a part that already has apostrophes before its sign gets one more.

use std::borrow::Cow;

pub const GUARD: char = '\'';
/// Some spreadsheets take the full-width forms too.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Whatever a spreadsheet might split a line on.
const SEPARATORS: [char; 5] = [',', ';', '\t', '\n', '\r'];

/// The text as it is safe in a file with this `separator`. It is borrowed if nothing was added.
pub fn guarded(text: &str, separator: char) -> Cow<'_, str> {
    // The file's own separator is no danger: the writer puts quotes around a text that holds it.
    let is_other_separator = |letter: char| letter != separator && is_separator(letter);
    let starts_with_control = text.starts_with(['\t', '\r']);
    with_guards(text, is_other_separator, |index, part| {
        starts_like_formula(part) || (index == 0 && starts_with_control)
    })
}

/// The text as it is safe in any roster, whatever its separator. [`unguarded`] gives it back.
pub fn guarded_reversibly(text: &str) -> Cow<'_, str> {
    with_guards(text, is_separator, takes_reversible_guard)
}

/// A roster's cell without the guards that [`guarded_reversibly`] gives.
pub fn unguarded(cell: &str) -> Cow<'_, str> {
    if !cell.as_bytes().contains(&(GUARD as u8)) {
        return Cow::Borrowed(cell);
    }
    let mut text = String::new();
    for (index, part) in cell.split_inclusive(is_separator).enumerate() {
        match part.strip_prefix(GUARD) {
            Some(rest) if takes_reversible_guard(index, rest) => text.push_str(rest),
            _ => text.push_str(part),
        }
    }
    Cow::Owned(text)
}

fn is_separator(letter: char) -> bool {
    SEPARATORS.contains(&letter)
}

/// A roster's line that starts with `#` is a comment, so that sign is guarded too.
fn takes_reversible_guard(index: usize, part: &str) -> bool {
    let bare = part.trim_start_matches(GUARD);
    starts_like_formula(bare) || (index == 0 && bare.starts_with('#'))
}

/// Splits the text after each letter that `ends_part`, and guards the parts that need it, each of
/// which is asked about with its index.
fn with_guards(
    text: &str,
    ends_part: impl Fn(char) -> bool,
    needs_guard: impl Fn(usize, &str) -> bool,
) -> Cow<'_, str> {
    // Most texts are words and numbers, with nothing in them that could need a guard.
    if text
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b' ')
    {
        return Cow::Borrowed(text);
    }
    let parts = || text.split_inclusive(&ends_part).enumerate();
    let is_safe = !parts().any(|(index, part)| needs_guard(index, part));
    if is_safe || is_signed_number(text) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::new();
    for (index, part) in parts() {
        if needs_guard(index, part) {
            safe.push(GUARD);
        }
        safe.push_str(part);
    }
    Cow::Owned(safe)
}

/// A spreadsheet may drop spaces and quotes before it looks at the first letter.
fn starts_like_formula(text: &str) -> bool {
    text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"')
        .starts_with(FORMULA_SIGNS)
}

/// Whether the text is a sign and one number, such as `-2`, `+1,5`, `-1e3` or `-20%`. There is
/// nothing in it to run.
fn is_signed_number(text: &str) -> bool {
    let Some(unsigned) = text.trim_matches(' ').strip_prefix(['+', '-']) else {
        return false;
    };
    let number = match unsigned.strip_suffix('%') {
        Some(number) => number.trim_end_matches([' ', '\u{a0}', '\u{202f}']),
        None => unsigned,
    };
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    // Either mark may be the decimal one, with the other between thousands.
    let digits = mantissa.replace(['.', ','], "");
    is_digits(&digits) && is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{guarded, guarded_reversibly, unguarded};
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_rosters_guards_leave_nothing_to_run_and_come_off_again(text in "[-=#'\" ,;\na1]{0,8}") {
            let safe = guarded_reversibly(&text);
            prop_assert_eq!(unguarded(&safe), &*text);
            for separator in [',', ';'] {
                prop_assert_eq!(guarded(&safe, separator), &*safe);
            }
        }
    }

    #[test]
    fn each_part_that_could_become_a_cell_is_guarded() {
        for (text, separator, safe) in [
            ("Ada", ',', "Ada"),
            ("a-b; c", ',', "a-b; c"),
            (" =1", ',', "' =1"),
            ("\"=1", ',', "'\"=1"),
            ("\tAda", ',', "'\tAda"),
            ("a;=1", ',', "a;'=1"),
            ("a;=1", ';', "a;=1"),
            ("a,-2", ';', "a,'-2"),
            ("a\n@b", ',', "a\n'@b"),
            ("-2", ',', "-2"),
            ("-1,5", ';', "-1,5"),
            ("-2;=1", ',', "'-2;'=1"),
        ] {
            assert_eq!(guarded(text, separator), safe);
        }
    }
}
