//! Named rows: teachers, students and cases.

use crate::input::form::Value;

/// A value for one of a study's fields, by its position among them.
pub type Setting = (usize, Value);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Group {
    pub key: &'static str,
    /// The column for its rows' labels.
    pub column: &'static str,
    pub noun: &'static str,
}

pub const GROUPS: [Group; 3] = [
    Group { key: "teachers", column: "teacher", noun: "teacher" },
    Group { key: "students", column: "student", noun: "student" },
    Group { key: "cases", column: "label", noun: "case" },
];

#[derive(Debug, Clone)]
pub struct NamedRow {
    pub label: String,
    pub weight: f64,
    pub settings: Vec<Setting>,
}

impl NamedRow {
    pub fn value(&self, field: usize) -> Option<Value> {
        self.settings.iter().find(|(own, _)| *own == field).map(|&(_, value)| value)
    }
}
