//! Every answer that the planner page can give, as tables to look up.
//!
//! A pair meets the dice only through its *shortfall*: the difficulty less the teacher's value,
//! which is the bonus that the roll must give. Its *start* is the same before the session's length
//! and commitment count.

use std::ops::RangeInclusive;

use indexmap::IndexMap;

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::input::form::MOST;
use crate::input::typed::MOST_DAYS;
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::learning::training::terms::Terms;
use crate::plan::ladder::Ladder;
use crate::plan::{Plan, PlanOptions, Session};
use crate::rules::chart::Row;
use crate::rules::dice::TeacherType;
use crate::rules::{Rules, UnskilledUse};

pub const VALUES: RangeInclusive<i32> = 0..=50;
pub const MODIFIERS: RangeInclusive<i32> = -30..=30;
const MOST_SHORTFALLS: u128 = 1000;
/// Starts times lengths.
const MOST_CHOICES: u128 = 20_000;

pub struct Planner<'a> {
    pub rules: &'a Rules,
    pub starts: RangeInclusive<i32>,
    pub shortfalls: RangeInclusive<i32>,
    /// The least of each run of teacher's adds that the chart treats alike.
    pub adds: Vec<i32>,
    /// Every pair that the page's lists and boxes can describe, each with the number of its sheet
    /// for each run of possibilities in hand, by the least of the run.
    pub pairs: Vec<(Training, Vec<(i32, usize)>)>,
    pub sheets: Vec<AdviceTable>,
}

/// What one way of rolling gives on one student's terms.
pub struct AdviceTable {
    pub terms: Terms,
    /// By committed or not, then shortfall: one such session.
    pub odds: [Vec<Plan>; 2],
    /// By whole weeks or not.
    pub sessions: [Vec<Session>; 2],
    /// By whole weeks or not, then the start, then the last of the sessions that fits: the best of
    /// those up to it, if any is worth taking.
    pub best: [Vec<Vec<Option<usize>>>; 2],
}

/// The least and most that `rows` can add, if any may be left out.
fn reach(rows: impl Iterator<Item = i32>) -> (i32, i32) {
    rows.fold((0, 0), |(least, most), value| {
        (least + value.min(0), most + value.max(0))
    })
}

/// Where each run of `values` starts that is alike in some `respect`.
fn runs<T: PartialEq>(values: RangeInclusive<i32>, respect: impl Fn(i32) -> T) -> Vec<i32> {
    let first = *values.start();
    values
        .filter(|&value| value == first || respect(value) != respect(value - 1))
        .collect()
}

fn every_pair(adds: &[i32]) -> Vec<Training> {
    let mut pairs = Vec::new();
    for (&teacher_type, &teacher_adds) in TeacherType::ALL
        .iter()
        .flat_map(|own| adds.iter().map(move |adds| (own, adds)))
    {
        for (&unskilled_use, boxes) in UnskilledUse::ALL
            .iter()
            .flat_map(|own| (0..1 << 5).map(move |boxes| (own, boxes)))
        {
            let [
                teacher_spends,
                teacher_distracted,
                student_distracted,
                teacher_foreign,
                student_foreign,
            ] = [0, 1, 2, 3, 4].map(|bit| boxes >> bit & 1 == 1);
            pairs.push(Training {
                teacher_type,
                teacher_adds,
                unskilled_use,
                teacher_spends,
                teacher_distracted,
                student_distracted,
                teacher_foreign,
                student_foreign,
                ..Training::default()
            });
        }
    }
    pairs
}

/// Whether a row depends on the session, and not on the pair.
pub fn is_of_session(row: Row) -> bool {
    [Row::COMMITTED, Row::PER_TIME_VALUE].contains(&row)
}

impl<'a> Planner<'a> {
    pub fn of(rules: &'a Rules) -> Result<Self> {
        let adds = runs(1..=MOST, |teacher_adds| {
            Training {
                teacher_adds,
                ..Training::default()
            }
            .rows(rules)
            .collect::<Vec<_>>()
        });
        let (starts, shortfalls) = ranges(rules)?;
        let mut planner = Self {
            rules,
            starts,
            shortfalls,
            adds,
            pairs: Vec::new(),
            sheets: Vec::new(),
        };
        let mut alike = IndexMap::new();
        for pair in every_pair(&planner.adds) {
            let (price, days) = (pair.price(rules), planner.shortest());
            // One past the most that can be typed stands for "enough", which a price can exceed too.
            let means = |in_hand: i32| (in_hand <= MOST).then_some(in_hand);
            let sheets = runs(0..=MOST + 1, |in_hand| Terms::of(price, means(in_hand)))
                .into_iter()
                .map(|in_hand| {
                    let own = Training {
                        possibilities: means(in_hand),
                        length_days: Some(days),
                        ..pair.clone()
                    };
                    let check = planner
                        .short_by(&own, 0, |_| true)
                        .resolve(rules)
                        .map(Check::levelled);
                    let entry = alike.entry((check, own.terms(rules)));
                    let sheet = entry.index();
                    entry.or_insert(own);
                    (in_hand, sheet)
                });
            let sheets = sheets.collect();
            planner.pairs.push((pair, sheets));
        }
        let pairs: Vec<_> = alike.values().collect();
        planner.sheets = pairs
            .into_par_iter()
            .map(|pair| planner.sheet(pair))
            .collect();
        Ok(planner)
    }

