//! Chances, means and margins, rounded for reading.

/// Below this, a number has too many zeros to be read.
const TINY: f64 = 1e-6;

/// A chance in percent. Only the impossible reads 0% and only the certain 100%.
pub fn percent(rate: f64) -> String {
    let shortfall = 1.0 - rate;
    if shortfall > 0.0 && shortfall < 1e-9 {
        "over 99.9999999%".to_owned()
    } else if shortfall > 0.0 && shortfall < 0.001 {
        let decimals = decimals_for_two_digits(shortfall * 100.0);
        format!("{}%", trimmed(rate * 100.0, decimals))
    } else if rate > 0.0 && rate < TINY {
        one_in(rate)
    } else if rate.abs() < 0.01 {
        format!("{}%", two_digits(rate * 100.0))
    } else {
        format!("{}%", trimmed(rate * 100.0, 1))
    }
}

/// A tiny chance in round figures: "1 in 40 million", "1 in 1.2 billion".
fn one_in(chance: f64) -> String {
    let exact_odds = 1.0 / chance;
    // Odds that start with a 1 or a 2 would lose too much if cut to one digit.
    let decimals = usize::from(exact_odds.log10().fract() < 0.5);
    let rounded = format!("{exact_odds:.decimals$e}");
    let odds: f64 = rounded.parse().unwrap_or(f64::MAX);
    let thousands = odds.log10().floor() as i32 / 3;
    let name = match thousands {
        ..=2 => "million",
        3 => "billion",
        4 => "trillion",
        _ => return "under 1 in 900 trillion".to_owned(),
    };
    format!("1 in {} {name}", trimmed(odds / 1e3_f64.powi(thousands), 1))
}

/// A mean to two decimals, or to two digits if it is under 0.1.
pub fn amount(value: f64) -> String {
    if value.abs() < 0.1 {
        two_digits(value)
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
    let plus = if value > 0.0 { "+" } else { "" };
    format!("{plus}{}", amount(value))
}

/// The size of a difference between two rates, in percentage points.
pub fn points(difference: f64) -> String {
    let size = difference.abs() * 100.0;
    let number = if size < 1.0 {
        two_digits(size)
    } else {
        trimmed(size, 1)
    };
    let unit = if number == "1" { "point" } else { "points" };
    format!("{number} {unit}")
}

/// A margin of error, for which one digit is enough.
pub fn one_digit(size: f64) -> String {
    if size == 0.0 {
        return "0".to_owned();
    }
    trimmed(size, decimals_for_two_digits(size).saturating_sub(1))
}

/// The decimals that a figure needs beside this margin: 3 for ±0.004.
pub fn decimals_for(margin: f64) -> usize {
    one_digit(margin)
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len())
}

/// A small number to two significant digits.
fn two_digits(value: f64) -> String {
    let size = value.abs();
    if size == 0.0 {
        "0".to_owned()
    } else if size < TINY {
        let minus = if value < 0.0 { "-" } else { "" };
        format!("{minus}<{TINY}")
    } else {
        trimmed(value, decimals_for_two_digits(size))
    }
}

/// The decimals that show two significant digits: 3 for 0.012.
fn decimals_for_two_digits(size: f64) -> usize {
    (1.0 - size.log10().floor()).max(0.0) as usize
}

/// Makes 7.775 round up, as a reader would, though its binary form is just below. It also turns
/// -0 into 0.
pub fn for_rounding(value: f64) -> f64 {
    value * (1.0 + 1e-14) + 0.0
}

/// At most `decimals` decimals, and no trailing zeros.
pub fn trimmed(value: f64, decimals: usize) -> String {
    let rounded = format!("{:.decimals$}", for_rounding(value));
    let mut text = rounded.as_str();
    if decimals > 0 {
        text = text.trim_end_matches('0').trim_end_matches('.');
    }
    if text == "-0" {
        text = "0";
    }
    text.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_impossible_and_the_certain_read_as_0_and_100_percent() {
        let cases = [
            (0.0, "0%"),
            (5.4e-17, "under 1 in 900 trillion"),
            (0.0000237, "0.0024%"),
            (0.34, "34%"),
            (0.9996, "99.96%"),
            (0.9999763, "99.9976%"),
            (1.0 - 1e-15, "over 99.9999999%"),
            (1.0, "100%"),
        ];
        for (rate, shown) in cases {
            assert_eq!(percent(rate), shown);
        }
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
