//! The rules from which the searches of the chart start.
//!
//! The tables of odds work only for rows of the chart. Nothing is assumed about how a figure moves
//! with any other key, such as a price or the number of dice. So every combination of values of
//! those keys is tried, and each is a starting point with its own tables and its own search of the
//! chart. With only rows free there is one starting point, which is usually the rules in force.

use std::ops::RangeInclusive;

use super::chart_space::ChartSpace;
use super::edit::{Edit, TunableKey};
use super::free_keys::FreeKeys;
use crate::analysis::readings;
use crate::engine::progress::Progress;
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::rules::chart::Row;
use crate::rules::{Rules, UnskilledUse};
use crate::scenario::Scenario;
use crate::scenario::study::Study;
use crate::scenario::sweepable::Sweepable;

const MOST_COMBINATIONS: u128 = 20_000;
/// The limits on the distance for the first rounds of a search.
const FIRST_LIMITS: [i32; 4] = [2, 5, 8, 11];

pub struct StartingPoints {
    /// The edit that leads to each from the rules in force, the nearest first. Only valid rules are here.
    pub edits: Vec<Edit>,
    /// The further changes to the chart that are searched from any of them.
    pub space: ChartSpace,
}

/// A free key of which every value makes other starting points.
struct CombinedKey<'a> {
    key: &'a TunableKey,
    changes: RangeInclusive<i32>,
}

impl StartingPoints {
    pub fn of(scenario: &Scenario, free_keys: &FreeKeys, progress: &dyn Progress) -> Result<Self> {
        let rules = &scenario.rules;
        // A plan weighs sessions of every length, and the row of a longer session counts
        // differently in each. So for a plan that row is no plain shift in the difficulty.
        let needs_plans = readings::needs_plans(scenario);
        let fits_tables = |row: Row| !(needs_plans && row == Row::PER_TIME_VALUE);

        let mut forced = Edit::default();
        let mut row_changes = vec![0..=0; rules.chart.rows().len()];
        let mut combined = Vec::new();
        for free in &free_keys.keys {
            let key = &free.key;
            let changes = free.changes(free_keys.max_change, rules);
            match *key {
                TunableKey::Row(row) if fits_tables(row) => {
                    // A range may leave out the value in force. The search then starts at the
                    // range's nearer end, and any further change only adds to the distance.
                    let nearest = 0.clamp(*changes.start(), *changes.end());
                    forced = forced.and(&Edit::of_one_key(key, nearest));
                    row_changes[row.0] = changes.start() - nearest..=changes.end() - nearest;
                }
                _ => combined.push(CombinedKey { key, changes }),
            }
        }
        let space = ChartSpace::new(row_changes, &rules.chart, &forced.applied_to(rules).chart);
        let mut edits = combinations(forced, &combined)?;
        edits.retain(|edit| {
            progress.advance(0);
            is_valid(scenario, &edit.applied_to(rules))
        });
        edits.sort_by_key(Edit::distance);
        Ok(Self { edits, space })
    }

    /// The distance of the largest edit.
    pub fn farthest(&self) -> i32 {
        self.edits.last().map_or(0, Edit::distance) + self.space.farthest()
    }

    /// The limit on the distance for each round of a search. The last one covers every edit.
    pub fn growing_limits(&self) -> Vec<i32> {
        let farthest = self.farthest();
        let mut limits = FIRST_LIMITS.to_vec();
        limits.retain(|&limit| limit < farthest);
        limits.push(farthest);
        limits
    }
}

/// The `forced` edit with every combination of changes to these keys.
fn combinations(forced: Edit, keys: &[CombinedKey<'_>]) -> Result<Vec<Edit>> {
    let mut count: u128 = 1;
    for key in keys {
        count = count.saturating_mul(key.changes.clone().count() as u128);
    }
    if count > MOST_COMBINATIONS {
        let what = "combinations of the keys beside the chart (free fewer, or give them ranges)";
        return Err(Error::past_limit(what, count, MOST_COMBINATIONS));
    }
    let mut edits = vec![forced];
    for CombinedKey { key, changes } in keys {
        for edit in std::mem::take(&mut edits) {
            for change in changes.clone() {
                edits.push(edit.and(&Edit::of_one_key(key, change)));
            }
        }
    }
    Ok(edits)
}

/// Whether these `rules` may stand in for the scenario's: they fit together, its studies can use
/// their dice, and no taught price has risen above its self-taught price.
pub fn is_valid(scenario: &Scenario, rules: &Rules) -> bool {
    rules.check().is_ok()
        && keeps_teaching_cheaper(&scenario.rules, rules)
        && studies_accept_dice(scenario, rules)
}

fn keeps_teaching_cheaper(before: &Rules, after: &Rules) -> bool {
    let is_dearer_taught = |rules: &Rules, skill: UnskilledUse| {
        let price = rules.price(skill, false);
        price.taught > price.self_taught
    };
    let mut skills = UnskilledUse::ALL.iter();
    skills.all(|&skill| !is_dearer_taught(after, skill) || is_dearer_taught(before, skill))
}

/// A study that sweeps one key of the dice may not fit with a change to another.
fn studies_accept_dice(scenario: &Scenario, rules: &Rules) -> bool {
    if rules.dice == scenario.rules.dice {
        return true;
    }
    scenario
        .studies
        .iter()
        .all(|study| accepts_dice(study, rules))
        && scenario
            .campaigns
            .iter()
            .all(|study| accepts_dice(study, rules))
}

fn accepts_dice(study: &Study<impl Sweepable>, rules: &Rules) -> bool {
    let mut fields = study.fields.iter();
    let sweeps_dice = fields.any(|field| field.column().starts_with("dice."));
    !sweeps_dice || study.check(rules).is_ok()
}
