//! Bounds on a product of factors, each known only to lie between two ends.

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ProductRange {
    pub low: f64,
    pub high: f64,
    /// A divisor may be 0, or surely is, and there is then no value.
    pub may_lack: bool,
    pub lacks: bool,
}

impl ProductRange {
    pub const ONE: Self = Self {
        low: 1.0,
        high: 1.0,
        may_lack: false,
        lacks: false,
    };

    pub fn times(self, (low, high): (f64, f64)) -> Self {
        // An infinite end is never reached, so nothing times it is nothing.
        let times = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let [a, b, c, d] = [
            times(self.low, low),
            times(self.low, high),
            times(self.high, low),
            times(self.high, high),
        ];
        Self {
            low: a.min(b).min(c).min(d),
            high: a.max(b).max(c).max(d),
            ..self
        }
    }

    /// No divisor is under 0: each is a weight, or the mean of a figure.
    pub fn over(self, (low, high): (f64, f64)) -> Self {
        Self {
            may_lack: self.may_lack || low <= 0.0,
            lacks: self.lacks || high <= 0.0,
            ..self.times((1.0 / high, 1.0 / low.max(0.0)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_divisor_that_may_be_0_leaves_one_end_open() {
        let value = ProductRange::ONE.times((2.0, 3.0)).over((0.0, 4.0));
        assert_eq!(
            value,
            ProductRange {
                low: 0.5,
                high: f64::INFINITY,
                may_lack: true,
                lacks: false
            }
        );
        assert!(ProductRange::ONE.over((0.0, 0.0)).lacks);
    }
}
