//! The planner page as one file: its template, with the style, the script and the tables in it.

use serde_json::json;

use super::preview::Preview;
use super::rules::{assumptions, house_rules};
use super::script_data::{self, ScriptData};
use crate::analysis::planner::{MODIFIERS, PlannerTables, TRAINING_VALUES};
use crate::document::interactive_page::InteractivePage;

/// The page says that it is one, so that a new one replaces nothing else.
pub const SIGNATURE: &str = "<meta name=\"generator\" content=\"Tutelage planner\">";

/// The script's modules. Each imports only from those before it.
const MODULES: [&str; 7] = [
    include_str!("tables.js"),
    include_str!("form.js"),
    include_str!("lookup.js"),
    include_str!("plot.js"),
    include_str!("working.js"),
    include_str!("advice.js"),
    include_str!("link.js"),
];

pub fn page(planner: &PlannerTables<'_>) -> InteractivePage {
    let rules = planner.rules;
    let house_rules = house_rules(rules);
    let title = if house_rules.is_empty() {
        "How long should we train?"
    } else {
        "How long should we train, under our house rules?"
    };
    // With no "<" in the data, nothing in it can end its script element.
    let data = json!(ScriptData::of(planner)).to_string();
    let data = data.replace('<', "\\u003c");
    let context = json!({
        "title": title,
        "signature": SIGNATURE,
        "planner_style": include_str!("planner.css"),
        "planner_script": script(),
        "data": data,
        "preview": Preview::of(rules),
        "house_rows": script_data::house_rows(rules),
        "training_values": { "min": TRAINING_VALUES.start(), "max": TRAINING_VALUES.end() },
        "modifiers": { "min": MODIFIERS.start(), "max": MODIFIERS.end() },
        "house_rules": house_rules,
        "assumptions": assumptions(rules),
    });
    InteractivePage {
        template: include_str!("planner.html"),
        context,
    }
}

/// The modules joined into one, since the page is one file. So each import must fit on one line,
/// and no two modules may declare the same name.
fn script() -> String {
    MODULES
        .iter()
        .flat_map(|module| module.split_inclusive('\n'))
        .filter(|line| !line.starts_with("import "))
        .collect()
}
