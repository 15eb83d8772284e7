//! How surprising a tally is, if the solver is right. This is the maths of a run's self-check.
//!
//! A *surprise* is minus the natural logarithm of a chance, so its unit is the nat: at a surprise
//! of `s`, luck alone strays so far at most `exp(-s)` of the time. 0 or less is nothing unusual, 7
//! is about one run in a thousand, and 14 one in a million.
//!
//! Each function takes that chance from a published bound. All of them hold for rare events and at
//! any number of trials, unlike a test by standard errors. The chance of a false alarm is shared
//! equally among a run's comparisons, which gives the [`alarm`] level.

use std::f64::consts::LN_2;

use super::histogram::Histogram;

/// The chance that a whole run raises the alarm though nothing is wrong.
const FALSE_ALARM_CHANCE: f64 = 1e-6;
/// No study makes more comparisons than this for one setup.
const MOST_COMPARISONS: f64 = 8.0;

/// The surprise above which a run of `setups` setups, each looked at up to `looks` times, has
/// found a real disagreement.
pub fn alarm(setups: usize, looks: u32) -> f64 {
    let comparisons = setups as f64 * f64::from(looks) * MOST_COMPARISONS;
    (comparisons / FALSE_ALARM_CHANCE).ln()
}

/// The surprise of so many `hits` in `trials`, each with the given `chance`.
///
/// By Chernoff's bound, it is the sum of `seen * ln(seen / expected)` over the hits and the misses,
/// less `ln 2` since the count could stray either way.
pub fn of_count(hits: u64, trials: u64, chance: f64) -> f64 {
    let term = |seen: u64, chance: f64| {
        if seen == 0 {
            return 0.0;
        }
        // A chance that was rounded to 0 may really be this large.
        let expected = trials as f64 * chance.max(1e-16);
        let seen = seen as f64;
        seen * ((seen - expected) / expected).ln_1p()
    };
    let surprise = term(hits, chance) + term(trials - hits, 1.0 - chance) - LN_2;
    infinite_if_nan([chance], surprise)
}

/// The surprise of a histogram, given the exact chances of at most 0, 1, 2... Past their end, the
/// last chance holds.
///
/// By the Dvoretzky-Kiefer-Wolfowitz bound, it is `2 * trials * gap² - ln 2`, for the widest gap
/// between those chances and the shares of the trials.
pub fn of_histogram(histogram: &Histogram, cumulative: &[f64]) -> f64 {
    let counts = histogram.counts();
    let trials = histogram.trials() as f64;
    let mut at_most = 0;
    let mut widest_gap = 0.0_f64;
    for value in 0..counts.len().max(cumulative.len()) {
        at_most += counts.get(value).unwrap_or(&0);
        let exact = cumulative[value.min(cumulative.len() - 1)];
        widest_gap = widest_gap.max((at_most as f64 / trials - exact).abs());
    }
    let surprise = 2.0 * trials * widest_gap * widest_gap - LN_2;
    infinite_if_nan(cumulative.iter().copied(), surprise)
}

/// The surprise of the `mean` of values that lie within a `range` of each other.
///
/// By Maurer and Pontil's bound, the mean misses by more than `linear * r + quadratic * r²` with a
/// chance of at most `4 * exp(-r²)`. That is solved for `r` at the miss that was seen.
pub fn of_mean(mean: f64, variance: f64, trials: u64, range: f64, exact: f64) -> f64 {
    let miss = (mean - exact).abs();
    if miss <= 1e-9 * exact.abs() || trials == 1 {
        return infinite_if_nan([miss], 0.0);
    }
    let trials = trials as f64;
    let linear = (2.0 * variance / trials).sqrt();
    let quadratic = 7.0 * range / (3.0 * (trials - 1.0));
    let root = 2.0 * miss / (linear + (linear * linear + 4.0 * quadratic * miss).sqrt());
    infinite_if_nan([], root * root - 4_f64.ln())
}

/// The `surprise`, or infinity if it or any of the `figures` behind it is NaN. Surprises are
/// combined with `max`, which would drop a NaN in silence.
pub fn infinite_if_nan(figures: impl IntoIterator<Item = f64>, surprise: f64) -> f64 {
    if surprise.is_nan() || figures.into_iter().any(f64::is_nan) {
        f64::INFINITY
    } else {
        surprise
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_rare_event_is_no_alarm_but_a_run_of_them_is() {
        assert!(of_count(1, 10_000, 1e-9) < alarm(1, 1));
        assert!(of_count(5, 10_000, 1e-9) > alarm(1, 1));
        assert!(of_count(1, 10_000, 0.0) > alarm(1, 1));
    }

    #[test]
    fn a_bias_of_half_a_point_shows_in_a_million_trials_among_a_million_setups() {
        assert!(of_count(345_000, 1_000_000, 0.34) > alarm(1_000_000, 1));
        assert!(of_count(342_500, 1_000_000, 0.34) < alarm(1_000_000, 1));
    }

    #[test]
    fn a_histogram_that_stops_short_is_caught() {
        let mut histogram = Histogram::default();
        histogram.add(1, 1000);
        assert!(of_histogram(&histogram, &[0.0, 0.5, 1.0]) > alarm(1, 1));
        assert!(of_histogram(&histogram, &[0.0, 1.0]) < 0.0);
    }

    #[test]
    fn a_solver_that_gives_nan_is_caught() {
        let mut histogram = Histogram::default();
        histogram.add(1, 1000);
        for surprise in [
            of_count(0, 10, f64::NAN),
            of_count(5, 10, -f64::NAN),
            of_histogram(&histogram, &[f64::NAN, 1.0]),
        ] {
            assert!(surprise.max(0.0) > alarm(1, 1));
        }
    }
}
