//! The training chart: a list of rows, the book's and then the house's.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::words;

const MOST_HOUSE_ROWS: usize = 64;

/// A row's position in the chart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(pub usize);

/// The book's rows: the key, and what a GM calls it.
const BOOK: [(&str, &str); 10] = [
    ("base", "base difficulty"),
    ("one_add", "teacher has one add"),
    ("one_distracted", "one distracted"),
    ("both_distracted", "both distracted"),
    ("committed", "student committed"),
    ("unskilled_penalty", "unskilled at a penalty"),
    ("unskilled_barred", "not usable unskilled"),
    ("one_foreign", "foreign to one"),
    ("both_foreign", "foreign to both"),
    ("per_time_value", "longer session"),
];

impl Row {
    pub const BASE: Self = Self(0);
    pub const ONE_ADD: Self = Self(1);
    pub const ONE_DISTRACTED: Self = Self(2);
    pub const BOTH_DISTRACTED: Self = Self(3);
    pub const COMMITTED: Self = Self(4);
    pub const UNSKILLED_PENALTY: Self = Self(5);
    pub const UNSKILLED_BARRED: Self = Self(6);
    pub const ONE_FOREIGN: Self = Self(7);
    pub const BOTH_FOREIGN: Self = Self(8);
    pub const PER_TIME_VALUE: Self = Self(9);

    /// Rows that exclude each other: the milder condition, then the worse.
    pub const PAIRS: [(Self, Self); 3] = [
        (Self::ONE_DISTRACTED, Self::BOTH_DISTRACTED),
        (Self::UNSKILLED_PENALTY, Self::UNSKILLED_BARRED),
        (Self::ONE_FOREIGN, Self::BOTH_FOREIGN),
    ];
}

#[derive(Debug, Clone, PartialEq)]
pub struct Chart {
    values: Vec<i32>,
    house: Arc<Vec<String>>,
}

impl Chart {
    pub(super) fn blank() -> Self {
        Self {
            values: vec![0; BOOK.len()],
            house: Arc::default(),
        }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row> + use<> {
        (0..self.values.len()).map(Row)
    }

    pub fn house(&self) -> &[String] {
        &self.house
    }

    pub fn house_row(&self, name: &str) -> Option<Row> {
        self.house
            .iter()
            .position(|known| known == name)
            .map(|index| Row(BOOK.len() + index))
    }

    /// The row with this key under `chart`.
    pub fn find(&self, key: &str) -> Option<Row> {
        match key.strip_prefix("house.") {
            Some(name) => self.house_row(name),
            None => BOOK.iter().position(|(known, _)| *known == key).map(Row),
        }
    }

    /// The row's key under `chart`.
    pub fn key(&self, row: Row) -> String {
        BOOK.get(row.0).map_or_else(
            || format!("house.{}", self.house[row.0 - BOOK.len()]),
            |(key, _)| (*key).to_owned(),
        )
    }

    pub fn label(&self, row: Row) -> String {
        BOOK.get(row.0).map_or_else(
            || self.house[row.0 - BOOK.len()].replace('_', " "),
            |(_, label)| (*label).to_owned(),
        )
    }

    /// Adds a house row worth 0, unless it is there.
    pub fn add_house_row(&mut self, name: &str) -> Result<()> {
        if self.house_row(name).is_some() {
            return Ok(());
        }
        let fits = (1..=60).contains(&name.chars().count())
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !fits {
            return Err(Error::input(format!(
                "{} cannot name a house row; write up to 60 letters, digits and _, as in good_manual",
                words::quoted(name)
            )));
        }
        if self.house.len() == MOST_HOUSE_ROWS {
            return Err(Error::past_limit(
                "house rows",
                MOST_HOUSE_ROWS as u128 + 1,
                MOST_HOUSE_ROWS as u128,
            ));
        }
        Arc::make_mut(&mut self.house).push(name.to_owned());
        self.values.push(0);
        Ok(())
    }
}

impl std::ops::Index<Row> for Chart {
    type Output = i32;

    fn index(&self, row: Row) -> &i32 {
        &self.values[row.0]
    }
}

impl std::ops::IndexMut<Row> for Chart {
    fn index_mut(&mut self, row: Row) -> &mut i32 {
        &mut self.values[row.0]
    }
}
