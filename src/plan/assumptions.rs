//! The assumptions that a plan can depend on, where the game's books are silent or not at hand.

use super::Plan;
use crate::rules::Rules;

/// Something that Tutelage takes to be the rule, and that a GM may rule otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assumption {
    /// The lengths at which the time value steps up, such as 43 days.
    TimeSteps,
    /// A failed session can be repeated.
    Repeats,
    /// The teacher may spend a possibility on the roll.
    TeacherSpends,
}

impl Assumption {
    /// Whether a session of so many `days` owes its length to the built-in steps. The shortest
    /// session does not, and a GM's own steps are no assumption of ours.
    pub fn sets_length(days: u32, rules: &Rules) -> bool {
        let shortest = rules.time.minimum_days.max(1) as u32;
        rules.time.value(days) > rules.time.value(shortest)
            && rules.time.values == Rules::default().time.values
    }

    /// The assumptions that this plan depends on.
    pub fn behind(plan: &Plan, rules: &Rules) -> impl Iterator<Item = Self> {
        [Self::TimeSteps, Self::Repeats, Self::TeacherSpends]
            .into_iter()
            .filter(|assumption| assumption.is_behind(plan, rules))
    }

    fn is_behind(self, plan: &Plan, rules: &Rules) -> bool {
        match self {
            Self::TimeSteps => plan
                .sessions()
                .iter()
                .any(|session| Self::sets_length(session.length_days, rules)),
            Self::Repeats => plan.sessions().len() > 1,
            Self::TeacherSpends => plan.teacher_cost > 0.0,
        }
    }
}
