//! How surprising a tally is, if the solver is right.
//!
//! A surprise of `s` means that chance alone strays so far at most `exp(-s)` of the time. All
//! these bounds hold at any number of trials, unlike a test by standard errors.

use super::histogram::Histogram;

const FALSE_ALARMS: f64 = 1e-6;
/// No study makes more comparisons than this for one setup.
const COMPARISONS: f64 = 8.0;

/// The surprise above which a run of `setups` setups, each looked at up to `looks` times, has
/// found a real disagreement.
pub fn alarm(setups: usize, looks: u32) -> f64 {
    (setups as f64 * f64::from(looks) * COMPARISONS / FALSE_ALARMS).ln()
}

/// Chernoff's bound on `hits` in `trials`, each with the given chance.
pub fn of_count(hits: u64, trials: u64, chance: f64) -> f64 {
    let n = trials as f64;
    let term = |seen: u64, chance: f64| {
        // A chance that rounds to 0 or 1 may still be this far from it.
        let expected = n * chance.max(1e-16);
        if seen == 0 {
            0.0
        } else {
            seen as f64 * ((seen as f64 - expected) / expected).ln_1p()
        }
    };
    unless_nan(
        [chance],
        term(hits, chance) + term(trials - hits, 1.0 - chance) - std::f64::consts::LN_2,
    )
}

/// The Dvoretzky-Kiefer-Wolfowitz bound on a histogram, given the chances of at most 0, 1, 2...
/// Past their end, the last chance holds.
pub fn of_histogram(histogram: &Histogram, cumulative: &[f64]) -> f64 {
    let (counts, n) = (histogram.counts(), histogram.trials() as f64);
    let (mut seen, mut widest) = (0, 0.0_f64);
    for value in 0..counts.len().max(cumulative.len()) {
        seen += counts.get(value).unwrap_or(&0);
        widest = widest.max((seen as f64 / n - cumulative[value.min(cumulative.len() - 1)]).abs());
    }
    unless_nan(
        cumulative.iter().copied(),
        2.0 * n * widest * widest - std::f64::consts::LN_2,
    )
}

/// Maurer and Pontil's bound on the `mean` of values that lie within a `range` of each other.
pub fn of_mean(mean: f64, variance: f64, trials: u64, range: f64, exact: f64) -> f64 {
    let (n, miss) = (trials as f64, (mean - exact).abs());
    if miss <= 1e-9 * exact.abs() || trials == 1 {
        return unless_nan([miss], 0.0);
    }
    // The miss is at most `spread * root + reach * root²`, where the root is that of the surprise.
    let (spread, reach) = ((2.0 * variance / n).sqrt(), 7.0 * range / (3.0 * (n - 1.0)));
    let root = 2.0 * miss / (spread + (spread * spread + 4.0 * reach * miss).sqrt());
    unless_nan([], root * root - 4_f64.ln())
}

/// The `surprise`, or one without end if it or any of its `figures` is NaN, which `max` would drop.
pub fn unless_nan(figures: impl IntoIterator<Item = f64>, surprise: f64) -> f64 {
    if figures.into_iter().chain([surprise]).any(f64::is_nan) {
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
