//! The forms' fields, made from the keys' own definitions.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::typed_value::Shape;
use crate::campaign::{self, Campaign, check::Role};
use crate::input::choice::Choice;
use crate::input::form::{Form, Value};
use crate::learning::figure::Figure;
use crate::learning::key::Key;
use crate::learning::setup::Kind;
use crate::learning::training::{self, Training};
use crate::plan::{DECIDED, PlanOptions};
use crate::rules::time::PartTime;
use crate::rules::{Rules, default_file};
use crate::scenario::campaign::rows;
use crate::scenario::group::GROUPS;
use crate::scenario::target::{self, Of};
use crate::words;

#[derive(Clone, Default, Serialize)]
pub struct FormField {
    pub key: String,
    label: String,
    help: String,
    shape: Shape,
    /// Each value, with what it is called.
    choices: Vec<[String; 2]>,
    /// The least and the most, for one whole number.
    range: Option<[i32; 2]>,
    /// What holds if it is left empty.
    usual: String,
    /// It is in the form before anyone asks for it.
    is_main: bool,
}

impl FormField {
    fn new(key: &str, help: &str, shape: Shape) -> Self {
        Self {
            key: key.to_owned(),
            label: words::capitalised(&key.replace(['_', '.'], " ")),
            help: help.to_owned(),
            shape,
            ..Self::default()
        }
    }

    fn main(self) -> Self {
        Self {
            is_main: true,
            ..self
        }
    }

    fn among<T: ToString>(self, words: impl IntoIterator<Item = T>) -> Self {
        Self {
            choices: words
                .into_iter()
                .map(|word| [word.to_string(), word.to_string()])
                .collect(),
            ..self
        }
    }

    fn of_form(self, form: Form) -> Self {
        match form {
            Form::Flag => Self {
                choices: [["true", "yes"], ["false", "no"]]
                    .map(|pair| pair.map(str::to_owned))
                    .into(),
                ..self
            },
            Form::Choice(words) => self.among(words),
            Form::Fraction => self.among(["1/8", "1/4", "1/2", "none"]),
            Form::Whole(least, most) if self.shape == Shape::One => Self {
                range: Some([least, most]),
                ..self
            },
            Form::Decimal(..) | Form::DecimalOr(_) | Form::Length if self.shape == Shape::Many => {
                Self {
                    shape: Shape::Decimals,
                    ..self
                }
            }
            _ => self,
        }
    }

    fn of_key(key: &Key, usual: Value, shape: Shape) -> Self {
        Self {
            usual: if usual == Value::Empty && key.form == Form::Length {
                String::new()
            } else {
                key.form.say(usual)
            },
            ..Self::new(key.name(), key.help, shape).of_form(key.form)
        }
    }

    fn under(&self, table: &str, help: &str) -> Self {
        Self {
            key: format!("{table}.{}", self.key),
            label: format!(
                "{} {}",
                words::capitalised(&table.replace('.', " ")),
                self.label.to_lowercase()
            ),
            help: format!("{help}. {}", self.help),
            usual: String::new(),
            is_main: false,
            ..self.clone()
        }
    }
}

fn house(rules: &Rules, shape: Shape) -> impl Iterator<Item = FormField> {
    rules.chart.house().iter().map(move |row| FormField {
        usual: "no".to_owned(),
        ..FormField::new(
            &format!("house.{row}"),
            "This house row of the chart applies",
            shape,
        )
        .of_form(Form::Flag)
    })
}

/// What a study of this kind can set, but for rules.
fn keys(kind: Kind, rules: &Rules, shape: Shape) -> Vec<FormField> {
    let usual = kind.default_setup();
    kind.keys()
        .iter()
        .map(|key| FormField::of_key(key, usual.get(key), shape))
        .chain(house(rules, shape).filter(|_| kind == Kind::Training))
        .collect()
}

