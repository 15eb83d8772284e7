//! What each trial of a finished batch scores on each figure, in whole numbers.

use super::batch::StudentLanes;
use super::lanes::LANES;
use crate::campaign::figures::{self, PerFigure};
use crate::campaign::party::{Party, Want};

/// Each figure in each lane. The total cost is multiplied by a [`cost_scale`].
pub type Scores = PerFigure<[u64; LANES]>;

/// A scaled total cost stays under this, so that the sum of its squares cannot overflow.
const MOST_SCALED_COST: f64 = 4e12;

/// What a total cost is multiplied by before it is rounded to a whole number, since a waiting cost
/// need not be whole: a million, or the largest power of ten that fits. Only the variance rests on
/// that rounding, and the mean does not.
pub fn cost_scale(party: &Party<'_>) -> f64 {
    let wants = party.wants.iter().flatten();
    let highest_cost: f64 = wants
        // The total cost does not depend on the longest session, so that is given as 0.
        .map(|want| figures::most_added_by(want, party, 0).total_cost)
        .sum();
    (0..=6)
        .rev()
        .map(|power| 10_f64.powi(power))
        .find(|scale| highest_cost * scale < MOST_SCALED_COST)
        .unwrap_or(1.0)
}

#[inline(always)]
pub fn zero() -> Scores {
    PerFigure::from_fn(|_| [0; LANES])
}

/// The scores of a `student` who had these `wants`, after the last of so many `adventures`.
#[inline(always)]
pub fn of_student(student: &StudentLanes, wants: &[Want], adventures: usize, scale: f64) -> Scores {
    let mut scores = zero();
    for (want, waited) in wants.iter().zip(&student.waited) {
        let scaled_wait_cost = (want.wait_cost * scale).round() as u64;
        let price = want.price.self_taught as u64;
        for lane in 0..LANES {
            let is_missing = usize::from(waited[lane]) == adventures;
            scores.skills_learned[lane] += u64::from(!is_missing);
            scores.eventual_cost[lane] += price * u64::from(is_missing);
            scores.adventures_waited[lane] += u64::from(waited[lane]);
            scores.total_cost[lane] += scaled_wait_cost * u64::from(waited[lane]);
        }
    }
    for lane in 0..LANES {
        scores.skills_taught[lane] = student.taught[lane].into();
        scores.cost[lane] = student.paid[lane].into();
        scores.days_spent[lane] = student.days_spent[lane].into();
        scores.learned_rate[lane] = (student.missing[lane] == 0).into();
        scores.eventual_cost[lane] += scores.cost[lane];
        scores.total_cost[lane] += scores.eventual_cost[lane] * scale as u64;
    }
    scores
}
