//! Anything that a study can set: one of its keys, a house row, or a number in the rules.

use std::borrow::Cow;

use crate::error::Result;
use crate::input::form::{Form, Value};
use crate::learning::key::Key;
use crate::learning::outcome::{OutcomeRequest, SetupOutcome};
use crate::learning::setup::{Setup, StudyKind};
use crate::learning::training::Training;
use crate::rules::Rules;

#[derive(Debug, Clone)]
pub enum Field {
    Key(&'static Key),
    House(String),
    Rule(String, Form),
}

/// One setup of a study, with the rules that hold for it.
#[derive(Debug, Clone)]
pub struct Case<'a> {
    pub setup: Setup,
    pub rules: Cow<'a, Rules>,
    pub weight: f64,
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
    /// The columns that every study of this kind has.
    pub fn usual(kind: StudyKind, rules: &Rules) -> Vec<Self> {
        let mut fields: Vec<Self> = kind.keys().iter().map(Self::Key).collect();
        if kind == StudyKind::Training {
            fields.extend(rules.chart.house().iter().cloned().map(Self::House));
        }
        fields
    }

    /// The field that a key in its normal spelling names, and the form that its values then take.
    pub fn find(key: &str, kind: StudyKind, rules: &Rules) -> Result<Option<(Self, Form)>> {
        for known in kind.keys() {
            if key == known.name() {
                return Ok(Some((Self::Key(known), known.form)));
            }
            // Only a length has another name as a column, and under that it needs no unit.
            if key == known.column {
                return Ok(Some((Self::Key(known), Form::Days)));
            }
        }
        if kind == StudyKind::Training && key.starts_with("house.") {
            return Ok(Some((
                Self::House(Training::house_row(key, rules)?),
                Form::Flag,
            )));
        }
        Ok(rules
            .number(key)
            .map(|rule| (Self::Rule(key.to_owned(), rule.form), rule.form)))
    }

    /// The names to offer when `typed` is none of them.
    pub fn names(typed: &str, kind: StudyKind, rules: &Rules) -> Vec<String> {
        let mut names: Vec<String> = Self::usual(kind, rules).iter().map(Self::name).collect();
        if typed.contains('.') {
            names.extend(Self::of_rules(rules).iter().map(Self::name));
        }
        names
    }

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
            Self::Key(key) if key.column == "per_week" => key.help.to_lowercase(),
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
            Value::Decimal(_) if self.column() == "per_week" => format!("{value} {}", self.label()),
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

    pub fn get(&self, case: &Case<'_>) -> Value {
        match self {
            Self::Key(key) => case.setup.get(key),
            Self::House(row) => Value::Flag(
                case.setup
                    .training()
                    .is_some_and(|training| training.house.contains(row)),
            ),
            Self::Rule(key, _) => case
                .rules
                .number(key)
                .map_or(Value::Empty, |rule| Value::Whole(rule.value)),
        }
    }

    pub fn set(&self, case: &mut Case<'_>, value: Value) {
        match (self, &mut case.setup) {
            (Self::Key(key), setup) => setup.set(key, value),
            (Self::Rule(key, _), _) => case.rules.to_mut().set_number(key, value),
            (Self::House(row), Setup::Training(training)) => {
                training.house.retain(|applied| applied != row);
                if value == Value::Flag(true) {
                    training.house.push(row.clone());
                }
            }
            (Self::House(_), _) => {}
        }
    }
}
