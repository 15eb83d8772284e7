//! What a plot's values are, and how they read.

use crate::words;

/// The quantity that a plot shows.
#[derive(Clone)]
pub struct Measure {
    /// The name of the values' column in the plot's CSV file.
    pub key: String,
    /// The title of the values' axis.
    pub title: String,
    /// The values are fractions, and read as percentages.
    pub is_rate: bool,
    /// The values are differences, which have a sign and are drawn either side of 0. A change in a
    /// rate reads in percentage points.
    pub is_change: bool,
}

impl Measure {
    /// A share of some whole, such as of all students.
    pub fn share(title: String) -> Self {
        Self {
            key: "share".to_owned(),
            title,
            is_rate: true,
            is_change: false,
        }
    }

    /// A value for an axis or a bar.
    pub fn say(&self, value: f64) -> String {
        let is_increase = self.is_change && value > 0.0;
        let plus = if is_increase { "+" } else { "" };
        if !self.is_rate {
            format!("{plus}{}", number(value))
        } else if !self.is_change {
            words::percent(value)
        } else if value.abs() >= 0.01 {
            format!("{plus}{}", words::trimmed(value * 100.0, 1))
        } else {
            words::signed(value * 100.0)
        }
    }

    /// A value with fewer digits, for a narrow cell. Only 0 reads as 0, and only 1 as 100%.
    pub fn say_briefly(&self, value: f64) -> String {
        let size = value.abs();
        let rounds_to_zero = 0.0 < size && size < 0.005;
        if self.is_change && rounds_to_zero {
            return "≈0".to_owned();
        }
        if self.is_rate {
            return if rounds_to_zero {
                "<1%".to_owned()
            } else if !self.is_change && (0.995..1.0).contains(&size) {
                ">99%".to_owned()
            } else {
                self.say(words::for_rounding(value * 100.0).round() / 100.0)
            };
        }
        if !self.is_change && size >= 1.0 {
            return self.say(words::for_rounding(value * 10.0).round() / 10.0);
        }
        self.say(value)
    }
}

/// A number with fewer decimals the larger it is: "1.23", "12.3", "123", "1,234".
pub fn number(value: f64) -> String {
    let size = value.abs();
    if size >= 1000.0 {
        let minus = if value < 0.0 { "-" } else { "" };
        format!("{minus}{}", words::count(size.round() as u128))
    } else if size >= 100.0 {
        words::trimmed(value, 0)
    } else if size >= 10.0 {
        words::trimmed(value, 1)
    } else {
        words::amount(value)
    }
}

/// The least of ... 0.5, 1, 2, 5, 10, 20 ... that is at least `size`, but for rounding error.
pub fn round_step(size: f64) -> f64 {
    let power_of_ten = 10_f64.powf(size.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power_of_ten)
        .find(|&step| step >= size * (1.0 - 1e-9))
        .unwrap_or(10.0 * power_of_ten)
}

#[cfg(test)]
mod tests {
    use super::Measure;

    #[test]
    fn a_brief_rate_is_never_rounded_to_impossible_or_certain() {
        let rate = Measure::share(String::new());
        let said = [0.0, 0.001, 0.4249, 0.999, 1.0].map(|value| rate.say_briefly(value));
        assert_eq!(said, ["0%", "<1%", "42%", ">99%", "100%"]);
    }

    #[test]
    fn a_change_in_a_rate_reads_in_points_with_its_sign() {
        let change = Measure {
            is_change: true,
            ..Measure::share(String::new())
        };
        assert_eq!(change.say(0.123), "+12.3");
        assert_eq!(change.say_briefly(-0.123), "-12");
        assert_eq!(change.say_briefly(0.001), "≈0");
    }
}