/// Every rule, in the order of the built-in file. The `house` rows are named apart, since the rules may not be valid.
pub fn rules(house: impl Iterator<Item = String>) -> Vec<FormField> {
    let book = Rules::default();
    let field = |entry: &crate::input::tree::Entry| {
        let (section, rest) = entry.key.split_once('.').unwrap_or_default();
        let row = book.chart.find(rest).filter(|_| section == "chart");
        let label = words::capitalised(&row.map_or_else(
            || rest.replace('_', " ").replace('.', ", "),
            |row| book.chart.label(row),
        ));
        let field = FormField {
            label,
            usual: super::outline::as_typed(&entry.node),
            ..FormField::new(&entry.key, &default_file::help(entry), Shape::One)
        };
        match (book.number(&entry.key), entry.node.text()) {
            (Some((_, form)), _) => field.of_form(form),
            (None, Ok(_)) => field.among(PartTime::WORDS),
            (None, Err(_)) => FormField {
                shape: Shape::List,
                ..field
            },
        }
    };
    let row = |row: String| FormField {
        label: words::capitalised(&row.replace('_', " ")),
        ..FormField::new(&format!("chart.house.{row}"), "", Shape::One).of_form(Form::LEVEL)
    };
    default_file::default_entries()
        .iter()
        .map(field)
        .chain(house.map(row))
        .collect()
}

fn cast(role: Role, rules: &Rules) -> Vec<FormField> {
    let field = |&key: &&str| {
        let shape = if ["wants", "knows", "teaches", "native_to"].contains(&key) {
            Shape::Many
        } else {
            Shape::One
        };
        let field = match (
            rows::help(key),
            training::KEYS.iter().find(|own| own.name() == key),
        ) {
            (None, Some(own)) if role != Role::Party || key != "training_value" => {
                FormField::of_key(own, Training::default().get(own), shape)
            }
            (None, Some(own)) => FormField::of_key(own, Value::Empty, shape),
            (Some(help), _) => FormField::new(key, help, shape),
            _ => FormField::new(key, "Its name", Shape::Text).main(),
        };
        FormField {
            is_main: field.is_main || key == "wants",
            ..field
        }
    };
    rows::keys(role)
        .iter()
        .map(field)
        .chain(house(rules, Shape::One).filter(|_| role == Role::Skills))
        .collect()
}

/// The keys of a target that is about this `kind` of study, or else a campaign.
fn target(kind: Option<Kind>, own: &[FormField], studies: &[String]) -> Vec<FormField> {
    let figures: Vec<Figure> = match kind {
        Some(kind) => kind
            .figures()
            .chain(
                Figure::PLANNED
                    .into_iter()
                    .filter(|_| kind == Kind::Training),
            )
            .collect(),
        None => campaign::figures::FIGURES.into(),
    };
    let labels = GROUPS
        .iter()
        .map(|group| group.column)
        .filter(|_| kind.is_some())
        .chain(kind.is_none().then_some("strategy"));
    let labels = labels.map(|key| FormField::new(key, "A row's label", Shape::Many));
    let own: Vec<FormField> = own.iter().cloned().chain(labels).collect();
    let difficulty = (kind == Some(Kind::Training))
        .then(|| FormField::new("difficulty", "The check's difficulty", Shape::Many));
    let study = |help| FormField::new("study", help, Shape::Text).among(studies);
    let figure = |help| FormField {
        choices: figures
            .iter()
            .map(|&own| {
                [
                    own.to_string(),
                    kind.map_or(own.label(), |kind| kind.label(own)).to_owned(),
                ]
            })
            .collect(),
        ..FormField::new("figure", help, Shape::Text)
    };
    let fields = |&(key, help): &(&str, &'static str)| match key {
        "name" => vec![FormField::new(key, help, Shape::Text).main()],
        "study" => vec![FormField {
            is_main: studies.len() > 1,
            ..study(help)
        }],
        "figure" => vec![figure(help).main()],
        "min" | "max" => vec![FormField::new(key, help, Shape::One).main()],
        "of" => vec![FormField {
            usual: Of::Mean.to_string(),
            ..FormField::new(key, help, Shape::Text)
                .among(Of::WORDS)
                .main()
        }],
        "where" => own
            .iter()
            .chain(&difficulty)
            .map(|field| field.under(key, help))
            .collect(),
        "minus" => own
            .iter()
            .map(|field| FormField {
                shape: Shape::One,
                ..field.under(key, help)
            })
            .collect(),
        "against" => [study("A study"), figure("A figure")]
            .iter()
            .map(|field| field.under(key, help))
            .chain(own.iter().map(|field| field.under("against.where", help)))
            .collect(),
        _ => vec![FormField::new(key, help, Shape::One)],
    };
    target::KEYS.iter().flat_map(fields).collect()
}

