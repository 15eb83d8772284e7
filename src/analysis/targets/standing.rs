//! How an interval stands to a target's bounds.

use std::ops::RangeInclusive;

use crate::engine::interval::Estimate;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standing {
    Met,
    Missed,
    Undecided,
}

/// A target's interval, and its standing.
pub struct Assessment {
    pub low: f64,
    pub high: f64,
    pub standing: Standing,
}

/// For a target whose one `value` must be within the `limits`.
pub fn of_value(value: Estimate, limits: &RangeInclusive<f64>) -> Assessment {
    Assessment {
        low: value.low,
        high: value.high,
        standing: standing_of(value, limits),
    }
}

fn standing_of(value: Estimate, limits: &RangeInclusive<f64>) -> Standing {
    if limits.contains(&value.low) && limits.contains(&value.high) {
        Standing::Met
    } else if value.high < *limits.start() || value.low > *limits.end() {
        Standing::Missed
    } else {
        Standing::Undecided
    }
}

/// The value is the lowest row or the highest, whichever has less room to its bound.
pub fn of_every_row(rows: &[Estimate], limits: &RangeInclusive<f64>) -> Assessment {
    let extreme = |pick: fn(f64, f64) -> f64| {
        let both = |a: Estimate, b: Estimate| Estimate {
            value: pick(a.value, b.value),
            low: pick(a.low, b.low),
            high: pick(a.high, b.high),
        };
        rows.iter()
            .copied()
            .reduce(both)
            .unwrap_or(Estimate::fixed(f64::NAN))
    };
    let lowest = extreme(f64::min);
    let highest = extreme(f64::max);
    // The lowest row's room is `lowest - min`, and the highest's is `max - highest`. Each may be the
    // worst if its least room is within the other's most. With bounds of 0 and 10, a lowest of 1 to 3
    // has a room of 1 to 3, and a highest of 6 to 8 one of 2 to 4: either may be worst, and the
    // interval spans both. A tie goes to the lowest, as it does for exact figures.
    let lowest_may_be_worst = lowest.low - limits.start() <= limits.end() - highest.low;
    let highest_may_be_worst = limits.end() - highest.high < lowest.high - limits.start();

    let standings = [standing_of(lowest, limits), standing_of(highest, limits)];
    let standing = if standings.contains(&Standing::Missed) {
        Standing::Missed
    } else if standings.contains(&Standing::Undecided) {
        Standing::Undecided
    } else {
        Standing::Met
    };
    Assessment {
        low: if lowest_may_be_worst {
            lowest.low
        } else {
            highest.low
        },
        high: if highest_may_be_worst {
            highest.high
        } else {
            lowest.high
        },
        standing,
    }
}
