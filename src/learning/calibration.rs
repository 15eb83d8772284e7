//! The long suite behind `cargo calibrate`: are the intervals honest, and the dice fair?
//!
//! Each test prints what it measured. Its bounds give a false alarm about once in a million.

use rayon::prelude::*;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::outcome::{Outcome, Request};
use super::setup::Setup;
use crate::dice::seed::Seed;
use crate::dice::stream::Stream;
use crate::dice::wait::{BLOCK, Scratch, Wait};
use crate::engine::rounds::Effort;
use crate::{Figure, Lessons, OnFailure, Practice, Rules, Training, Usage};

pub const RUNS: u64 = 4000;
/// Five standard errors of a 95% share over [`RUNS`] runs.
pub const SLACK: f64 = 0.0172;

fn simulate(setup: &Setup, seed: u64, trials: Option<u64>, precision: Option<f64>) -> Outcome {
    let (rules, effort) = (
        Rules::default(),
        Effort::new(seed, trials, precision, 1).unwrap(),
    );
    Outcome::of(
        &setup.clone().checked(&rules).unwrap(),
        &rules,
        Request {
            effort: Some(effort),
            ..Request::EXACT
        },
    )
}

/// Each with whether its events are rare.
fn setups() -> Vec<(&'static str, Setup, bool)> {
    let hard = Training {
        modifier: 4,
        ..Training::default()
    };
    let repeats = Training {
        modifier: 9,
        attempts: 4,
        committed: true,
        teacher_spends: true,
        ..Training::default()
    };
    vec![
        ("one session", hard.clone().into(), false),
        (
            "giving up",
            Training {
                on_failure: OnFailure::GiveUp,
                ..hard
            }
            .into(),
            false,
        ),
        (
            "possibility",
            Training {
                modifier: 8,
                teacher_spends: true,
                ..Training::default()
            }
            .into(),
            false,
        ),
        ("repeats", repeats.into(), false),
        (
            "rare success",
            Training {
                modifier: 20,
                attempts: 3,
                ..Training::default()
            }
            .into(),
            true,
        ),
        (
            "many attempts",
            Training {
                modifier: 14,
                attempts: 60,
                teacher_spends: true,
                ..Training::default()
            }
            .into(),
            true,
        ),
        (
            "last stage",
            Practice {
                default_usage: Usage::Half,
                partially_known: true,
                ..Practice::default()
            }
            .into(),
            false,
        ),
        (
            "practice",
            Practice {
                per_week: Some(10.0),
                ..Practice::default()
            }
            .into(),
            false,
        ),
        (
            "lessons",
            Lessons {
                per_week: Some(10.0),
                ..Lessons::default()
            }
            .into(),
            false,
        ),
    ]
}

/// Each figure that can vary, with the share of runs whose interval holds it, and whether that share
/// may well be over 95%.
fn coverage(trials: Option<u64>, precision: Option<f64>) -> Vec<(String, f64, bool)> {
    let mut shares = Vec::new();
    for (name, setup, rare) in setups() {
        let outcomes: Vec<Outcome> = (0..RUNS)
            .into_par_iter()
            .map(|seed| simulate(&setup, seed, trials, precision))
            .collect();
        for figure in setup.kind().figures() {
            let (Some(exact), Some(first)) =
                (outcomes[0].exact(figure), outcomes[0].estimate(figure))
            else {
                continue;
            };
            if first.half_width() == 0.0 && !figure.is_percentile() {
                assert_eq!(first.value, exact, "{name}: {figure} is fixed by the rules");
                continue;
            }
            let covers = |outcome: &&Outcome| {
                outcome
                    .estimate(figure)
                    .is_some_and(|it| (it.low..=it.high).contains(&exact))
            };
            let share = outcomes.iter().filter(covers).count() as f64 / RUNS as f64;
            shares.push((
                format!("{name:14}{figure:16}"),
                share,
                rare || figure.is_percentile(),
            ));
        }
    }
    shares
}

