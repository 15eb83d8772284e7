//! The charts that a tuning may choose among.

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::input::form::MOST;
use crate::input::name;
use crate::rules::Rules;
use crate::rules::chart::{Chart, Row};
use crate::scenario::Scenario;
use crate::scenario::target::About;
use crate::words;

/// The most that a row may be allowed to move.
pub const MOST_CHANGE: i32 = 100;

#[derive(Debug, Clone)]
pub struct Space {
    pub free: Vec<Row>,
    pub max_change: i32,
    /// By row: the changes that keep it within reach, and keep its sign.
    pub changes: Vec<RangeInclusive<i32>>,
    /// For each pair, how far the milder row may gain on the worse one.
    room: [i32; 3],
}

impl Space {
    /// With no row `named`, the base and every condition's row are free.
    pub fn new(scenario: &Scenario, named: &[String], max_change: i32) -> Result<Self> {
        if let Some(target) =
            scenario.targets.iter().find(|target| matches!(target.about, About::Campaign(_)))
        {
            return Err(target.place.error(format!("the target {} is about a campaign, which tune cannot search; move it to a scenario of its own, and judge it with tutelage check", words::quoted(&target.name))));
        }
        let chart = &scenario.rules.chart;
        let find = |typed: &String| {
            let key = name::normal(typed);
            let key = key.strip_prefix("chart.").unwrap_or(&key);
            let row = chart.find(key).or_else(|| chart.house_row(key));
            row.ok_or_else(|| {
                name::unknown("row", typed, chart.rows().map(|row| chart.key(row))).about("--free")
            })
        };
        let named: Vec<Row> = named.iter().map(find).collect::<Result<_>>()?;
        let free: Vec<Row> = chart
            .rows()
            .filter(|row| {
                if named.is_empty() { *row != Row::PER_TIME_VALUE } else { named.contains(row) }
            })
            .collect();

        free.iter().try_for_each(|&row| refuse_fixed(scenario, row))?;
        Ok(Self::of(chart, free, max_change))
    }

    /// With every row free that the scenario does not set for itself.
    pub fn with_every_row(&self, scenario: &Scenario) -> Self {
        let chart = &scenario.rules.chart;
        Self::of(
            chart,
            chart.rows().filter(|&row| refuse_fixed(scenario, row).is_ok()).collect(),
            self.max_change,
        )
    }

    pub fn of(chart: &Chart, free: Vec<Row>, max_change: i32) -> Self {
        let book = Rules::default().chart;
        let changes = chart.rows().map(|row| {
            let value = chart[row];
            // A book row at 0 keeps the book's sign; a house row at 0 has none to keep.
            let sign = if value == 0 && row.0 < book.rows().len() { book[row] } else { value };
            let (least, most) = match sign.signum() {
                _ if !free.contains(&row) => (value, value),
                1 if row != Row::BASE => (0, MOST),
                -1 if row != Row::BASE => (-MOST, 0),
                _ => (-MOST, MOST),
            };
            (least - value).max(-max_change)..=(most - value).min(max_change)
        });
        // A pair that the designer already has the wrong way round is left no worse.
        let room = Row::PAIRS.map(|(milder, worse)| (chart[worse] - chart[milder]).max(0));
        Self { changes: changes.collect(), free, max_change, room }
    }

    /// The rows that can move and are part of a setup's sum, in the chart's order.
    pub fn summed(&self) -> Vec<Row> {
        self.free
            .iter()
            .copied()
            .filter(|&row| row != Row::COMMITTED && self.changes[row.0] != (0..=0))
            .collect()
    }

    pub fn changes_of(&self, rows: &[Row]) -> Vec<RangeInclusive<i32>> {
        rows.iter().map(|row| self.changes[row.0].clone()).collect()
    }

    /// With the rows held still that have no `uses`, unless one may have to make way for its partner.
    pub fn without_unused(&self, uses: &[usize]) -> Self {
        let mut space = self.clone();
        for &row in &self.free {
            let pair = Row::PAIRS.iter().find(|(a, b)| [*a, *b].contains(&row));
            if pair.map_or(uses[row.0], |(a, b)| uses[a.0] + uses[b.0]) == 0 {
                space.changes[row.0] = 0..=0;
            }
        }
        space
    }

    /// Whether "both" is still at least "one", and barred at least penalty, where the rows of a
    /// pair are both `decided`.
    pub fn keeps_order(&self, changes: &[i32], decided: impl Fn(Row) -> bool) -> bool {
        let mut pairs = Row::PAIRS.into_iter().zip(self.room);
        pairs.all(|((milder, worse), room)| {
            changes[milder.0] - changes[worse.0] <= room || !decided(milder) || !decided(worse)
        })
    }
}

/// A row that a study or a target sets for itself would not feel the tuning.
fn refuse_fixed(scenario: &Scenario, row: Row) -> Result<()> {
    let key = format!("chart.{}", scenario.rules.chart.key(row));
    scenario.refuse_swept(std::slice::from_ref(&key), "tuned; leave it out of --free")?;
    match scenario.targets.iter().find(|target| target.rule_keys().any(|own| own == key)) {
        Some(target) => Err(target.place.error(format!(
            "{key} is named by this target, so it cannot also be tuned; leave it out of --free"
        ))),
        None => Ok(()),
    }
}
