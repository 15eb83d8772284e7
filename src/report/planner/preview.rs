//! Advice for the usual cases as plain tables, for a mail preview that runs no script.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::analysis::planner::is_session_row;
use crate::input::choice::Choice;
use crate::learning::training::Training;
use crate::plan::{Advice, PlanOptions};
use crate::report::plan::phrases::sessions;
use crate::rules::chart::Row;
use crate::rules::{Rules, UnskilledUse};
use crate::words;

const TRAINING_VALUES: RangeInclusive<i32> = 0..=18;
const FORTNIGHT_DAYS: u32 = 14;
/// The columns' downtimes: 2, 4 and 8 weeks.
const DOWNTIME_FORTNIGHTS: [u32; 3] = [1, 2, 4];

/// What the template's preview shows.
#[derive(Serialize)]
pub struct Preview {
    /// The heads of the columns.
    downtimes: Vec<String>,
    skills: Vec<SkillTable>,
    /// What each condition counts as in Training value, such as "one distracted -4".
    conditions: Vec<String>,
    foreign_factor: i32,
}

/// The advice for one kind of skill.
#[derive(Serialize)]
struct SkillTable {
    title: &'static str,
    self_taught: i32,
    rows: Vec<AdviceRow>,
}

#[derive(Serialize)]
struct AdviceRow {
    training_value: i32,
    /// One for each downtime.
    cells: Vec<AdviceCell>,
}

#[derive(Serialize)]
struct AdviceCell {
    advice: String,
    odds: String,
}

impl Preview {
    pub fn of(rules: &Rules) -> Self {
        // Where the shortest session is over a fortnight, the downtimes are multiples of that.
        let unit_days = (rules.time.minimum_days as u32).max(FORTNIGHT_DAYS);
        let downtimes = DOWNTIME_FORTNIGHTS.map(|count| count * unit_days);
        Self {
            downtimes: downtimes.map(words::length).into(),
            skills: UnskilledUse::ALL
                .iter()
                .map(|&unskilled_use| SkillTable::of(unskilled_use, &downtimes, rules))
                .collect(),
            conditions: conditions(rules),
            foreign_factor: rules.foreign_factor,
        }
    }
}

impl SkillTable {
    fn of(unskilled_use: UnskilledUse, downtimes: &[u32], rules: &Rules) -> Self {
        let mut rows = Vec::new();
        for training_value in TRAINING_VALUES {
            let training = Training {
                training_value,
                unskilled_use,
                ..Training::default()
            };
            let cell = |&days| AdviceCell::of(&training, days, rules);
            rows.push(AdviceRow {
                training_value,
                cells: downtimes.iter().map(cell).collect(),
            });
        }
        Self {
            title: match unskilled_use {
                UnskilledUse::Normal => "A skill that can be used unskilled",
                UnskilledUse::Penalty => "A skill that can be used only at a penalty",
                UnskilledUse::Barred => "A skill that cannot be used unskilled",
            },
            self_taught: rules.price(unskilled_use, false).self_taught,
            rows,
        }
    }
}

impl AdviceCell {
    fn of(training: &Training, downtime_days: u32, rules: &Rules) -> Self {
        let options = PlanOptions {
            downtime_days,
            ..PlanOptions::default()
        };
        let advice = Advice::of(training, rules, &options);
        match advice.plan() {
            Some(plan) if options.advises_training(&advice) => {
                let chance = words::percent(plan.success_rate);
                let cost = words::expected(plan.eventual_cost);
                Self {
                    advice: sessions(plan),
                    odds: format!("{chance}, costs {cost}"),
                }
            }
            _ => Self {
                advice: "buy it".to_owned(),
                odds: String::new(),
            },
        }
    }
}

/// The conditions that the tables leave out. A higher difficulty counts as a lower Training value.
fn conditions(rules: &Rules) -> Vec<String> {
    let counts_as = |label: &str, value: i32| format!("{label} {}", words::signed(value.into()));
    let in_tables = [Row::BASE, Row::UNSKILLED_PENALTY, Row::UNSKILLED_BARRED];
    let mut conditions = Vec::new();
    for row in rules.chart.rows() {
        if !in_tables.contains(&row) && !is_session_row(row) {
            conditions.push(counts_as(&rules.chart.label(row), -rules.chart[row]));
        }
    }
    conditions.push(counts_as("specialized", rules.dice.specialization));
    conditions
}
