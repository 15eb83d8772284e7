//! Random rules and setups for the property tests.

use fearless_simd::Level;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::input::choice::Choice;
use crate::{
    Lessons, Method, OnFailure, Practice, Rules, TeacherType, Training, UnskilledUse, Usage,
};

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

prop_compose! {
    fn any_dice()((count, sides) in prop_oneof![Just((1, 20)), (1..=1, 2..=32), Just((1, 100)), (2..=4, 2..=12)])(
        (count, sides) in Just((count, sides)),
        again in vec(vec(2..=sides, 0..4), 4),
        mishap in vec(count..=count * sides, 0..3),
        rises in vec(0..3, 1..25),
        every in 1..8,
        minimum in 0..15,
    ) -> String {
        let bonus: Vec<i32> = (1..=rises.len()).map(|total| rises[..total].iter().sum::<i32>() - 10).collect();
        let again: String = TeacherType::WORDS.iter().zip(again).map(|(teacher, faces)| format!("roll_again.{teacher} = {faces:?}\n")).collect();
        format!("[dice]\ncount = {count}\nsides = {sides}\nmishap = {mishap:?}\nbonus = {bonus:?}\nthen_every = {every}\npossibility_minimum = {minimum}\n{again}")
    }
}

prop_compose! {
    pub fn any_rules()(
        dice in prop_oneof![1 => Just(String::new()), 3 => any_dice()],
        (base, committed, per_step, manual) in (5..12, -5..=1, -2..=0, -3..=3),
        (taught, minimum_days, stake) in (0..7, 3..10, prop_oneof![Just(0), 0..6]),
        (sides, lowest) in (prop_oneof![Just(100), 2..=100], 0..=1),
        (window, points) in (prop_oneof![Just(1), 1..12], prop_oneof![Just(1), 1..5]),
    ) -> Rules {
        Rules::from_toml(&format!(
            "chart = {{ base = {base}, committed = {committed}, per_time_value = {per_step}, house.manual = {manual} }}
             cost = {{ normal.taught = {taught}, failed_commitment = {stake} }}
             time.minimum_days = {minimum_days}
             percentile = {{ sides = {sides}, lowest = {lowest}, window = {window}, points = {points} }}
             {dice}"
        )).unwrap()
    }
}

prop_compose! {
    pub fn any_training()(
        (training_value, teacher_adds, attempts, days) in (6..20, 1..3, 1..5, 7..80_u32),
        flags in any::<[bool; 9]>(),
        teacher_type in select(TeacherType::ALL),
        unskilled_use in select(UnskilledUse::ALL),
        method in prop_oneof![4 => Just(Method::Possibilities), 1 => Just(Method::Time)],
        on_failure in select(OnFailure::ALL),
        possibilities in proptest::option::weighted(0.3, 2..12),
        worth in proptest::option::weighted(0.3, 0.0..12.0),
    ) -> Training {
        Training {
            training_value, teacher_adds, attempts, teacher_type, unskilled_use, method, on_failure, possibilities, worth, length_days: Some(days),
            specialized: flags[0],
            teacher_distracted: flags[1],
            student_distracted: flags[2],
            teacher_foreign: flags[3] && flags[4],
            student_foreign: flags[3] && flags[5],
            teacher_spends: flags[6],
            committed: flags[7],
            house: if flags[8] { vec!["manual".to_owned()] } else { Vec::new() },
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
        Practice { level: Some(level), modifier, within, default_usage, related, partially_known, ..Practice::default() }
    }
}

prop_compose! {
    pub fn any_lessons()(
        (student_level, points, lead, teaching, within) in (0..30, 1..25, 1..90, 75..140, 1..150),
    ) -> Lessons {
        let goal = student_level + points;
        Lessons { level: Some(goal), teacher_level: goal + lead, teaching, student_level, within, ..Lessons::default() }
    }
}
