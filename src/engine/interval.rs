//! 95% intervals for rates, means and percentiles.

use super::histogram::Histogram;

/// The normal quantile that leaves 2.5% on each side.
pub const Z: f64 = 1.959_963_984_540_054;

/// With fewer trials than this, the usual intervals fall short of 95%, and are widened.
const FEW: u64 = 1000;
/// So does Wilson's, for a count of events from 1 up to this.
const RARE: u64 = 5;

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
        let (value, a, b) = (follow(self.value), follow(self.low), follow(self.high));
        Self {
            value,
            low: a.min(b).min(value),
            high: a.max(b).max(value),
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
    let (n, pull) = (trials as f64, Z * Z / trials as f64);
    let is_coarse = trials < FEW || (1..=RARE).contains(&hits.min(trials - hits));
    let end = |side: f64| {
        let share = (hits as f64 + if is_coarse { side / 2.0 } else { 0.0 }) / n;
        let half = Z * (share * (1.0 - share) / n + pull / (4.0 * n)).sqrt();
        (share + pull / 2.0 + side * half) / (1.0 + pull)
    };
    Estimate {
        value: hits as f64 / n,
        low: if hits == 0 { 0.0 } else { end(-1.0) },
        high: if hits == trials { 1.0 } else { end(1.0) },
    }
}

/// How far a mean may lie from its estimate, on a side where an outcome not yet seen could lie
/// `reach` away. This is Wilson's widening, so rare outcomes never give a width of zero.
pub fn margin(variance: f64, trials: u64, reach: f64) -> f64 {
    margin_at(Z, variance, trials, reach)
}

/// The same, at the normal quantile `z`.
pub fn margin_at(z: f64, variance: f64, trials: u64, reach: f64) -> f64 {
    let n = trials as f64;
    let unseen = z * z * reach / (2.0 * n);
    unseen + (z * z * variance / n + unseen * unseen).sqrt()
}

/// The normal quantile at which the differences between all pairs of so many `rivals` hold together.
pub fn quantile_for_pairs(rivals: usize) -> f64 {
    std::f64::consts::SQRT_2
        * statrs::function::erf::erfc_inv(0.1 / (rivals * (rivals.max(1) - 1)).max(2) as f64)
}

/// The mean of a count of tries, which lies between `least` and `most`.
pub fn bounded_mean(histogram: &Histogram, least: u32, most: u32) -> Estimate {
    let (value, variance, trials) = (histogram.mean(), histogram.variance(), histogram.trials());
    let (below, above) = (value - f64::from(least), f64::from(most) - value);
    let low = value - margin(variance, trials, below).min(below);
    let mut high = value + margin(variance, trials, above.min(below.max(1.0))).min(above);
    if trials < FEW {
        high = high
            .max(of_few_waits(below + 1.0, variance, trials).1 - 1.0 + f64::from(least))
            .min(most.into());
    }
    Estimate { value, low, high }
}

/// The mean of a wait, which is at least `least` and has no upper end.
pub fn mean(histogram: &Histogram, least: u32) -> Estimate {
    let (value, variance, trials) = (histogram.mean(), histogram.variance(), histogram.trials());
    let margin = margin(variance, trials, 1.0);
    let (low, high) = if trials < FEW {
        of_few_waits(value, variance, trials)
    } else {
        (value - margin, value + margin)
    };
    Estimate {
        value,
        low: low.max(least.into()),
        high,
    }
}

/// The ends for the mean of a few waits. Those show too little of their spread, so they are pooled
/// with some that vary as much as a wait can: by its own mean.
fn of_few_waits(mean: f64, variance: f64, trials: u64) -> (f64, f64) {
    const POOLED: f64 = 4.0;
    /// A little over [`Z`], since waits are skewed.
    const REACH: f64 = 2.1;
    let n = trials as f64;
    let spread = ((n - 1.0) * variance / (mean * mean) + POOLED) / (n - 1.0 + POOLED);
    let share = REACH * (spread / n).sqrt();
    (mean / (1.0 + share), mean / (1.0 - share).max(0.0))
}

/// The smallest value that `percent` of trials reach, between two order statistics. Where the trials
/// are too few to have those, the ends are the `least` possible and no end at all.
pub fn percentile(histogram: &Histogram, percent: u64, least: u32) -> Estimate {
    let trials = histogram.trials();
    let share = percent as f64 / 100.0;
    let (centre, spread) = (
        trials as f64 * share,
        Z * (trials as f64 * share * (1.0 - share)).sqrt(),
    );
    let at = |rank: u64| match rank {
        0 => least.into(),
        _ if rank > trials => f64::INFINITY,
        _ => histogram.ranked(rank) as f64,
    };
    Estimate {
        value: at((trials * percent).div_ceil(100)),
        low: at((centre - spread).floor() as u64),
        high: at((centre + spread).ceil() as u64 + 1),
    }
}
