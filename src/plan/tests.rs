//! The search, against trying every sequence of sessions of every length.

use std::sync::atomic::{AtomicU64, Ordering};

use proptest::prelude::*;

use super::*;
use crate::engine::progress::{Phase, Progress};
use crate::learning::figure::Figure;
use crate::learning::training::{Method, Training};
use crate::rules::Rules;
use crate::testing::{any_rules, any_training, seeded};

/// A session that the game allows, with its exact odds.
struct AllowedSession {
    days: u32,
    committed: bool,
    success_rate: f64,
    teacher_cost: f64,
    /// What an outstanding success is expected to take off the price.
    discount: f64,
}

/// What a sequence of sessions comes to, worked out apart from the search's own arithmetic.
#[derive(Clone, Copy, Default)]
struct Sequence {
    success_rate: f64,
    expected_days: f64,
    total_days: u32,
    teacher_cost: f64,
    expected_sessions: f64,
    discount: f64,
    committed: bool,
}

impl Sequence {
    fn then(self, session: &AllowedSession) -> Self {
        let still_needed = 1.0 - self.success_rate;
        Self {
            success_rate: self.success_rate + still_needed * session.success_rate,
            expected_days: self.expected_days + still_needed * f64::from(session.days),
            total_days: self.total_days + session.days,
            teacher_cost: self.teacher_cost + still_needed * session.teacher_cost,
            expected_sessions: self.expected_sessions + still_needed,
            discount: self.discount + still_needed * session.discount,
            committed: session.committed,
        }
    }
}

/// Every session that fits the downtime after so many `failures`, and not only the ladder's.
fn every_session(
    training: &Training,
    failures: i32,
    rules: &Rules,
    options: &PlanOptions,
) -> Vec<AllowedSession> {
    let in_hand = training
        .possibilities
        .map(|at_start| at_start - failures * training.fee);
    let undiscounted = Rules {
        outstanding_discount: 0,
        ..rules.clone()
    };
    let mut sessions = Vec::new();
    if in_hand.is_some_and(|in_hand| in_hand < 0) {
        return sessions;
    }
    for days in 1..=options.downtime_days {
        if options.whole_weeks && !days.is_multiple_of(7) {
            continue;
        }
        for committed in [false, true] {
            let setup = Training {
                length_days: Some(days),
                committed,
                attempts: 1,
                modifier: training.modifier + failures * rules.per_failure,
                possibilities: in_hand,
                ..training.clone()
            };
            let odds = crate::odds(setup.clone(), rules).unwrap();
            if let Some(success_rate) = odds.get(Figure::SuccessRate) {
                let full_price = crate::odds(setup, &undiscounted).unwrap();
                let cost = |odds: &crate::Odds| odds.get(Figure::Cost).unwrap();
                sessions.push(AllowedSession {
                    days,
                    committed,
                    success_rate,
                    teacher_cost: odds.get(Figure::TeacherCost).unwrap(),
                    discount: cost(&full_price) - cost(&odds),
                });
            }
        }
    }
    sessions
}

/// Every sequence that fits the attempts and the downtime, the empty one included.
fn every_sequence(training: &Training, rules: &Rules, options: &PlanOptions) -> Vec<Sequence> {
    let mut all = vec![Sequence::default()];
    let mut longest = all.clone();
    for failures in 0..training.attempts {
        let sessions = every_session(training, failures, rules, options);
        let mut longer = Vec::new();
        for sequence in longest.iter().filter(|sequence| !sequence.committed) {
            for session in &sessions {
                if sequence.total_days + session.days <= options.downtime_days {
                    longer.push(sequence.then(session));
                }
            }
        }
        all.extend(&longer);
        longest = longer;
    }
    all
}

/// The plan is as short as any that reaches the `chance`, and the likeliest of that length.
fn assert_is_shortest(advice: &Advice, chance: f64, all: &[Sequence]) {
    let plan = advice.plan().unwrap();
    let fewest_days = all
        .iter()
        .filter(|sequence| sequence.success_rate >= chance)
        .map(|sequence| sequence.total_days)
        .min();
    let is_reached = matches!(advice, Advice::Best(_));
    assert_eq!(is_reached.then(|| plan.total_days()), fewest_days);

    let highest_chance = all
        .iter()
        .filter(|sequence| fewest_days.is_none_or(|days| sequence.total_days <= days))
        .map(|sequence| sequence.success_rate)
        .fold(0.0, f64::max);
    assert!((highest_chance - plan.success_rate).abs() < 1e-9);
}

