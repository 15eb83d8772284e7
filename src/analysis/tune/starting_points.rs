//! The rules that a tuning starts its searches of the chart from.
//!
//! Nothing is assumed about how a figure moves with any other key, so each of their values is a
//! variant of its own.

use super::chart_space::ChartSpace;
use super::edit::{Edit, TunableKey};
use super::free_keys::FreeKeys;
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::rules::chart::Row;
use crate::rules::{Rules, UnskilledUse};
use crate::scenario::Scenario;

const MOST_VARIANTS: u128 = 20_000;

pub struct StartingPoints {
    /// The valid ones, the nearest first.
    pub edits: Vec<Edit>,
    /// The charts to search, from any of them.
    pub space: ChartSpace,
}

impl StartingPoints {
    pub fn of(scenario: &Scenario, free_keys: &FreeKeys) -> Result<Self> {
        let rules = &scenario.rules;
        // A plan weighs sessions of every length, on each of which this row counts differently.
        let plans = scenario
            .measures()
            .any(|(_, measure)| measure.figure.is_planned());
        let (mut forced, mut changes, mut listed) = (
            Edit::default(),
            vec![0..=0; rules.chart.rows().len()],
            Vec::new(),
        );
        for (knob, range) in free_keys.changes(rules) {
            match *knob {
                TunableKey::Row(row) if !(plans && row == Row::PER_TIME_VALUE) => {
                    // A range may leave out the value in force. The search then starts at its nearer end.
                    let nearest = 0.clamp(*range.start(), *range.end());
                    forced = forced.and(&Edit(vec![(knob.clone(), nearest)]));
                    changes[row.0] = range.start() - nearest..=range.end() - nearest;
                }
                _ => listed.push((knob, range)),
            }
        }
        let count = listed.iter().fold(1_u128, |count, (_, range)| {
            count.saturating_mul(range.clone().count() as u128)
        });
        if count > MOST_VARIANTS {
            return Err(Error::past_limit(
                "combinations of the keys beside the chart (free fewer, or give them ranges)",
                count,
                MOST_VARIANTS,
            ));
        }
        let space = ChartSpace::new(changes, &rules.chart, &forced.applied_to(rules).chart);
        let mut edits = listed
            .into_iter()
            .fold(vec![forced], |edits, (knob, range)| {
                edits
                    .iter()
                    .flat_map(|edit| {
                        range
                            .clone()
                            .map(|change| edit.and(&Edit(vec![(knob.clone(), change)])))
                    })
                    .collect()
            });
        edits.retain(|edit| is_valid(scenario, &edit.applied_to(rules)));
        edits.sort_by_key(Edit::distance);
        Ok(Self { edits, space })
    }
}

/// The rules fit together, and being taught stays no dearer than self-teaching wherever it was.
pub fn is_valid(scenario: &Scenario, rules: &Rules) -> bool {
    let is_cheaper = |rules: &Rules, skill| {
        rules.price(skill, false).taught <= rules.price(skill, false).self_taught
    };
    let mut sweep_dice = scenario.studies.iter().filter(|study| {
        study
            .fields
            .iter()
            .any(|field| field.column().starts_with("dice."))
    });
    rules.check().is_ok()
        && UnskilledUse::ALL
            .iter()
            .all(|&skill| is_cheaper(rules, skill) || !is_cheaper(&scenario.rules, skill))
        && (rules.dice == scenario.rules.dice || sweep_dice.all(|study| study.check(rules).is_ok()))
}
