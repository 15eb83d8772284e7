//! The long suite behind `cargo calibrate`: are the intervals honest, and the dice fair?
//!
//! Each test prints what it measured. Its bounds give a false alarm about once in a million.

use rayon::prelude::*;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::outcome::{OutcomeRequest, SetupOutcome};
use super::setup::Setup;
use crate::dice::seed::Seed;
use crate::dice::stream::Stream;
use crate::dice::wait::{BLOCK, Scratch, Wait};
use crate::engine::rounds::Effort;
use crate::{Figure, Lessons, OnFailure, Practice, Routine, Rules, Training, Usage};

/// How many times each setup is simulated, each with another seed.
pub const RUNS: u64 = 4000;
/// Five standard errors of a 95% share over [`RUNS`] runs.
pub const SLACK: f64 = 0.0172;

fn simulate(
    setup: &Setup,
    rules: &Rules,
    seed: u64,
    trials: Option<u64>,
    precision: Option<f64>,
) -> SetupOutcome {
    let setup = setup.clone().checked(rules).unwrap();
    let effort = Some(Effort::new(seed, trials, precision, 1).unwrap());
    SetupOutcome::of(
        &setup,
        rules,
        OutcomeRequest {
            effort,
            ..OutcomeRequest::EXACT
        },
    )
}

/// A setup whose intervals are measured.
struct Case {
    name: &'static str,
    setup: Setup,
    rules: Rules,
    has_rare_events: bool,
}

impl Case {
    fn usual(name: &'static str, setup: impl Into<Setup>) -> Self {
        Self {
            name,
            setup: setup.into(),
            rules: Rules::default(),
            has_rare_events: false,
        }
    }

    /// The same setup, under the house rules in this text.
    fn under(self, rules: &str) -> Self {
        Self {
            rules: Rules::from_toml(rules).unwrap(),
            ..self
        }
    }

    fn rare(name: &'static str, setup: impl Into<Setup>) -> Self {
        Self {
            has_rare_events: true,
            ..Self::usual(name, setup)
        }
    }
}

fn cases() -> Vec<Case> {
    let training = |modifier, attempts| Training {
        modifier,
        attempts,
        ..Training::default()
    };
    let spending = |modifier, attempts| Training {
        teacher_spends: true,
        ..training(modifier, attempts)
    };
    let giving_up = Training {
        on_failure: OnFailure::GiveUp,
        ..training(4, 1)
    };
    let repeats = Training {
        committed: true,
        ..spending(9, 4)
    };
    let paying_fees = Training {
        fee: 1,
        possibilities: Some(6),
        ..training(5, 6)
    };
    let all_at_once = "chart.per_failure = -1
        cost.outstanding_discount = 1
        dice = { count = 3, sides = 6, bonus = 'fit' }";
    let last_stage = Practice {
        default_usage: Usage::Half,
        partially_known: true,
        ..Practice::default()
    };
    let practice = Practice {
        per_week: Some(10.0),
        ..Practice::default()
    };
    let lessons = Lessons {
        per_week: Some(10.0),
        ..Lessons::default()
    };
    let improving = Routine {
        goal: Some(46),
        ..Routine::default()
    };
    vec![
        Case::usual("one session", training(4, 1)),
        Case::usual("giving up", giving_up),
        Case::usual("possibility", spending(8, 1)),
        Case::usual("repeats", repeats),
        Case::rare("rare success", training(20, 3)),
        Case::rare("many attempts", spending(14, 60)),
        Case::usual("fees", paying_fees.clone()),
        Case::usual("retries", training(2, 4)).under("chart.per_failure = 2"),
        Case::usual("discount", spending(8, 1)).under("cost.outstanding_discount = 2"),
        Case::usual("house rules", paying_fees).under(all_at_once),
        Case::usual("last stage", last_stage),
        Case::usual("practice", practice),
        Case::usual("lessons", lessons),
        Case::usual("routine", Routine::default()),
        Case::usual("improving", improving),
    ]
}

/// How often the interval of one case's figure held the exact value.
#[derive(Debug, PartialEq)]
struct Coverage {
    name: String,
    share: f64,
    /// The figure moves in large steps, so its share may well be over 95%.
    is_coarse: bool,
}

impl Coverage {
    fn is_too_low(&self) -> bool {
        self.share < 0.95 - SLACK
    }

    fn is_too_high(&self) -> bool {
        self.share > 0.95 + SLACK && !self.is_coarse
    }
}

