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

fn remove(role: &str, path: &str, with_dependents: bool) -> Value {
    let mut action = edit(role, path, json!({ "do": "remove" }));
    action["with_dependents"] = with_dependents.into();
    action
}

#[test]
fn a_rename_carries_its_references_and_takes_no_others_on_its_way() {
    let (_desk, bench) = started(SCENARIO);
    for (path, name, wanted) in [
        (
            "training 0 teachers 2 label",
            "Ada II",
            SCENARIO.replace("\"Bo\"", "\"Ada II\""),
        ),
        (
            "training 0 teachers 1 label",
            "Cy",
            SCENARIO.replace("Ada, the elder", "Cy"),
        ),
        (
            "campaign 0 skills 0 label",
            "sneak",
            SCENARIO
                .replace("stealth", "sneak")
                .replace("Stealth", "sneak"),
        ),
        (
            "campaign 0 skills 1 label",
            "stealthy",
            SCENARIO.replace("lore, ancient", "stealthy"),
        ),
    ] {
        let view = type_in(&bench, path, name, "text");
        assert_eq!(text_of(&view, "scenario"), wanted);
        assert!(view["fault"].is_null(), "{}", view["fault"]);
        assert_eq!(
            text_of(&bench.change(json!({ "do": "undo" })), "scenario"),
            SCENARIO
        );
    }
    let before = bench.targets();
    type_in(&bench, "training 1 name", "training and more", "text");
    assert_eq!(bench.targets(), before);
}

#[test]
fn a_removal_says_what_depends_on_it_and_then_takes_that_along() {
    let (_desk, bench) = started(SCENARIO);
    for (path, dependents) in [
        ("training 0", json!(["the target \"easy\""])),
        ("training 1", json!(["target 2"])),
        (
            "training 0 teachers 0",
            json!(["its place in the target \"easy\""]),
        ),
        ("training 0 teachers 1", json!(["the target \"easy\""])),
        (
            "campaign 0 skills 1",
            json!([
                "its place in what soldier wants",
                "its place in what sage teaches"
            ]),
        ),
    ] {
        let asked = bench.change(remove("scenario", path, false));
        assert_eq!(asked["reply"]["dependents"], dependents, "{path}");
        assert_eq!(text_of(&asked, "scenario"), SCENARIO);
        let view = bench.change(remove("scenario", path, true));
        assert!(view["fault"].is_null(), "{path}: {}", view["fault"]);
        match path {
            "training 0" => assert_eq!(bench.targets()[0]["value"], 0.2875),
            "campaign 0 skills 1" => says(text_of(&view, "scenario"), &["teaches = \"none\""]),
            _ => {}
        }
        bench.change(json!({ "do": "undo" }));
    }

    bench.change(set("rules", "chart.house.manual", "-2", "one"));
    bench.change(set("scenario", "training 1 house.manual", "true", "many"));
    let asked = bench.change(remove("rules", "chart.house.manual", false));
    assert_eq!(
        asked["reply"]["dependents"],
        json!(["its use in training-2"])
    );
    assert_eq!(
        text_of(
            &bench.change(remove("rules", "chart.house.manual", true)),
            "scenario"
        ),
        SCENARIO
    );
}

#[test]
fn a_name_that_a_log_holds_is_not_changed_in_silence() {
    let desk = Desk::with(&SCENARIO.replace("award = 2", "award = 2\nlog = 'log.csv'"));
    desk.write("log.csv", "adventure,character\n1,thief\n");
    let bench = Bench::on(&desk, "s.toml");
    let asked = bench.change(remove("scenario", "campaign 0 party 1", false));
    says(&asked["reply"]["dependents"].to_string(), &["log.csv"]);
    let renamed = bench.change(set("scenario", "campaign 0 party 1 label", "rogue", "text"));
    says(
        renamed["reply"]["remark"].as_str().unwrap(),
        &["log.csv still has the old name"],
    );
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

    let view = type_in(
        &bench,
        "campaign 0 party 0 wants",
        "lore, ancient, stealth",
        "many",
    );
    says(
        text_of(&view, "scenario"),
        &["wants = [\"lore, ancient\", \"stealth\"]"],
    );
    let view = type_in(&bench, "target 0 where.teacher", "Ada, the elder", "many");
    says(
        text_of(&view, "scenario"),
        &["teacher = \"Ada, the elder\" }"],
    );
}

