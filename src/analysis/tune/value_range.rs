//! Arithmetic on values that are known only to lie in a range, and what that says about a target.
//!
//! This is interval arithmetic: the product of two ranges runs from the least to the greatest
//! product of their ends. A target that is a ratio needs it, since the search bounds its two sides
//! one at a time.

use crate::analysis::targets;
use crate::scenario::target::Target;

/// The values from `low` to `high`, both included. There are none if `low` is the greater.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ValueRange {
    pub low: f64,
    pub high: f64,
}

impl ValueRange {
    pub const EMPTY: Self = Self::new(f64::INFINITY, f64::NEG_INFINITY);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// The values that meet a target.
    pub fn meeting(target: &Target) -> Self {
        let limits = targets::limits(target);
        Self::new(*limits.start(), *limits.end())
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low.max(other.low) <= self.high.min(other.high)
    }

    fn times(self, other: Self) -> Self {
        // An infinite end stands for values that are large but finite, so 0 times it is 0.
        let times = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let low_low = times(self.low, other.low);
        let low_high = times(self.low, other.high);
        let high_low = times(self.high, other.low);
        let high_high = times(self.high, other.high);
        Self {
            low: low_low.min(low_high).min(high_low).min(high_high),
            high: low_low.max(low_high).max(high_low).max(high_high),
        }
    }
}

/// How a target stands over all the charts of one branch of the search.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BranchVerdict {
    MissedByAll,
    InDoubt,
    MetByAll,
}

/// The range of a product of factors, of which some divide. A division by 0 has no value, and so
/// meets no target.
#[derive(Debug, Clone, Copy)]
pub struct ProductRange {
    range: ValueRange,
    may_divide_by_zero: bool,
    must_divide_by_zero: bool,
}

impl ProductRange {
    pub const ONE: Self = Self {
        range: ValueRange::new(1.0, 1.0),
        may_divide_by_zero: false,
        must_divide_by_zero: false,
    };

    pub fn times(self, factor: ValueRange) -> Self {
        Self {
            range: self.range.times(factor),
            ..self
        }
    }

    /// No divisor is under 0: each is a weight, or the mean of a figure.
    pub fn divided_by(self, divisor: ValueRange) -> Self {
        let inverse = ValueRange::new(1.0 / divisor.high, 1.0 / divisor.low.max(0.0));
        Self {
            range: self.range.times(inverse),
            may_divide_by_zero: self.may_divide_by_zero || divisor.low <= 0.0,
            must_divide_by_zero: self.must_divide_by_zero || divisor.high <= 0.0,
        }
    }

    pub fn branch_verdict(self, wanted: ValueRange) -> BranchVerdict {
        let ValueRange { low, high } = self.range;
        let is_out_of_reach = wanted.low > wanted.high || high < wanted.low || low > wanted.high;
        if self.must_divide_by_zero || is_out_of_reach {
            BranchVerdict::MissedByAll
        } else if self.may_divide_by_zero || low < wanted.low || high > wanted.high {
            BranchVerdict::InDoubt
        } else {
            BranchVerdict::MetByAll
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANYTHING: ValueRange = ValueRange::new(f64::NEG_INFINITY, f64::INFINITY);

    #[test]
    fn a_divisor_that_may_be_0_leaves_one_end_open_and_the_target_in_doubt() {
        let ratio = ProductRange::ONE
            .times(ValueRange::new(2.0, 3.0))
            .divided_by(ValueRange::new(0.0, 4.0));
        assert_eq!(ratio.range, ValueRange::new(0.5, f64::INFINITY));
        assert_eq!(ratio.branch_verdict(ANYTHING), BranchVerdict::InDoubt);
    }

    #[test]
    fn a_divisor_that_must_be_0_misses_every_target() {
        let ratio = ProductRange::ONE.divided_by(ValueRange::new(0.0, 0.0));
        assert_eq!(ratio.branch_verdict(ANYTHING), BranchVerdict::MissedByAll);
    }
}
