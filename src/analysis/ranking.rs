//! The lowest and the highest of many figures, with rounding never breaking a tie.

use crate::engine::tolerance::{difference, equal};

/// The first of the things that share an extreme value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Extreme {
    pub index: usize,
    pub value: f64,
    /// How many others have that value too.
    pub ties: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ends {
    pub lowest: Extreme,
    pub highest: Extreme,
    /// How many things have a value.
    pub counted: usize,
}

impl Ends {
    /// None if nothing has a value.
    pub fn of<Values: Iterator<Item = Option<f64>>>(values: impl Fn() -> Values) -> Option<Self> {
        let extreme = |pick: fn(f64, f64) -> f64| {
            let value = values().flatten().reduce(pick)?;
            // A certainty does not tie with a chance that is a hair short of one.
            let is_tied = |other: f64| equal(other, value) && (other < 1.0) == (value < 1.0);
            let mut tied = values()
                .enumerate()
                .filter(|(_, other)| other.is_some_and(is_tied));
            Some(Extreme {
                index: tied.next()?.0,
                value,
                ties: tied.count(),
            })
        };
        Some(Self {
            lowest: extreme(f64::min)?,
            highest: extreme(f64::max)?,
            counted: values().flatten().count(),
        })
    }

    pub fn spread(self) -> f64 {
        difference(self.highest.value, self.lowest.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_breaks_no_tie_and_gaps_are_skipped() {
        let values = [None, Some(0.1 + 0.2), Some(0.9), Some(0.3)];
        let ends = Ends::of(|| values.into_iter()).unwrap();
        assert_eq!(
            (
                ends.lowest.index,
                ends.lowest.ties,
                ends.highest.index,
                ends.counted
            ),
            (1, 1, 2, 3)
        );
        assert_eq!(Ends::of(|| [None].into_iter()), None);
    }

    #[test]
    fn a_certainty_is_higher_than_any_chance() {
        let ends = Ends::of(|| [Some(1.0_f64.next_down()), Some(1.0)].into_iter()).unwrap();
        assert_eq!((ends.highest.index, ends.highest.ties), (1, 0));
    }
}
