//! Named rows: teachers, students and cases.

use crate::input::form::Value;
use crate::words;

/// A value for one of a study's fields, by its position among them.
pub type Setting = (usize, Value);

/// A list of rows, as a scenario and its results name it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Group {
    /// In the scenario, such as `teachers`.
    pub key: &'static str,
    /// The column for its rows' labels.
    pub column: &'static str,
    pub noun: &'static str,
}

pub const TEACHERS: Group = Group {
    key: "teachers",
    column: "teacher",
    noun: "teacher",
};

pub const CASES: Group = Group {
    key: "cases",
    column: "label",
    noun: "case",
};

pub const GROUPS: [Group; 3] = [
    TEACHERS,
    Group {
        key: "students",
        column: "student",
        noun: "student",
    },
    CASES,
];

#[derive(Debug, Clone)]
pub struct NamedRow {
    pub label: String,
    /// The bytes at the end of the label that only tell it from a namesake: 4 in "Guard (2)".
    pub numbered: u8,
    pub weight: f64,
    pub settings: Vec<Setting>,
}

impl NamedRow {
    pub fn new(label: String, weight: f64, settings: Vec<Setting>) -> Self {
        Self {
            label,
            numbered: 0,
            weight,
            settings,
        }
    }

    /// The label as the user wrote it.
    pub fn written(&self) -> &str {
        &self.label[..self.label.len() - usize::from(self.numbered)]
    }

    /// The label within a sentence. One that is cut gets its number, since the rest may not tell it from another.
    pub fn short(&self, position: usize) -> String {
        match words::shortened(&self.label, 80) {
            whole if whole == self.label => whole,
            cut => format!("{cut} (row {})", position + 1),
        }
    }

    pub fn number_namesakes(rows: &mut [Self]) {
        let lengths: Vec<usize> = rows.iter().map(|row| row.label.len()).collect();
        words::number_namesakes(rows.iter_mut().map(|row| &mut row.label));
        for (row, written) in rows.iter_mut().zip(lengths) {
            row.numbered = (row.label.len() - written) as u8;
        }
    }

    pub fn value(&self, field: usize) -> Option<Value> {
        self.settings
            .iter()
            .find(|(set, _)| *set == field)
            .map(|&(_, value)| value)
    }
}
