//! The planner page. The dice and the planning are done here, into tables that its script looks up.
//!
//! A pair meets the dice only through its *shortfall*: the difficulty less the teacher's value,
//! which is the bonus that the roll must give. So every table is indexed by that.

use std::ops::RangeInclusive;

use minijinja::context;
use minijinja::value::Serde;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::rules;
use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::input::typed::MOST_DAYS;
use crate::learning::setup::Kind;
use crate::learning::training::Training;
use crate::plan::PlanOptions;
use crate::plan::ladder::{Ladder, Rung};
use crate::render::html;
use crate::rules::chart::Row;
use crate::rules::dice::TeacherType;
use crate::rules::{Price, Rules, UnskilledUse};
use crate::words;

/// The page says that it is one, so that a new one replaces nothing else.
pub const SIGNATURE: &str = "<meta name=\"generator\" content=\"Tutelage planner\">";
const VALUES: RangeInclusive<i32> = 0..=50;
const MODIFIERS: RangeInclusive<i32> = -30..=30;
const MOST_SHORTFALLS: u128 = 1000;
/// Shortfalls times lengths.
const MOST_CHOICES: u128 = 20_000;

/// What one price and one way of rolling give.
#[derive(Serialize)]
struct Sheet {
    /// By shortfall: the chance in words, the expected cost in words, and that cost.
    odds: Vec<(String, String, f64)>,
    /// By whole weeks or not, then means or not, then the shortfall before length and commitment,
    /// then the longest length that fits: 0 for no session, or 2 x the length's number + committed + 1.
    best: [[Vec<Vec<u8>>; 2]; 2],
}

/// The least and most that `rows` can add, if any may be left out.
fn reach(rows: impl Iterator<Item = i32>) -> (i32, i32) {
    rows.fold((0, 0), |(least, most), value| (least + value.min(0), most + value.max(0)))
}

struct Tables<'a> {
    rules: &'a Rules,
    /// By whole weeks or not.
    ladders: [Vec<u32>; 2],
    /// The shortfall before length and commitment, and with them.
    starts: RangeInclusive<i32>,
    shortfalls: RangeInclusive<i32>,
}

impl<'a> Tables<'a> {
    fn new(rules: &'a Rules) -> Result<Self> {
        let chart = &rules.chart;
        let ladders = [false, true].map(|whole_weeks| {
            rules
                .time
                .ladder(whole_weeks)
                .into_iter()
                .filter(|&days| days <= MOST_DAYS)
                .collect::<Vec<_>>()
        });
        let conditions = chart
            .rows()
            .filter(|row| ![Row::BASE, Row::COMMITTED, Row::PER_TIME_VALUE].contains(row));
        let (least, most) =
            reach(conditions.map(|row| chart[row]).chain([-rules.dice.specialization]));
        let starts = chart[Row::BASE] + least + MODIFIERS.start() - VALUES.end()
            ..=chart[Row::BASE] + most + MODIFIERS.end() - VALUES.start();
        let (least, most) = reach(
            [chart[Row::COMMITTED], chart[Row::PER_TIME_VALUE] * rules.time.steps(MOST_DAYS)]
                .into_iter(),
        );
        let shortfalls = starts.start() + least..=starts.end() + most;
        let size = |range: &RangeInclusive<i32>| (range.end() - range.start() + 1) as u128;
        match (size(&shortfalls), size(&starts) * ladders[0].len() as u128) {
            (size, _) if size > MOST_SHORTFALLS => {
                Err(Error::past_limit("difficulties for a planner page", size, MOST_SHORTFALLS))
            }
            (_, size) if size > MOST_CHOICES => Err(Error::past_limit(
                "difficulties times lengths for a planner page",
                size,
                MOST_CHOICES,
            )),
            _ => Ok(Self { rules, ladders, starts, shortfalls }),
        }
    }

    /// The pair, with its modifier set to give this shortfall in its rows as they stand.
    fn short_by(&self, pair: &Training, shortfall: i32) -> Training {
        let rows = pair.chart_total(self.rules);
        Training { modifier: shortfall + pair.training_value - rows, ..pair.clone() }
    }

