//! The fast kernel, the plain play and the solver of each study must tell one story.
//!
//! Both tallies are held to the solver's distribution by the bounds that a run uses.

use std::fmt::Debug;

use proptest::prelude::*;

use super::lessons::course::Course;
use super::model::Model;
use super::practice::kernel::PracticeTally;
use super::practice::stages::Stages;
use super::routine::SolvedRoutine;
use super::routine::kernel::RoutineTally;
use super::routine::play::RollKind;
use super::setup::StudyKind;
use super::training::check::Check;
use super::training::kernel::TrainingTally;
use crate::dice::roller::Roller;
use crate::dice::seed::Seed;
use crate::dice::stream::Stream;
use crate::engine::bounds;
use crate::engine::histogram::Histogram;
use crate::testing::{
    any_lessons, any_practice, any_routine, any_rules, any_training, instruction_sets, seeded,
};
use crate::{Figure, Lessons, Practice, Routine, Rules, TeacherType, Training};

const CASES: u32 = 150;

fn kernel_tally<M: Model>(model: &M, mut stream: Stream, trials: u64) -> M::Tally {
    let mut tally = M::Tally::default();
    model.play(&mut stream, trials, &mut tally);
    tally
}

/// Holds the `plain` play's tally, and so many `trials` of the kernel, to the solver.
fn assert_agreement<M: Model<Tally: PartialEq + Debug>>(
    model: &M,
    plain: &M::Tally,
    seed: u64,
    trials: u64,
) {
    let seed = Seed::new(seed);
    let alarm = bounds::alarm(CASES as usize, 2);
    let tally = kernel_tally(model, Stream::new(seed), trials);
    assert!(
        model.surprise(plain) < alarm,
        "the plain play disagrees with the solver"
    );
    assert!(
        model.surprise(&tally) < alarm,
        "the kernel disagrees with the solver"
    );
    assert_estimates_are_near(model, &tally);

    // An odd number, so that the last vector is not full.
    let few = 3001;
    let with_best_instructions = kernel_tally(model, Stream::new(seed), few);
    for level in instruction_sets() {
        let tally = kernel_tally(model, Stream::with_level(seed, level), few);
        assert_eq!(tally, with_best_instructions, "{level:?}");
    }
}

fn assert_estimates_are_near<M: Model>(model: &M, tally: &M::Tally) {
    for (exact, estimate) in model.solve().into_iter().zip(model.estimate(tally)) {
        assert_eq!(exact.is_some(), estimate.is_some());
        let (Some(exact), Some(estimate)) = (exact, estimate) else {
            continue;
        };
        // A percentile moves in whole steps.
        let is_whole = exact >= 1.0 && exact.fract() == 0.0 && estimate.value.fract() == 0.0;
        let step = if is_whole { 1.0 } else { 1e-9 };
        let slack = 3.0 * estimate.half_width() + step;
        assert!(
            (exact - estimate.value).abs() <= slack,
            "{exact} is far from {estimate:?}"
        );
    }
}

fn play_training(check: &Check, seed: u64) -> TrainingTally {
    let mut roller = Roller::seeded(seed);
    let mut tally = TrainingTally::default();
    let mut paid = 0;
    for _ in 0..20_000 {
        let trial = check.trial(&mut roller).unwrap();
        paid += trial.cost;
        let sessions = trial.attempts;
        let with_possibility = sessions
            .iter()
            .filter(|session| session.possibility_roll.is_some());
        tally.successes += u64::from(sessions.iter().any(|session| session.success));
        tally.attempts.add(sessions.len(), 1);
        if sessions.iter().any(|session| session.outstanding) {
            tally.outstanding.add(sessions.len(), 1);
        }
        tally.spent.add(with_possibility.count(), 1);
    }
    // A tally keeps no costs, so what is read from it must be what the students paid.
    let position = StudyKind::Training.position(Figure::Cost).unwrap();
    let mean_paid = check.estimate(&tally)[position].unwrap().value;
    assert!((mean_paid - f64::from(paid) / 20_000.0).abs() < 1e-9);
    tally
}

