//! 95% intervals for rates, means and percentiles.

use super::histogram::Histogram;

/// The normal quantile that leaves 2.5% on each side.
pub const Z: f64 = 1.959_963_984_540_054;

/// A simulated figure with its 95% interval. See [`simulate`](crate::simulate) for an example.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure as simulated.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// A figure that the rules leave no room to vary.
    pub(crate) fn fixed(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// The figure that follows from this one by a rising or a falling function.
    pub(crate) fn map(self, follow: impl Fn(f64) -> f64) -> Self {
        let (value, a, b) = (follow(self.value), follow(self.low), follow(self.high));
        Self { value, low: a.min(b).min(value), high: a.max(b).max(value) }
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
    let (n, value) = (trials as f64, hits as f64 / trials as f64);
    let pull = Z * Z / n;
    let centre = (value + pull / 2.0) / (1.0 + pull);
    let half = Z * (value * (1.0 - value) / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
    let low = if hits == 0 { 0.0 } else { centre - half };
    let high = if hits == trials { 1.0 } else { centre + half };
    Estimate { value, low, high }
}

/// How far a mean may lie from its estimate, on a side where an outcome not yet seen could lie
/// `reach` away. This is Wilson's widening, so rare outcomes never give a width of zero.
pub fn margin(variance: f64, trials: u64, reach: f64) -> f64 {
    let n = trials as f64;
    let unseen = Z * Z * reach / (2.0 * n);
    unseen + (Z * Z * variance / n + unseen * unseen).sqrt()
}

/// The mean of a count of tries, which lies between `least` and `most`.
pub fn bounded_mean(histogram: &Histogram, least: u32, most: u32) -> Estimate {
    let (value, variance, trials) = (histogram.mean(), histogram.variance(), histogram.trials());
    let (below, above) = (value - f64::from(least), f64::from(most) - value);
    let low = value - margin(variance, trials, below).min(below);
    let high = value + margin(variance, trials, above.min(below.max(1.0))).min(above);
    Estimate { value, low, high }
}

/// The mean of a wait, which is at least `least` and has no upper end.
pub fn mean(histogram: &Histogram, least: u32) -> Estimate {
    let value = histogram.mean();
    // One trial shows no spread, and a wait can vary by as much as its own length.
    let variance = if histogram.trials() == 1 { value * value } else { histogram.variance() };
    let margin = margin(variance, histogram.trials(), 1.0);
    Estimate { value, low: (value - margin).max(least.into()), high: value + margin }
}

/// The smallest value that `percent` of trials reach, between two order statistics.
pub fn percentile(histogram: &Histogram, percent: u64) -> Estimate {
    let trials = histogram.trials();
    let share = percent as f64 / 100.0;
    let (centre, spread) =
        (trials as f64 * share, Z * (trials as f64 * share * (1.0 - share)).sqrt());
    let at = |rank: u64| histogram.ranked(rank.clamp(1, trials)) as f64;
    Estimate {
        value: at((trials * percent).div_ceil(100)),
        low: at((centre - spread).floor() as u64),
        high: at((centre + spread).ceil() as u64 + 1),
    }
}
