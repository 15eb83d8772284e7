//! Weighted means in groups, over more rows than are kept at once.
//!
//! The rows come a frame at a time. Polars groups each frame, and gives the totals from which a
//! [`Mean`] follows. Only those totals are kept, so memory grows with the groups and not the rows.

use std::collections::BTreeMap;

use polars::prelude::*;

use super::column::{self, WEIGHT, failed};
use super::mean::Mean;
use super::means::TotalsColumns;
use super::query;
use crate::error::Result;

/// The key of the one group that there is where no key is given.
const EVERYTHING: &str = "everything";

pub struct RunningMeans {
    /// Columns of whole numbers, with no empty cell.
    keys: Vec<&'static str>,
    values: Vec<Expr>,
    groups: BTreeMap<Vec<i64>, GroupMeans>,
}

/// What the rows of one group come to, by the name of each value.
#[derive(Default)]
pub struct GroupMeans(BTreeMap<String, ValueTotals>);

#[derive(Default)]
struct ValueTotals {
    mean: Mean,
    count: usize,
}

impl GroupMeans {
    pub fn mean(&self, value: &str) -> Mean {
        self.0
            .get(value)
            .map_or_else(Mean::default, |totals| totals.mean)
    }

    /// How many rows have the value, whatever their weight.
    pub fn count(&self, value: &str) -> usize {
        self.0.get(value).map_or(0, |totals| totals.count)
    }
}

impl RunningMeans {
    /// Means of these `values` for each combination of the `keys`. The mean of a flag is a share.
    pub fn new(keys: &[&'static str], values: impl IntoIterator<Item = Expr>) -> Self {
        let as_number = |value: Expr| value.cast(DataType::Float64);
        Self {
            keys: keys.to_vec(),
            values: values.into_iter().map(as_number).collect(),
            groups: BTreeMap::new(),
        }
    }

    /// The `rows` have a [`WEIGHT`], the keys, and the columns that the values are made of.
    pub fn add(&mut self, rows: &DataFrame) -> Result<()> {
        let mut keys = self.keys.clone();
        let mut selected: Vec<Expr> = keys
            .iter()
            .map(|&key| col(key).cast(DataType::Int64))
            .collect();
        if keys.is_empty() {
            // As in `means`, one group is summed in one order on any number of threads.
            keys.push(EVERYTHING);
            selected.push(lit(0).cast(DataType::Int64).alias(EVERYTHING));
        }
        selected.push(col(WEIGHT));
        let first_value = selected.len();
        selected.extend(self.values.iter().cloned());
        let rows = query::collect(rows.clone().lazy().select(selected))?;
        let names: Vec<&str> = rows.columns()[first_value..]
            .iter()
            .map(|column| column.name().as_str())
            .collect();

        let any_is_weightless = column::read(&rows, WEIGHT)?.min() == Some(0.0);
        let has_weight = any_is_weightless.then(|| col(WEIGHT).gt(lit(0.0)));
        let mut aggregates = vec![col(WEIGHT).sum()];
        let mut all_totals = Vec::new();
        for &name in &names {
            let totals = TotalsColumns::of(&rows, name)?;
            aggregates.extend(totals.aggregates(has_weight.as_ref()));
            aggregates.push(col(name).count());
            all_totals.push(totals);
        }
        let by: Vec<Expr> = keys.into_iter().map(col).collect();
        let by_group = query::collect(rows.clone().lazy().group_by_stable(by).agg(aggregates))?;

        let group_keys = self.keys_of(&by_group)?;
        for (&name, totals) in names.iter().zip(all_totals) {
            let means = totals.read(&by_group)?;
            let counts = column::read_indexes(&by_group, name)?;
            for (row, key) in group_keys.iter().enumerate() {
                let group = self.groups.entry(key.clone()).or_default();
                let so_far = group.0.entry(name.to_owned()).or_default();
                so_far.mean.merge(means[row]);
                so_far.count += counts[row];
            }
        }
        Ok(())
    }

    /// For each row of a query's answer, its value of each key.
    fn keys_of(&self, by_group: &DataFrame) -> Result<Vec<Vec<i64>>> {
        let mut keys = vec![Vec::new(); by_group.height()];
        for name in &self.keys {
            let values = by_group
                .column(name)
                .and_then(Column::i64)
                .map_err(failed)?;
            for (key, value) in keys.iter_mut().zip(values.into_no_null_iter()) {
                key.push(value);
            }
        }
        Ok(keys)
    }

    /// The group with these values of the keys. It is empty if no row was in it.
    pub fn group(&self, keys: &[i64]) -> &GroupMeans {
        static NO_ROWS: GroupMeans = GroupMeans(BTreeMap::new());
        self.groups.get(keys).unwrap_or(&NO_ROWS)
    }

    /// Where there are two keys: the groups with this value of the `first`, each with its value of
    /// the second, in rising order.
    pub fn groups_under(&self, first: i64) -> impl Iterator<Item = (i64, &GroupMeans)> {
        let groups = self.groups.range(vec![first]..vec![first + 1]);
        groups.map(|(keys, group)| (keys[1], group))
    }

    /// Every group that has rows, in the order of its values of the keys.
    pub fn groups(&self) -> impl Iterator<Item = (&[i64], &GroupMeans)> {
        self.groups
            .iter()
            .map(|(keys, group)| (keys.as_slice(), group))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(keys: &[u32], weights: &[f64], values: &[Option<f64>]) -> DataFrame {
        let keys = column::indexes("key", keys.iter().copied());
        let weights = column::numbers(WEIGHT, weights.iter().copied());
        let values = column::numbers("value", values.iter().copied());
        column::frame(vec![keys, weights, values]).unwrap()
    }

    #[test]
    fn frames_add_up_to_the_whole_and_a_row_of_weight_0_is_only_counted() {
        let mut means = RunningMeans::new(&["key"], [col("value")]);
        means
            .add(&rows(
                &[1, 2, 1],
                &[0.1, 3.0, 0.0],
                &[Some(1.0), Some(1.0), Some(0.5)],
            ))
            .unwrap();
        means
            .add(&rows(
                &[2, 1, 2],
                &[1.0, 0.2, 9.0],
                &[Some(5.0), Some(1.0), None],
            ))
            .unwrap();
        means.add(&rows(&[], &[], &[])).unwrap();
        assert_eq!(means.group(&[1]).mean("value").get(), Some(1.0));
        assert_eq!(means.group(&[1]).count("value"), 3);
        assert_eq!(means.group(&[2]).mean("value").get(), Some(2.0));
        assert_eq!(means.group(&[2]).count("value"), 2);
        assert_eq!(means.group(&[3]).mean("value").get(), None);
        assert_eq!(means.groups().count(), 2);
    }

    #[test]
    fn only_a_flag_that_always_holds_has_a_share_of_1() {
        let mut means = RunningMeans::new(&[], [col("value").gt(lit(0.0))]);
        means
            .add(&rows(&[0, 0], &[1e9, 1e-9], &[Some(1.0), Some(0.0)]))
            .unwrap();
        assert!(means.group(&[]).mean("value").get().unwrap() < 1.0);
    }
}
