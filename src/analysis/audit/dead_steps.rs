//! Dead steps: where a point of difficulty, or a longer session, changes nothing.

use std::collections::BTreeMap;

use super::merge::merge_by_fields;
use super::setup::{AuditedSetup, SuccessAndCost};
use crate::engine::tolerance::equal;
use crate::frames::mean::Mean;
use crate::input::choice::Choice;
use crate::learning::training::commitment::Harder;
use crate::learning::training::{Method, Training};
use crate::rules::Rules;
use crate::rules::dice::TeacherType;

#[derive(Default)]
pub struct DeadSteps {
    /// The share of setups that one more point of difficulty leaves as they are.
    pub dead_point: Mean,
    /// The share of setups that the next time value leaves as they are.
    pub dead_longer: Mean,
    /// The same, by the shortest lengths that give the setup's time value and the next.
    pub dead_by_length: BTreeMap<(u32, u32), Mean>,
}

merge_by_fields!(DeadSteps: dead_point, dead_longer, dead_by_length);

impl DeadSteps {
    pub(super) fn add(&mut self, subject: &AuditedSetup<'_>) {
        let AuditedSetup {
            training,
            rules,
            weight,
            odds,
            ..
        } = *subject;
        self.dead_point.count(
            weight,
            equal(
                SuccessAndCost::harder(&subject.check, Harder::by(1)).success,
                odds.success,
            ),
        );
        let ladder = rules.time.ladder(false);
        let step = ladder
            .windows(2)
            .find(|step| (step[0]..step[1]).contains(&training.days()));
        if let Some(&[this, next]) = step.filter(|_| training.method == Method::Possibilities)
            && let Some(longer) = subject.odds_for(&Training {
                length_days: Some(next),
                ..training.clone()
            })
        {
            let dead = equal(longer.success, odds.success);
            self.dead_longer.count(weight, dead);
            self.dead_by_length
                .entry((this, next))
                .or_default()
                .count(weight, dead);
        }
    }
}

/// Stretches of the bonus needed, first and last, over which no teacher's chance moves.
pub fn gaps(rules: &Rules) -> Vec<(i32, i32)> {
    let dice = &rules.dice;
    let chance = |teacher, bonus| dice.roll(teacher).chances(dice.total_for(bonus)).unaided;
    let mut gaps: Vec<(i32, i32)> = Vec::new();
    for bonus in dice.bonus[0]..dice.bonus[dice.bonus.len() - 1] {
        if TeacherType::ALL
            .iter()
            .all(|&teacher| equal(chance(teacher, bonus), chance(teacher, bonus + 1)))
        {
            match gaps.last_mut() {
                Some((_, last)) if *last == bonus => *last += 1,
                _ => gaps.push((bonus, bonus + 1)),
            }
        }
    }
    gaps
}
