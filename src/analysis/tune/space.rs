//! The charts that a tuning may choose among.

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::input::form::MOST;
use crate::input::name;
use crate::rules::Rules;
use crate::rules::chart::Row;

#[derive(Debug, Clone)]
pub struct Space {
    pub free: Vec<Row>,
    /// By row: the changes that keep it within reach, and keep its sign.
    pub changes: Vec<RangeInclusive<i32>>,
    /// For each pair, how far the milder row may gain on the worse one.
    room: [i32; 3],
}

impl Space {
    /// With no row `named`, the base and every condition's row are free.
    pub fn new(rules: &Rules, named: &[String], max_change: i32) -> Result<Self> {
        let chart = &rules.chart;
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
        Ok(Self { changes: changes.collect(), free, room })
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
