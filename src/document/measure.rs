//! What a plot's values are, and how they read.

use crate::words;

#[derive(Clone)]
pub struct Measure {
    /// Heads the values' column.
    pub key: String,
    pub title: String,
    pub is_rate: bool,
    /// A difference, which has a sign and is drawn either side of 0.
    pub is_change: bool,
}

impl Measure {
    pub fn share(title: String) -> Self {
        Self {
            key: "share".to_owned(),
            title,
            is_rate: true,
            is_change: false,
        }
    }

    pub fn say(&self, value: f64) -> String {
        let sign = if self.is_change && value > 0.0 {
            "+"
        } else {
            ""
        };
        match (self.is_rate, self.is_change) {
            (true, false) => words::percent(value),
            (true, true) if value.abs() >= 0.01 => {
                format!("{sign}{}", words::trimmed(value * 100.0, 1))
            }
            (true, true) => words::signed(value * 100.0),
            (false, _) => format!("{sign}{}", number(value)),
        }
    }

    /// Shorter, for a heat map's cell.
    pub fn say_briefly(&self, value: f64) -> String {
        match (self.is_rate, self.is_change, value.abs()) {
            (_, _, 0.0) => self.say(value),
            (true, false, ..0.005) => "<1%".to_owned(),
            (true, false, 0.995..1.0) => ">99%".to_owned(),
            (true, _, 0.005..) => self.say(words::nudged(value * 100.0).round() / 100.0),
            (true, true, _) | (false, true, ..0.005) => "≈0".to_owned(),
            (false, false, 1.0..) => self.say(words::nudged(value * 10.0).round() / 10.0),
            _ => self.say(value),
        }
    }
}

pub fn number(value: f64) -> String {
    match value.abs() {
        size @ 1000.0.. => {
            format!(
                "{}{}",
                if value < 0.0 { "-" } else { "" },
                words::count(size.round() as u128)
            )
        }
        100.0.. => words::trimmed(value, 0),
        10.0.. => words::trimmed(value, 1),
        _ => words::amount(value),
    }
}

/// The least of 1, 2, 5, 10... that is at least `size`.
pub fn round_step(size: f64) -> f64 {
    let power = 10_f64.powf(size.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * power)
        .find(|step| *step >= size * (1.0 - 1e-9))
        .unwrap_or(10.0 * power)
}