/// The coverage of every figure that can vary.
fn coverages(trials: Option<u64>, precision: Option<f64>) -> Vec<Coverage> {
    let mut coverages = Vec::new();
    for Case {
        name,
        setup,
        rules,
        has_rare_events,
    } in cases()
    {
        let outcomes: Vec<SetupOutcome> = (0..RUNS)
            .into_par_iter()
            .map(|seed| simulate(&setup, &rules, seed, trials, precision))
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
            let covering = outcomes
                .iter()
                .filter_map(|outcome| outcome.estimate(figure))
                .filter(|estimate| (estimate.low..=estimate.high).contains(&exact));
            coverages.push(Coverage {
                name: format!("{name:14}{figure:16}"),
                share: covering.count() as f64 / RUNS as f64,
                is_coarse: has_rare_events || figure.is_percentile(),
            });
        }
    }
    coverages
}

fn assert_coverage(trials: Option<u64>, precision: Option<f64>) {
    let mut coverages = coverages(trials, precision);
    for Coverage { name, share, .. } in &coverages {
        println!("{name}{:.1}%", share * 100.0);
    }
    coverages.retain(|coverage| coverage.is_too_low() || coverage.is_too_high());
    assert_eq!(coverages, []);
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn intervals_cover_at_few_trials() {
    let mut too_low = Vec::new();
    for trials in (1..=30).chain([50, 100, 300, 999, 1000]) {
        let mut coverages = coverages(Some(trials), None);
        coverages.sort_by(|a, b| a.share.total_cmp(&b.share));
        let Coverage { name, share, .. } = &coverages[0];
        println!(
            "{trials:4} trials: the least is {name}{:.1}%",
            share * 100.0
        );
        for coverage in coverages.into_iter().filter(Coverage::is_too_low) {
            too_low.push((trials, coverage));
        }
    }
    assert_eq!(too_low, []);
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

/// A chi-squared test that the `counts` fit the `chances`: neither too badly nor too well.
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
        let mut stream = Stream::new(Seed::new(sides.into()));
        let record = |face: u32, count| counts[face as usize - 1] = count;
        stream.roll(sides, 2_000_000_000, u128::MAX, record);
        let chances = vec![1.0 / f64::from(sides); sides as usize];
        assert_fits(&format!("d{sides}"), &counts, &chances);
    }
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn waits_are_geometric_far_into_the_tail() {
    /// Waits of this many misses or more are counted together.
    const LAST: usize = 1400;
    let wait = Wait::of(1, 100);
    let mut stream = Stream::new(Seed::new(1));
    let mut counts = vec![0; LAST + 1];
    for _ in 0..2_000_000 {
        let mut waits = [0; BLOCK];
        wait.add_to(&mut waits, &mut stream, &mut Scratch::new());
        for misses in waits {
            counts[(misses as usize).min(LAST)] += 1;
        }
    }
    let at_least = |misses: usize| 0.99_f64.powi(misses as i32);
    let mut chances: Vec<f64> = (0..LAST).map(|misses| at_least(misses) * 0.01).collect();
    chances.push(at_least(LAST));
    assert_fits("d100 waits", &counts, &chances);
}

/// Asserts that what is drawn for each number says nothing of what is drawn for the next.
fn assert_uncorrelated(name: &str, draw: impl Fn(u64) -> f64 + Send + Sync) {
    const PAIRS: u64 = 200_000;
    let values: Vec<f64> = (0..=PAIRS).into_par_iter().map(draw).collect();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let deviations: Vec<f64> = values.iter().map(|value| value - mean).collect();
    let squares: f64 = deviations.iter().map(|deviation| deviation.powi(2)).sum();
    let products: f64 = deviations.windows(2).map(|pair| pair[0] * pair[1]).sum();
    let correlation = products / squares;
    println!("{name:14}correlation = {correlation:+.4}");
    assert!(correlation.abs() < 5.0 / (PAIRS as f64).sqrt(), "{name}");
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn neighbours_are_uncorrelated() {
    let rate = |setup: Training, seed| {
        let outcome = simulate(&setup.into(), &Rules::default(), seed, Some(1000), None);
        outcome.estimate(Figure::SuccessRate).unwrap().value
    };
    assert_uncorrelated("seeds", |seed| rate(Training::default(), seed));

    // These setups differ only in keys that leave the odds alone.
    let neighbour = |index: u64| Training {
        possibilities: Some(10 + (index % 900) as i32),
        teacher_adds: 2 + (index / 900) as i32,
        ..Training::default()
    };
    assert_uncorrelated("setups", |index| rate(neighbour(index), 1));

    assert_uncorrelated("chunks", |index| {
        let mut stream = Stream::new(Seed::new(1).with(index));
        let mut ten_or_less = 0;
        stream.roll(20, 1000, 1 << 10, |last_face, count| {
            if last_face == 10 {
                ten_or_less += count;
            }
        });
        ten_or_less as f64
    });
}
