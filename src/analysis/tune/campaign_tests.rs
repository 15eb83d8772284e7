//! The search among campaigns: against brute force where it is exact, and on fresh dice where not.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::tests::{
    MAX_CHANGE, assert_is_stopped_during, every_edit, free_keys, is_sensible, load,
};
use super::*;
use crate::analysis::targets::{Judging, all_met, judge_all, judge_all_on};
use crate::engine::progress::{Phase, Progress, Silent};
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::testing::seeded;

const ONE_LEARNER: &str = "[[training]]
    name = 'session'
    teacher_adds = 1
    student_foreign = [true, false]
    [[campaign]]
    name = 'alone'
    adventures = 3
    award = 2
    downtime = '2w'
    skills = [{ label = 'a', unskilled_use = 'penalty' }]
    party = [{ label = 'p', possibilities = 4, wants = 'a', student_distracted = true }]
    teachers = [{ label = 'x', training_value = 13, available = 0.5 }]
";
const FREE_ENTRIES: &[&str] = &[
    "base",
    "one_add",
    "one_distracted",
    "committed",
    "one_foreign",
    "cost.failed_commitment",
];
const MEASURES: &[&str] = &[
    "figure = 'total_cost'\nwhere.strategy = 'best-habit'",
    "figure = 'skills_taught'\nwhere.strategy = 'patient'",
    "figure = 'total_cost'\nwhere.strategy = 'thorough'\nminus.strategy = 'self-taught'",
    "figure = 'cost'\nwhere.strategy = 'quick'\nagainst = { study = 'session' }",
];

fn tuning<'a>(
    scenario: &'a Scenario,
    free: &[&str],
    budget: Duration,
    progress: &dyn Progress,
) -> Tuning<'a> {
    let before = judge_all(scenario, &scenario.rules, &Silent).unwrap();
    Tuning::of(
        scenario,
        free_keys(scenario, free, MAX_CHANGE),
        before,
        budget,
        progress,
    )
    .unwrap()
}

/// A target on the campaign and one on the study, each of which starts so far from its value now.
fn exact_scenario(measure: &str, offset: f64, study_offset: f64) -> Scenario {
    let with_bounds = |on_campaign: String, on_study: String| {
        let text = format!(
            "{ONE_LEARNER}[[target]]\nstudy = 'alone'\n{measure}\n{on_campaign}\n\
             [[target]]\nstudy = 'session'\nfigure = 'success_rate'\n{on_study}"
        );
        load(&text, &Rules::default()).unwrap()
    };
    let unbounded = with_bounds("max = 1".to_owned(), "max = 1".to_owned());
    let now = judge_all(&unbounded, &unbounded.rules, &Silent).unwrap();
    let from = |min: f64, width: f64| format!("min = {min:?}\nmax = {:?}", min + width);
    with_bounds(
        from(now[0].value + offset, 0.1),
        from(now[1].value + study_offset, 0.15),
    )
}

