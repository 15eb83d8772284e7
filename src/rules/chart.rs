//! The training chart: a list of rows, the book's and then the house's.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::words;

const MOST_HOUSE_ROWS: usize = 64;

/// A row's position in the chart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(pub usize);

/// One of the book's rows.
struct BookRow {
    /// Its key under `chart`.
    key: &'static str,
    /// What a GM calls it.
    label: &'static str,
}

impl BookRow {
    const fn new(key: &'static str, label: &'static str) -> Self {
        Self { key, label }
    }
}

/// In the order of the constants of [`Row`].
const BOOK: [BookRow; 10] = [
    BookRow::new("base", "base difficulty"),
    BookRow::new("one_add", "teacher has one add"),
    BookRow::new("one_distracted", "one distracted"),
    BookRow::new("both_distracted", "both distracted"),
    BookRow::new("committed", "student committed"),
    BookRow::new("unskilled_penalty", "unskilled at a penalty"),
    BookRow::new("unskilled_barred", "not usable unskilled"),
    BookRow::new("one_foreign", "foreign to one"),
    BookRow::new("both_foreign", "foreign to both"),
    BookRow::new("per_time_value", "longer session"),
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

    /// The rows that count by what is chosen in each session, and not by who is in it.
    pub const PER_SESSION: [Self; 2] = [Self::COMMITTED, Self::PER_TIME_VALUE];

    pub const PAIRS: [RowPair; 3] = [
        RowPair {
            milder: Self::ONE_DISTRACTED,
            worse: Self::BOTH_DISTRACTED,
        },
        RowPair {
            milder: Self::UNSKILLED_PENALTY,
            worse: Self::UNSKILLED_BARRED,
        },
        RowPair {
            milder: Self::ONE_FOREIGN,
            worse: Self::BOTH_FOREIGN,
        },
    ];
}

/// Two degrees of one condition, of which only one can apply.
#[derive(Debug, Clone, Copy)]
pub struct RowPair {
    pub milder: Row,
    pub worse: Row,
}

/// What each row adds to the difficulty. Index it with a [`Row`].
#[derive(Debug, Clone, PartialEq)]
pub struct Chart {
    values: Vec<i32>,
    /// The names of the house rows, whose values follow the book's.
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
            None => BOOK.iter().position(|row| row.key == key).map(Row),
        }
    }

    /// The row's key under `chart`.
    pub fn key(&self, row: Row) -> String {
        match BOOK.get(row.0) {
            Some(book_row) => book_row.key.to_owned(),
            None => format!("house.{}", self.house_name(row)),
        }
    }

    /// What a GM calls the row.
    pub fn label(&self, row: Row) -> String {
        match BOOK.get(row.0) {
            Some(book_row) => book_row.label.to_owned(),
            None => self.house_name(row).replace('_', " "),
        }
    }

    fn house_name(&self, row: Row) -> &str {
        &self.house[row.0 - BOOK.len()]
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
                "{} cannot name a house row; write up to 60 letters, digits and _, \
                 as in good_manual",
                words::quoted(name)
            )));
        }
        if self.house.len() == MOST_HOUSE_ROWS {
            let limit = MOST_HOUSE_ROWS as u128;
            return Err(Error::past_limit("house rows", limit + 1, limit));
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
