//! Numbers in digits, with the marks that different countries put in them.

use crate::error::{Error, Result};
use crate::words::quoted;

/// Whether `text` is digits in threes between `marks`, as in 12,500.
pub fn in_thousands(text: &str, marks: &[char]) -> bool {
    let unsigned = text.trim_start_matches(['+', '-', '−']);
    let Some((first, rest)) = unsigned.split_once(marks) else {
        return false;
    };
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let starts_well = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    starts_well
        && rest
            .split(marks)
            .all(|part| part.len() == 3 && is_digits(part))
}

/// The error for 1,500 or 1.500, which are different numbers in different countries.
pub fn ambiguous(text: &str) -> Error {
    let as_whole = text.replace([',', '.'], "");
    // The decimal reading must not have three decimals, or it would be just as ambiguous.
    let mut as_decimal = text
        .trim_end_matches('0')
        .trim_end_matches([',', '.'])
        .to_owned();
    if as_decimal == text {
        as_decimal.push('0');
    }
    Error::input(format!(
        "{} is ambiguous: it could be {as_whole} or {as_decimal}",
        quoted(text)
    ))
}

/// A finite number, with a decimal point or comma, and perhaps marks between its thousands.
pub fn decimal(text: &str) -> Result<f64> {
    const THOUSANDS_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\'', '’', ','];
    // Nearly every number is plain, and a roster may have millions.
    if let Ok(number) = text.parse::<f64>()
        && number.is_finite()
    {
        return Ok(number);
    }
    let mut plain = text.trim().replace(['−', '–'], "-").replace('_', "");
    if in_thousands(&plain, &THOUSANDS_MARKS) {
        if plain.matches(',').count() == 1 {
            return Err(ambiguous(&plain));
        }
        plain = plain.replace(THOUSANDS_MARKS, "");
    }
    match plain.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(Error::input(format!("{} is not a number", quoted(text)))),
    }
}
