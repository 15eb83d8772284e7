//! A campaign's part of `cargo calibrate`: do its intervals cover, and are its named dice fair?

use proptest::strategy::{Strategy as _, ValueTree};
use proptest::test_runner::TestRunner;
use rayon::prelude::*;

use super::figures::FIGURES;
use super::outcome::{CampaignOutcome, PairedOutcomes};
use super::party::Party;
use super::testing::{any_campaign, example};
use super::tests::best_play::gaps_of_the_approximation;
use crate::dice::named::{Draws, Purpose};
use crate::dice::seed::Seed;
use crate::engine::interval::Estimate;
use crate::engine::rounds::Effort;
use crate::learning::calibration::{RUNS, SLACK, assert_fits};
use crate::testing::{any_rules, seeded};
use crate::{Campaign, Figure, Rules, Strategy};

/// Whether each interval of one run holds its exact value.
#[derive(Default)]
struct Coverage {
    figures: Vec<bool>,
    /// Of the changes that other rules make.
    changes: Vec<bool>,
    /// One answer for the gaps between all the strategies, which must hold together.
    all_gaps: Vec<bool>,
}

fn holds(estimate: Estimate, exact: f64) -> bool {
    (estimate.low - 1e-9..=estimate.high + 1e-9).contains(&exact)
}

fn exact(outcome: &CampaignOutcome, strategy: usize, figure: Figure) -> f64 {
    outcome.fates[strategy].exact(figure).unwrap()
}

fn coverage(effort: Effort) -> Coverage {
    let campaign = Campaign {
        adventures: 6,
        ..example()
    };
    let rules = Rules::default();
    let other_rules = Rules::from_toml("chart.committed = -1").unwrap();
    let PairedOutcomes { a, b, changes } = PairedOutcomes::of(
        &Party::of(&campaign, &rules),
        &Party::of(&campaign, &other_rules),
        &Strategy::built_in(),
        Some(effort),
        &|_| (),
    );

    let mut coverage = Coverage::default();
    let mut gaps_hold = true;
    for (strategy, change) in changes.iter().enumerate() {
        for figure in FIGURES {
            let under_a = exact(&a, strategy, figure);
            let difference = exact(&b, strategy, figure) - under_a;
            let estimate = a.fates[strategy].estimate(figure).unwrap();
            coverage.figures.push(holds(estimate, under_a));
            coverage
                .changes
                .push(holds(change.unwrap()[figure].estimate, difference));
        }
        for other in 0..strategy {
            let gap = exact(&a, strategy, Figure::TotalCost) - exact(&a, other, Figure::TotalCost);
            gaps_hold &= holds(a.simulated_gap(strategy, other).unwrap().estimate, gap);
        }
    }
    coverage.all_gaps.push(gaps_hold);
    coverage
}

/// Each of the `intervals` holds its exact value in about 95% of the `runs`, or more.
fn assert_cover(name: &str, runs: &[Coverage], intervals: fn(&Coverage) -> &Vec<bool>) {
    let share = |interval: usize| {
        runs.iter().filter(|run| intervals(run)[interval]).count() as f64 / runs.len() as f64
    };
    let least = (0..intervals(&runs[0]).len())
        .map(share)
        .fold(1.0, f64::min);
    println!("  {name} cover at least {:.1}%", least * 100.0);
    assert!(least > 0.95 - SLACK);
}

fn assert_intervals_cover(trials: Option<u64>, precision: Option<f64>) {
    let runs: Vec<Coverage> = (0..RUNS)
        .into_par_iter()
        .map(|seed| coverage(Effort::new(seed, trials, precision, 1).unwrap()))
        .collect();
    println!("trials {trials:?}, precision {precision:?}:");
    assert_cover("figures", &runs, |run| &run.figures);
    assert_cover("paired changes", &runs, |run| &run.changes);
    assert_cover("all paired gaps", &runs, |run| &run.all_gaps);
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn a_campaigns_intervals_cover() {
    for trials in [1, 2, 5, 10, 30, 300, 5000] {
        assert_intervals_cover(Some(trials), None);
    }
    // Coarse, since the habits play twenty trials for each one that look-ahead needs.
    assert_intervals_cover(None, Some(0.02));
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn the_approximation_is_near_the_best_play_and_no_habit_is_ahead_of_it() {
    let gaps = gaps_of_the_approximation();
    println!(
        "on {} small parties the approximation is {:.2}% above the best in the mean, and {:.2}% at worst",
        gaps.len(),
        100.0 * gaps.iter().sum::<f64>() / gaps.len() as f64,
        100.0 * gaps.iter().copied().fold(0.0, f64::max)
    );

    let mut runner = TestRunner::new(seeded(1));
    let mut savings = Vec::new();
    let mut behind = 0;
    while savings.len() < 100 {
        let drawn = (any_campaign(4..=8), any_rules()).new_tree(&mut runner);
        let (campaign, rules) = drawn.unwrap().current();
        let effort = Effort::new(1, Some(1000), None, 1).unwrap();
        let party = Party::of(&campaign, &rules);
        let outcome = CampaignOutcome::of(&party, &Strategy::built_in(), Some(effort), &|_| ());
        let look_ahead = outcome.fates.len() - 1;
        if outcome.fates[look_ahead].is_approximate {
            let best_habit = outcome
                .ranking(|strategy| strategy != look_ahead)
                .unwrap()
                .best;
            let gap = outcome
                .simulated_gap(best_habit, look_ahead)
                .unwrap()
                .estimate;
            savings.push(gap.value / outcome.fates[best_habit].total_cost().unwrap());
            behind += usize::from(gap.high < 0.0);
        }
    }
    println!(
        "on {} large ones it saves {:.2}% on the best habit in the mean and {:.2}% at least; it is behind on {behind}",
        savings.len(),
        100.0 * savings.iter().sum::<f64>() / savings.len() as f64,
        100.0 * savings.iter().copied().fold(1.0, f64::min)
    );
    assert_eq!(behind, 0);
}

fn dice(purpose: u64, trial: u64) -> Draws {
    Purpose::of(Seed::new(1).with(purpose)).in_trial(trial)
}

/// All 400 results are equally likely, of the two d20 that `roll_pair` gives for each number.
fn assert_independent(name: &str, roll_pair: impl Fn(u64) -> [u32; 2]) {
    let mut counts = [0; 400];
    for number in 0..100_000_000 {
        let [first, second] = roll_pair(number);
        counts[(20 * (first - 1) + second - 1) as usize] += 1;
    }
    assert_fits(name, &counts, &[1.0 / 400.0; 400]);
}

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn named_dice_are_uniform_and_independent() {
    assert_independent("next die", |trial| {
        let mut dice = dice(0, trial);
        [dice.face(20), dice.face(20)]
    });
    assert_independent("next trial", |pair| {
        [dice(0, 2 * pair).face(20), dice(0, 2 * pair + 1).face(20)]
    });
    assert_independent("next purpose", |trial| {
        [dice(0, trial).face(20), dice(1, trial).face(20)]
    });
}
