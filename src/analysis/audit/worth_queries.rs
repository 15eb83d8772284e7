//! Works out what each row of the chart is worth, from a table with a line for each setup and each
//! row that applies to it.

use std::collections::BTreeMap;

use polars::prelude::*;

use super::setup::{AuditedSetup, SuccessAndCost};
use super::worth::{ChartWorth, EditEffect, RowEdit, RowWorth};
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::column::{self, WEIGHT};
use crate::frames::query;
use crate::frames::running_means::RunningMeans;
use crate::learning::training::check::AppliedRow;
use crate::learning::training::commitment::DifficultyChange;
use crate::rules::chart::{Chart, Row};

const SETUP: &str = "setup";
const ROW: &str = "row";
const OTHER_ROW: &str = "other_row";
const APPLIES: &str = "applies";
const TRAINING_VALUE: &str = "training_value";

/// What editing each row that applies to one setup would do to it.
pub struct RowsOfSetup {
    weight: f64,
    training_value: i32,
    rows: Vec<EditedRow>,
    /// The same for `chart.per_failure`, if that applies.
    per_failure: Option<EditChanges>,
}

/// In the order of [`RowEdit::ALL`].
type EditChanges = [OddsChange; RowEdit::ALL.len()];

struct EditedRow {
    row: Row,
    changes: EditChanges,
}

/// Each figure after an edit, less the figure before.
#[derive(Clone, Copy)]
struct OddsChange {
    success: f64,
    cost: Option<f64>,
}

impl RowsOfSetup {
    pub fn of(setup: &AuditedSetup<'_>) -> Self {
        let mut rows = Vec::new();
        for AppliedRow { row, times } in setup.training.rows(setup.rules) {
            let odds_after = |by| setup.odds_if_harder(DifficultyChange::row(row, by, times));
            let changes = edit_changes(setup, setup.rules.chart[row], odds_after);
            rows.push(EditedRow { row, changes });
        }
        let per_failure = setup.has_harder_retries().then(|| {
            let odds_after = |by| setup.odds_if_retries_harder(by);
            edit_changes(setup, setup.rules.per_failure, odds_after)
        });
        Self {
            weight: setup.weight,
            training_value: setup.training.training_value,
            rows,
            per_failure,
        }
    }
}

/// For a row that has this `value`. `odds_after` takes what is added to it.
fn edit_changes(
    setup: &AuditedSetup<'_>,
    value: i32,
    odds_after: impl Fn(i32) -> SuccessAndCost,
) -> EditChanges {
    RowEdit::ALL.map(|edit| {
        let after = odds_after(match edit {
            RowEdit::Removed => -value,
            RowEdit::PlusOne => 1,
            RowEdit::MinusOne => -1,
        });
        let costs = after.cost.zip(setup.odds.cost);
        OddsChange {
            success: tolerance::difference(after.success, setup.odds.success),
            cost: costs.map(|(after, before)| tolerance::difference(after, before)),
        }
    })
}

fn success_column(edit: RowEdit) -> String {
    format!("success_if_{edit:?}")
}

fn cost_column(edit: RowEdit) -> String {
    format!("cost_if_{edit:?}")
}

fn applies_column(row: Row) -> String {
    format!("row_{}_applies", row.0)
}

pub struct WorthQueries {
    chart_rows: Vec<Row>,
    /// Over all the setups: whether each row applies.
    applies: RunningMeans,
    by_row: RunningMeans,
    by_teacher: RunningMeans,
    by_other_row: RunningMeans,
    /// Over all the setups: whether `chart.per_failure` applies, and its effects where it does.
    per_failure: RunningMeans,
}

impl WorthQueries {
    pub fn new(chart: &Chart) -> Self {
        let effects = RowEdit::ALL
            .into_iter()
            .flat_map(|edit| [success_column(edit), cost_column(edit)]);
        let if_removed = || [col(success_column(RowEdit::Removed))];
        Self {
            chart_rows: chart.rows().collect(),
            applies: RunningMeans::new(&[], chart.rows().map(applies_column).map(col)),
            by_row: RunningMeans::new(&[ROW], effects.clone().map(col)),
            per_failure: RunningMeans::new(&[], effects.chain([APPLIES.to_owned()]).map(col)),
            by_teacher: RunningMeans::new(&[ROW, TRAINING_VALUE], if_removed()),
            by_other_row: RunningMeans::new(&[ROW, OTHER_ROW], if_removed()),
        }
    }

    pub fn add(&mut self, setups: &[RowsOfSetup]) -> Result<()> {
        let mut columns = vec![column::numbers(
            WEIGHT,
            setups.iter().map(|setup| setup.weight),
        )];
        for &row in &self.chart_rows {
            let applies = |setup: &RowsOfSetup| setup.rows.iter().any(|applied| applied.row == row);
            columns.push(column::flags(
                &applies_column(row),
                setups.iter().map(applies),
            ));
        }
        self.applies.add(&column::frame(columns)?)?;

        self.per_failure.add(&per_failure_lines(setups)?)?;

        let applied = applied_rows(setups)?;
        self.by_row.add(&applied)?;
        self.by_teacher.add(&applied)?;
        self.by_other_row.add(&pairs_of_rows(&applied)?)
    }

