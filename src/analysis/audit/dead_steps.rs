//! Dead steps: where a point of difficulty, or a longer session, changes nothing.
//!
//! The bonus chart skips some bonuses. If no roll gives exactly -6, then needing -6 is as hard as
//! needing -5, and a modifier that moves a setup from one to the other has no effect on it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::merge::merge_by_fields;
use super::setup::AuditedSetup;
use crate::engine::tolerance;
use crate::frames::mean::Mean;
use crate::input::choice::Choice;
use crate::learning::training::Method;
use crate::learning::training::commitment::DifficultyChange;
use crate::rules::Rules;
use crate::rules::dice::TeacherType;

/// Shares of the setups, by weight, whose chance of success a step leaves as it is.
#[derive(Default)]
pub struct DeadSteps {
    /// For one more point of difficulty.
    pub one_point_harder: Mean,
    /// For a session that is long enough for the next time value.
    pub next_length: Mean,
    /// That again, for each step up in length.
    pub by_length: BTreeMap<LengthStep, Mean>,
}

merge_by_fields!(DeadSteps: one_point_harder, next_length, by_length);

/// The shortest session with some time value, and the shortest with the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LengthStep {
    pub from_days: u32,
    pub to_days: u32,
}

impl LengthStep {
    /// None if the setup has the highest time value already, or learns over time.
    fn up_from(setup: &AuditedSetup<'_>) -> Option<Self> {
        if setup.training.method != Method::Possibilities {
            return None;
        }
        let days = setup.training.days();
        let lengths = setup.rules.time.ladder(false);
        let mut steps = lengths
            .array_windows()
            .map(|&[from_days, to_days]| Self { from_days, to_days });
        steps.find(|step| (step.from_days..step.to_days).contains(&days))
    }
}

impl DeadSteps {
    pub(super) fn add(&mut self, setup: &AuditedSetup<'_>) {
        let is_unchanged = |success: f64| tolerance::equal(success, setup.odds.success);
        let harder = setup.odds_if_harder(DifficultyChange::by(1));
        self.one_point_harder
            .count(setup.weight, is_unchanged(harder.success));

        if let Some(step) = LengthStep::up_from(setup)
            && let Some(longer) =
                setup.odds_if(|training| training.length_days = Some(step.to_days))
        {
            let is_dead = is_unchanged(longer.success);
            self.next_length.count(setup.weight, is_dead);
            let of_step = self.by_length.entry(step).or_default();
            of_step.count(setup.weight, is_dead);
        }
    }
}

/// The stretches of needed bonuses over which no type of teacher's chance changes, such as -7 to -5.
pub fn bonus_gaps(rules: &Rules) -> Vec<RangeInclusive<i32>> {
    let dice = &rules.dice;
    let chance = |teacher, bonus| dice.roll(teacher).chances(dice.total_for(bonus)).unaided;
    let next_is_as_likely = |bonus: i32| {
        let mut teachers = TeacherType::ALL.iter();
        teachers
            .all(|&teacher| tolerance::equal(chance(teacher, bonus), chance(teacher, bonus + 1)))
    };
    let lowest = dice.bonus[0];
    let highest = dice.bonus[dice.bonus.len() - 1];
    let mut gaps: Vec<RangeInclusive<i32>> = Vec::new();
    for bonus in (lowest..highest).filter(|&bonus| next_is_as_likely(bonus)) {
        match gaps.last_mut() {
            Some(gap) if *gap.end() == bonus => *gap = *gap.start()..=bonus + 1,
            _ => gaps.push(bonus..=bonus + 1),
        }
    }
    gaps
}
