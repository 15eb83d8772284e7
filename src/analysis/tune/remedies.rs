//! What could resolve a conflict: wider searches that have been seen to, and locked rules that bear on it.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::edit::{Edit, TunableKey};
use super::free_keys::{FreeKeys, sensible};
use super::quick_search::{MOST_SETUPS, QuickResult, quick_search};
use super::starting_points::is_valid;
use crate::analysis::readings::{self, Counted, ListedMeasure};
use crate::engine::tolerance;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::scope::About;

#[derive(Debug, PartialEq)]
pub enum Remedy {
    /// A larger `max_change`, wider ranges, or both together.
    Wider {
        max_change: Option<i32>,
        ranges: Vec<(TunableKey, RangeInclusive<i32>)>,
    },
    /// Freeing these rows too.
    Free(Vec<TunableKey>),
}

fn probe(scenario: &Scenario, free_keys: &FreeKeys) -> Option<Option<Edit>> {
    match quick_search(scenario, free_keys) {
        QuickResult::Found(edit) => Some(Some(edit)),
        QuickResult::NotFound => Some(None),
        QuickResult::GaveUp => None,
    }
}

pub fn remedies(scenario: &Scenario, free_keys: &FreeKeys) -> Vec<Remedy> {
    let rules = &scenario.rules;
    let wider = || {
        let freedoms =
            std::iter::successors(free_keys.doubled(rules), |wider| wider.doubled(rules));
        let edit = freedoms
            .map_while(|wider| probe(scenario, &wider))
            .flatten()
            .next()?;
        let (mut max_change, mut ranges) = (None, Vec::new());
        for (knob, given) in &free_keys.free {
            let change = edit
                .0
                .iter()
                .find(|(own, _)| own == knob)
                .map_or(0, |own| own.1);
            match (given, knob.value(rules) + change) {
                (None, _) => {
                    max_change = max_change
                        .max(Some(change.abs()).filter(|&size| size > free_keys.max_change))
                }
                (Some(range), value) if !range.contains(&value) => ranges.push((
                    knob.clone(),
                    value.min(*range.start())..=value.max(*range.end()),
                )),
                _ => {}
            }
        }
        Some(Remedy::Wider { max_change, ranges })
    };
    let freer = || {
        let every = Some(free_keys.with_every_row(scenario)).filter(|every| every != free_keys)?;
        let moved = probe(scenario, &every)??
            .0
            .into_iter()
            .map(|(knob, _)| knob);
        Some(Remedy::Free(
            moved.filter(|knob| !free_keys.has(knob)).collect(),
        ))
    };
    <[_; 2]>::from(rayon::join(wider, freer))
        .into_iter()
        .flatten()
        .collect()
}

/// The locked knobs that have been seen to move some setup of these `targets`.
pub fn bearing(scenario: &Scenario, free_keys: &FreeKeys, targets: &[usize]) -> Vec<TunableKey> {
    let rules = &scenario.rules;
    let bears = |knob: &TunableKey| {
        let ((least, most), value) = (sensible(knob, rules), knob.value(rules));
        // The larger steps get past dead ones, and the smaller is valid where they are not.
        let changes = [4, -4, 1]
            .map(|change| (value + change).clamp(least, most) - value)
            .into_iter()
            .filter(|&change| change != 0);
        let others = changes.map(|change| Edit(vec![(knob.clone(), change)]).applied_to(rules));
        others
            .filter(|other| is_valid(scenario, other))
            .take(2)
            .any(|other| {
                readings::measures(scenario)
                    .into_iter()
                    .filter(|listed| targets.contains(&listed.id.target))
                    .any(|measure| differs(scenario, measure, &other))
            })
    };
    let locked: Vec<TunableKey> = free_keys
        .locked(scenario)
        .filter(|_| readings::work(scenario) <= MOST_SETUPS)
        .collect();
    locked.into_par_iter().filter(bears).collect()
}

fn differs(scenario: &Scenario, measure: ListedMeasure<'_>, other: &Rules) -> bool {
    let About::Study(study) = measure.measure.about else {
        return false;
    };
    let study = &scenario.studies[study];
    let score = |index: usize, rules: &Rules| {
        let (case, outcome) = (study.case(index, rules).ok()?, std::cell::OnceCell::new());
        Counted::of(measure, study, index, &case, rules, || {
            outcome.get_or_init(|| case.solve())
        })
        .ok()??
        .score()
    };
    study.kind.heeds(&scenario.rules, other)
        && (0..study.setups()).any(|index| {
            match [&scenario.rules, other].map(|rules| score(index, rules)) {
                [Some(before), Some(after)] => !tolerance::equal(before, after),
                [before, after] => before.is_some() != after.is_some(),
            }
        })
}
