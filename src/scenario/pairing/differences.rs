//! How two scenarios differ, apart from their rules.

use std::collections::{HashMap, VecDeque};

use super::Sides;
use crate::input::form::Value;
use crate::scenario::field::Field;
use crate::words::quoted;

#[derive(Default)]
pub struct Differences {
    pub only_a: Vec<Part>,
    pub only_b: Vec<Part>,
    pub changed_keys: Vec<KeyChange>,
    /// Rows that both have under one label, with other values.
    pub changed_rows: Vec<Part>,
}

/// A study, or one of its rows, or one value of a key that it sweeps.
pub struct Part {
    pub study: String,
    /// "study"; what the row is, such as "teacher"; or the key.
    pub kind: String,
    /// The study's name, the row's label or the key's value.
    pub name: String,
    /// As it stands in a sentence: `the teacher "Ada"`.
    pub phrase: String,
}

/// A key that has one value in a study of A, and another in B's.
pub struct KeyChange {
    pub study: String,
    pub field: Field,
    pub values: Sides<Value>,
}

impl Part {
    const STUDY: &str = "study";

    pub(super) fn study(name: &str) -> Self {
        Self::row(name, Self::STUDY, name)
    }

    pub(super) fn row(study: &str, noun: &str, label: &str) -> Self {
        Self {
            study: study.to_owned(),
            kind: noun.to_owned(),
            name: label.to_owned(),
            phrase: format!("the {noun} {}", quoted(label)),
        }
    }

    pub(super) fn value(study: &str, field: &Field, value: Value) -> Self {
        Self {
            study: study.to_owned(),
            kind: field.name(),
            name: field.form().say(value),
            phrase: field.phrase(value),
        }
    }

    pub fn is_study(&self) -> bool {
        self.kind == Self::STUDY
    }
}

/// Which items of two lists go together, by their positions.
pub(super) struct Matches {
    /// In A's order.
    pub pairs: Vec<Sides<usize>>,
    pub left_over: Sides<Vec<usize>>,
}

impl Matches {
    /// Equal `names` go together. Where a name comes twice, the first goes with the first.
    pub fn of(names: Sides<Vec<String>>) -> Self {
        let mut free_in_b: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (b, name) in names.b.into_iter().enumerate() {
            free_in_b.entry(name).or_default().push_back(b);
        }
        let mut pairs = Vec::new();
        let mut left_in_a = Vec::new();
        for (a, name) in names.a.iter().enumerate() {
            match free_in_b.get_mut(name).and_then(VecDeque::pop_front) {
                Some(b) => pairs.push(Sides { a, b }),
                None => left_in_a.push(a),
            }
        }
        let mut left_in_b: Vec<usize> = free_in_b.into_values().flatten().collect();
        left_in_b.sort_unstable();
        Self {
            pairs,
            left_over: Sides {
                a: left_in_a,
                b: left_in_b,
            },
        }
    }
}