    pub fn finish(self) -> ChartWorth {
        let if_removed = success_column(RowEdit::Removed);
        let mut rows = BTreeMap::new();
        for row in self.chart_rows {
            let key = row.0 as i64;
            let effects = self.by_row.group(&[key]);
            let effect = |edit| EditEffect {
                success: effects.mean(&success_column(edit)),
                cost: effects.mean(&cost_column(edit)),
            };
            let by_teacher = self.by_teacher.groups_under(key);
            let by_other_row = self.by_other_row.groups_under(key);
            let worth = RowWorth {
                setups: effects.count(&if_removed),
                applies: self.applies.group(&[]).mean(&applies_column(row)),
                removed: effect(RowEdit::Removed),
                plus_one: effect(RowEdit::PlusOne),
                minus_one: effect(RowEdit::MinusOne),
                removed_by_teacher: by_teacher
                    .map(|(value, group)| (value as i32, group.mean(&if_removed)))
                    .collect(),
                removed_by_other_row: by_other_row
                    .map(|(other, group)| (Row(other as usize), group.mean(&if_removed)))
                    .collect(),
            };
            rows.insert(row, worth);
        }
        ChartWorth {
            rows,
            per_failure: per_failure_worth(&self.per_failure),
        }
    }
}

/// A line for each setup, with no effects where `chart.per_failure` does not apply.
fn per_failure_lines(setups: &[RowsOfSetup]) -> Result<DataFrame> {
    let mut columns = vec![
        column::numbers(WEIGHT, setups.iter().map(|setup| setup.weight)),
        column::flags(
            APPLIES,
            setups.iter().map(|setup| setup.per_failure.is_some()),
        ),
    ];
    for (position, edit) in RowEdit::ALL.into_iter().enumerate() {
        let changes = || {
            setups
                .iter()
                .map(|setup| Some(setup.per_failure?[position]))
        };
        let success = changes().map(|change| Some(change?.success));
        columns.push(column::numbers(&success_column(edit), success));
        columns.push(column::numbers(
            &cost_column(edit),
            changes().map(|change| change?.cost),
        ));
    }
    column::frame(columns)
}

fn per_failure_worth(means: &RunningMeans) -> RowWorth {
    let all = means.group(&[]);
    let effect = |edit| EditEffect {
        success: all.mean(&success_column(edit)),
        cost: all.mean(&cost_column(edit)),
    };
    RowWorth {
        setups: all.count(&success_column(RowEdit::Removed)),
        applies: all.mean(APPLIES),
        removed: effect(RowEdit::Removed),
        plus_one: effect(RowEdit::PlusOne),
        minus_one: effect(RowEdit::MinusOne),
        ..RowWorth::default()
    }
}

/// A line for each setup and each row that applies to it.
fn applied_rows(setups: &[RowsOfSetup]) -> Result<DataFrame> {
    let mut numbers = Vec::new();
    let mut applied = Vec::new();
    for (number, setup) in (0_u32..).zip(setups) {
        numbers.extend(std::iter::repeat_n(number, setup.rows.len()));
        applied.extend(&setup.rows);
    }
    let setups = || numbers.iter().map(|&number| &setups[number as usize]);
    let mut columns = vec![
        column::indexes(SETUP, numbers.iter().copied()),
        column::numbers(WEIGHT, setups().map(|setup| setup.weight)),
        column::wholes(
            TRAINING_VALUE,
            setups().map(|setup| i64::from(setup.training_value)),
        ),
        column::indexes(ROW, applied.iter().map(|applied| applied.row.0 as u32)),
    ];
    for (position, edit) in RowEdit::ALL.into_iter().enumerate() {
        let changes = || applied.iter().map(|applied| applied.changes[position]);
        columns.push(column::numbers(
            &success_column(edit),
            changes().map(|change| change.success),
        ));
        columns.push(column::numbers(
            &cost_column(edit),
            changes().map(|change| change.cost),
        ));
    }
    column::frame(columns)
}

/// Each of the `applied` rows, once for every other row that applies to the same setup.
fn pairs_of_rows(applied: &DataFrame) -> Result<DataFrame> {
    let applied = || applied.clone().lazy();
    let if_removed = success_column(RowEdit::Removed);
    let pairs = applied()
        .select([col(SETUP), col(WEIGHT), col(ROW), col(if_removed)])
        .join_builder()
        .with(applied().select([col(SETUP), col(ROW).alias(OTHER_ROW)]))
        .on([col(SETUP)])
        .how(JoinType::Left)
        .maintain_order(MaintainOrderJoin::Left)
        .finish();
    query::collect(pairs.filter(col(ROW).neq(col(OTHER_ROW))))
}
