//! The fields of the Scenario tab.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::field::{FormField, house_rows, setup_keys};
use super::plan::plan;
use super::rules::rules as rule_fields;
use super::target::target;
use crate::campaign::check::CastList;
use crate::campaign::{self, Campaign};
use crate::input::choice::Choice;
use crate::input::form::Value;
use crate::learning::figure::Figure;
use crate::learning::setup::StudyKind;
use crate::learning::training::{self, Training};
use crate::rules::Rules;
use crate::scenario::campaign::keys;
use crate::scenario::group::GROUPS;
use crate::workbench::typed_value::Shape;

/// The keys of a campaign's cast that hold a list of names.
const LISTS_OF_NAMES: [&str; 4] = ["wants", "knows", "teaches", "native_to"];

/// The fields for one kind of table, such as `[[training]]`.
#[derive(Serialize)]
struct TableFields {
    keys: Vec<FormField>,
    groups: Vec<GroupFields>,
    /// Those of a target that is about such a table.
    target: Vec<FormField>,
}

/// The columns of a group's rows, such as a study's teachers.
#[derive(Serialize)]
struct GroupFields {
    key: &'static str,
    noun: &'static str,
    keys: Vec<FormField>,
}

/// The fields of each kind of table under its name, and those of the whole scenario under `top`.
pub fn scenario(rules: &Rules, study_names: &[String]) -> Map<String, Json> {
    let swept_rules = swept_rules(rules);
    let table = |kind: Option<StudyKind>, keys: Vec<FormField>, groups: Vec<GroupFields>| {
        let help = "Names the study in the results, and its files";
        let name = FormField::new("name", help, Shape::Text).main();
        let is_torg = matches!(kind, None | Some(StudyKind::Training));
        let mut game_rules = swept_rules.clone();
        game_rules.retain(|rule| rule.key.starts_with("percentile.") != is_torg);
        json!(TableFields {
            target: target(kind, &keys, study_names),
            keys: [vec![name], keys, game_rules].concat(),
            groups
        })
    };

    let mut tables = Map::new();
    for &kind in StudyKind::ALL {
        let keys = setup_keys(kind, rules, Shape::Many);
        let fields = table(Some(kind), keys, study_groups(kind, rules));
        tables.insert(kind.word().to_owned(), fields);
    }
    let campaign = table(None, campaign_keys(), cast_groups(rules));
    tables.insert("campaign".to_owned(), campaign);
    tables.insert("top".to_owned(), json!({ "keys": top_keys() }));
    tables
}

/// What the forms call each key and each figure.
pub fn labels() -> HashMap<String, String> {
    let rules = Rules::default();
    let mut fields = [top_keys(), campaign_keys(), plan(&rules)].concat();
    fields.extend(cast_groups(&rules).into_iter().flat_map(|group| group.keys));
    for &kind in StudyKind::ALL {
        let keys = setup_keys(kind, &rules, Shape::One);
        fields.extend(target(Some(kind), &keys, &[]));
        fields.extend(keys);
    }
    fields.extend(rule_fields(std::iter::empty()));
    let figures = Figure::ALL
        .iter()
        .map(|figure| (figure.to_string(), figure.label().to_owned()));
    figures
        .chain(fields.into_iter().map(|field| (field.key, field.label)))
        .collect()
}

fn top_keys() -> Vec<FormField> {
    let trials = "Trials for each setup in a simulation, such as 1M";
    let precision = "Simulate until the intervals are this narrow, such as 0.05%";
    vec![
        FormField::new("title", "Heads the report", Shape::Text).main(),
        FormField::new("trials", trials, Shape::One).main(),
        FormField::new("seed", "The same seed rolls the same dice", Shape::One).main(),
        FormField::new("precision", precision, Shape::One),
    ]
}

/// A study can sweep any rule that is one whole number.
fn swept_rules(rules: &Rules) -> Vec<FormField> {
    let mut fields = rule_fields(rules.chart.house().iter().cloned());
    fields.retain(|field| field.range.is_some());
    for field in &mut fields {
        field.label = format!("{} (a rule)", field.full_label);
        field.shape = Shape::Many;
        field.range = None;
        field.usual.clear();
    }
    fields
}

fn label_field() -> FormField {
    FormField::new("label", "Its name", Shape::Text).main()
}

fn study_groups(kind: StudyKind, rules: &Rules) -> Vec<GroupFields> {
    let weight = "How much the row counts in every mean";
    let mut keys = vec![
        label_field(),
        FormField::new("weight", weight, Shape::One).usually("1"),
    ];
    // An empty cell takes the study's value, and not the default.
    for field in setup_keys(kind, rules, Shape::One) {
        keys.push(field.usually(""));
    }
    GROUPS
        .iter()
        .map(|group| GroupFields {
            key: group.key,
            noun: group.noun,
            keys: keys.clone(),
        })
        .collect()
}

fn campaign_keys() -> Vec<FormField> {
    let defaults = Campaign::default();
    campaign::KEYS
        .iter()
        .map(|key| FormField::for_key(key, defaults.get(key), Shape::Many).main())
        .collect()
}

fn cast_groups(rules: &Rules) -> Vec<GroupFields> {
    let mut groups = Vec::new();
    for &role in CastList::ALL {
        let mut keys = Vec::from_iter(keys::keys(role).iter().map(|key| cast_field(role, key)));
        if role == CastList::Skills {
            keys.extend(house_rows(rules, Shape::One));
        }
        groups.push(GroupFields {
            key: role.word(),
            noun: role.noun(),
            keys,
        });
    }
    groups
}

fn cast_field(role: CastList, key: &str) -> FormField {
    let shape = if LISTS_OF_NAMES.contains(&key) {
        Shape::Many
    } else {
        Shape::One
    };
    if let Some(help) = keys::help(key) {
        let field = FormField::new(key, help, shape);
        return match key {
            "wants" => field.main(),
            "teaches" => field.main().usually("every skill"),
            _ => field,
        };
    }
    let Some(training_key) = training::KEYS.iter().find(|known| known.name() == key) else {
        return FormField::new(key, "Its name", Shape::Text).main();
    };
    // A character with no Training value does not teach.
    let default = if role == CastList::Party && key == "training_value" {
        Value::Empty
    } else {
        Training::default().get(training_key)
    };
    let mut field = FormField::for_key(training_key, default, shape);
    // It sets a skill's price, so its default must be seen.
    field.is_main |= key == "unskilled_use";
    field
}
