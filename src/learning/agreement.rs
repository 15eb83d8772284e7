//! The fast kernel, the plain play and the solver of each study must tell one story.
//!
//! Both tallies are held to the solver's distribution by the bounds that a run uses.

use std::fmt::Debug;

use proptest::prelude::*;

use super::model::Model;
use super::setup::Kind;
use super::{practice, training};
use crate::dice::roller::Roller;
use crate::dice::seed::Seed;
use crate::dice::stream::Stream;
use crate::engine::bounds;
use crate::engine::histogram::Histogram;
use crate::testing::{
    any_lessons, any_practice, any_rules, any_training, instruction_sets, seeded,
};
use crate::{Figure, Lessons, Practice, Rules, Training};

const CASES: u32 = 150;

fn fast<M: Model>(model: &M, mut stream: Stream, trials: u64) -> M::Tally {
    let mut tally = M::Tally::default();
    model.play(&mut stream, trials, &mut tally);
    tally
}

fn assert_agreement<M: Model<Tally: PartialEq + Debug>>(
    model: &M,
    plain: &M::Tally,
    seed: u64,
    trials: u64,
) {
    let alarm = bounds::alarm(CASES as usize, 2);
    let tally = fast(model, Stream::new(Seed::new(seed)), trials);
    assert!(
        model.surprise(plain) < alarm,
        "the plain play disagrees with the solver"
    );
    assert!(
        model.surprise(&tally) < alarm,
        "the kernel disagrees with the solver"
    );
    for (exact, estimate) in model.solve().into_iter().zip(model.estimate(&tally)) {
        assert_eq!(exact.is_some(), estimate.is_some());
        if let (Some(exact), Some(estimate)) = (exact, estimate) {
            // A percentile moves in whole steps.
            let step = if exact >= 1.0 && exact.fract() == 0.0 && estimate.value.fract() == 0.0 {
                1.0
            } else {
                1e-9
            };
            let slack = 3.0 * estimate.half_width() + step;
            assert!(
                (exact - estimate.value).abs() <= slack,
                "{exact} is far from {estimate:?}"
            );
        }
    }
    let best = fast(model, Stream::new(Seed::new(seed)), 3001);
    for level in instruction_sets() {
        assert_eq!(
            fast(model, Stream::with_level(Seed::new(seed), level), 3001),
            best,
            "{level:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(CASES))]

    #[test]
    fn training_agrees(setup in any_training(), rules in any_rules(), seed: u64) {
        let check = setup.resolve(&rules);
        prop_assume!(check.is_ok());
        let (check, mut roller) = (check.unwrap(), Roller::seeded(seed));
        let mut plain = training::kernel::TrainingTally::default();
        for _ in 0..20_000 {
            let sessions = check.trial(&mut roller).unwrap().attempts;
            plain.successes += u64::from(sessions.iter().any(|session| session.success));
            plain.attempts.add(sessions.len(), 1);
            plain.spent.add(sessions.iter().filter(|session| session.possibility_roll.is_some()).count(), 1);
        }
        assert_agreement(&check, &plain, seed, 1_000_000);
    }

    #[test]
    fn practice_agrees(setup in any_practice(), rules in any_rules(), seed: u64) {
        let stages = setup.resolve(&rules);
        prop_assume!(stages.is_ok());
        let (stages, mut roller) = (stages.unwrap(), Roller::seeded(seed));
        let mut plain = practice::kernel::PracticeTally::default();
        for _ in 0..3000 {
            let learner = stages.trial(&mut roller).unwrap();
            plain.uses.add(learner.rolls.len(), 1);
            let mut from = 0;
            for (stage, change) in learner.changes.iter().enumerate() {
                let misses = &learner.rolls[from..change.at as usize - 1];
                plain.misses[stage] += misses.len() as u128;
                plain.successful_misses[stage] += misses.iter().filter(|&&roll| roll < change.against).count() as u128;
                from = change.at as usize;
            }
        }
        // Only the plain play rolls each miss, so only it can vouch for the share that succeeds.
        let played = stages.estimate(&plain)[Kind::Practice.position(Figure::SuccessRate).unwrap()].unwrap();
        let exact = crate::odds(setup, &rules).unwrap().get(Figure::SuccessRate).unwrap();
        prop_assert!((played.value - exact).abs() <= 3.0 * played.half_width(), "{exact} is far from {played:?}");
        assert_agreement(&stages, &plain, seed, 300_000);
    }

    #[test]
    fn lessons_agree(setup in any_lessons(), rules in any_rules(), seed: u64) {
        let (course, mut roller) = (setup.resolve(&rules).unwrap(), Roller::seeded(seed));
        let mut plain = Histogram::default();
        for _ in 0..2000 {
            plain.add(course.trial(&mut roller).unwrap().rolls.len(), 1);
        }
        assert_agreement(&course, &plain, seed, 100_000);
    }
}

#[test]
fn the_check_catches_a_kernel_that_plays_slightly_different_rules() {
    fn caught<M: Model>(right: M, wrong: M) -> bool {
        right.surprise(&fast(&wrong, Stream::new(Seed::new(1)), 1_000_000))
            > bounds::alarm(1_000_000, 1)
    }
    let rules = Rules::default();
    let ord = Training {
        modifier: 7,
        teacher_type: crate::TeacherType::Ord,
        ..Training::default()
    };
    let no_second_die = Training {
        teacher_type: crate::TeacherType::OrdUnskilled,
        ..ord.clone()
    };
    assert!(caught(
        ord.resolve(&rules).unwrap(),
        no_second_die.resolve(&rules).unwrap()
    ));
    let d98 = Rules::from_toml("percentile.sides = 98").unwrap();
    assert!(caught(
        Practice::default().resolve(&rules).unwrap(),
        Practice::default().resolve(&d98).unwrap()
    ));
    assert!(caught(
        Lessons::default().resolve(&rules).unwrap(),
        Lessons::default().resolve(&d98).unwrap()
    ));
}
