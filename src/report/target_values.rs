//! A target's bounds and its value, in words.

use crate::analysis::targets::Verdict;
use crate::document::table::Cell;
use crate::scenario::target::{Of, Target};
use crate::words;

/// The most decimals that a bound, or a value near it, is given with.
const MOST_DECIMALS: usize = 9;
/// A bound below this has too many zeros to be given in full.
const TINY_BOUND: f64 = 1e-6;

/// A value in the target's own unit, with the usual rounding.
fn rounded_as_usual(target: &Target, value: f64) -> String {
    match target.unit() {
        Some(figure) if target.is_difference() => figure.say_change(value),
        Some(figure) => figure.say(value),
        None if target.is_rate() => words::percent(value),
        None => format!("{} times", words::amount(value)),
    }
}

/// A value in the target's own unit, with up to so many decimals. It is for where the usual rounding would hide something.
fn with_decimals(target: &Target, value: f64, decimals: usize) -> String {
    let number = |scale: f64| {
        let sign = if target.is_difference() && value > 0.0 {
            "+"
        } else {
            ""
        };
        format!("{sign}{}", words::trimmed(value * scale, decimals))
    };
    if target.against.is_some() {
        number(1.0) + " times"
    } else if !target.is_rate() {
        number(1.0)
    } else if target.is_difference() {
        number(100.0) + " points"
    } else {
        number(100.0) + "%"
    }
}

/// What a target asks for: "40% to 60%", "each at least 5".
pub fn bounds(target: &Target) -> String {
    let scope = match target.of {
        Of::Every => "each ",
        Of::Mean if target.unit().is_some() && target.measure.takes_every_strategy() => {
            "as a mean of all strategies, "
        }
        Of::Mean => "",
    };
    let say_bound = |bound: f64| {
        if bound.abs() < TINY_BOUND {
            rounded_as_usual(target, bound)
        } else {
            with_decimals(target, bound, MOST_DECIMALS)
        }
    };
    match (target.min.map(say_bound), target.max.map(say_bound)) {
        (Some(min), Some(max)) => format!("{scope}{} to {max}", without_unit_word(&min)),
        (Some(min), None) => format!("{scope}at least {min}"),
        (None, max) => format!("{scope}at most {}", max.unwrap_or_default()),
    }
}

/// The value, with enough decimals to tell it from a bound that it only just meets or misses.
pub fn value(verdict: &Verdict<'_>) -> Cell {
    let Verdict { target, value, .. } = *verdict;
    if verdict.low() < verdict.high() {
        return Cell::number(value, with_interval(verdict));
    }
    let rounded = rounded_as_usual(target, value);
    let bounds = [target.min, target.max].into_iter().flatten();
    let alike = bounds.filter(|&bound| rounded_as_usual(target, bound) == rounded);
    let distance = |bound: &f64| (bound - value).abs();
    let Some(near_bound) = alike.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
        return Cell::number(value, rounded);
    };
    let tells_them_apart = |&decimals: &usize| {
        with_decimals(target, near_bound, decimals) != with_decimals(target, value, decimals)
    };
    let decimals = (2..MOST_DECIMALS)
        .find(tells_them_apart)
        .unwrap_or(MOST_DECIMALS);
    Cell::number(value, with_decimals(target, value, decimals))
}

/// "0.712 times (0.709 to 0.715)", with the decimals that the interval's width calls for.
fn with_interval(verdict: &Verdict<'_>) -> String {
    let target = verdict.target;
    let width = verdict.high() - verdict.low();
    if !width.is_finite() {
        return format!(
            "{} (too few trials to tell)",
            rounded_as_usual(target, verdict.value)
        );
    }
    let scale = if target.is_rate() { 100.0 } else { 1.0 };
    let ends = [verdict.low(), verdict.high()];
    let bounds = || [target.min, target.max].into_iter().flatten();
    // An end that is clear of a bound must not be rounded onto it.
    let is_clear = |&decimals: &usize| {
        let reads_as = |end: f64, bound: f64| {
            end != bound
                && with_decimals(target, end, decimals) == with_decimals(target, bound, decimals)
        };
        !ends
            .iter()
            .any(|&end| bounds().any(|bound| reads_as(end, bound)))
    };
    let fewest = words::decimals_for(width * scale / 2.0).min(MOST_DECIMALS);
    let decimals = (fewest..MOST_DECIMALS)
        .find(is_clear)
        .unwrap_or(MOST_DECIMALS);
    let [low, high] = ends.map(|end| with_decimals(target, end, decimals));
    let value = with_decimals(target, verdict.value, decimals);
    format!(
        "{value} ({} to {})",
        without_unit_word(&low),
        without_unit_word(&high)
    )
}

/// A unit that is a word is said only once: "2 to 3 times".
fn without_unit_word(amount: &str) -> &str {
    amount
        .trim_end_matches(" points")
        .trim_end_matches(" times")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::targets::judge_all;
    use crate::engine::progress::Silent;
    use crate::scenario::ScenarioSource;

    #[test]
    fn a_value_is_told_from_its_nearest_bound() {
        let text =
            "[[training]]\n[[target]]\nfigure = 'success_rate'\nmin = '50.01%'\nmax = '50.04%'";
        let source = ScenarioSource::built_in("test", text);
        let scenario = source.load(&Default::default()).unwrap();
        let verdict = judge_all(&scenario, &scenario.rules, &Silent)
            .unwrap()
            .remove(0);
        let shown = |figure: f64| {
            value(&Verdict {
                value: figure,
                ..verdict.clone()
            })
            .text
        };
        // All of these round alike. Two decimals tell each value from its farther bound only.
        assert_eq!(shown(0.500_403), "50.0403%");
        assert_eq!(shown(0.500_098), "50.0098%");
        assert_eq!(shown(0.500_2), "50.02%");
    }
}
