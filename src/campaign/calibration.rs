//! A campaign's part of `cargo calibrate`: do its intervals cover, and are its named dice fair?

use rayon::prelude::*;

use super::figures::{FIGURES, TOTAL_COST};
use super::outcome::CampaignOutcome;
use super::party::Party;
use super::strategy::Strategy;
use super::testing::example;
use crate::Rules;
use crate::dice::named::Purpose;
use crate::dice::seed::Seed;
use crate::engine::interval::Estimate;
use crate::engine::rounds::Effort;
use crate::learning::calibration::{RUNS, SLACK, assert_fits};

fn holds(estimate: Estimate, exact: f64) -> bool {
    (estimate.low - 1e-9..=estimate.high + 1e-9).contains(&exact)
}

/// Whether each interval of one run holds its exact figure: those of the figures, those of the
/// changes that other rules make, and last whether all the gaps to the leader hold together.
fn covers(seed: u64, trials: Option<u64>, precision: Option<f64>) -> [Vec<bool>; 3] {
    let (campaign, rules) = (
        crate::Campaign {
            adventures: 6,
            ..example()
        },
        Rules::default(),
    );
    let other = Rules::from_toml("chart.committed = -1").unwrap();
    let effort = Effort::new(seed, trials, precision, 1).unwrap();
    let parties = [&Party::of(&campaign, &rules), &Party::of(&campaign, &other)];
    let ([a, b], shifts) =
        CampaignOutcome::of_sides(parties, &Strategy::built_in(), Some((effort, &|_| ())));
    let exact = |outcome: &CampaignOutcome, strategy: usize, figure: usize| {
        outcome.fates[strategy].exact(FIGURES[figure]).unwrap()
    };
    let cells = || {
        (0..shifts.len())
            .flat_map(|strategy| (0..FIGURES.len()).map(move |figure| (strategy, figure)))
    };
    let figures = cells().map(|(own, figure)| {
        holds(
            a.fates[own].estimate(FIGURES[figure]).unwrap(),
            exact(&a, own, figure),
        )
    });
    let changes = cells().map(|(own, figure)| {
        holds(
            shifts[own].unwrap()[figure],
            exact(&b, own, figure) - exact(&a, own, figure),
        )
    });
    let pairs = (0..shifts.len()).flat_map(|this| (0..this).map(move |other| (this, other)));
    let together = pairs.into_iter().all(|(this, other)| {
        holds(
            a.simulated_gap(this, other).unwrap(),
            exact(&a, this, TOTAL_COST) - exact(&a, other, TOTAL_COST),
        )
    });
    [figures.collect(), changes.collect(), vec![together]]
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn a_campaigns_intervals_cover() {
    let efforts = [1, 2, 5, 10, 30, 300, 5000].map(|trials| (Some(trials), None));
    for (trials, precision) in efforts.into_iter().chain([(None, Some(0.003))]) {
        let runs: Vec<_> = (0..RUNS)
            .into_par_iter()
            .map(|seed| covers(seed, trials, precision))
            .collect();
        for (kind, name) in ["figures", "paired changes", "all paired gaps"]
            .into_iter()
            .enumerate()
        {
            let share = |cell: usize| {
                runs.iter().filter(|run| run[kind][cell]).count() as f64 / RUNS as f64
            };
            let least = (0..runs[0][kind].len()).map(share).fold(1.0, f64::min);
            println!(
                "trials {trials:?}, precision {precision:?}: {name} cover at least {:.1}%",
                least * 100.0
            );
            assert!(least > 0.95 - SLACK);
        }
    }
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn named_dice_are_uniform_and_independent() {
    let draws = |purpose: u64, trial: u64| Purpose::of(Seed::new(1).with(purpose)).in_trial(trial);
    type Pair<'a> = &'a dyn Fn(u64) -> [u32; 2];
    let pairs: [(&str, Pair<'_>); 3] = [
        ("next die", &|trial| {
            let mut own = draws(0, trial);
            [own.face(20), own.face(20)]
        }),
        ("next trial", &|trial| {
            [
                draws(0, 2 * trial).face(20),
                draws(0, 2 * trial + 1).face(20),
            ]
        }),
        ("next purpose", &|trial| {
            [draws(0, trial).face(20), draws(1, trial).face(20)]
        }),
    ];
    for (name, pair) in pairs {
        let mut counts = [0; 400];
        (0..100_000_000)
            .map(pair)
            .for_each(|[a, b]| counts[(20 * a + b - 21) as usize] += 1);
        assert_fits(name, &counts, &[1.0 / 400.0; 400]);
    }
}
