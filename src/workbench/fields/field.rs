//! One field of a form, as the page is told of it.

use serde::Serialize;

use crate::input::form::{Form, Value};
use crate::learning::key::Key;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::words;
use crate::workbench::typed_value::Shape;

#[derive(Clone, Default, Serialize)]
pub struct FormField {
    pub key: String,
    pub(super) label: String,
    /// For a rule, where it stands without its section's heading: "Dice: sides".
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) full_label: String,
    pub(super) help: String,
    pub(super) shape: Shape,
    /// If there are none, anything can be typed.
    pub(super) choices: Vec<FieldChoice>,
    /// For one whole number, which gets buttons to step it.
    pub(super) range: Option<FieldRange>,
    /// What holds if it is left empty.
    pub(super) usual: String,
    /// It is in the form before anyone asks for it.
    pub(super) is_main: bool,
}

#[derive(Clone, Serialize)]
pub(super) struct FieldChoice {
    value: String,
    label: String,
}

#[derive(Clone, Serialize)]
pub(super) struct FieldRange {
    least: i32,
    most: i32,
}

impl FieldChoice {
    pub fn new(value: &str, label: &str) -> Self {
        Self {
            value: value.to_owned(),
            label: label.to_owned(),
        }
    }
}

impl FormField {
    pub(super) fn new(key: &str, help: &str, shape: Shape) -> Self {
        Self {
            key: key.to_owned(),
            label: words::capitalised(&key.replace(['_', '.'], " ")),
            help: help.to_owned(),
            shape,
            ..Self::default()
        }
    }

    pub(super) fn for_key(key: &Key, default: Value, shape: Shape) -> Self {
        let field = Self::new(key.name(), key.help, shape).taking(key.form);
        if default == Value::Empty && key.form == Form::Length {
            return field;
        }
        field.usually(&key.form.say(default))
    }

    pub(super) fn main(mut self) -> Self {
        self.is_main = true;
        self
    }

    pub(super) fn usually(mut self, text: &str) -> Self {
        self.usual = text.to_owned();
        self
    }

    pub(super) fn among(mut self, words: &[impl AsRef<str>]) -> Self {
        let words = words.iter().map(AsRef::as_ref);
        self.choices = words.map(|word| FieldChoice::new(word, word)).collect();
        self
    }

    /// With the choices, the range or the shape that suit values of this `form`.
    pub(super) fn taking(mut self, form: Form) -> Self {
        match form {
            Form::Choice(words) => return self.among(words),
            Form::Fraction => return self.among(&["1/8", "1/4", "1/2", "none"]),
            Form::Flag => {
                self.choices = vec![
                    FieldChoice::new("true", "yes"),
                    FieldChoice::new("false", "no"),
                ];
            }
            Form::Whole(least, most) if self.shape == Shape::One => {
                self.range = Some(FieldRange { least, most });
            }
            Form::Decimal(..) | Form::DecimalOr(_) | Form::Length if self.shape == Shape::Many => {
                self.shape = Shape::Decimals;
            }
            _ => {}
        }
        self
    }

    /// The same field inside one of a target's tables, such as `where`, which has this `help`.
    pub(super) fn under(&self, table: &str, help: &str) -> Self {
        let table_label = words::capitalised(&table.replace('.', " "));
        Self {
            key: format!("{table}.{}", self.key),
            label: format!("{table_label} {}", self.label.to_lowercase()),
            help: format!("{help}. {}", self.help),
            usual: String::new(),
            is_main: false,
            ..self.clone()
        }
    }
}

/// A yes or no for each house row of the chart.
pub(super) fn house_rows(rules: &Rules, shape: Shape) -> Vec<FormField> {
    let help = "This house row of the chart applies";
    let field = |row| {
        FormField::new(&format!("house.{row}"), help, shape)
            .taking(Form::Flag)
            .usually("no")
    };
    rules.chart.house().iter().map(field).collect()
}

/// What a study of this kind can set, but for rules.
pub(super) fn setup_keys(kind: StudyKind, rules: &Rules, shape: Shape) -> Vec<FormField> {
    let defaults = kind.default_setup();
    let mut fields = Vec::new();
    for key in kind.keys() {
        fields.push(FormField::for_key(key, defaults.get(key), shape));
    }
    if kind == StudyKind::Training {
        fields.extend(house_rows(rules, shape));
    }
    fields
}