/// The plan is as cheap as any, and the quickest of those that tie with it.
fn assert_is_cheapest(
    plan: &Plan,
    training: &Training,
    rules: &Rules,
    options: &PlanOptions,
    all: &[Sequence],
) {
    let price = training.price(rules);
    let worth = training.worth.unwrap_or(f64::MAX);
    let weigh = |cost: f64, days: f64, teacher_cost: f64| {
        cost + options.week_cost * days / 7.0 + options.teacher_weight * teacher_cost
    };
    let score = |sequence: &Sequence| {
        let on_failure = if sequence.committed {
            f64::from(price.self_taught + rules.failed_commitment)
        } else {
            worth.min(price.self_taught.into())
        };
        let cost = sequence.success_rate * f64::from(price.taught)
            + (1.0 - sequence.success_rate) * on_failure
            + sequence.expected_sessions * f64::from(training.fee)
            - sequence.discount;
        weigh(cost, sequence.expected_days, sequence.teacher_cost)
    };
    let least_score = all.iter().map(score).fold(f64::INFINITY, f64::min);
    let plan_score = weigh(plan.eventual_cost, plan.days_spent, plan.teacher_cost);
    assert!((plan_score - least_score).abs() < 1e-9);

    let fewest_days = all
        .iter()
        .filter(|sequence| score(sequence) <= least_score * (1.0 + 1e-13))
        .map(|sequence| sequence.expected_days)
        .fold(f64::INFINITY, f64::min);
    assert!(plan.days_spent <= fewest_days + 1e-9);
}

fn assert_equals_brute_force(training: &Training, rules: &Rules, options: &PlanOptions) {
    let advice = Advice::of(training, rules, options);
    let price = training.price(rules);
    let least_price = (price.taught + training.fee).min(price.self_taught);
    let is_too_poor = training
        .possibilities
        .is_some_and(|in_hand| in_hand < least_price);
    assert_eq!(advice == Advice::CannotAfford, is_too_poor);
    let Some(plan) = advice.plan() else { return };

    assert!(plan.total_days() <= options.downtime_days);
    assert!(plan.sessions.len() <= training.attempts as usize);
    let all = every_sequence(training, rules, options);
    match options.chance {
        Some(chance) => assert_is_shortest(&advice, chance, &all),
        None => assert_is_cheapest(plan, training, rules, options, &all),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_plan_equals_brute_force(
        mut training in any_training(),
        rules in any_rules(),
        downtime_days in 0..50_u32,
        week_cost in prop_oneof![Just(0.0), 0.0..1.0],
        chance in proptest::option::weighted(0.3, 0.05..1.0),
        whole_weeks: bool,
        teacher_weight in prop_oneof![Just(0.0), 0.0..3.0],
    ) {
        training.method = Method::Possibilities;
        training.attempts = training.attempts.min(3);
        let options = PlanOptions { downtime_days, week_cost, chance, whole_weeks, teacher_weight };
        assert_equals_brute_force(&training, &rules, &options);
    }
}

#[test]
fn a_century_of_downtime_gives_the_plan_of_just_enough() {
    let training = Training {
        attempts: 3,
        modifier: 12,
        ..Training::default()
    };
    let rules = Rules::default();
    let within = |downtime_days| {
        let options = PlanOptions {
            downtime_days,
            ..PlanOptions::default()
        };
        Advice::of(&training, &rules, &options)
    };
    let cost = |advice: &Advice| advice.plan().unwrap().eventual_cost;
    let century = within(36_500);
    let days = century.plan().unwrap().total_days();
    assert_eq!(within(days), century);
    assert!(cost(&within(days - 1)) > cost(&century));
}

/// Stops the work as a user would, by unwinding, after so many calls.
struct StopAfter(AtomicU64);

impl Progress for StopAfter {
    fn begin(&self, _: Phase, _: u64) {}

    fn advance(&self, _: u64) {
        if self.0.fetch_sub(1, Ordering::Relaxed) == 0 {
            std::panic::resume_unwind(Box::new("stopped"));
        }
    }
}

#[test]
fn a_search_can_be_stopped_halfway_and_asked_again() {
    let training = Training {
        attempts: 6,
        modifier: 13,
        ..Training::default()
    };
    let options = PlanOptions {
        downtime_days: 123,
        ..PlanOptions::default()
    };
    let stopped = std::panic::catch_unwind(|| {
        let progress = StopAfter(AtomicU64::new(3));
        Advice::with_progress(&training, &Rules::default(), &options, &progress)
    });
    assert!(stopped.is_err());
    let advice = Advice::of(&training, &Rules::default(), &options);
    assert!(options.advises_training(&advice));
}
