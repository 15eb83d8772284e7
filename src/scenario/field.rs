//! Anything that a study can set: one of its keys, a house row, or a number in the rules.

use std::borrow::Cow;

use crate::input::form::{Form, Value};
use crate::learning::key::Key;
use crate::learning::outcome::{OutcomeRequest, SetupOutcome};
use crate::learning::setup::Setup;
use crate::rules::Rules;

#[derive(Debug, Clone)]
pub enum Field {
    Key(&'static Key),
    House(String),
    Rule(String, Form),
}

/// A setup whose keys can be read and set one by one. A key must be one of its kind's.
pub trait KeyedSetup: Clone + PartialEq + Send + Sync {
    fn value_of(&self, key: &Key) -> Value;

    fn set_value(&mut self, key: &Key, value: Value);

    fn has_house_row(&self, _row: &str) -> bool {
        false
    }

    fn set_house_row(&mut self, _row: &str, _applies: bool) {}
}

impl KeyedSetup for Setup {
    fn value_of(&self, key: &Key) -> Value {
        self.get(key)
    }

    fn set_value(&mut self, key: &Key, value: Value) {
        self.set(key, value);
    }

    fn has_house_row(&self, row: &str) -> bool {
        self.training()
            .is_some_and(|training| training.house.iter().any(|applied| applied == row))
    }

    fn set_house_row(&mut self, row: &str, applies: bool) {
        if let Self::Training(training) = self {
            training.house.retain(|applied| applied != row);
            if applies {
                training.house.push(row.to_owned());
            }
        }
    }
}

/// One setup of a study, with the rules that hold for it.
#[derive(Debug, Clone)]
pub struct Case<'a, S = Setup> {
    pub setup: S,
    pub rules: Cow<'a, Rules>,
    pub weight: f64,
}

impl<S: KeyedSetup> Case<'_, S> {
    /// The two have the same keys and rules, whatever their weights.
    pub fn is_same_as(&self, other: &Case<'_, S>) -> bool {
        self.setup == other.setup && self.rules == other.rules
    }
}

impl Case<'_> {
    /// Of the last attempt, for training that the game allows.
    pub fn difficulty(&self) -> Option<i32> {
        Some(self.setup.training()?.resolve(&self.rules).ok()?.last)
    }

    pub fn solve(&self) -> SetupOutcome {
        SetupOutcome::of(&self.setup, &self.rules, OutcomeRequest::EXACT)
    }
}

impl Field {
    /// The rules that are one number, which a study can set.
    pub fn of_rules(rules: &Rules) -> Vec<Self> {
        let field = |key: String| {
            let form = rules.number(&key)?.form;
            Some(Self::Rule(key, form))
        };
        rules.keys().into_iter().filter_map(field).collect()
    }

    /// Its key in a scenario.
    pub fn name(&self) -> String {
        if let Self::Key(key) = self {
            key.name().to_owned()
        } else {
            self.column()
        }
    }

    /// Its column in the CSV files.
    pub fn column(&self) -> String {
        match self {
            Self::Key(key) => key.column.to_owned(),
            Self::House(row) => format!("house.{row}"),
            Self::Rule(key, _) => key.clone(),
        }
    }

    /// The name as it stands in a sentence or on a plot.
    pub fn label(&self) -> String {
        match self {
            // Only its help knows whether it counts uses or hours.
            Self::Key(key) if key.column.ends_with("per_week") => key.help.to_lowercase(),
            Self::Key(key) => key
                .name()
                .replace('_', " ")
                .replace("training", "Training")
                .replace("teaching", "Teaching"),
            Self::House(row) => row.replace('_', " "),
            Self::Rule(key, _) => key.clone(),
        }
    }

    /// A value with what it is a value of: "Training value 11", "not committed", "2 weeks".
    pub fn phrase(&self, value: Value) -> String {
        match value {
            Value::Flag(true) => self.label(),
            Value::Flag(false) => match self.label().split_once(' ') {
                Some((who @ ("teacher" | "student"), "spends")) => format!("{who} does not spend"),
                Some((who @ ("teacher" | "student"), what)) => format!("{who} not {what}"),
                _ if matches!(self, Self::House(_)) => format!("no {}", self.label()),
                _ => format!("not {}", self.label()),
            },
            Value::Days(_) => value.to_string(),
            _ if self.column().ends_with("per_week") && value.number() == Some(1.0) => {
                format!("1 {}", self.label().replacen("s ", " ", 1))
            }
            _ if self.column().ends_with("per_week") && value.number().is_some() => {
                format!("{value} {}", self.label())
            }
            _ => format!("{} {}", self.label(), self.form().say(value)),
        }
    }

    pub fn form(&self) -> Form {
        match self {
            Self::Key(key) => key.form,
            Self::House(_) => Form::Flag,
            Self::Rule(_, form) => *form,
        }
    }

    pub fn get(&self, case: &Case<'_, impl KeyedSetup>) -> Value {
        match self {
            Self::Key(key) => case.setup.value_of(key),
            Self::House(row) => Value::Flag(case.setup.has_house_row(row)),
            Self::Rule(key, _) => case
                .rules
                .number(key)
                .map_or(Value::Empty, |rule| Value::Whole(rule.value)),
        }
    }

    pub fn set(&self, case: &mut Case<'_, impl KeyedSetup>, value: Value) {
        match self {
            Self::Key(key) => case.setup.set_value(key, value),
            Self::House(row) => case.setup.set_house_row(row, value == Value::Flag(true)),
            Self::Rule(key, _) => case.rules.to_mut().set_number(key, value),
        }
    }
}
