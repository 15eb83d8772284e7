//! Two rule sets on the same setups.

use std::collections::BTreeMap;

use polars::prelude::{Column, DataFrame, DataFrameJoinOps, JoinArgs, JoinType, MaintainOrderJoin};

use crate::choice::Choice;
use crate::error::Result;
use crate::frames::column::{self, failed};
use crate::frames::setups::{self, Batch};
use crate::input::csv_style::CsvStyle;
use crate::learning::figure::Figure;
use crate::learning::outcome::Outcome;
use crate::learning::setup::Kind;
use crate::render::csv;
use crate::rules::Rules;
use crate::scenario::study::Study;
use crate::tolerance;

pub struct Comparison<'a> {
    pub study: &'a Study,
    /// `setup`, `weight` and every figure's [`names`], empty unless both sides have the figure.
    pub frame: DataFrame,
    /// How many setups go from one status under A to another under B.
    pub status_changes: BTreeMap<[&'static str; 2], usize>,
    /// Setups with any figure that differs.
    pub changed: usize,
}

/// A figure's columns: under A, under B, and B less A.
pub fn names(figure: Figure) -> [String; 3] {
    ["a", "b", "difference"].map(|suffix| format!("{figure}_{suffix}"))
}

/// Gives each rule set the other's house rows, worth 0, so that both can play every setup.
pub fn share_house_rows(a: &mut Rules, b: &mut Rules) -> Result<()> {
    b.chart.house().iter().try_for_each(|row| a.chart.add_house_row(row))?;
    a.chart.house().iter().try_for_each(|row| b.chart.add_house_row(row))
}

impl<'a> Comparison<'a> {
    /// Hands every setup's row, as CSV, to `write`.
    pub fn of(
        study: &'a Study,
        [a, b]: [&'a Rules; 2],
        style: CsvStyle,
        mut write: impl FnMut(&[u8]) -> Result<()> + Send,
    ) -> Result<Self> {
        let mut whole =
            Self { study, frame: DataFrame::empty(), status_changes: BTreeMap::new(), changed: 0 };
        setups::in_batches(
            study,
            a,
            |batch| Self::of_batch(&batch, b, style),
            |(bytes, part)| {
                whole.frame.vstack_mut_owned(part.frame).map_err(failed)?;
                for (change, setups) in part.status_changes {
                    *whole.status_changes.entry(change).or_default() += setups;
                }
                whole.changed += part.changed;
                write(&bytes)
            },
        )?;
        Ok(whole)
    }

    fn of_batch(batch: &Batch<'a>, rules_b: &Rules, style: CsvStyle) -> Result<(Vec<u8>, Self)> {
        let study = batch.study;
        let a: Vec<Outcome> = batch.cases.iter().map(|case| case.solve()).collect();
        let b: Vec<Outcome> = batch
            .numbers
            .clone()
            .map(|index| Ok(study.case(index, rules_b)?.solve()))
            .collect::<Result<_>>()?;
        let in_order =
            JoinArgs { maintain_order: MaintainOrderJoin::Left, ..JoinArgs::new(JoinType::Inner) };
        let joined = side(batch, &a, "a")?
            .join(&side(batch, &b, "b")?, ["setup"], ["setup"], in_order, None)
            .map_err(failed)?;

        let mut shown = batch.columns(&[]);
        let described = if study.kind == Kind::Training {
            ["status", "difficulty"].as_slice()
        } else {
            &["status"]
        };
        for name in described.iter().flat_map(|name| [format!("{name}_a"), format!("{name}_b")]) {
            shown.push(joined.column(&name).map_err(failed)?.clone());
        }
        let mut kept = vec![batch.setup_numbers(), batch.weights()];
        let mut changed = vec![false; a.len()];
        for [name_a, name_b, name] in study.kind.figures().map(names) {
            let (under_a, under_b) =
                (column::read(&joined, &name_a)?, column::read(&joined, &name_b)?);
            let pairs: Vec<Option<(f64, f64)>> =
                under_a.iter().zip(under_b.iter()).map(|(a, b)| a.zip(b)).collect();
            let differences = column::numbers(
                &name,
                pairs.iter().map(|pair| pair.map(|(a, b)| tolerance::difference(b, a))),
            );
            changed.iter_mut().zip(&pairs).for_each(|(changed, pair)| {
                *changed |= pair.is_some_and(|(a, b)| !tolerance::equal(a, b))
            });
            shown.extend([
                column::numbers(&name_a, under_a.iter()),
                column::numbers(&name_b, under_b.iter()),
                differences.clone(),
            ]);
            kept.push(column::numbers(&name_a, pairs.iter().map(|pair| pair.map(|(a, _)| a))));
            kept.push(column::numbers(&name_b, pairs.iter().map(|pair| pair.map(|(_, b)| b))));
            kept.push(differences);
        }
        let mut status_changes = BTreeMap::new();
        for (a, b) in a.iter().zip(&b).filter(|(a, b)| a.status != b.status) {
            *status_changes.entry([a.status.word(), b.status.word()]).or_default() += 1;
        }
        let part = Self {
            study,
            frame: column::frame(kept)?,
            status_changes,
            changed: changed.into_iter().filter(|&changed| changed).count(),
        };
        Ok((csv::bytes(&column::frame(shown)?, style, batch.is_first())?, part))
    }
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
            outcomes.iter().map(|outcome| outcome.difficulty.map(i64::from)),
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
