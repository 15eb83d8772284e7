//! A study's setups under A and under B, side by side.

use polars::prelude::{Column, DataFrame};

use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::column;
use crate::frames::setups::Batch;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::learning::outcome::SetupOutcome;
use crate::learning::setup::StudyKind;
use crate::scenario::field::{Case, Field, KeyedSetup};
use crate::scenario::pairing::Sides;

pub const STATUS_A: &str = "status_a";
pub const STATUS_B: &str = "status_b";

/// The names of one figure's columns.
pub struct ComparedColumns {
    pub a: String,
    pub b: String,
    /// B less A.
    pub difference: String,
}

impl ComparedColumns {
    pub fn of(figure: Figure) -> Self {
        Self {
            a: format!("{figure}_a"),
            b: format!("{figure}_b"),
            difference: difference_name(figure),
        }
    }
}

pub fn difference_name(figure: Figure) -> String {
    format!("{figure}_difference")
}

/// B's value of each key that is `differing`, as `KEY_b`. The key's own column has A's.
pub fn key_columns_b(differing: &[Field], cases_b: &[Case<'_, impl KeyedSetup>]) -> Vec<Column> {
    let key_column = |field: &Field| {
        let values = cases_b.iter().map(|case| field.get(case));
        column::values(&format!("{}_b", field.column()), field.form(), values)
    };
    differing.iter().map(key_column).collect()
}

/// One setup's outcomes on both sides.
pub type OutcomePair = Sides<SetupOutcome>;

/// A batch of compared setups, with a row for each.
pub struct ComparedRows {
    /// As the study's CSV file has them.
    pub for_file: DataFrame,
    /// The weight, each status as its position in `Status::ALL`, and every figure's [`ComparedColumns`].
    /// A figure is empty unless both sides have it, so that both means are over the same setups.
    pub for_analysis: DataFrame,
}

impl OutcomePair {
    /// B less A, if both have the figure.
    fn difference(&self, figure: Figure) -> Option<f64> {
        Some(tolerance::difference(
            self.b.exact(figure)?,
            self.a.exact(figure)?,
        ))
    }
}

impl ComparedRows {
    /// The `keys_b` are the [`key_columns_b`] of the batch.
    pub fn of(batch: &Batch<'_>, keys_b: Vec<Column>, pairs: &[OutcomePair]) -> Result<Self> {
        let kind = batch.study.kind;
        let under_a = || pairs.iter().map(|pair| &pair.a);
        let under_b = || pairs.iter().map(|pair| &pair.b);

        let status_word = |outcome: &SetupOutcome| Some(outcome.status.word());
        let mut for_file = batch.columns(&[]);
        for_file.extend(keys_b);
        for_file.push(column::texts(STATUS_A, under_a().map(status_word)));
        for_file.push(column::texts(STATUS_B, under_b().map(status_word)));
        if kind == StudyKind::Training {
            let difficulty = |outcome: &SetupOutcome| outcome.difficulty.map(i64::from);
            for_file.push(column::wholes("difficulty_a", under_a().map(difficulty)));
            for_file.push(column::wholes("difficulty_b", under_b().map(difficulty)));
        }

        let status_index = |outcome: &SetupOutcome| outcome.status as u32;
        let mut for_analysis = vec![
            batch.weights(),
            column::indexes(STATUS_A, under_a().map(status_index)),
            column::indexes(STATUS_B, under_b().map(status_index)),
        ];

        for figure in kind.figures() {
            let names = ComparedColumns::of(figure);
            let exact = |outcome: &SetupOutcome| outcome.exact(figure);
            let a = column::numbers(&names.a, under_a().map(exact));
            let b = column::numbers(&names.b, under_b().map(exact));
            let differences = pairs.iter().map(|pair| pair.difference(figure));
            let differences = column::numbers(&names.difference, differences);
            for_analysis.push(only_where_both_have_it(&a, &differences)?);
            for_analysis.push(only_where_both_have_it(&b, &differences)?);
            for_analysis.push(differences.clone());
            for_file.extend([a, b, differences]);
        }
        Ok(Self {
            for_file: column::frame(for_file)?,
            for_analysis: column::frame(for_analysis)?,
        })
    }
}

/// One side's figure, emptied wherever there is no difference to take.
fn only_where_both_have_it(side: &Column, differences: &Column) -> Result<Column> {
    if side.null_count() == differences.null_count() {
        return Ok(side.clone());
    }
    let empty = Column::full_null(side.name().clone(), side.len(), side.dtype());
    side.zip_with(&differences.is_not_null(), &empty)
        .map_err(column::failed)
}
