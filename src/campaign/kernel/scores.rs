//! What each trial of a finished batch scores on each figure, in whole numbers.

use super::lanes::LANES;
use super::student::StudentLanes;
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
    // Sixteen bits hold each of these sums, and so a vector holds four times as many as of the scores.
    let mut learned = [0_u16; LANES];
    let mut owed = [0_u16; LANES];
    let mut all_waits = [0_u16; LANES];
    let mut waiting_cost = [0; LANES];
    for (want, waited) in wants.iter().zip(&student.waited) {
        for lane in 0..LANES {
            let is_missing = waited[lane] == adventures as u16;
            learned[lane] += u16::from(!is_missing);
            owed[lane] += want.price.self_taught as u16 * u16::from(is_missing);
            all_waits[lane] += waited[lane];
        }
        let scaled_wait_cost = (want.wait_cost * scale).round() as u64;
        for lane in 0..LANES {
            waiting_cost[lane] += scaled_wait_cost * u64::from(waited[lane]);
        }
    }

    let mut scores = zero();
    for lane in 0..LANES {
        let eventual_cost = u64::from(student.paid[lane]) + u64::from(owed[lane]);
        scores.skills_learned[lane] = learned[lane].into();
        scores.skills_taught[lane] = student.taught[lane].into();
        scores.learned_rate[lane] = (learned[lane] == wants.len() as u16).into();
        scores.cost[lane] = student.paid[lane].into();
        scores.eventual_cost[lane] = eventual_cost;
        scores.adventures_waited[lane] = all_waits[lane].into();
        scores.total_cost[lane] = waiting_cost[lane] + eventual_cost * u64::from(scale as u32);
        scores.days_spent[lane] = student.days_spent[lane].into();
    }
    scores
}
