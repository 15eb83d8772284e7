//! Dead steps: where a point of difficulty, or a longer session, changes nothing.
//!
//! The bonus chart skips some bonuses. If no roll gives exactly -6, then needing -6 is as hard as
//! needing -5, and a modifier that moves a setup from one to the other has no effect on it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use polars::prelude::*;

use super::setup::{AuditedSetup, SuccessAndCost};
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::column::{self, WEIGHT};
use crate::frames::mean::Mean;
use crate::frames::query;
use crate::frames::running_means::RunningMeans;
use crate::input::choice::Choice;
use crate::learning::training::Method;
use crate::learning::training::commitment::DifficultyChange;
use crate::rules::Rules;
use crate::rules::dice::TeacherType;

/// Shares of the setups, by weight, whose chance of success and expected cost a step leaves as they are.
pub struct DeadSteps {
    /// For one more point of difficulty.
    pub one_point_harder: Mean,
    /// For a session that is long enough for the next time value.
    pub next_length: Mean,
    /// That again, for each step up in length.
    pub by_length: BTreeMap<LengthStep, Mean>,
}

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

/// Which steps change nothing for one setup.
pub(super) struct StepsOfSetup {
    weight: f64,
    harder_is_dead: bool,
    /// None if it has no next length.
    longer: Option<LongerSession>,
}

#[derive(Clone, Copy)]
struct LongerSession {
    step: LengthStep,
    is_dead: bool,
}

impl StepsOfSetup {
    pub fn of(setup: &AuditedSetup<'_>) -> Self {
        let is_unchanged = |after: SuccessAndCost| {
            let cost = |odds: SuccessAndCost| odds.cost.unwrap_or_default();
            // A step that leaves the chance alone may still make a discount more or less likely.
            let is_cost_unchanged =
                !setup.has_fee_or_discount() || tolerance::equal(cost(after), cost(setup.odds));
            tolerance::equal(after.success, setup.odds.success) && is_cost_unchanged
        };
        let longer = LengthStep::up_from(setup).and_then(|step| {
            let longer = setup.odds_if(|training| training.length_days = Some(step.to_days))?;
            let is_dead = is_unchanged(longer);
            Some(LongerSession { step, is_dead })
        });
        Self {
            weight: setup.weight,
            harder_is_dead: is_unchanged(setup.odds_if_harder(DifficultyChange::by(1))),
            longer,
        }
    }
}

pub(super) struct DeadStepQueries {
    overall: RunningMeans,
    by_length: RunningMeans,
}

impl DeadStepQueries {
    pub fn new() -> Self {
        Self {
            overall: RunningMeans::new(&[], [col("harder"), col("longer")]),
            by_length: RunningMeans::new(&["from_days", "to_days"], [col("longer")]),
        }
    }

    pub fn add(&mut self, setups: &[StepsOfSetup]) -> Result<()> {
        let longer = || setups.iter().map(|setup| setup.longer);
        let rows = column::frame(vec![
            column::numbers(WEIGHT, setups.iter().map(|setup| setup.weight)),
            column::flags("harder", setups.iter().map(|setup| setup.harder_is_dead)),
            column::flags("longer", longer().map(|longer| Some(longer?.is_dead))),
            column::indexes(
                "from_days",
                longer().map(|longer| Some(longer?.step.from_days)),
            ),
            column::indexes("to_days", longer().map(|longer| Some(longer?.step.to_days))),
        ])?;
        self.overall.add(&rows)?;
        let with_next_length = rows.lazy().filter(col("longer").is_not_null());
        self.by_length.add(&query::collect(with_next_length)?)
    }

    pub fn finish(self) -> DeadSteps {
        let mut by_length = BTreeMap::new();
        for (days, group) in self.by_length.groups() {
            if let [from_days, to_days] = *days {
                let step = LengthStep {
                    from_days: from_days as u32,
                    to_days: to_days as u32,
                };
                by_length.insert(step, group.mean("longer"));
            }
        }
        let overall = self.overall.group(&[]);
        DeadSteps {
            one_point_harder: overall.mean("harder"),
            next_length: overall.mean("longer"),
            by_length,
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
