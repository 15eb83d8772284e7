//! Weighted means over a study's setups, in groups.
//!
//! The groups are the cells of a table whose sides are some dimensions, such as teacher by length.
//! Each setup gets the number of its cell, and one query groups by that number for all the columns
//! at once. It gives the totals from which [`Mean`] takes each mean.
//!
//! The result is the same to the last bit on any number of threads, because Polars sums each group
//! on one thread, in the order of its rows. It would share a whole column's sum among the threads,
//! so even the mean of all setups is taken as that of one group.

use polars::prelude::*;
use rayon::prelude::*;

use super::column::{self, WEIGHT, failed};
use super::mean::Mean;
use super::query;
use crate::error::Result;
use crate::scenario::dimension::Dimension;
use crate::scenario::setup_grid::SetupGrid;

/// The column with the number of each setup's group.
const GROUP: &str = "group";
/// Fewer setups than this are not worth handing to another thread.
const SETUPS_PER_TASK: usize = 1 << 14;

/// A dimension, and which of its levels are wanted.
pub struct Levels<'a> {
    /// With none, there is one level, which holds every setup.
    pub dimension: Option<&'a Dimension>,
    /// The wanted levels, in rising order.
    pub kept: Vec<usize>,
}

/// At most `most` of the numbers under `all`, with the first and the last among them.
/// Three of ten are 0, 5 and 9.
pub fn evenly_spaced(all: usize, most: usize) -> Vec<usize> {
    if all <= most {
        return (0..all).collect();
    }
    let last = all - 1;
    let gaps = most - 1;
    // Adding half the divisor rounds to the nearest number.
    (0..most)
        .map(|step| (step * last + gaps / 2) / gaps)
        .collect()
}

impl<'a> Levels<'a> {
    /// At most `most` levels, evenly spaced.
    pub fn of(dimension: Option<&'a Dimension>, setup_grid: &SetupGrid, most: usize) -> Self {
        let all = dimension.map_or(1, |dimension| dimension.len(setup_grid));
        Self {
            dimension,
            kept: evenly_spaced(all, most),
        }
    }