    fn sheet(&self, pair: &Training) -> Sheet {
        let shortest = Training {
            length_days: Some(self.rules.time.minimum_days.max(1) as u32),
            ..pair.clone()
        };
        let options = |downtime_days, whole_weeks| PlanOptions {
            downtime_days,
            whole_weeks,
            ..PlanOptions::default()
        };
        let odds = self.shortfalls.clone().filter_map(|shortfall| {
            let ladder = Ladder::of(
                &self.short_by(&shortest, shortfall),
                self.rules,
                &options(shortest.days(), false),
            )?;
            let plan = ladder.plan(ladder.rungs.get(..1)?);
            Some((
                words::percent(plan.success_rate),
                words::expected(plan.eventual_cost),
                plan.eventual_cost,
            ))
        });
        let best = |whole_weeks: bool, possibilities: Option<i32>| {
            let lengths = &self.ladders[usize::from(whole_weeks)];
            let at = |start: i32| {
                // The length's own row is in `short_by`'s sum, and is no part of a start.
                let time =
                    self.rules.chart[Row::PER_TIME_VALUE] * self.rules.time.steps(shortest.days());
                let ladder = Ladder::of(
                    &Training { possibilities, ..self.short_by(&shortest, start + time) },
                    self.rules,
                    &options(MOST_DAYS, whole_weeks),
                );
                let number = |rung: Rung| {
                    let length =
                        lengths.partition_point(|&length| length < rung.session.length_days);
                    2 * length as u8 + u8::from(rung.session.committed) + 1
                };
                let Some(ladder) = ladder else { return Vec::new() };
                let choices: Vec<u8> =
                    ladder.cheapest_so_far().map(|best| best.map_or(0, number)).collect();
                choices
                    .chunks(1 + usize::from(ladder.terms.can_commit()))
                    .filter_map(<[u8]>::last)
                    .copied()
                    .collect()
            };
            self.starts.clone().map(at).collect()
        };
        let taught = pair.price(self.rules).taught;
        Sheet {
            odds: odds.collect(),
            best: [false, true]
                .map(|whole_weeks| [best(whole_weeks, Some(taught)), best(whole_weeks, None)]),
        }
    }
}

pub fn page(rules: &Rules) -> Result<String> {
    let tables = Tables::new(rules)?;
    // Pairs that roll alike and pay alike share a sheet.
    let (mut pairs, mut seen, mut index) = (Vec::new(), Vec::new(), serde_json::Map::new());
    for &teacher_type in TeacherType::ALL {
        for &unskilled_use in UnskilledUse::ALL {
            for (teacher_spends, student_foreign) in
                [(false, false), (false, true), (true, false), (true, true)]
            {
                let pair = Training {
                    teacher_type,
                    unskilled_use,
                    teacher_spends,
                    student_foreign,
                    ..Training::default()
                };
                let price @ Price { taught, self_taught } = pair.price(rules);
                let alike = (
                    rules.dice.roll_again[teacher_type as usize],
                    teacher_spends && teacher_type.has_possibilities(),
                    price,
                );
                let sheet = seen.iter().position(|known| *known == alike).unwrap_or_else(|| {
                    seen.push(alike);
                    pairs.push(pair);
                    seen.len() - 1
                });
                let key =
                    format!("{teacher_type} {unskilled_use} {teacher_spends} {student_foreign}");
                index.insert(
                    key,
                    json!({ "sheet": sheet, "taught": taught, "selfTaught": self_taught }),
                );
            }
        }
    }
    let chart = &rules.chart;
    let data = json!({
        "rows": chart.rows().map(|row| (chart.key(row), json!({ "label": chart.label(row), "value": chart[row] }))).collect::<serde_json::Value>(),
        "specialization": rules.dice.specialization,
        "ladders": tables.ladders.each_ref().map(|ladder| ladder.iter().map(|&days| json!({ "days": days, "steps": rules.time.steps(days) })).collect::<Vec<_>>()),
        "mostDays": MOST_DAYS,
        "firstStart": tables.starts.start(),
        "firstShortfall": tables.shortfalls.start(),
        "dieTotals": tables.shortfalls.clone().map(|shortfall| rules.dice.total_for(shortfall)).collect::<Vec<_>>(),
        "pairs": index,
        "sheets": pairs.par_iter().map(|pair| tables.sheet(pair)).collect::<Vec<_>>(),
    });
    let house: Vec<(String, String)> = chart
        .house()
        .iter()
        .filter_map(|name| chart.house_row(name))
        .map(|row| (chart.key(row), chart.label(row)))
        .collect();
    html::render(
        "planner.html",
        context! {
            title => "How long should we train?",
            signature => SIGNATURE,
            data => data.to_string().replace('<', "\\u003c"),
            house => Serde(house),
            values => Serde([VALUES.start(), VALUES.end()]),
            modifiers => Serde([MODIFIERS.start(), MODIFIERS.end()]),
            changes => rules::changes(rules),
            assumptions => Serde(rules::assumptions(rules, &[Kind::Training])),
        },
    )
}