/// By kind of table: its keys, its groups' keys, and the keys of a target about it.
pub fn scenario(rules: &Rules, studies: &[String]) -> Json {
    let name = || {
        FormField::new(
            "name",
            "Names the study in the results, and its files",
            Shape::Text,
        )
        .main()
    };
    let numbers = || {
        self::rules(rules.chart.house().iter().cloned())
            .into_iter()
            .filter(|field| field.range.is_some())
    };
    let swept = || {
        numbers().map(|field| FormField {
            label: format!("Rule {}", field.key),
            shape: Shape::Many,
            range: None,
            usual: String::new(),
            ..field
        })
    };
    let table = |kind: Option<Kind>, own: Vec<FormField>, groups: Vec<Json>| json!({ "target": target(kind, &own, studies), "keys": Vec::from_iter([name()].into_iter().chain(own).chain(swept())), "groups": groups });
    let study = |&kind: &Kind| {
        let named = [
            FormField::new("label", "Its name", Shape::Text).main(),
            FormField {
                usual: "1".to_owned(),
                ..FormField::new(
                    "weight",
                    "How much the row counts in every mean",
                    Shape::One,
                )
            },
        ];
        let own = keys(kind, rules, Shape::One)
            .into_iter()
            .map(|field| FormField {
                usual: String::new(),
                ..field
            });
        let own: Vec<FormField> = named.into_iter().chain(own).collect();
        (
            kind.word(),
            table(
                Some(kind),
                keys(kind, rules, Shape::Many),
                GROUPS
                    .iter()
                    .map(|group| json!({ "key": group.key, "noun": group.noun, "keys": own }))
                    .collect(),
            ),
        )
    };
    let own = campaign::KEYS
        .iter()
        .map(|key| FormField::of_key(key, Campaign::default().get(key), Shape::Many).main());
    let groups = Role::ALL
        .iter()
        .map(|&role| json!({ "key": role.word(), "noun": role.noun(), "keys": cast(role, rules) }));
    let top = [
        FormField::new("title", "Heads the report", Shape::Text).main(),
        FormField::new(
            "trials",
            "Trials for each setup in a simulation, such as 1M",
            Shape::One,
        )
        .main(),
        FormField::new("seed", "The same seed rolls the same dice", Shape::One).main(),
        FormField::new(
            "precision",
            "Simulate until the intervals are this narrow, such as 0.05%",
            Shape::One,
        ),
    ];
    Kind::ALL
        .iter()
        .map(study)
        .chain([
            ("campaign", table(None, own.collect(), groups.collect())),
            ("top", json!({ "keys": top })),
        ])
        .collect()
}

/// What `plan` takes.
pub fn plan(rules: &Rules) -> Vec<FormField> {
    let is_given = |field: &FormField| {
        !DECIDED
            .iter()
            .any(|column| column.trim_end_matches("_days") == field.key)
    };
    let options = [
        FormField {
            usual: words::length(PlanOptions::default().downtime_days),
            ..FormField::new(
                "downtime",
                "The time that all sessions must fit in",
                Shape::One,
            )
        },
        FormField {
            usual: "no".to_owned(),
            ..FormField::new(
                "whole_weeks",
                "Consider only sessions of whole weeks",
                Shape::One,
            )
            .of_form(Form::Flag)
        },
        FormField::new(
            "chance",
            "Find the shortest plan with this chance, such as 80%",
            Shape::One,
        ),
        FormField {
            usual: "0".to_owned(),
            ..FormField::new(
                "week_cost",
                "What a week is worth, in possibilities",
                Shape::One,
            )
        },
        FormField {
            usual: "0".to_owned(),
            ..FormField::new(
                "teacher_weight",
                "How many of the student's possibilities each of the teacher's counts as",
                Shape::One,
            )
        },
    ];
    keys(Kind::Training, rules, Shape::One)
        .into_iter()
        .filter(is_given)
        .chain(options)
        .collect()
}
