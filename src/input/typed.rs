//! Single numbers and answers, in every spelling that has one meaning.

use std::borrow::Cow;

pub use super::length::{MOST_DAYS, days, downtime_days, whole_days};
pub use super::number::{ambiguous, decimal, in_thousands};
use crate::error::{Error, Result};
use crate::words::quoted;

/// The words for yes and for no, with what spreadsheets write in Europe's main languages.
const YES: &[&str] = &[
    "yes",
    "y",
    "true",
    "t",
    "1",
    "1.0",
    "1,0",
    "ja",
    "oui",
    "sí",
    "si",
    "sim",
    "wahr",
    "vrai",
    "verdadero",
    "vero",
    "verdadeiro",
    "waar",
    "sant",
    "sand",
    "sann",
    "tosi",
    "prawda",
    "pravda",
    "igaz",
    "cert",
    "adevărat",
    "adevarat",
    "doğru",
    "истина",
    "істина",
    "αληθες",
    "αληθής",
    "αληθης",
];
const NO: &[&str] = &[
    "no",
    "n",
    "false",
    "f",
    "0",
    "0.0",
    "0,0",
    "nein",
    "non",
    "não",
    "nee",
    "nej",
    "falsch",
    "faux",
    "falso",
    "onwaar",
    "falskt",
    "falsk",
    "usann",
    "epätosi",
    "fałsz",
    "nepravda",
    "hamis",
    "fals",
    "yanliş",
    "yanlış",
    "ложь",
    "хибність",
    "ψευδες",
    "ψευδής",
    "ψευδης",
];

pub fn yes_no(text: &str) -> Result<bool> {
    as_yes_or_no(text).ok_or_else(|| {
        Error::input(format!(
            "{} is neither yes nor no; write true or false",
            quoted(text)
        ))
    })
}

/// As [`yes_no`], for where any other text is no error.
pub fn as_yes_or_no(text: &str) -> Option<bool> {
    let mut typed = Cow::Borrowed(text.trim());
    if !typed.bytes().all(|byte| byte.is_ascii_lowercase()) {
        typed = typed.to_lowercase().into();
    }
    if YES.contains(&&*typed) {
        Some(true)
    } else if NO.contains(&&*typed) {
        Some(false)
    } else {
        None
    }
}

/// A number, or a percentage as its fraction.
pub fn share(text: &str) -> Result<f64> {
    match text.trim().strip_suffix('%') {
        Some(percent) => Ok(decimal(percent)? / 100.0),
        None => decimal(text),
    }
}

/// A [`share`] above 0 and at most 1.
pub fn chance(text: &str) -> Result<f64> {
    match share(text)? {
        chance if chance > 0.0 && chance <= 1.0 => Ok(chance),
        _ => Err(Error::input(format!(
            "{} must be above 0 and at most 100%; write a percentage such as 5%, \
             or a fraction of 1 such as 0.05",
            quoted(text)
        ))),
    }
}

/// A count of one or more, such as `1000000`, `1_000_000`, `1e6` or `1M`.
pub fn count(text: &str) -> Result<u128> {
    let mut plain = text.trim().to_lowercase();
    if in_thousands(&plain, &['.']) {
        return Err(ambiguous(&plain));
    }
    if in_thousands(&plain, &[',']) {
        plain = plain.replace(',', "");
    }
    let scale = match plain.chars().last() {
        Some('k') => 1e3,
        Some('m') => 1e6,
        Some('b' | 'g') => 1e9,
        Some('t') => 1e12,
        _ => 1.0,
    };
    if scale > 1.0 {
        plain.pop();
    }
    // "0.001b" is whole, though its product is a hair off.
    let is_whole = |number: f64| (number - number.round()).abs() <= number * 1e-15;
    match decimal(&plain).map(|number| number * scale) {
        Ok(number) if number >= 1.0 && is_whole(number) => Ok(number.round() as u128),
        _ => Err(Error::input(format!(
            "{} is not a whole number of 1 or more; write it as 1000000, 1e6 or 1M",
            quoted(text)
        ))),
    }
}

/// A seed. It is not read as a [`decimal`], which would lose its last digits.
pub fn seed(text: &str) -> Result<u64> {
    let plain = text.trim().replace('_', "");
    let digits = plain.strip_suffix(".0").unwrap_or(&plain);
    digits.parse().map_err(|_| {
        Error::input(format!(
            "{} is not a whole number from 0 to {}",
            quoted(text),
            u64::MAX
        ))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::words;

    #[test]
    fn numbers_read_as_people_type_them() {
        let typed = [
            "11.0",
            "+2",
            "−3",
            " 0,5 ",
            "0,125",
            "1 000",
            "1,000,000",
            "1_000",
        ];
        assert_eq!(
            typed.map(|text| decimal(text).unwrap()),
            [11.0, 2.0, -3.0, 0.5, 0.125, 1e3, 1e6, 1e3]
        );
    }

    #[test]
    fn a_number_with_two_readings_is_refused_with_both() {
        assert!(
            decimal("1,500")
                .unwrap_err()
                .to_string()
                .contains("1500 or 1,5")
        );
    }

    #[test]
    fn a_million_has_many_spellings() {
        for text in [
            "1000000",
            "1_000_000",
            "1e6",
            "1M",
            "1,000,000",
            "1000k",
            "0.001b",
        ] {
            assert_eq!(count(text).unwrap(), 1_000_000, "{text}");
        }
        assert!(
            ["0", "-5", "1.5", "10.000", "many", "nan"]
                .iter()
                .all(|text| count(text).is_err())
        );
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_text_is_refused_or_read_within_bounds(
            text in "[-−+0-9.,_ eEkMdwmoyİ%]{0,8}|\\PC{0,6}",
        ) {
            prop_assert!(count(&text).map_or(true, |count| count >= 1));
            prop_assert!(share(&text).map_or(true, f64::is_finite));
        }

        #[test]
        fn printed_values_parse_back(trials in 1..=10_u128.pow(13)) {
            prop_assert_eq!(count(&words::count(trials)).unwrap(), trials);
        }
    }
}
