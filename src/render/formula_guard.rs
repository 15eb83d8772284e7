//! Keeps a spreadsheet from running a user's text as a formula.
//!
//! A cell that starts with `=`, `+`, `-` or `@` is run, unless an apostrophe stands before it. A
//! spreadsheet may also split a line on another separator than the file's, and so make a cell of
//! the `=1` in `a;=1`. So every part of a text that could become a cell is guarded: `a;'=1`.

use std::borrow::Cow;

/// Some spreadsheets take the full-width forms too.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Whatever a spreadsheet might split a line on.
const SEPARATORS: [char; 5] = [',', ';', '\t', '\n', '\r'];

/// The text as it is safe in a file with this `separator`. It is borrowed if nothing was added.
pub fn guarded(text: &str, separator: char) -> Cow<'_, str> {
    // The file's own separator is no danger: the writer puts quotes around a text that holds it.
    let is_other_separator = |letter: char| letter != separator && SEPARATORS.contains(&letter);
    let parts = || text.split_inclusive(is_other_separator);
    let guards_start = starts_like_formula(text) || text.starts_with(['\t', '\r']);
    let is_safe = !guards_start && !parts().any(starts_like_formula);
    if is_safe || is_signed_number(text) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::new();
    for (index, part) in parts().enumerate() {
        if starts_like_formula(part) || (index == 0 && guards_start) {
            safe.push('\'');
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
    use super::guarded;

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