fn assert_coverage(trials: Option<u64>, precision: Option<f64>) {
    let mut shares = coverage(trials, precision);
    shares
        .iter()
        .for_each(|(name, share, _)| println!("{name}{:.1}%", share * 100.0));
    shares.retain(|&(_, share, is_coarse)| {
        share < 0.95 - SLACK || share > 0.95 + SLACK && !is_coarse
    });
    assert_eq!(shares, []);
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn intervals_cover_at_few_trials() {
    let mut misses = Vec::new();
    for trials in (1..=30).chain([50, 100, 300, 999, 1000]) {
        let shares = coverage(Some(trials), None);
        let (name, least, _) = shares.iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        println!(
            "{trials:4} trials: the least is {name}{:.1}%",
            least * 100.0
        );
        misses.extend(
            shares
                .into_iter()
                .filter(|own| own.1 < 0.95 - SLACK)
                .map(|own| (trials, own)),
        );
    }
    assert_eq!(misses, []);
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn intervals_cover_at_fixed_trials() {
    assert_coverage(Some(20_000), None);
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn intervals_cover_at_a_precision() {
    assert_coverage(None, Some(0.003));
}

pub fn assert_fits(name: &str, counts: &[u64], chances: &[f64]) {
    let n = counts.iter().sum::<u64>() as f64;
    let statistic = counts
        .iter()
        .zip(chances)
        .map(|(&count, chance)| (count as f64 - n * chance).powi(2) / (n * chance))
        .sum();
    let p = ChiSquared::new(counts.len() as f64 - 1.0)
        .unwrap()
        .sf(statistic);
    println!("{name:14}chi-squared p = {p:.3}");
    assert!((1e-7..1.0 - 1e-7).contains(&p), "{name}");
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn faces_are_uniform() {
    for sides in [2, 6, 12, 20, 37, 64, 86, 100] {
        let mut counts = vec![0; sides as usize];
        Stream::new(Seed::new(sides.into())).roll(
            sides,
            2_000_000_000,
            u128::MAX,
            |face, count| counts[face as usize - 1] = count,
        );
        assert_fits(
            &format!("d{sides}"),
            &counts,
            &vec![1.0 / f64::from(sides); sides as usize],
        );
    }
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn waits_are_geometric_far_into_the_tail() {
    let wait = Wait::of(1, 100);
    const LAST: usize = 1400;
    let (mut stream, mut counts) = (Stream::new(Seed::new(1)), vec![0; LAST + 1]);
    for _ in 0..2_000_000 {
        let mut waits = [0; BLOCK];
        wait.add_to(&mut waits, &mut stream, &mut Scratch::new());
        for misses in waits {
            counts[(misses as usize).min(LAST)] += 1;
        }
    }
    let chances: Vec<f64> = (0..=LAST)
        .map(|misses| 0.99_f64.powi(misses as i32) * if misses < LAST { 0.01 } else { 1.0 })
        .collect();
    assert_fits("d100 waits", &counts, &chances);
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn neighbours_are_uncorrelated() {
    const PAIRS: u64 = 200_000;
    let rate = |setup: Training, seed| {
        simulate(&setup.into(), seed, Some(1000), None)
            .estimate(Figure::SuccessRate)
            .unwrap()
            .value
    };
    // These setups differ in a key that leaves the odds alone.
    let neighbour = |index: u64| Training {
        possibilities: Some(10 + (index % 900) as i32),
        teacher_adds: 2 + (index / 900) as i32,
        ..Training::default()
    };
    let chunk = |index| {
        let mut low = 0;
        Stream::new(Seed::new(1).with(index)).roll(20, 1000, 1 << 10, |face, count| {
            low += if face == 10 { count } else { 0 }
        });
        low as f64
    };
    let series: [(&str, &(dyn Fn(u64) -> f64 + Sync)); 3] = [
        ("seeds", &|seed| rate(Training::default(), seed)),
        ("setups", &|index| rate(neighbour(index), 1)),
        ("chunks", &chunk),
    ];
    for (name, draw) in series {
        let values: Vec<f64> = (0..=PAIRS).into_par_iter().map(draw).collect();
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        let spread: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let correlation = values
            .windows(2)
            .map(|pair| (pair[0] - mean) * (pair[1] - mean))
            .sum::<f64>()
            / spread;
        println!("{name:14}correlation = {correlation:+.4}");
        assert!(correlation.abs() < 5.0 / (PAIRS as f64).sqrt(), "{name}");
    }
}
