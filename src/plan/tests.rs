use proptest::prelude::*;

use super::*;
use crate::learning::figure::Figure;
use crate::learning::training::{Method, Training};
use crate::rules::Rules;
use crate::testing::{any_rules, any_training, seeded};

#[derive(Clone, Copy)]
struct Tried {
    success: f64,
    expected_days: f64,
    total_days: u32,
    teacher_cost: f64,
    committed: bool,
}

/// Every sequence of sessions, of every number of days.
fn every_plan(
    chances: &[[Option<(f64, f64)>; 2]],
    attempts: i32,
    so_far: Tried,
    all: &mut Vec<Tried>,
) {
    all.push(so_far);
    for days in (1..chances.len() as u32 - so_far.total_days).filter(|_| attempts > 0) {
        for (committed, chance) in chances[days as usize].iter().enumerate() {
            let Some((chance, spend)) = chance else {
                continue;
            };
            let failure = 1.0 - so_far.success;
            let next = Tried {
                success: so_far.success + failure * chance,
                expected_days: so_far.expected_days + failure * f64::from(days),
                total_days: so_far.total_days + days,
                teacher_cost: so_far.teacher_cost + failure * spend,
                committed: committed == 1,
            };
            every_plan(
                chances,
                if committed == 1 { 0 } else { attempts - 1 },
                next,
                all,
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_plan_equals_brute_force(
        training in any_training(),
        rules in any_rules(),
        downtime_days in 0..50_u32,
        week_cost in prop_oneof![Just(0.0), 0.0..1.0],
        chance in proptest::option::weighted(0.3, 0.05..1.0),
        whole_weeks: bool,
        teacher_weight in prop_oneof![Just(0.0), 0.0..3.0],
    ) {
        let training = Training { method: Method::Possibilities, attempts: training.attempts.min(3), ..training };
        let advice = Advice::of(&training, &rules, &PlanOptions { downtime_days, week_cost, chance, whole_weeks, teacher_weight });
        let price = training.price(&rules);
        prop_assert_eq!(advice == Advice::CannotAfford, training.possibilities.is_some_and(|in_hand| in_hand < price.taught.min(price.self_taught)));
        let Some(plan) = advice.plan() else { return Ok(()) };

        let single = |days: u32, committed| {
            let setup = Training { length_days: Some(days), committed, attempts: 1, ..training.clone() };
            let odds = crate::odds(setup, &rules).ok().filter(|_| !whole_weeks || days.is_multiple_of(7))?;
            odds.get(Figure::SuccessRate).zip(odds.get(Figure::TeacherCost))
        };
        let chances: Vec<_> = (0..=downtime_days).map(|days| [single(days, false), single(days, true)]).collect();
        let mut all = Vec::new();
        every_plan(&chances, training.attempts, Tried { success: 0.0, expected_days: 0.0, total_days: 0, teacher_cost: 0.0, committed: false }, &mut all);

        prop_assert!(plan.total_days() <= downtime_days && plan.sessions.len() <= training.attempts as usize);
        if let Some(chance) = chance {
            let shortest = all.iter().filter(|tried| tried.success >= chance).map(|tried| tried.total_days).min();
            prop_assert_eq!(matches!(advice, Advice::Best(_)).then(|| plan.total_days()), shortest);
            let rivals = all.iter().filter(|tried| shortest.is_none_or(|days| tried.total_days <= days));
            prop_assert!((rivals.map(|tried| tried.success).fold(0.0, f64::max) - plan.success_rate).abs() < 1e-9);
        } else {
            let failed = [training.worth.unwrap_or(f64::MAX).min(price.self_taught.into()), f64::from(price.self_taught + rules.failed_commitment)];
            let cost = |tried: &Tried| tried.success * f64::from(price.taught) + (1.0 - tried.success) * failed[usize::from(tried.committed)];
            let score = |tried: &Tried| cost(tried) + week_cost * tried.expected_days / 7.0 + teacher_weight * tried.teacher_cost;
            let best = all.iter().map(score).fold(f64::INFINITY, f64::min);
            prop_assert!((plan.eventual_cost + week_cost * plan.days_spent / 7.0 + teacher_weight * plan.teacher_cost - best).abs() < 1e-9);
            let ties = all.iter().filter(|tried| score(tried) <= best * (1.0 + 1e-13));
            prop_assert!(plan.days_spent <= ties.map(|tried| tried.expected_days).fold(f64::INFINITY, f64::min) + 1e-9);
        }
    }
}

#[test]
fn a_century_of_downtime_gives_the_plan_of_just_enough() {
    let (training, rules) = (
        Training {
            attempts: 3,
            modifier: 12,
            ..Training::default()
        },
        Rules::default(),
    );
    let within = |downtime_days| {
        Advice::of(
            &training,
            &rules,
            &PlanOptions {
                downtime_days,
                ..PlanOptions::default()
            },
        )
    };
    let century = within(36_500);
    let days = century.plan().unwrap().total_days();
    assert_eq!(within(days), century);
    assert!(within(days - 1).plan().unwrap().eventual_cost > century.plan().unwrap().eventual_cost);
}
