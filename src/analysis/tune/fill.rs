//! Adding terms' figures into their tables.

use std::ops::RangeInclusive;

use super::groups::{SetupGroup, Solvable};
use super::layout::{TableShape, TableSide};
use crate::analysis::targets;
use crate::engine::tolerance;
use crate::learning::setup::Kind;
use crate::learning::training::commitment::Harder;
use crate::scenario::target::{Of, Target};
use crate::scenario::target_measure::TargetMeasure;

/// A setup's figure for each change in its sum, at each change to the committed row.
struct Curves {
    figures: Vec<f64>,
    /// How far one curve starts from the one before.
    stride: usize,
}

impl Curves {
    fn of(
        subject: &Solvable,
        measure: &TargetMeasure,
        least: i32,
        length: usize,
        committed: &RangeInclusive<i32>,
    ) -> Self {
        let index = Kind::Training.position(measure.figure);
        let solve = |all, committed| {
            let by = Harder { all, committed };
            let figure = match subject {
                Solvable::Check(check) => index.and_then(|index| check.solve_harder(by)[index]),
                Solvable::Plan(question) => question
                    .harder(by, &measure.plan)
                    .plan()
                    .and_then(|plan| plan.get(measure.figure)),
            };
            figure.unwrap_or(0.0)
        };
        let throughout = if let Solvable::Check(check) = subject {
            check.committed_throughout()
        } else {
            None
        };
        match throughout {
            // The row then acts as any other does, so one longer curve holds them all.
            Some(times) => {
                let length = length + (times * (committed.end() - committed.start())) as usize;
                let sums = (least + times * committed.start()..).take(length);
                Self {
                    figures: sums.map(|sum| solve(sum, 0)).collect(),
                    stride: times as usize,
                }
            }
            None => {
                let curve =
                    |committed| (least..).take(length).map(move |sum| solve(sum, committed));
                Self {
                    figures: committed.clone().flat_map(curve).collect(),
                    stride: length,
                }
            }
        }
    }

    fn flat(figure: f64, length: usize) -> Self {
        Self {
            figures: vec![figure; length],
            stride: 0,
        }
    }

    fn at(&self, committed: usize) -> &[f64] {
        &self.figures[committed * self.stride..]
    }
}

/// What a measure's tables add up to.
#[derive(Clone, Copy, PartialEq)]
pub enum Sum {
    /// The weighted mean, or for "every" the number of terms that miss.
    Scores,
    /// The weight of the setups whose difficulty counts, or for "every" their number.
    Admitted,
}

/// Shares do not add up to exactly 1, so a mean that must reach 100% is kept as the share that falls short.
fn needs_certainty(target: &Target) -> bool {
    target.is_rate() && !target.is_difference() && target.min == Some(1.0)
}

/// Between which the product of a target's tables meets it.
pub fn limits(target: &Target) -> (f64, f64) {
    match targets::limits(target) {
        _ if target.of == Of::Every || needs_certainty(target) => (0.0, 0.0),
        (min, 1.0) if target.is_rate() => (min, f64::INFINITY),
        limits => limits,
    }
}

/// What some terms of one `table` add to it, for each change to the committed row in turn. Each term
/// comes with its share of the measure's weight.
pub fn table<'a>(
    target: &Target,
    measure: &TargetMeasure,
    sum: Sum,
    table: &TableShape,
    committed: &RangeInclusive<i32>,
    terms: impl Iterator<Item = (&'a SetupGroup, f64)>,
) -> Vec<f64> {
    let (sums, twins, (min, max)) = (table.sums, table.twins, targets::limits(target));
    let needs_certainty = needs_certainty(target);
    let mut cells = vec![0.0; table.cells() * committed.clone().count()];
    let curves = |subject: &Solvable, twins: TableSide| {
        Curves::of(
            subject,
            measure,
            sums.least + twins.least,
            sums.length + twins.length - 1,
            committed,
        )
    };
    for (term, share) in terms {
        let (own, twin, difficulty) = match term {
            SetupGroup::Fixed(bits) => {
                (Curves::flat(f64::from_bits(*bits), sums.length), None, None)
            }
            SetupGroup::Training { difficulty, .. } if sum == Sum::Admitted => {
                (Curves::flat(0.0, sums.length), None, *difficulty)
            }
            SetupGroup::Training {
                own,
                twin,
                difficulty,
            } => (
                curves(&own.subject, TableSide::STILL),
                twin.as_ref().map(|twin| curves(&twin.subject, twins)),
                *difficulty,
            ),
        };
        let twin = twin.unwrap_or_else(|| Curves::flat(0.0, sums.length + twins.length));
        for (index, cells) in cells.chunks_mut(sums.length).enumerate() {
            let (change, line) = (index / twins.length, index % twins.length);
            let figures = own.at(change).iter().zip(&twin.at(change)[line..]);
            for ((cell, (&own, &twin)), harder) in cells.iter_mut().zip(figures).zip(sums.least..) {
                let value = tolerance::difference(own, twin);
                let is_admitted = difficulty.is_none_or(|[now, times]| {
                    measure.admits(now + harder + times * (committed.start() + change as i32))
                });
                *cell += match (sum, target.of) {
                    _ if !is_admitted => 0.0,
                    (Sum::Scores, Of::Mean) if needs_certainty => {
                        f64::from(measure.score(value) < 1.0) * share
                    }
                    (Sum::Scores, Of::Mean) => measure.score(value) * share,
                    (Sum::Scores, Of::Every) => f64::from(!(min..=max).contains(&value)),
                    (Sum::Admitted, Of::Mean) => share,
                    (Sum::Admitted, Of::Every) => 1.0,
                };
            }
        }
    }
    cells
}