fn play_practice(stages: &Stages, seed: u64) -> PracticeTally {
    let mut roller = Roller::seeded(seed);
    let mut tally = PracticeTally::default();
    for _ in 0..3000 {
        let learner = stages.trial(&mut roller).unwrap();
        tally.uses.add(learner.rolls.len(), 1);
        let mut stage_start = 0;
        for (stage, change) in learner.changes.iter().enumerate() {
            let misses = &learner.rolls[stage_start..change.at as usize - 1];
            let successes = misses.iter().filter(|&&roll| roll < change.against);
            tally.misses[stage] += misses.len() as u128;
            tally.successful_misses[stage] += successes.count() as u128;
            stage_start = change.at as usize;
        }
    }
    tally
}

fn play_lessons(course: &Course, seed: u64) -> Histogram {
    let mut roller = Roller::seeded(seed);
    let mut hours = Histogram::default();
    for _ in 0..2000 {
        hours.add(course.trial(&mut roller).unwrap().rolls.len(), 1);
    }
    hours
}

fn play_routine(routine: &Routine, rules: &Rules, seed: u64) -> RoutineTally {
    let mut roller = Roller::seeded(seed);
    let mut tally = RoutineTally::default();
    for _ in 0..1000 {
        let trial = routine.trial(rules, &mut roller).unwrap();
        tally.weeks.add(trial.weeks as usize, 1);
        tally.hours.add([trial.hours]);
        tally.uses.add([trial.uses]);
        tally.by_use += u64::from(trial.known.is_some_and(|known| known.by == RollKind::Use));
    }
    tally
}

proptest! {
    #![proptest_config(seeded(CASES))]

    #[test]
    fn training_agrees(setup in any_training(), rules in any_rules(), seed: u64) {
        let check = setup.resolve(&rules);
        prop_assume!(check.is_ok());
        let check = check.unwrap();
        assert_agreement(&check, &play_training(&check, seed), seed, 1_000_000);
    }

    #[test]
    fn practice_agrees(setup in any_practice(), rules in any_rules(), seed: u64) {
        let stages = setup.resolve(&rules);
        prop_assume!(stages.is_ok());
        let stages = stages.unwrap();
        let plain = play_practice(&stages, seed);
        assert_agreement(&stages, &plain, seed, 300_000);

        // Only the plain play rolls each miss, so only it can vouch for the share that succeeds.
        let position = StudyKind::Practice.position(Figure::SuccessRate).unwrap();
        let played = stages.estimate(&plain)[position].unwrap();
        let exact = crate::odds(setup, &rules).unwrap().get(Figure::SuccessRate).unwrap();
        let miss = (played.value - exact).abs();
        prop_assert!(miss <= 3.0 * played.half_width(), "{exact} is far from {played:?}");
    }

    #[test]
    fn lessons_agree(setup in any_lessons(), rules in any_rules(), seed: u64) {
        let course = setup.resolve(&rules).unwrap();
        assert_agreement(&course, &play_lessons(&course, seed), seed, 100_000);
    }

    #[test]
    fn routines_agree(setup in any_routine(), rules in any_rules(), seed: u64) {
        let steps = setup.resolve(&rules);
        prop_assume!(steps.is_ok());
        let routine = SolvedRoutine::of(steps.unwrap(), &|_| ());
        let plain = play_routine(&setup, &rules, seed);
        assert_agreement(&routine, &plain, seed, 100_000);
        // The bounds on a mean are loose at so few trials.
        assert_estimates_are_near(&routine, &plain);
    }
}

#[test]
fn the_check_catches_a_kernel_that_plays_slightly_different_rules() {
    fn is_caught<M: Model>(solved: M, played: M) -> bool {
        let tally = kernel_tally(&played, Stream::new(Seed::new(1)), 1_000_000);
        solved.surprise(&tally) > bounds::alarm(1_000_000, 1)
    }
    let rules = Rules::default();
    let check = |teacher_type| {
        let setup = Training {
            modifier: 7,
            teacher_type,
            ..Training::default()
        };
        setup.resolve(&rules).unwrap()
    };
    assert!(is_caught(
        check(TeacherType::Ord),
        check(TeacherType::OrdUnskilled)
    ));

    let d98 = Rules::from_toml("percentile.sides = 98").unwrap();
    let stages = |rules| Practice::default().resolve(rules).unwrap();
    assert!(is_caught(stages(&rules), stages(&d98)));
    let course = |rules| Lessons::default().resolve(rules).unwrap();
    assert!(is_caught(course(&rules), course(&d98)));
    let routine = |rules| SolvedRoutine::of(Routine::default().resolve(rules).unwrap(), &|_| ());
    assert!(is_caught(routine(&rules), routine(&d98)));
}
