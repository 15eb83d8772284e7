//! What could help when no edit meets every target.
//!
//! A remedy is offered only if a [quick search](super::quick_search) with it has met every target.
//! Two are tried: letting the free keys move further, and freeing the other rows of the chart. A
//! weaker hint is the list of locked keys that were seen to move the targets in conflict.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::edit::{Edit, TunableKey};
use super::free_key::sensible_values_near;
use super::free_keys::FreeKeys;
use super::heartbeat_steps::STEPS_IN_A_SOLUTION;
use super::quick_search::{MOST_SETUPS, QuickResult, quick_search};
use super::starting_points::is_valid;
use crate::analysis::readings::{self, ListedMeasure, SetupReading};
use crate::engine::heartbeat::Heartbeat;
use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::scope::About;

/// A locked key is tried this far up and down, since a change of 1 may fall on a dead step.
const TRIAL_CHANGE: i32 = 4;
/// The most values at which a locked key is tried.
const TRIAL_VALUES: usize = 2;

/// A change to the command with which every target can be met.
#[derive(Debug, PartialEq)]
pub enum Remedy {
    /// A larger `--max-change`, wider ranges, or both together.
    MoveFurther {
        max_change: Option<i32>,
        ranges: Vec<WiderRange>,
    },
    /// Freeing these rows too.
    FreeRows(Vec<TunableKey>),
}

#[derive(Debug, PartialEq)]
pub struct WiderRange {
    pub key: TunableKey,
    pub range: RangeInclusive<i32>,
}

pub fn remedies(scenario: &Scenario, free_keys: &FreeKeys, progress: &dyn Progress) -> Vec<Remedy> {
    let (move_further, free_rows) = rayon::join(
        || try_moving_further(scenario, free_keys, progress),
        || try_freeing_rows(scenario, free_keys, progress),
    );
    [move_further, free_rows].into_iter().flatten().collect()
}

/// Doubles how far the keys may move, again and again, until an edit turns up.
fn try_moving_further(
    scenario: &Scenario,
    free_keys: &FreeKeys,
    progress: &dyn Progress,
) -> Option<Remedy> {
    let mut wider = free_keys.clone();
    loop {
        wider = wider.doubled(&scenario.rules)?;
        match quick_search(scenario, &wider, progress) {
            QuickResult::Found(edit) => return Some(room_for(&edit, free_keys, &scenario.rules)),
            QuickResult::NotFound => {}
            QuickResult::GaveUp => return None,
        }
    }
}

/// The least widening of the `free_keys` that allows this edit.
fn room_for(edit: &Edit, free_keys: &FreeKeys, rules: &Rules) -> Remedy {
    let mut largest_change = 0;
    let mut ranges = Vec::new();
    for free in &free_keys.keys {
        let change = edit.change_to(&free.key);
        let value = free.key.value(rules) + change;
        match &free.range {
            None => largest_change = change.abs().max(largest_change),
            Some(range) if range.contains(&value) => {}
            Some(range) => ranges.push(WiderRange {
                key: free.key.clone(),
                range: value.min(*range.start())..=value.max(*range.end()),
            }),
        }
    }
    let max_change = (largest_change > free_keys.max_change).then_some(largest_change);
    Remedy::MoveFurther { max_change, ranges }
}

/// Frees every row, and names those of them that the edit which turns up has changed.
fn try_freeing_rows(
    scenario: &Scenario,
    free_keys: &FreeKeys,
    progress: &dyn Progress,
) -> Option<Remedy> {
    let every_row = free_keys.with_every_row(scenario)?;
    let QuickResult::Found(edit) = quick_search(scenario, &every_row, progress) else {
        return None;
    };
    let changed = edit.changes().iter().map(|change| change.key.clone());
    let newly_free = changed.filter(|key| !free_keys.has(key));
    Some(Remedy::FreeRows(newly_free.collect()))
}

/// The locked keys that were seen to move some setup of these `targets`. A scenario with too many
/// setups is not tried, and has none.
pub fn locked_keys_that_matter(
    scenario: &Scenario,
    free_keys: &FreeKeys,
    targets: &[usize],
    progress: &dyn Progress,
) -> Vec<TunableKey> {
    if readings::work(scenario) > MOST_SETUPS {
        return Vec::new();
    }
    let mut measures = readings::measures(scenario);
    measures.retain(|listed| targets.contains(&listed.id.target));
    let moves_a_measure = |rules: &Rules| {
        let mut measures = measures.iter();
        measures.any(|&listed| some_setup_differs(scenario, listed, rules, progress))
    };
    let locked = free_keys.locked(scenario).into_par_iter();
    locked
        .filter(|key| trial_rules(scenario, key).iter().any(moves_a_measure))
        .collect()
}

/// A few valid rules that differ from the scenario's in this key alone.
fn trial_rules(scenario: &Scenario, key: &TunableKey) -> Vec<Rules> {
    let rules = &scenario.rules;
    let value = key.value(rules);
    let sensible = sensible_values_near(key, TRIAL_CHANGE, rules);
    // The step of 1 is for a key whose larger changes are not valid.
    let step_up = (value + 1).min(*sensible.end());
    [*sensible.end(), *sensible.start(), step_up]
        .into_iter()
        .filter(|&trial| trial != value)
        .map(|trial| Edit::of_one_key(key, trial - value).applied_to(rules))
        .filter(|trial| is_valid(scenario, trial))
        .take(TRIAL_VALUES)
        .collect()
}

/// Whether the measure reads some setup differently under the `other` rules than under the scenario's.
fn some_setup_differs(
    scenario: &Scenario,
    listed: ListedMeasure<'_>,
    other: &Rules,
    progress: &dyn Progress,
) -> bool {
    let About::Study(position) = listed.measure.about else {
        return false;
    };
    let study = &scenario.studies[position];
    if !study.kind.rules_differ(&scenario.rules, other) {
        return false;
    }
    let score = |index: usize, rules: &Rules| {
        let case = study.case(index, rules).ok()?;
        let outcome = OnceCell::new();
        let solve = || outcome.get_or_init(|| case.solve());
        let reading = SetupReading::of(listed, study, index, &case, rules, solve).ok()?;
        reading?.score()
    };
    let mut heartbeat = Heartbeat::new(progress);
    (0..study.setups()).any(|index| {
        heartbeat.count(2 * STEPS_IN_A_SOLUTION);
        let before = score(index, &scenario.rules);
        let after = score(index, other);
        match (before, after) {
            (Some(before), Some(after)) => !tolerance::equal(before, after),
            _ => before.is_some() != after.is_some(),
        }
    })
}
