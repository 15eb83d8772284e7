//! Whole numbers of things and of days.

/// A whole number with commas between its thousands.
pub fn count(number: u128) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// "1 setup", "2,000 setups", "5 possibilities".
pub fn plural(number: impl TryInto<u128>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    if number == 1 {
        return format!("1 {noun}");
    }
    match noun.strip_suffix("ty") {
        Some(stem) => format!("{} {stem}ties", count(number)),
        None => format!("{} {noun}s", count(number)),
    }
}

/// "1st", "12th", "23rd".
pub fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{}{ending}", count(number as u128))
}

/// A number of days in a unit that divides it: "2 weeks", "11 days".
pub fn length(days: u32) -> String {
    let (unit_days, unit) = [(365, "year"), (7, "week"), (30, "month")]
        .into_iter()
        .find(|&(unit_days, _)| days > 0 && days.is_multiple_of(unit_days))
        .unwrap_or((1, "day"));
    match days / unit_days {
        1 => format!("1 {unit}"),
        number => format!("{number} {unit}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_read_as_people_say_them() {
        let shown = [1, 7, 11, 14, 30, 730].map(length);
        assert_eq!(
            shown,
            [
                "1 day", "1 week", "11 days", "2 weeks", "1 month", "2 years"
            ]
        );
    }
}
