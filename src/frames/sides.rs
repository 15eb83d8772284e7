//! A study's setups under two rule sets, side by side.

use polars::prelude::{Column, DataFrame, IdxCa, IntoColumn, PolarsResult, merge_join};

use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::column::{self, failed};
use crate::frames::setups::Batch;
use crate::input::choice::Choice;
use crate::learning::figure::Figure;
use crate::learning::outcome::Outcome;
use crate::learning::setup::Kind;

/// A figure's columns: under A, under B, and B less A.
pub fn names(figure: Figure) -> [String; 3] {
    ["a", "b", "difference"].map(|suffix| format!("{figure}_{suffix}"))
}

/// The batch's rows as its file has them, and as means need them: `weight` and every figure's
/// [`names`], empty unless both sides have the figure.
pub fn frames(batch: &Batch<'_>, a: &[Outcome], b: &[Outcome]) -> Result<[DataFrame; 2]> {
    let kind = batch.study.kind;
    let joined = join(side(batch, a, "a")?, side(batch, b, "b")?).map_err(failed)?;
    let (mut shown, mut kept) = (batch.columns(&[]), vec![batch.weights()]);
    let described = if kind == Kind::Training {
        ["status", "difficulty"].as_slice()
    } else {
        &["status"]
    };
    for name in described
        .iter()
        .flat_map(|name| [format!("{name}_a"), format!("{name}_b")])
    {
        shown.push(joined.column(&name).map_err(failed)?.clone());
    }
    for [name_a, name_b, name] in kind.figures().map(names) {
        let (under_a, under_b) = (
            column::read(&joined, &name_a)?,
            column::read(&joined, &name_b)?,
        );
        let pairs = under_a.iter().zip(under_b.iter()).map(|(a, b)| a.zip(b));
        let differences = column::numbers(
            &name,
            pairs.map(|pair| pair.map(|(a, b)| tolerance::difference(b, a))),
        );
        for (name, own, other) in [(name_a, under_a, under_b), (name_b, under_b, under_a)] {
            let whole = own.clone().into_column();
            kept.push(if other.has_nulls() && own.null_count() < own.len() {
                column::numbers(
                    &name,
                    own.iter()
                        .zip(other.iter())
                        .map(|(own, other)| other.and(own)),
                )
            } else {
                whole.clone()
            });
            shown.push(whole);
        }
        shown.push(differences.clone());
        kept.push(differences);
    }
    Ok([column::frame(shown)?, column::frame(kept)?])
}

/// The inner join on `setup`, by which both are sorted.
///
/// `DataFrame::join` would compile every join for every type into this crate: a tenth of the build.
fn join(a: DataFrame, mut b: DataFrame) -> PolarsResult<DataFrame> {
    let (keys_b, mut rows_a, mut rows_b) = (b.drop_in_place("setup")?, Vec::new(), Vec::new());
    let (unmatched, keep_unmatched, descending, nulls_match) = (None, false, false, false);
    merge_join::match_keys(
        a.column("setup")?.as_materialized_series(),
        keys_b.as_materialized_series(),
        &mut rows_a,
        &mut rows_b,
        unmatched,
        keep_unmatched,
        descending,
        nulls_match,
        usize::MAX,
        &mut 0,
        &mut 0,
        &mut 0,
    );
    // A side whose every row has its match needs no copy.
    let take = |side: DataFrame, rows: Vec<_>| match rows.len() == side.height() {
        true => Ok(side),
        false => side.take(&IdxCa::from_vec("".into(), rows)),
    };
    take(a, rows_a)?.hstack(take(b, rows_b)?.columns())
}

fn side(batch: &Batch<'_>, outcomes: &[Outcome], suffix: &str) -> Result<DataFrame> {
    let mut columns: Vec<Column> = vec![
        batch.setup_numbers(),
        column::texts(
            &format!("status_{suffix}"),
            outcomes.iter().map(|outcome| Some(outcome.status.word())),
        ),
        column::wholes(
            &format!("difficulty_{suffix}"),
            outcomes
                .iter()
                .map(|outcome| outcome.difficulty.map(i64::from)),
        ),
    ];
    for figure in batch.study.kind.figures() {
        columns.push(column::numbers(
            &format!("{figure}_{suffix}"),
            outcomes.iter().map(|outcome| outcome.exact(figure)),
        ));
    }
    column::frame(columns)
}
