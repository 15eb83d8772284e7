//! What the workbench's forms do to a scenario, and what they are told of it.

use serde_json::{Value, json};

use crate::bench::*;
use crate::desk::*;

const SCENARIO: &str = r#"[[training]]
teachers = [{ label = "Ada", training_value = 14 }, { label = "Ada, the elder" }, { label = "Bo" }]

[[training]]
modifier = 5

[[campaign]]
adventures = 2
award = 2
downtime = "2w"
skills = [{ label = "stealth" }, { label = "lore, ancient" }]
party = [
  { label = "soldier", wants = ["Stealth", "lore, ancient"] },
  { label = "thief", knows = "stealth +3", training_value = 9 },
]
teachers = [{ label = "sage", teaches = ["lore, ancient"] }]

[[target]]
name = "easy"
study = "training"
figure = "success_rate"
where = { teacher = ["Ada", "Bo"] }
minus.teacher = "Ada, the elder"
min = 0

[[target]]
study = "training-2"
figure = "success_rate"
min = 0
"#;

fn started(scenario: &str) -> (Desk, Bench) {
    let desk = Desk::with(scenario);
    let bench = Bench::on(&desk, "s.toml");
    (desk, bench)
}

/// Types a text into a field, a key at a time.
fn type_in(bench: &Bench, path: &str, text: &str, shape: &str) -> Value {
    let mut view = Value::Null;
    for typed in (0..=text.len()).map(|length| &text[..length]) {
        let mut action = set("scenario", path, typed, shape);
        action["typing"] = format!("{path} {text}").into();
        view = bench.change(action);
    }
    view
}

#[test]
fn what_is_typed_and_taken_back_leaves_no_trace_and_a_comma_is_never_guessed_at() {
    let (_desk, bench) = started(SCENARIO);
    for typed in ["1", "15", "1", ""] {
        let mut action = set("scenario", "training 1 fee", typed, "many");
        action["typing"] = "a fee".into();
        bench.change(action);
    }
    assert_eq!(text_of(&bench.view(), "scenario"), SCENARIO);

    let unsure = type_in(&bench, "campaign 0 wait_cost", "5,10", "decimals");
    says(
        unsure["reply"]["message"].as_str().unwrap(),
        &["two values or one?"],
    );
    assert_eq!(text_of(&unsure, "scenario"), SCENARIO);
}

#[test]
fn a_spreadsheets_mappings_outlast_a_new_copy() {
    let (desk, bench) = started("[[training]]\n[[target]]\nfigure = 'success_rate'\nmin = 0\n");
    let bring = |total: u32| {
        let csv = format!("Name,Lehrwert,Ort\nAda,{total},Rom\n");
        let brought = bench.ask("POST", "/api/bring/lehrer.csv", csv.as_bytes()).1;
        let name = serde_json::from_str::<Value>(&brought).unwrap()["name"].clone();
        bench.change(edit(
            "scenario",
            "training 0 teachers",
            json!({ "do": "use-roster", "file": name }),
        ))
    };
    bring(10);

    bench.change(set(
        "scenario",
        "training 0 teachers.columns.lehrwert",
        "training_value",
        "text",
    ));
    is(&bench.targets()[0]["value"], 0.7);
    assert!(bring(13)["fault"].is_null());
    is(&bench.targets()[0]["value"], 0.8);

    let before = bench.post("pulse", json!({}));
    desk.write("lehrer-2.csv", "Name,Lehrwert,Ort\nAda,8,Rom\n");
    assert_ne!(bench.post("pulse", json!({})), before);
    is(&bench.targets()[0]["value"], 0.55);
}
