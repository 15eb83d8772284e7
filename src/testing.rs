//! Random rules and setups for the property tests.

use fearless_simd::Level;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::input::choice::Choice;
use crate::{
    Lessons, Method, OnFailure, Practice, Routine, Rules, TeacherType, Training, UnskilledUse,
    Usage,
};

/// So many `cases`, which are the same on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

/// Every instruction set that this machine can run.
pub fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [Some(Level::baseline())];
    std::iter::once(best)
        .chain(lesser.into_iter().flatten())
        .collect()
}

/// The count and the sides of a roll's dice.
fn any_dice_size() -> impl Strategy<Value = (i32, i32)> {
    prop_oneof![
        Just((1, 20)),
        (1..=1, 2..=32),
        Just((1, 100)),
        (2..=4, 2..=12)
    ]
}

prop_compose! {
    /// A `[dice]` table, as TOML.
    fn any_dice()((count, sides) in any_dice_size())(
        (count, sides) in Just((count, sides)),
        roll_again in vec(vec(2..=sides, 0..4), 4),
        mishap in vec(count..=count * sides, 0..3),
        bonus_rises in vec(0..3, 1..25),
        is_fitted in proptest::bool::weighted(0.25),
        then_every in 1..8,
        possibility_minimum in 0..15,
    ) -> String {
        let mut bonus = -10;
        let mut bonuses = Vec::new();
        for rise in bonus_rises {
            bonus += rise;
            bonuses.push(bonus);
        }
        let bonuses = if is_fitted { "'fit'".to_owned() } else { format!("{bonuses:?}") };
        let mut table = format!(
            "[dice]
             count = {count}
             sides = {sides}
             mishap = {mishap:?}
             bonus = {bonuses}
             then_every = {then_every}
             possibility_minimum = {possibility_minimum}\n"
        );
        for (teacher, faces) in TeacherType::WORDS.iter().zip(roll_again) {
            table += &format!("roll_again.{teacher} = {faces:?}\n");
        }
        table
    }
}

prop_compose! {
    /// Valid rules, with one house row named `manual`.
    pub fn any_rules()(
        dice in prop_oneof![1 => Just(String::new()), 3 => any_dice()],
        (base, committed, per_time_value, manual) in (5..12, -5..=1, -2..=0, -3..=3),
        (taught, minimum_days, failed_commitment) in (0..7, 3..10, prop_oneof![Just(0), 0..6]),
        per_failure in prop_oneof![Just(0), -3..=4],
        (outstanding_discount, outstanding_margin) in (prop_oneof![Just(0), 1..5], 0..13),
        (sides, lowest) in (prop_oneof![Just(100), 2..=100], 0..=1),
        (window, points) in (prop_oneof![Just(1), 1..12], prop_oneof![Just(1), 1..5]),
    ) -> Rules {
        let text = format!(
            "chart.base = {base}
             chart.committed = {committed}
             chart.per_time_value = {per_time_value}
             chart.per_failure = {per_failure}
             chart.house.manual = {manual}
             cost.normal.taught = {taught}
             cost.failed_commitment = {failed_commitment}
             cost.outstanding_discount = {outstanding_discount}
             cost.outstanding_margin = {outstanding_margin}
             time.minimum_days = {minimum_days}
             percentile.sides = {sides}
             percentile.lowest = {lowest}
             percentile.window = {window}
             percentile.points = {points}
             {dice}"
        );
        Rules::from_toml(&text).unwrap()
    }
}

prop_compose! {
    /// A training setup for [`any_rules`]. The game may not allow it.
    pub fn any_training()(
        (training_value, teacher_adds, attempts, days) in (6..20, 1..3, 1..5, 7..80_u32),
        flags in any::<[bool; 9]>(),
        teacher_type in select(TeacherType::ALL),
        unskilled_use in select(UnskilledUse::ALL),
        method in prop_oneof![4 => Just(Method::Possibilities), 1 => Just(Method::Time)],
        on_failure in select(OnFailure::ALL),
        possibilities in proptest::option::weighted(0.3, 2..12),
        worth in proptest::option::weighted(0.3, 0.0..12.0),
        fee in prop_oneof![Just(0), 1..3],
    ) -> Training {
        let [
            specialized,
            teacher_distracted,
            student_distracted,
            may_be_foreign,
            teacher_foreign,
            student_foreign,
            teacher_spends,
            committed,
            has_manual,
        ] = flags;
        Training {
            training_value,
            specialized,
            teacher_type,
            teacher_adds,
            teacher_distracted,
            student_distracted,
            teacher_foreign: may_be_foreign && teacher_foreign,
            student_foreign: may_be_foreign && student_foreign,
            teacher_spends,
            committed,
            unskilled_use,
            method,
            length_days: Some(days),
            possibilities,
            on_failure,
            attempts,
            worth,
            fee,
            house: if has_manual { vec!["manual".to_owned()] } else { Vec::new() },
            ..Training::default()
        }
    }
}

prop_compose! {
    pub fn any_practice()(
        (level, modifier, within) in (0..60, 0..4, 1..400),
        default_usage in select(&[Usage::Eighth, Usage::Quarter, Usage::Half][..]),
        (related, partially_known) in any::<(bool, bool)>(),
    ) -> Practice {
        Practice {
            level: Some(level),
            modifier,
            within,
            default_usage,
            related,
            partially_known,
            ..Practice::default()
        }
    }
}

prop_compose! {
    pub fn any_lessons()(
        student_level in 0..30,
        points in 1..25,
        lead in 1..90,
        teaching in 75..140,
        within in 1..150,
    ) -> Lessons {
        let goal = student_level + points;
        Lessons {
            level: Some(goal),
            teacher_level: goal + lead,
            teaching,
            student_level,
            within,
            ..Lessons::default()
        }
    }
}

prop_compose! {
    /// Either way may be missing or get stuck, and the skill may be known at the start.
    pub fn any_routine()(
        practice in any_practice(),
        (uses_per_week, hours_per_week) in (0..30, 0..6),
        (lead, teaching) in (-10..70, 60..140),
        teacher_partial in prop::bool::weighted(0.1),
        (points_to_go, levels_to_gain) in (-3..25_i32, -5..10_i32),
        within in 1..60,
    ) -> Routine {
        let level = practice.proper_level();
        let student_level = level - points_to_go;
        Routine {
            level: Some(level),
            goal: Some(level.max(student_level + 1) + levels_to_gain.max(0)),
            default_usage: if within % 8 == 0 { Usage::None } else { practice.default_usage },
            related: practice.related,
            partially_known: practice.partially_known,
            modifier: practice.modifier,
            uses_per_week,
            hours_per_week,
            teacher_level: level + lead,
            teaching,
            teacher_partial,
            student_level,
            within,
            ..Routine::default()
        }
    }
}
