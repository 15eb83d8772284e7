//! One routine beside its neighbours: with a nearer goal, with another hour, and with one way alone.

use rayon::prelude::*;

use crate::engine::progress::{Phase, Progress};
use crate::engine::tolerance;
use crate::input::form::MOST;
use crate::learning::figure::Figure;
use crate::learning::outcome::{OutcomeRequest, SetupOutcome};
use crate::learning::routine::Routine;
use crate::rules::Rules;

/// All that a player is told of one routine. Weeks are means, and `None` if the learner can get stuck.
pub struct RoutineOutlook {
    pub routine: Routine,
    pub outcome: SetupOutcome,
    /// The same routine, ending once the skill is known.
    pub until_known: SetupOutcome,
    /// None too if the week has no room for another hour.
    pub weeks_with_another_hour: Option<f64>,
    pub weeks_by_use_alone: Option<f64>,
    pub weeks_by_lessons_alone: Option<f64>,
}

impl Routine {
    pub(crate) fn with_week(&self, uses_per_week: i32, hours_per_week: i32) -> Self {
        Self {
            uses_per_week,
            hours_per_week,
            ..self.clone()
        }
    }
}

/// Solves complete `routines` side by side, and tells the `progress` of each.
pub fn solve_all(
    routines: &[Routine],
    rules: &Rules,
    progress: &dyn Progress,
) -> Vec<SetupOutcome> {
    let request = OutcomeRequest {
        progress: &|_| progress.advance(0),
        ..OutcomeRequest::EXACT
    };
    let solve = |routine: &Routine| {
        let outcome = SetupOutcome::of(&routine.clone().into(), rules, request);
        progress.advance(1);
        outcome
    };
    routines.par_iter().map(solve).collect()
}

impl RoutineOutlook {
    pub fn of(routine: &Routine, rules: &Rules, progress: &dyn Progress) -> Self {
        let uses = routine.uses_per_week;
        let hours = routine.hours_per_week;
        let until_known = Routine {
            goal: routine.level,
            ..routine.clone()
        };
        let routines = [
            routine.clone(),
            until_known,
            routine.with_week(uses, hours + 1),
            routine.with_week(uses, 0),
            routine.with_week(0, hours),
        ];
        progress.begin(Phase::Solving, routines.len() as u64);
        let outcomes = solve_all(&routines, rules, progress);
        let [outcome, until_known, another_hour, use_alone, lessons_alone] =
            outcomes.try_into().expect("an outcome for each routine");
        Self {
            routine: routine.clone(),
            outcome,
            until_known,
            weeks_with_another_hour: another_hour.exact(Figure::Weeks).filter(|_| hours < MOST),
            weeks_by_use_alone: use_alone.exact(Figure::Weeks),
            weeks_by_lessons_alone: lessons_alone.exact(Figure::Weeks),
        }
    }

    /// The mean weeks that one more hour a week would save.
    pub fn saved_by_another_hour(&self) -> Option<f64> {
        let weeks = self.outcome.exact(Figure::Weeks)?;
        Some(tolerance::difference(weeks, self.weeks_with_another_hour?))
    }
}
