//! 95% intervals for rates, means and percentiles.
//!
//! The textbook interval, the estimate give or take 1.96 standard errors, has no width when every
//! trial came out the same. That is just what happens when an outcome is rare. So a rate takes
//! Wilson's interval: all the chances from which the count is within 1.96 of *their* standard
//! errors. A mean is widened in the same way, for an outcome that has not been seen yet. A
//! percentile lies between two of the sorted trials, whose ranks follow from the binomial
//! distribution. With few trials each is widened further, and `cargo calibrate` measures how often
//! the result holds the exact figure.

use std::f64::consts::SQRT_2;

use statrs::function::erf::erfc_inv;

use super::histogram::Histogram;
use super::sums::CountSums;

/// The normal quantile that leaves 2.5% on each side.
pub const Z: f64 = 1.959_963_984_540_054;

/// With fewer trials than this, the usual intervals fall short of 95%, and are widened.
const FEW_TRIALS: u64 = 1000;
/// Wilson's interval also falls short for a count of events from 1 up to this.
const FEW_EVENTS: u64 = 5;

/// A simulated figure with its 95% interval. See [`simulate`](crate::simulate) for an example.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure as simulated.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end. It is infinite where the trials are too few to set one.
    pub high: f64,
}

impl Estimate {
    /// A figure that the rules leave no room to vary.
    pub(crate) fn fixed(value: f64) -> Self {
        Self {
            value,
            low: value,
            high: value,
        }
    }

    /// The figure that follows from this one by a rising or a falling function.
    pub(crate) fn map(self, follow: impl Fn(f64) -> f64) -> Self {
        let value = follow(self.value);
        let from_low = follow(self.low);
        let from_high = follow(self.high);
        Self {
            value,
            low: from_low.min(from_high).min(value),
            high: from_low.max(from_high).max(value),
        }
    }

