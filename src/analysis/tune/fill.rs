//! Adding terms' figures into their tables.

use std::ops::RangeInclusive;

use super::layout::{Block, Span};
use super::terms::Term;
use crate::analysis::targets;
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::learning::training::check::Check;
use crate::learning::training::commitment::Harder;
use crate::scenario::target::{Of, Target};
use crate::tolerance;

/// A setup's figure for each change in its sum, at each change to the committed row.
struct Curves {
    figures: Vec<f64>,
    /// How far one curve starts from the one before.
    stride: usize,
}

impl Curves {
    fn of(
        check: &Check,
        figure: Figure,
        least: i32,
        length: usize,
        committed: &RangeInclusive<i32>,
    ) -> Self {
        let index = Kind::Training.position(figure);
        let solve = |all, committed| {
            index
                .and_then(|index| check.solve_harder(Harder { all, committed })[index])
                .unwrap_or(0.0)
        };
        match check.committed_throughout() {
            // The row then acts as any other does, so one longer curve holds them all.
            Some(times) => {
                let length = length + (times * (committed.end() - committed.start())) as usize;
                let sums = (least + times * committed.start()..).take(length);
                Self { figures: sums.map(|sum| solve(sum, 0)).collect(), stride: times as usize }
            }
            None => {
                let curve =
                    |committed| (least..).take(length).map(move |sum| solve(sum, committed));
                Self { figures: committed.clone().flat_map(curve).collect(), stride: length }
            }
        }
    }

    fn flat(figure: f64, length: usize) -> Self {
        Self { figures: vec![figure; length], stride: 0 }
    }

    fn at(&self, committed: usize) -> &[f64] {
        &self.figures[committed * self.stride..]
    }
}

/// What some terms of one `table` add to it, for each change to the committed row in turn. Each term
/// comes with its share of the target's weight.
pub fn table<'a>(
    target: &Target,
    table: &Block,
    committed: &RangeInclusive<i32>,
    terms: impl Iterator<Item = (&'a Term, f64)>,
) -> Vec<f64> {
    let (sums, twins, (min, max)) = (table.sums, table.twins, targets::limits(target));
    let mut cells = vec![0.0; table.cells() * committed.clone().count()];
    let curves = |check: &Check, twins: Span| {
        Curves::of(
            check,
            target.figure,
            sums.least + twins.least,
            sums.length + twins.length - 1,
            committed,
        )
    };
    for (term, share) in terms {
        let (own, twin) = match term {
            Term::Fixed(bits) => (Curves::flat(f64::from_bits(*bits), sums.length), None),
            Term::Training { own, twin } => (
                curves(&own.check, Span::STILL),
                twin.as_ref().map(|twin| curves(&twin.check, twins)),
            ),
        };
        let twin = twin.unwrap_or_else(|| Curves::flat(0.0, sums.length));
        for (index, cells) in cells.chunks_mut(sums.length).enumerate() {
            let (committed, line) = (index / twins.length, index % twins.length);
            for ((cell, &own), &twin) in
                cells.iter_mut().zip(own.at(committed)).zip(&twin.at(committed)[line..])
            {
                let value = tolerance::difference(own, twin);
                *cell += match target.of {
                    Of::Mean => value * share,
                    Of::Every => f64::from(!(min..=max).contains(&value)),
                };
            }
        }
    }
    cells
}