    fn shortest(&self) -> u32 {
        self.rules.time.ladder(false)[0]
    }

    /// The pair, with the modifier that makes its `counted` rows come to this shortfall.
    fn short_by(&self, pair: &Training, shortfall: i32, counted: impl Fn(Row) -> bool) -> Training {
        let rows = pair.rows(self.rules).filter(|&(row, _)| counted(row));
        let total: i32 = rows.map(|(row, times)| self.rules.chart[row] * times).sum();
        Training {
            modifier: shortfall + pair.training_value - total,
            ..pair.clone()
        }
    }

    fn sheet(&self, pair: &Training) -> AdviceTable {
        let ladder = |pair: &Training, downtime_days, whole_weeks| {
            Ladder::of(
                pair,
                self.rules,
                &PlanOptions {
                    downtime_days,
                    whole_weeks,
                    ..PlanOptions::default()
                },
            )
        };
        let odds = [false, true].map(|committed| {
            let pair = Training {
                committed,
                ..pair.clone()
            };
            let odds = self.shortfalls.clone().filter_map(|shortfall| {
                let ladder = ladder(
                    &self.short_by(&pair, shortfall, |_| true),
                    self.shortest(),
                    false,
                )?;
                Some(ladder.plan(&[*ladder.rungs.get(usize::from(committed))?]))
            });
            odds.collect()
        });
        let sessions = [false, true].map(|whole_weeks| {
            let rungs = ladder(pair, MOST_DAYS, whole_weeks)
                .into_iter()
                .flat_map(|ladder| ladder.rungs);
            rungs.map(|rung| rung.session).collect::<Vec<_>>()
        });
        let best = |whole_weeks: bool, start: i32| {
            let ladder = ladder(
                &self.short_by(pair, start, |row| !is_of_session(row)),
                MOST_DAYS,
                whole_weeks,
            )?;
            let is_worth =
                |&rung: &usize| !ladder.plan(&ladder.rungs[rung..=rung]).saves_too_little();
            Some(
                ladder
                    .cheapest_so_far()
                    .map(|best| best.filter(is_worth))
                    .collect(),
            )
        };
        let best = [false, true].map(|whole_weeks| {
            self.starts
                .clone()
                .into_par_iter()
                .map(|start| best(whole_weeks, start).unwrap_or_default())
                .collect()
        });
        AdviceTable {
            terms: pair.terms(self.rules),
            odds,
            sessions,
            best,
        }
    }
}

/// The starts and the shortfalls that the page's controls can reach.
fn ranges(rules: &Rules) -> Result<(RangeInclusive<i32>, RangeInclusive<i32>)> {
    let chart = &rules.chart;
    let conditions = chart
        .rows()
        .filter(|&row| row != Row::BASE && !is_of_session(row));
    let (least, most) = reach(
        conditions
            .map(|row| chart[row])
            .chain([-rules.dice.specialization]),
    );
    let starts = chart[Row::BASE] + least + MODIFIERS.start() - VALUES.end()
        ..=chart[Row::BASE] + most + MODIFIERS.end() - VALUES.start();
    let (least, most) = reach(
        [
            chart[Row::COMMITTED],
            chart[Row::PER_TIME_VALUE] * rules.time.steps(MOST_DAYS),
        ]
        .into_iter(),
    );
    let shortfalls = starts.start() + least..=starts.end() + most;
    let size = |range: &RangeInclusive<i32>| (range.end() - range.start() + 1) as u128;
    let lengths = rules
        .time
        .ladder(false)
        .into_iter()
        .filter(|&days| days <= MOST_DAYS)
        .count();
    match (size(&shortfalls), size(&starts) * lengths as u128) {
        (size, _) if size > MOST_SHORTFALLS => Err(Error::past_limit(
            "difficulties for a planner page",
            size,
            MOST_SHORTFALLS,
        )),
        (_, size) if size > MOST_CHOICES => Err(Error::past_limit(
            "difficulties times lengths for a planner page",
            size,
            MOST_CHOICES,
        )),
        _ => Ok((starts, shortfalls)),
    }
}