    /// How far the interval's farther end lies from the figure.
    pub(crate) fn reach(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    pub(crate) fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// Wilson's interval, which keeps a width when nothing or everything succeeded.
pub fn rate(hits: u64, trials: u64) -> Estimate {
    let n = trials as f64;
    // How strongly the interval's centre is drawn towards a half.
    let pull = Z * Z / n;
    let rarer_count = hits.min(trials - hits);
    let is_coarse = trials < FEW_TRIALS || (1..=FEW_EVENTS).contains(&rarer_count);
    // The continuity correction: each end is worked out as if half a hit further out.
    let correction = if is_coarse { 0.5 } else { 0.0 };
    let end = |sign: f64| {
        let share = (hits as f64 + sign * correction) / n;
        let half_width = Z * (share * (1.0 - share) / n + pull / (4.0 * n)).sqrt();
        (share + pull / 2.0 + sign * half_width) / (1.0 + pull)
    };
    Estimate {
        value: hits as f64 / n,
        low: if hits == 0 { 0.0 } else { end(-1.0) },
        high: if hits == trials { 1.0 } else { end(1.0) },
    }
}

/// How far the true mean may lie from its estimate, on a side where an outcome not yet seen could
/// lie `unseen_distance` away. This is Wilson's widening, so it is above 0 even with no variance.
pub fn margin(variance: f64, trials: u64, unseen_distance: f64) -> f64 {
    margin_at(Z, variance, trials, unseen_distance)
}

/// The same, at the normal quantile `z`.
pub fn margin_at(z: f64, variance: f64, trials: u64, unseen_distance: f64) -> f64 {
    let n = trials as f64;
    let widening = z * z * unseen_distance / (2.0 * n);
    widening + (z * z * variance / n + widening * widening).sqrt()
}

/// The normal quantile at which the intervals for all pairs of so many `rivals` hold together.
/// The 5% chance of a miss is shared equally among the pairs (Bonferroni's correction).
pub fn quantile_for_pairs(rivals: usize) -> f64 {
    quantile_for(rivals * rivals.saturating_sub(1) / 2)
}

/// The normal quantile at which so many `intervals` all hold together, 95% of the time.
pub fn quantile_for(intervals: usize) -> f64 {
    SQRT_2 * erfc_inv(0.05 / intervals.max(1) as f64)
}

/// The mean of a count, such as of attempts, which lies between `least` and `most`.
pub fn bounded_mean(histogram: &Histogram, least: u32, most: u32) -> Estimate {
    let value = histogram.mean();
    let variance = histogram.variance();
    let trials = histogram.trials();
    let room_below = value - f64::from(least);
    let room_above = f64::from(most) - value;
    let low = value - margin(variance, trials, room_below).min(room_below);
    // Attempts stop at the first success, so an unseen count lies near the others, however far
    // off `most` is.
    let unseen_above = room_above.min(room_below.max(1.0));
    let mut high = value + margin(variance, trials, unseen_above).min(room_above);
    if trials < FEW_TRIALS {
        // Shifted to start at 1, the count is a wait that may be cut short.
        let as_wait = mean_of_few_waits(room_below + 1.0, variance, trials);
        let high_as_wait = as_wait.high - 1.0 + f64::from(least);
        high = high.max(high_as_wait).min(most.into());
    }
    Estimate { value, low, high }
}

/// One value that a figure can take, and how many trials gave it.
pub struct CountedValue {
    pub value: f64,
    pub trials: u64,
}

/// The mean of a figure that can take only these values. Those that no trial gave count too, as
/// outcomes not yet seen.
pub fn mean_of_values(counts: &[CountedValue]) -> Estimate {
    let mut trials = 0;
    let mut sum = 0.0;
    let mut least = f64::INFINITY;
    let mut most = f64::NEG_INFINITY;
    for count in counts {
        trials += count.trials;
        sum += count.value * count.trials as f64;
        least = least.min(count.value);
        most = most.max(count.value);
    }
    let value = (sum / trials as f64).clamp(least, most);
    let mut squares = 0.0;
    for count in counts {
        squares += (count.value - value).powi(2) * count.trials as f64;
    }
    let variance = squares / (trials as f64 - 1.0).max(1.0);
    Estimate {
        value,
        low: least.max(value - margin(variance, trials, value - least)),
        high: most.min(value + margin(variance, trials, most - value)),
    }
}

/// The mean of a wait, which is at least `least` and has no upper end.
pub fn mean(histogram: &Histogram, least: u32) -> Estimate {
    let mut estimate = mean_of_waits(histogram.mean(), histogram.variance(), histogram.trials());
    estimate.low = estimate.low.max(least.into());
    estimate
}

/// The mean of a count that grows by up to `per_step` in each step of a wait, such as the uses in
/// some weeks. It may be 0.
pub fn mean_over_wait(sums: CountSums, trials: u64, per_step: u32) -> Estimate {
    let per_step = f64::from(per_step);
    // Counted in steps and shifted to start at 1, it is a wait itself.
    let value = sums.mean(trials);
    let variance_in_steps = sums.variance(trials) / per_step.powi(2);
    let as_wait = mean_of_waits(value / per_step + 1.0, variance_in_steps, trials);
    Estimate {
        value,
        low: ((as_wait.low - 1.0) * per_step).max(0.0),
        high: (as_wait.high - 1.0) * per_step,
    }
}

fn mean_of_waits(value: f64, variance: f64, trials: u64) -> Estimate {
    if trials < FEW_TRIALS {
        return mean_of_few_waits(value, variance, trials);
    }
    let margin = margin(variance, trials, 1.0);
    Estimate {
        value,
        low: value - margin,
        high: value + margin,
    }
}

/// A few waits show too little of their spread. So they are pooled with some imagined ones that
/// vary as much as a wait can, with a standard deviation equal to the mean. The margin is a share
/// of the true mean, which is why the ends come by dividing.
fn mean_of_few_waits(mean: f64, variance: f64, trials: u64) -> Estimate {
    const IMAGINED_WAITS: f64 = 4.0;
    /// A little over [`Z`], since waits are skewed.
    const QUANTILE: f64 = 2.1;
    let n = trials as f64;
    let relative_squares = (n - 1.0) * variance / (mean * mean);
    let relative_variance = (relative_squares + IMAGINED_WAITS) / (n - 1.0 + IMAGINED_WAITS);
    let relative_margin = QUANTILE * (relative_variance / n).sqrt();
    Estimate {
        value: mean,
        low: mean / (1.0 + relative_margin),
        high: mean / (1.0 - relative_margin).max(0.0),
    }
}

/// The smallest value that `percent` of the trials stay within. Where the trials are too few to
/// give an end, the lower is the `least` possible value and the upper is infinite.
pub fn percentile(histogram: &Histogram, percent: u64, least: u32) -> Estimate {
    let trials = histogram.trials();
    let share = percent as f64 / 100.0;
    let expected_rank = trials as f64 * share;
    let rank_margin = Z * (expected_rank * (1.0 - share)).sqrt();
    let value_at = |rank: u64| match rank {
        0 => least.into(),
        _ if rank > trials => f64::INFINITY,
        _ => histogram.ranked(rank) as f64,
    };
    Estimate {
        value: value_at((trials * percent).div_ceil(100)),
        low: value_at((expected_rank - rank_margin).floor() as u64),
        high: value_at((expected_rank + rank_margin).ceil() as u64 + 1),
    }
}
