//! A campaign's figures as text, claiming no more and no less than the trials show.

use crate::campaign::figures::Measured;
use crate::document::table::Cell;
use crate::engine::interval::Estimate;
use crate::learning::figure::Figure;
use crate::words::{self, plural};

/// Fewer trials than this can all agree by chance, so their figure keeps its margin.
const ENOUGH_TO_DROP_MARGIN: u64 = 100;

impl Measured {
    /// How far the interval reaches. None for an exact figure, and where no trial differed.
    pub(super) fn margin(self) -> Option<f64> {
        let is_settled = self
            .trials_if_all_equal
            .is_some_and(|trials| trials >= ENOUGH_TO_DROP_MARGIN);
        let reach = self.estimate.reach();
        (reach > 0.0 && !is_settled).then_some(reach)
    }
}

/// A figure without its margin.
pub fn plain(figure: Figure, measured: Measured) -> String {
    let Estimate { value, .. } = measured.estimate;
    match measured.trials_if_all_equal {
        // That every trial succeeded, or none, does not make it a certainty.
        Some(trials) if figure.is_rate() => {
            let how_often = if value == 0.0 { "never" } else { "always" };
            format!("{how_often}, in {}", plural(trials, "trial"))
        }
        _ => figure.say(value),
    }
}

/// A figure with its margin, if it has one: "64.71 ±0.05".
pub fn with_margin(figure: Figure, measured: Measured) -> String {
    let Some(margin) = measured.margin() else {
        return plain(figure, measured);
    };
    let value = figure.say_within(measured.estimate.value, margin);
    let scale = if figure.is_rate() { 100.0 } else { 1.0 };
    format!("{value} ±{}", words::one_digit(margin * scale))
}

/// A difference with its sign, and its margin if it has one: "+1.24 ±0.05".
pub fn change_with_margin(figure: Figure, change: Measured) -> Cell {
    let value = change.estimate.value;
    if change.margin().is_none() {
        return Cell::change(figure, Some(value));
    }
    let sign = if value > 0.0 { "+" } else { "" };
    Cell::number(value, format!("{sign}{}", with_margin(figure, change)))
}

/// A chance as it follows a verb: "81.5% of the time", or "in all 100,000 trials".
pub fn how_often(chance: Measured) -> String {
    let value = chance.estimate.value;
    match chance.trials_if_all_equal {
        Some(trials) if value == 0.0 => format!("in none of {}", plural(trials, "trial")),
        Some(1) => "in the only trial".to_owned(),
        Some(trials) => format!("in all {}", plural(trials, "trial")),
        None => format!("{} of the time", words::percent(value)),
    }
}

pub fn plain_cell(figure: Figure, measured: Option<Measured>) -> Cell {
    match measured {
        Some(measured) => Cell::number(measured.estimate.value, plain(figure, measured)),
        None => Cell::default(),
    }
}

pub fn margin_cell(figure: Figure, measured: Option<Measured>) -> Cell {
    match measured {
        Some(measured) => Cell::number(measured.estimate.value, with_margin(figure, measured)),
        None => Cell::default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::interval;

    fn cost(trials_if_all_equal: Option<u64>) -> String {
        let estimate = Estimate {
            value: 6.5,
            low: 6.3,
            high: 6.7,
        };
        let measured = Measured {
            estimate,
            trials_if_all_equal,
        };
        with_margin(Figure::TotalCost, measured)
    }

    #[test]
    fn a_figure_on_which_many_trials_agree_has_no_margin() {
        assert_eq!(cost(Some(100_000)), "6.5");
        assert_eq!(cost(Some(3)), "6.5 ±0.2");
        assert_eq!(cost(None), "6.5 ±0.2");
    }

    #[test]
    fn what_no_trial_showed_is_not_called_impossible() {
        let never = Measured {
            estimate: interval::rate(0, 100_000),
            trials_if_all_equal: Some(100_000),
        };
        assert_eq!(
            with_margin(Figure::LearnedRate, never),
            "never, in 100,000 trials"
        );
        assert_eq!(how_often(never), "in none of 100,000 trials");
        assert_eq!(plain(Figure::LearnedRate, Measured::exact(0.0)), "0%");
    }
}
