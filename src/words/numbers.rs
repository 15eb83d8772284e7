//! Chances, means and margins, rounded for reading.

/// Below this, a number has too many zeros to be read.
const TINY: f64 = 1e-6;

/// A chance in percent. Only the impossible reads 0% and only the certain 100%.
pub fn percent(rate: f64) -> String {
    let rest = 1.0 - rate;
    if rest > 0.0 && rest < 1e-9 {
        "over 99.9999999%".to_owned()
    } else if rest > 0.0 && rest < 0.001 {
        format!("{}%", trimmed(rate * 100.0, two_digits(rest * 100.0)))
    } else if rate > 0.0 && rate < TINY {
        one_in(rate)
    } else if rate.abs() < 0.01 {
        format!("{}%", small(rate * 100.0))
    } else {
        format!("{}%", trimmed(rate * 100.0, 1))
    }
}

/// A tiny chance in round figures: "1 in 40 million", "1 in 1.2 billion".
fn one_in(chance: f64) -> String {
    let decimals = usize::from((1.0 / chance).log10().fract() < 0.5);
    let odds: f64 = format!("{:.decimals$e}", 1.0 / chance)
        .parse()
        .unwrap_or(f64::MAX);
    let power = odds.log10().floor() as usize;
    match ["million", "billion", "trillion"].get((power / 3).saturating_sub(2)) {
        Some(name) => format!(
            "1 in {} {name}",
            trimmed(odds / 1e3_f64.powi(power as i32 / 3), 1)
        ),
        None => "under 1 in 900 trillion".to_owned(),
    }
}

/// A mean to two decimals, or two digits if it is tiny.
pub fn amount(value: f64) -> String {
    if value.abs() < 0.1 {
        small(value)
    } else {
        trimmed(value, 2)
    }
}

/// An expected cost. It keeps a decimal, which sets it apart from a price.
pub fn expected(value: f64) -> String {
    let text = amount(value);
    if text.contains('.') {
        text
    } else {
        text + ".0"
    }
}

/// A change, with its sign.
pub fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, amount(value))
}

/// A difference between two rates, in percentage points.
pub fn points(difference: f64) -> String {
    let size = difference.abs() * 100.0;
    let text = if size < 1.0 {
        small(size)
    } else {
        trimmed(size, 1)
    };
    format!("{text} point{}", if text == "1" { "" } else { "s" })
}

/// A margin of error, for which one digit is enough.
pub fn one_digit(size: f64) -> String {
    if size == 0.0 {
        "0".to_owned()
    } else {
        trimmed(size, two_digits(size).saturating_sub(1))
    }
}

/// The decimals that a figure needs beside a margin of this size, or that the margin has.
pub fn decimals_for(margin: f64) -> usize {
    one_digit(margin)
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len())
}

fn small(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size if size < TINY => format!("{}<{TINY}", if value < 0.0 { "-" } else { "" }),
        size => trimmed(value, two_digits(size)),
    }
}

fn two_digits(size: f64) -> usize {
    (1.0 - size.log10().floor()).max(0.0) as usize
}

/// Makes 7.775 round up, as a reader would, though its binary form is just below. It also makes -0 plain 0.
pub fn nudged(value: f64) -> f64 {
    value * (1.0 + 1e-14) + 0.0
}

/// At most `decimals` decimals, and no trailing zeros.
pub fn trimmed(value: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", nudged(value));
    let text = if decimals > 0 {
        text.trim_end_matches('0').trim_end_matches('.')
    } else {
        &text
    };
    if text == "-0" { "0" } else { text }.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_impossible_and_the_certain_read_as_0_and_100_percent() {
        let shown = [
            0.0,
            5.4e-17,
            0.0000237,
            0.34,
            0.9996,
            0.9999763,
            1.0 - 1e-15,
            1.0,
        ]
        .map(percent);
        let expected = [
            "0%",
            "under 1 in 900 trillion",
            "0.0024%",
            "34%",
            "99.96%",
            "99.9976%",
            "over 99.9999999%",
            "100%",
        ];
        assert_eq!(shown, expected);
    }

    #[test]
    fn amounts_round_as_a_reader_would() {
        assert_eq!([7.775, 100.0, 0.0123].map(amount), ["7.78", "100", "0.012"]);
        assert_eq!(expected(7.0), "7.0");
    }

    #[test]
    fn tiny_numbers_have_no_exponents() {
        assert_eq!(
            [2.5e-8, 9.999e-7, 8e-10, 1.002e-9].map(percent),
            [
                "1 in 40 million",
                "1 in 1 million",
                "1 in 1.2 billion",
                "1 in 1 billion"
            ]
        );
        assert_eq!(
            [7.5e-8, -7.5e-8, 2e-6].map(signed),
            ["+<0.000001", "-<0.000001", "+0.000002"]
        );
    }
}
