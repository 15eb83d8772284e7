//! Our own readings of the rules, where the game's texts are silent, that a plan can rest on.

use super::Plan;
use crate::rules::Rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assumption {
    /// The time value steps up at a session's very length.
    TimeSteps,
    Repeats,
    TeacherSpends,
}

impl Assumption {
    /// Whether a session of so many `days` owes its length to the built-in steps.
    pub fn sets_length(days: u32, rules: &Rules) -> bool {
        let shortest = rules.time.minimum_days.max(1) as u32;
        rules.time.value(days) > rules.time.value(shortest)
            && rules.time.values == Rules::default().time.values
    }

    pub fn under(plan: &Plan, rules: &Rules) -> impl Iterator<Item = Self> + use<> {
        let assumptions = [
            (
                Self::TimeSteps,
                plan.sessions()
                    .iter()
                    .any(|session| Self::sets_length(session.length_days, rules)),
            ),
            (Self::Repeats, plan.sessions().len() > 1),
            (Self::TeacherSpends, plan.teacher_cost > 0.0),
        ];
        assumptions
            .into_iter()
            .filter_map(|(assumption, is_needed)| is_needed.then_some(assumption))
    }
}