fn assert_equals_brute_force(scenario: &Scenario, free: &[&str]) {
    let rules = &scenario.rules;
    // A search with only exact figures pays no heed to its budget.
    let tuning = tuning(scenario, free, Duration::ZERO, &Silent);
    assert!(tuning.is_certain());
    let mut edits = every_edit(&tuning.free_keys, rules);
    edits.retain(|edit| is_sensible(rules, &edit.applied_to(rules)));
    edits.sort_by(|a, b| a.distance().cmp(&b.distance()).then(a.cmp_by_preference(b)));
    let meeting = |targets: &[usize]| -> Vec<&Edit> {
        let meets = |edit: &&Edit| {
            let rules = edit.applied_to(rules);
            let judging = Judging::of(scenario, &rules, targets, &Silent).unwrap();
            all_met(&judging.verdicts(1, &Silent).unwrap())
        };
        edits.iter().filter(meets).collect()
    };
    match &tuning.found {
        Ok(tuned) => {
            let good = meeting(&[0, 1]);
            assert_eq!(&tuned.edit, good[0]);
            let as_small = good
                .iter()
                .filter(|edit| edit.distance() == tuned.edit.distance());
            assert_eq!(as_small.count() as u64, tuned.alternative_count + 1);
        }
        Err(NoEdit::Conflict(conflict)) => {
            assert!(meeting(&conflict.targets).is_empty());
            if let [first, second] = conflict.targets[..] {
                assert!(!meeting(&[first]).is_empty() && !meeting(&[second]).is_empty());
            }
        }
        Err(other) => panic!("{other:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn with_exact_figures_tune_equals_brute_force(
        free in subsequence(FREE_ENTRIES, 2..=3),
        measure in select(MEASURES),
        offset in -0.3..0.2,
        study_offset in -0.15..0.05,
    ) {
        assert_equals_brute_force(&exact_scenario(measure, offset, study_offset), &free);
    }
}

/// A party that is far too large to solve, and a target on what its thorough habit pays.
fn large_party(bounds: &str) -> Scenario {
    let party: String = (0..6)
        .map(|member| {
            format!("{{ label = 'p{member}', possibilities = 9, wants = 'a; b; c; d' }},")
        })
        .collect();
    let text = format!(
        "trials = 3000
        [[campaign]]
        adventures = 3
        award = '1d4'
        downtime = '1d3 weeks'
        skills = [{{ label = 'a' }}, {{ label = 'b' }}, {{ label = 'c' }}, {{ label = 'd' }}]
        party = [{party}]
        teachers = [{{ label = 'x', training_value = 8 }}, {{ label = 'y', training_value = 8 }}]
        [[target]]
        figure = 'skills_taught'
        where.strategy = 'patient'
        {bounds}"
    );
    load(&text, &Rules::default()).unwrap()
}

/// A target that only a base of 2 less meets.
fn needs_an_easier_base() -> Scenario {
    let scenario = large_party("min = 0");
    let taught = |by: i32| {
        let rules = Edit::of_one_key(&TunableKey::Row(Row::BASE), by).applied_to(&scenario.rules);
        judge_all(&scenario, &rules, &Silent).unwrap()[0].value
    };
    large_party(&format!("min = {}", (taught(-1) + taught(-2)) / 2.0))
}

#[test]
fn a_chart_tuned_by_trials_meets_its_targets_on_fresh_dice() {
    let scenario = needs_an_easier_base();
    let tuning = tuning(&scenario, &["base", "one_foreign"], Duration::MAX, &Silent);
    let tuned = tuning.tuned().unwrap();
    assert_eq!(tuned.edit.distance(), 2);
    assert!(!tuning.is_certain());
    assert_eq!(tuning.extent.unwrap().distance, Some(1));
    for seed in 100..103 {
        assert!(all_met(
            &judge_all_on(seed, &scenario, &tuned.rules, &Silent).unwrap()
        ));
    }
}

#[test]
fn an_edit_that_passes_by_luck_is_caught_on_the_other_dice() {
    let scenario = large_party("min = 0");
    let on = |seed| {
        judge_all_on(seed, &scenario, &scenario.rules, &Silent)
            .unwrap()
            .remove(0)
    };
    let searching = on(scenario.settings.seed());
    let confirming = on(confirming_seed(&scenario));
    // A bound that the rules in force clear on the search's dice only.
    let bounds = if searching.low() > confirming.low() {
        format!("min = {}", (searching.low() + confirming.low()) / 2.0)
    } else {
        format!("max = {}", (searching.high() + confirming.high()) / 2.0)
    };
    let scenario = large_party(&bounds);
    let tuning = tuning(&scenario, &["base"], Duration::MAX, &Silent);
    assert!(all_met(&tuning.before));
    assert!(tuning.tuned().unwrap().edit.distance() > 0);
}

#[test]
fn trials_that_find_nothing_prove_nothing_and_end_with_the_budget() {
    let scenario = large_party("min = 23");
    let searched = tuning(&scenario, &["base"], Duration::MAX, &Silent);
    assert!(matches!(searched.found, Err(NoEdit::NotFound)) && !searched.is_certain());
    assert_eq!(searched.extent.unwrap().edits_played, 5);

    let hurried = tuning(&scenario, &["base"], Duration::ZERO, &Silent);
    assert!(matches!(hurried.found, Err(NoEdit::OutOfTime(_))) && !hurried.is_certain());
}

#[test]
fn a_search_by_trials_can_be_stopped() {
    let scenario = large_party("min = 23");
    assert_is_stopped_during(Phase::TryingEdits, |progress| {
        tuning(&scenario, &["base"], Duration::MAX, progress)
    });
}
