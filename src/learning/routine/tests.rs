//! A routine held against practice and lessons, and against itself with more of either.

use proptest::prelude::*;

use crate::testing::{any_lessons, any_practice, any_routine, any_rules, seeded};
use crate::{Figure, Lessons, Practice, Routine, Rules, Setup, Status};

fn exact(setup: impl Into<Setup>, rules: &Rules, figure: Figure) -> Option<f64> {
    crate::odds(setup, rules).unwrap().get(figure)
}

/// Asserts that a `routine` with one roll a week has the figures of the one `way` that it uses.
fn assert_same(routine: &Routine, way: Setup, rolls: Figure, rules: &Rules) {
    use Figure::*;
    for figure in [Weeks, WeeksP10, WeeksP50, WeeksP90, KnownRate, rolls] {
        let ours = exact(routine.clone(), rules, figure);
        let theirs = exact(way.clone(), rules, figure);
        assert_eq!(ours.is_some(), theirs.is_some(), "{figure}");
        if let Some((ours, theirs)) = ours.zip(theirs) {
            assert!(
                (ours - theirs).abs() <= 1e-9 * theirs,
                "{figure}: {ours}, {theirs}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn one_use_a_week_is_practice(practice in any_practice(), rules in any_rules()) {
        let routine = Routine {
            level: practice.level,
            default_usage: practice.default_usage,
            related: practice.related,
            partially_known: practice.partially_known,
            modifier: practice.modifier,
            within: practice.within,
            student_level: -1,
            uses_per_week: 1,
            hours_per_week: 0,
            ..Routine::default()
        };
        let practice = Practice { per_week: Some(1.0), ..practice };
        assert_same(&routine, practice.into(), Figure::Uses, &rules);
    }

    #[test]
    fn one_hour_a_week_is_lessons(lessons in any_lessons(), rules in any_rules()) {
        let routine = Routine {
            level: lessons.level,
            teacher_level: lessons.teacher_level,
            teaching: lessons.teaching,
            student_level: lessons.student_level,
            within: lessons.within,
            uses_per_week: 0,
            hours_per_week: 1,
            ..Routine::default()
        };
        let lessons = Lessons { per_week: Some(1.0), ..lessons };
        assert_same(&routine, lessons.into(), Figure::Hours, &rules);
    }

    /// With several points an hour, a head start can spoil a leap, so this is under the book's one.
    #[test]
    fn more_of_either_is_never_slower(routine in any_routine(), mut rules in any_rules()) {
        rules.percentile.points = 1;
        let weeks = |routine: Routine| exact(routine, &rules, Figure::Weeks).unwrap_or(f64::INFINITY);
        let most = weeks(routine.clone()) * (1.0 + 1e-12);
        let more_uses = Routine { uses_per_week: routine.uses_per_week + 1, ..routine.clone() };
        let more_hours = Routine { hours_per_week: routine.hours_per_week + 1, ..routine };
        prop_assert!(weeks(more_uses) <= most);
        prop_assert!(weeks(more_hours) <= most);
    }
}

#[test]
fn an_hour_of_two_points_may_leap_over_a_dead_end() {
    let rules = Rules::from_toml("percentile.points = 2").unwrap();
    // At 42 an hour has no chance, and without uses nobody lands there.
    let routine = |uses_per_week| Routine {
        goal: Some(43),
        student_level: 41,
        teacher_level: 43,
        modifier: 58,
        uses_per_week,
        ..Routine::default()
    };
    let status = |uses| crate::odds(routine(uses), &rules).unwrap().status();
    assert_eq!([status(0), status(1)], [Status::Ok, Status::Never]);
}

#[test]
fn only_sure_rolls_make_the_goal_certain() {
    let rules = Rules::default();
    let in_time = |teacher_level| {
        let routine = Routine {
            teacher_level,
            hours_per_week: 1000,
            ..Routine::default()
        };
        exact(routine, &rules, Figure::KnownRate).unwrap()
    };
    assert_eq!(in_time(200), 1.0);
    assert!(in_time(150) < 1.0);
}

#[test]
fn a_teacher_under_the_student_with_teaching_under_0_gives_nothing() {
    let routine = Routine {
        student_level: 41,
        goal: Some(42),
        teacher_level: 0,
        teaching: -50,
        ..Routine::default()
    };
    assert_eq!(exact(routine, &Rules::default(), Figure::Hours), Some(0.0));
}
