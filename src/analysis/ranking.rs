//! The lowest and the highest of many figures. Rounding never breaks a tie: among figures that
//! are equal but for rounding, the first comes first.

use polars::prelude::*;

use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::{column, query};

/// The first of the things that share the lowest or the highest value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Extreme {
    pub index: usize,
    pub value: f64,
    /// How many others have that value too.
    pub ties: usize,
}

/// The lowest and the highest among some values.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Extremes {
    pub lowest: Extreme,
    pub highest: Extreme,
    /// How many things have a value.
    pub counted: usize,
}

impl Extreme {
    fn at(value: f64, values: &Float64Chunked) -> Option<Self> {
        // A certainty does not tie with a chance that is a hair short of one.
        let is_tied = |other: f64| tolerance::equal(other, value) && (other < 1.0) == (value < 1.0);
        let tied: BooleanChunked = values.apply_nonnull_values_generic(DataType::Boolean, is_tied);
        Some(Self {
            index: tied.first_true_idx()?,
            value,
            ties: tied.num_trues() - 1,
        })
    }
}

impl Extremes {
    /// None if the whole column is empty.
    pub fn of_column(values: &Float64Chunked) -> Option<Self> {
        Some(Self {
            lowest: Extreme::at(values.min()?, values)?,
            highest: Extreme::at(values.max()?, values)?,
            counted: values.len() - values.null_count(),
        })
    }

    /// None if nothing has a value.
    pub fn of<Values: Iterator<Item = Option<f64>>>(values: impl Fn() -> Values) -> Option<Self> {
        Self::of_column(&Float64Chunked::from_iter_options("".into(), values()))
    }

    /// The highest less the lowest.
    pub fn spread(self) -> f64 {
        tolerance::difference(self.highest.value, self.lowest.value)
    }

    pub fn are_all_tied(self) -> bool {
        self.lowest.ties + 1 == self.counted
    }
}

/// A row's number and what it is ranked by.
struct RankedRow {
    number: usize,
    size: f64,
}

/// The numbers of the `count` largest rows, the largest first. The rows are in the order of their
/// `number_column`, and their `size_column` is positive.
pub fn largest(
    rows: &DataFrame,
    number_column: &str,
    size_column: &str,
    count: usize,
) -> Result<Vec<usize>> {
    let count_of_rows = count as IdxSize;
    let size = || col(size_column);
    let top = rows
        .clone()
        .lazy()
        .top_k(count_of_rows, [size()], SortMultipleOptions::default());
    let Some(last_size) = column::read(&query::collect(top)?, size_column)?.min() else {
        return Ok(Vec::new());
    };

    // Rounding chose among the rows that tie for the last place. The first of them should win.
    let rounding = last_size * tolerance::RELATIVE;
    let is_larger = || size().gt(lit(last_size + rounding));
    let is_tied = size()
        .gt_eq(lit(last_size - rounding))
        .and(is_larger().not());
    let larger = rows.clone().lazy().filter(is_larger());
    let first_tied = rows.clone().lazy().filter(is_tied).limit(count_of_rows);
    let candidates = concat([larger, first_tied], UnionArgs::default()).map_err(column::failed)?;
    let candidates = query::collect(candidates)?;

    // A sort needs a total order, and equality within rounding gives none. So each row is inserted.
    let numbers = column::read_indexes(&candidates, number_column)?;
    let sizes = column::read(&candidates, size_column)?.into_no_null_iter();
    let mut ranked: Vec<RankedRow> = Vec::new();
    for (number, size) in numbers.into_iter().zip(sizes) {
        let place = ranked.partition_point(|earlier| !tolerance::less(earlier.size, size));
        ranked.insert(place, RankedRow { number, size });
    }
    Ok(ranked.iter().take(count).map(|row| row.number).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_breaks_no_tie_and_gaps_are_skipped() {
        let values = [None, Some(0.1 + 0.2), Some(0.9), Some(0.3)];
        let ends = Extremes::of(|| values.into_iter()).unwrap();
        assert_eq!(ends.lowest.index, 1);
        assert_eq!(ends.lowest.ties, 1);
        assert_eq!(ends.highest.index, 2);
        assert_eq!(ends.counted, 3);
        assert_eq!(Extremes::of(|| [None].into_iter()), None);
    }

    #[test]
    fn a_gap_does_not_tie_with_0() {
        let ends = Extremes::of(|| [None, Some(1.0), Some(0.0)].into_iter()).unwrap();
        assert_eq!(ends.lowest.index, 2);
        assert_eq!(ends.lowest.ties, 0);
    }

    #[test]
    fn a_certainty_is_higher_than_any_chance() {
        let ends = Extremes::of(|| [Some(1.0_f64.next_down()), Some(1.0)].into_iter()).unwrap();
        assert_eq!(ends.highest.index, 1);
        assert_eq!(ends.highest.ties, 0);
    }

    #[test]
    fn the_first_rows_win_a_tie_that_rounding_would_give_to_later_ones() {
        let sizes = [0.1, 0.3, 0.3, 0.1 + 0.2, 0.9, 0.1 + 0.2];
        let numbers = column::indexes("row", 0..6_u32);
        let rows = column::frame(vec![numbers, column::numbers("size", sizes)]).unwrap();
        assert_eq!(largest(&rows, "row", "size", 3).unwrap(), [4, 1, 2]);
        assert_eq!(
            largest(&rows, "row", "size", 9).unwrap(),
            [4, 1, 2, 3, 5, 0]
        );
        assert!(largest(&rows.clear(), "row", "size", 3).unwrap().is_empty());
    }
}