    pub fn all(dimension: &'a Dimension, setup_grid: &SetupGrid) -> Self {
        Self::of(Some(dimension), setup_grid, usize::MAX)
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    /// Where a setup's level stands among the kept ones, if it is kept.
    fn position_of(&self, setup_grid: &SetupGrid, setup: usize) -> Option<usize> {
        let level = self
            .dimension
            .map_or(0, |dimension| dimension.level(setup_grid, setup));
        // Mostly every level is kept, and there is nothing to search for.
        if self.kept.get(level) == Some(&level) {
            return Some(level);
        }
        self.kept.binary_search(&level).ok()
    }
}

/// The weighted means of some `columns`, in columns of the same names. There is a row for each
/// combination of the levels in `by`, the last varying fastest.
///
/// The `frame` has a row for each setup, with its weight. Empty values carry no weight, and a mean
/// of nothing is empty.
pub fn grouped(
    frame: &DataFrame,
    setup_grid: &SetupGrid,
    by: &[&Levels<'_>],
    columns: &[&str],
) -> Result<DataFrame> {
    let group_of = |setup: usize| {
        let mut group = 0;
        for levels in by {
            group = group * levels.len() + levels.position_of(setup_grid, setup)?;
        }
        Some(group as u32)
    };
    let setups = (0..frame.height()).into_par_iter();
    let groups: Vec<Option<u32>> = setups.with_min_len(SETUPS_PER_TASK).map(group_of).collect();
    let group_count = by.iter().map(|levels| levels.len()).product();

    let mut rows = frame.select(columns.iter().copied()).map_err(failed)?;
    let weights = weights_within_groups(frame, setup_grid, by)?;
    rows.hstack_mut(&[weights, column::indexes(GROUP, groups)])
        .map_err(failed)?;
    means_by_group(rows, group_count, columns)
}

/// One row, with the weighted means of some `columns` over the whole `frame`.
pub fn overall(frame: &DataFrame, columns: &[&str]) -> Result<DataFrame> {
    let names = columns.iter().copied().chain([WEIGHT]);
    let mut rows = frame.select(names).map_err(failed)?;
    let one_group = column::indexes(GROUP, std::iter::repeat_n(0_u32, frame.height()));
    rows.hstack_mut(&[one_group]).map_err(failed)?;
    means_by_group(rows, 1, columns)
}

/// Each setup's weight against the others in its group.
///
/// A teacher of weight 0 counts for nothing among other teachers, but still has figures in a plot
/// by teacher. So the weight of a row that has a level to itself is left out. Any weight but 0
/// would cancel anyway.
fn weights_within_groups(
    frame: &DataFrame,
    setup_grid: &SetupGrid,
    by: &[&Levels<'_>],
) -> Result<Column> {
    if !setup_grid.has_weightless_rows() {
        return frame.column(WEIGHT).cloned().map_err(failed);
    }
    let is_averaged = |&axis: &usize| {
        let positions = setup_grid.axes[axis].len();
        let has_level_for_each = |dimension: &Dimension| {
            dimension.axis == Some(axis) && dimension.len(setup_grid) == positions
        };
        let mut dimensions = by.iter().filter_map(|levels| levels.dimension);
        positions > 1 && !dimensions.any(has_level_for_each)
    };
    let averaged_axes: Vec<usize> = (0..setup_grid.axes.len()).filter(is_averaged).collect();
    let weights = (0..frame.height()).map(|setup| setup_grid.weight_among(setup, &averaged_axes));
    Ok(column::numbers(WEIGHT, weights))
}

/// The `rows` hold a [`GROUP`] under `group_count` or none, a weight, and the `columns`.
fn means_by_group(rows: DataFrame, group_count: usize, columns: &[&str]) -> Result<DataFrame> {
    let mut aggregates = vec![col(WEIGHT).sum()];
    let mut all_totals = Vec::new();
    for name in columns {
        let totals = TotalsColumns::of(&rows, name)?;
        aggregates.extend(totals.aggregates(None));
        all_totals.push(totals);
    }
    // Stable groups are visited in the order of their rows, which suits the processor's cache.
    let by_group = rows_that_count(rows)?
        .group_by_stable([col(GROUP)])
        .agg(aggregates);

    // The join gives every group a row in its place, even a group with no setup.
    let every_group = column::frame(vec![column::indexes(GROUP, 0..group_count as u32)])?;
    let joined = every_group
        .lazy()
        .join_builder()
        .with(by_group)
        .on([col(GROUP)])
        .how(JoinType::Left)
        .maintain_order(MaintainOrderJoin::Left)
        .finish();
    let joined = query::collect(joined)?;
    let means = all_totals.iter().map(|totals| totals.means(&joined));
    column::frame(means.collect::<Result<_>>()?)
}

/// The rows that are in a group and have some weight.
fn rows_that_count(rows: DataFrame) -> Result<LazyFrame> {
    let all_have_groups = !rows.column(GROUP).map_err(failed)?.has_nulls();
    let all_have_weight = column::read(&rows, WEIGHT)?.min() > Some(0.0);
    if all_have_groups && all_have_weight {
        // A filter may copy every column, even if it drops no row.
        return Ok(rows.lazy());
    }
    let counts = col(GROUP).is_not_null().and(col(WEIGHT).gt(lit(0.0)));
    Ok(rows.lazy().filter(counts))
}

/// The names under which a query gives the fields of a [`Mean`], for one column of values.
pub(super) struct TotalsColumns<'a> {
    values: &'a str,
    /// None if no value is empty. Such columns share one sum of the weights.
    weight: Option<String>,
    sum: String,
    lowest: String,
    highest: String,
}

impl<'a> TotalsColumns<'a> {
    pub(super) fn of(rows: &DataFrame, values: &'a str) -> Result<Self> {
        let has_empty_values = column::read(rows, values)?.has_nulls();
        Ok(Self {
            values,
            weight: has_empty_values.then(|| format!("{values}.weight")),
            sum: format!("{values}.sum"),
            lowest: format!("{values}.lowest"),
            highest: format!("{values}.highest"),
        })
    }

    /// Rows of weight 0 must either have been dropped, or be told apart by `has_weight`.
    pub(super) fn aggregates(&self, has_weight: Option<&Expr>) -> Vec<Expr> {
        let values = || col(self.values);
        let with_weight = || match has_weight {
            Some(has_weight) => values().filter(has_weight.clone()),
            None => values(),
        };
        let mut aggregates = vec![
            (values() * col(WEIGHT)).sum().alias(&self.sum),
            with_weight().min().alias(&self.lowest),
            with_weight().max().alias(&self.highest),
        ];
        if let Some(name) = &self.weight {
            let has_value = values().is_not_null().cast(DataType::Float64);
            aggregates.push((has_value * col(WEIGHT)).sum().alias(name));
        }
        aggregates
    }

    fn means(&self, totals: &DataFrame) -> Result<Column> {
        let means = self.read(totals)?.into_iter().map(Mean::get);
        Ok(column::numbers(self.values, means))
    }

    /// One for each row of the query's answer.
    pub(super) fn read(&self, totals: &DataFrame) -> Result<Vec<Mean>> {
        let weights = column::read(totals, self.weight.as_deref().unwrap_or(WEIGHT))?;
        let sums = column::read(totals, &self.sum)?;
        let lowest = column::read(totals, &self.lowest)?;
        let highest = column::read(totals, &self.highest)?;
        let mean_of = |group: usize| {
            Some(Mean {
                weight: weights.get(group)?,
                sum: sums.get(group)?,
                lowest: lowest.get(group)?,
                highest: highest.get(group)?,
            })
        };
        let groups = 0..totals.height();
        Ok(groups
            .map(|group| mean_of(group).unwrap_or_default())
            .collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::ScenarioSource;

    fn frame_of(weights: &[f64], values: &[Option<f64>]) -> DataFrame {
        let weights = column::numbers(WEIGHT, weights.iter().copied());
        let values = column::numbers("value", values.iter().copied());
        column::frame(vec![weights, values]).unwrap()
    }

    fn values_in(means: Result<DataFrame>) -> Vec<Option<f64>> {
        column::read(&means.unwrap(), "value").unwrap().to_vec()
    }

    fn overall_mean(weights: &[f64], values: &[Option<f64>]) -> Option<f64> {
        values_in(overall(&frame_of(weights, values), &["value"]))[0]
    }

    /// The means by the study's first dimension, of which at most `most` levels are kept.
    fn means_by_first(study: &str, most: usize, frame: &DataFrame) -> Vec<Option<f64>> {
        let source = ScenarioSource::built_in("test", &format!("[[training]]\n{study}"));
        let scenario = source.load(&Default::default()).unwrap();
        let study = &scenario.studies[0];
        let dimensions = Dimension::varying(study);
        let levels = Levels::of(dimensions.first(), study, most);
        values_in(grouped(frame, study, &[&levels], &["value"]))
    }

    #[test]
    fn only_certainties_average_1() {
        assert!(overall_mean(&[1e9, 1e-9], &[Some(1.0), Some(0.5)]).unwrap() < 1.0);
        let values = [Some(1.0), Some(1.0), Some(0.5)];
        assert_eq!(overall_mean(&[0.1, 0.2, 0.0], &values), Some(1.0));
    }

    #[test]
    fn empty_values_carry_no_weight() {
        let values = [Some(1.0), None, Some(5.0)];
        assert_eq!(overall_mean(&[3.0, 9.0, 1.0], &values), Some(2.0));
        assert_eq!(overall_mean(&[0.0, 9.0, 0.0], &values), None);
        assert_eq!(overall_mean(&[0.0, 0.0, 0.0], &values), None);
    }

    #[test]
    fn every_kept_level_has_a_row_in_its_place() {
        let study = "training_value = [8, 9, 10]\nmodifier = [0, 1]";
        let values = [None, None, Some(7.0), Some(9.0), Some(1.0), Some(2.0)];
        let frame = frame_of(&[1.0; 6], &values);
        assert_eq!(
            means_by_first(study, 3, &frame),
            [None, Some(8.0), Some(1.5)]
        );
        assert_eq!(means_by_first(study, 2, &frame), [None, Some(1.5)]);
    }

    #[test]
    fn a_teacher_of_weight_0_still_has_a_mean() {
        let study = "teachers = [{ weight = 0 }, { weight = 2 }]\nmodifier = [0, 1]";
        let frame = frame_of(&[0.0, 0.0, 2.0, 2.0], &[1.0, 2.0, 3.0, 5.0].map(Some));
        assert_eq!(means_by_first(study, 2, &frame), [Some(1.5), Some(4.0)]);
    }

    #[test]
    fn the_threads_change_no_bit_of_a_mean() {
        // Polars shares a column's sum among its threads from 100,000 rows.
        let values: Vec<_> = (1..120_000).map(|row| Some(f64::from(row).sin())).collect();
        let mut weights = vec![0.1; values.len()];
        weights[7] = 0.0;
        let mean_on = |threads: usize| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| overall_mean(&weights, &values))
        };
        assert_eq!(
            mean_on(1),
            mean_on(polars_core::runtime::THREAD_POOL.current_num_threads())
        );
    }
}
