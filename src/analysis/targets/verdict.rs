//! A target's value, from the scores of its setups, and whether that is within its bounds.
//!
//! The scores are added up as the setups are solved. They are not kept in a frame, which would need
//! a row for each setup and each measure, and anew for each set of rules that a tuning tries.

use std::ops::RangeInclusive;

use crate::engine::tolerance;
use crate::error::{Error, Result};
use crate::frames::mean::Mean;
use crate::scenario::target::{Of, Target};
use crate::scenario::target_measure::TargetMeasure;

/// What rounding may leave of a difference that is truly 0.
const ROUNDING_OF_DIFFERENCES: f64 = 1e-14;

/// How one target fares under one set of rules.
#[derive(Debug, Clone)]
pub struct Verdict<'a> {
    pub target: &'a Target,
    /// The weighted mean, one mean over another, or for "every" the setup that fares worst.
    pub value: f64,
    /// The lowest among the setups, on the scale of the `value`.
    pub lowest: f64,
    pub highest: f64,
    /// How many setups the target is about.
    pub setups: usize,
    pub passed: bool,
    /// None if the value is exact.
    pub sampled: Option<Sampled>,
}

/// What the trials say of a value that is not exact.
#[derive(Debug, Clone, Copy)]
pub struct Sampled {
    /// The ends of its 95% interval. They are infinite for a ratio whose divisor may be 0.
    pub low: f64,
    pub high: f64,
    /// Of each setup.
    pub trials: u64,
    /// The trials ran out with a bound still inside the interval. The target is then not passed.
    pub is_undecided: bool,
}

impl Verdict<'_> {
    pub fn is_undecided(&self) -> bool {
        self.sampled.is_some_and(|sampled| sampled.is_undecided)
    }

    /// An exact value is both of its own ends.
    pub fn low(&self) -> f64 {
        self.sampled.map_or(self.value, |sampled| sampled.low)
    }

    pub fn high(&self) -> f64 {
        self.sampled.map_or(self.value, |sampled| sampled.high)
    }
}

/// The lowest and the highest value that meet a target, with room for rounding at its bounds.
pub fn limits(target: &Target) -> RangeInclusive<f64> {
    let slack = |bound: f64| {
        let relative = bound.abs() * tolerance::RELATIVE;
        if target.is_difference() {
            // A share of a bound of 0 would leave no room at all.
            relative + ROUNDING_OF_DIFFERENCES
        } else if target.is_rate() && bound == 1.0 {
            // Only a certainty meets a bound of 100%.
            0.0
        } else {
            relative
        }
    };
    let min = target.min.map_or(f64::NEG_INFINITY, |min| min - slack(min));
    let max = target.max.map_or(f64::INFINITY, |max| max + slack(max));
    min..=max
}

/// What one measure's scores come to.
#[derive(Clone, Copy)]
pub struct Scores {
    pub mean: Mean,
    /// Setups of weight 0 count for this and the next two, though not for the mean.
    lowest: f64,
    highest: f64,
    setups: usize,
}

impl Default for Scores {
    fn default() -> Self {
        Self {
            mean: Mean::default(),
            lowest: f64::INFINITY,
            highest: f64::NEG_INFINITY,
            setups: 0,
        }
    }
}

impl Scores {
    pub fn add(&mut self, weight: f64, score: f64) {
        self.mean.add(weight, score);
        self.lowest = self.lowest.min(score);
        self.highest = self.highest.max(score);
        self.setups += 1;
    }

    pub fn merge(&mut self, other: Self) {
        self.mean.merge(other.mean);
        self.lowest = self.lowest.min(other.lowest);
        self.highest = self.highest.max(other.highest);
        self.setups += other.setups;
    }
}

/// The verdict, if the scores are exact.
pub fn judge<'a>(target: &'a Target, scores: &Scores, against: &Scores) -> Result<Verdict<'a>> {
    if scores.setups == 0 {
        return Err(refusal(target, &matches_nothing(&target.measure)));
    }
    let divisor = divisor(target, against)?;
    let limits = limits(target);
    let value = match target.of {
        Of::Mean => {
            let mean = scores
                .mean
                .get()
                .ok_or_else(|| refusal(target, MATCHES_NO_WEIGHT))?;
            mean / divisor
        }
        // The setup that fares worst is the one with the least room to its bound.
        Of::Every if scores.lowest - limits.start() <= limits.end() - scores.highest => {
            scores.lowest
        }
        Of::Every => scores.highest,
    };
    // A negative divisor makes the two ends change places.
    let one_end = scores.lowest / divisor;
    let other_end = scores.highest / divisor;
    Ok(Verdict {
        target,
        value,
        lowest: one_end.min(other_end),
        highest: one_end.max(other_end),
        setups: scores.setups,
        passed: limits.contains(&value),
        sampled: None,
    })
}

/// The mean of a target's `against`, or 1 if it has none.
fn divisor(target: &Target, against: &Scores) -> Result<f64> {
    let Some(measure) = &target.against else {
        return Ok(1.0);
    };
    let fault = match against.mean.get() {
        None if against.setups == 0 => format!("that {}", matches_nothing(measure)),
        None => format!("that {MATCHES_NO_WEIGHT}"),
        Some(0.0) => "whose mean is 0, so there is no ratio".to_owned(),
        Some(mean) => return Ok(mean),
    };
    Err(refusal(target, &format!("has an against {fault}")))
}

const MATCHES_NO_WEIGHT: &str = "matches only setups of weight 0";

fn matches_nothing(measure: &TargetMeasure) -> String {
    let mut fault = format!("matches no ok setup that has {}", measure.figure);
    if measure.has_minus() {
        fault += ", and that differs from its minus";
    }
    fault += "; check its where";
    if measure.figure.is_in_weeks() {
        fault += ", and that practice or lessons are given per_week";
    }
    fault
}

fn refusal(target: &Target, fault: &str) -> Error {
    target
        .place
        .error(format!("the target \"{}\" {fault}", target.name))
}

pub fn all_met(verdicts: &[Verdict<'_>]) -> bool {
    verdicts.iter().all(|verdict| verdict.passed)
}
