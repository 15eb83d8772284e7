//! A change to some rows of the chart.

use crate::rules::Rules;
use crate::rules::chart::Row;

/// The rows that an edit moves, each with how far, in the chart's order.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit(pub Vec<(Row, i32)>);

impl Edit {
    pub fn distance(&self) -> i32 {
        self.0.iter().map(|(_, change)| change.abs()).sum()
    }

    pub fn applied_to(&self, rules: &Rules) -> Rules {
        let mut rules = rules.clone();
        self.0.iter().for_each(|&(row, change)| rules.chart[row] += change);
        rules
    }
}
