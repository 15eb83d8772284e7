//! Where use makes lessons pointless, and lessons use, over the uses and hours in a week.

use super::outlook::solve_all;
use crate::engine::progress::{Progress, Unshown};
use crate::learning::figure::Figure;
use crate::learning::routine::Routine;
use crate::rules::Rules;

/// A way is pointless if it saves less than this share of the weeks that the other takes alone.
pub const POINTLESS_SAVING: f64 = 0.05;

choice! {
    /// Which ways a routine needs.
    pub enum Needed {
        Both = "both count",
        Use = "only use",
        Lessons = "only lessons",
        Either = "either alone",
    }
}

/// One routine on the map.
#[derive(Clone, Copy)]
pub struct WaysCell {
    pub weeks: f64,
    pub needed: Needed,
}

impl Needed {
    /// From the mean `weeks` with both ways, and with each alone if that reaches the goal.
    pub fn of(weeks: f64, by_use_alone: Option<f64>, by_lessons_alone: Option<f64>) -> Self {
        let is_enough = |alone: Option<f64>| {
            alone.is_some_and(|alone| alone - weeks < POINTLESS_SAVING * alone)
        };
        match (is_enough(by_use_alone), is_enough(by_lessons_alone)) {
            (false, false) => Self::Both,
            (true, false) => Self::Use,
            (false, true) => Self::Lessons,
            (true, true) => Self::Either,
        }
    }
}

/// A cell for each number of `hours` and then of `uses`, or `None` where the learner can get stuck.
pub fn map(
    routine: &Routine,
    uses: &[i32],
    hours: &[i32],
    rules: &Rules,
    progress: &dyn Progress,
) -> Vec<Option<WaysCell>> {
    let weeks_of = |routines: Vec<Routine>| -> Vec<Option<f64>> {
        let outcomes = solve_all(&routines, rules, &Unshown(progress));
        outcomes
            .iter()
            .map(|outcome| outcome.exact(Figure::Weeks))
            .collect()
    };
    let row = |hours: i32| {
        weeks_of(
            uses.iter()
                .map(|&uses| routine.with_week(uses, hours))
                .collect(),
        )
    };
    let by_use_alone = row(0);
    let by_lessons_alone = weeks_of(
        hours
            .iter()
            .map(|&hours| routine.with_week(0, hours))
            .collect(),
    );

    let mut cells = Vec::new();
    for (&hours, &by_lessons_alone) in hours.iter().zip(&by_lessons_alone) {
        for (weeks, &by_use_alone) in row(hours).into_iter().zip(&by_use_alone) {
            cells.push(weeks.map(|weeks| WaysCell {
                weeks,
                needed: Needed::of(weeks, by_use_alone, by_lessons_alone),
            }));
        }
    }
    cells
}