#[test]
fn a_spreadsheets_headings_are_shown_and_its_mappings_outlast_a_new_copy() {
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
    let view = bring(10);
    let roster = &view["rosters"][r#"["training",0,"teachers"]"#];
    assert_eq!(roster["is_copy"], true);
    let columns = roster["header"]["columns"].as_array().unwrap().iter();
    let headings: Vec<_> = columns
        .map(|column| json!([column["heading"], column["is_in_doubt"]]))
        .collect();
    assert_eq!(
        json!(headings),
        json!([["Name", false], ["Lehrwert", true], ["Ort", false]])
    );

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

#[test]
fn no_error_sends_a_forms_user_to_a_flag_or_to_toml() {
    let (desk, bench) = started("[[training]]");
    desk.write("odd.csv", "Name,Lehrwert\nAda,10");
    desk.write("house.csv", "Name,Training value,house.manual\nAda,10,yes");
    desk.write("slip.csv", "Adventure,Character,Skil\n1,b,a");
    let campaign = "[[campaign]]\nadventures = 2\naward = 2\ndowntime = '1w'\n";
    let cast = format!("{campaign}skills = [{{ label = 'a' }}]\nparty = [{{ label = 'b' }}]\n");
    for scenario in [
        "title = 'nothing'",
        "attempts = 2\n[[training]]",
        "[[training]]\ntraining_value = 'x'",
        "[[training]]\ntrials = 5",
        "[[training]]\ndice.mishap = [1]",
        "[[campaign]]\nplots = [{}]",
        "[[training]]\nteacher_adds = 0",
        "[[training]]\nhouse.manual = true",
        "[[training]]\nmethod = 'time'",
        "[[training]]\nteachers = 'odd.csv'",
        "[[training]]\nteachers = 'house.csv'",
        "[[training]]\nteachers = 'gone.csv'",
        "[[training]]\nfee = [1, 2]\nteachers = [{ fee = 1 }]",
        "[[lessons]]\nteachers = [{ level = 80 }]",
        "[[routine]]\ngoal = 3",
        "[[training]]\n[[target]]\nmin = 1",
        "[[training]]\n[[target]]\nfigure = 'cost'",
        "[[training]]\n[[target]]\nfigure = 'cost'\nmin = 1\nshare_below = 1\nof = 'every'",
        "[[practice]]\n[[target]]\nfigure = 'weeks'\nmin = 1",
        "[[campaign]]",
        campaign,
        &format!("{campaign}skills = [{{}}]\nparty = [{{ label = 'b' }}]"),
        &format!("{cast}teachers = [{{ label = 'c', teaches = 'z' }}]"),
        &format!("{cast}log = [{{ adventure = 9, character = 'b' }}]"),
        &format!("{cast}log = 'slip.csv'"),
    ] {
        let mut fault = bench.put(scenario)["fault"].take();
        if fault.is_null() {
            fault = bench.live("figures").1["fault"].take();
        }
        let message = fault["message"]
            .as_str()
            .unwrap_or_else(|| panic!("{scenario}"));
        println!("{message}");
        for terminal in ["--", "[[", " = ", "_", "os error", "tutelage "] {
            assert!(!message.contains(terminal), "{scenario}\n{message}");
        }
    }
}

#[test]
fn a_form_is_told_every_fault_of_a_header() {
    let (desk, bench) = started("[[training]]");
    desk.write("two.csv", "Name,house.manual,Trainig value\nAda,yes,10");
    let view = bench.put("[[training]]\nteachers = 'two.csv'");
    says(
        view["fault"]["message"].as_str().unwrap(),
        &[
            "under Rules, House rows",
            "\"Trainig value\"",
            "Choose what each column is",
        ],
    );
}

#[test]
fn the_skills_that_a_cast_names_are_added_at_once_but_for_a_likely_slip() {
    let (_desk, bench) = started(
        r#"[[campaign]]
adventures = 2
award = 2
downtime = "2w"
skills = [{ label = "stealth" }]
party = [{ label = "Quin", wants = "lock picking; First Aid", knows = "dodge +2" }]
teachers = [{ label = "Nan", teaches = "first aid, lock pickng" }]
"#,
    );
    let missing = &bench.view()["fault"]["missing_skill"];
    assert_eq!(missing["list"], json!(["campaign", 0, "skills"]));
    let action = json!({ "do": "add-missing-skills" });
    let view = bench.change(edit("scenario", "campaign 0 skills", action));
    let values = &view["scenario"]["values"];
    let labels = (0..).map_while(|row| {
        values[json!(["campaign", 0, "skills", row, "label"]).to_string()].as_str()
    });
    assert_eq!(
        Vec::from_iter(labels),
        ["stealth", "lock picking", "First Aid", "dodge"]
    );
    assert_eq!(view["fault"]["missing_skill"]["label"], "lock pickng");
}
