//! The workbench's draft: what a restart opens, and saving.

use serde_json::{Value, json};

use crate::bench::*;
use crate::desk::*;

const SCENARIO: &str = "[[training]]\n[[target]]\nfigure = 'success_rate'\nmin = 0.5\n";

fn save(role: &str) -> Value {
    json!({ "do": "save", "role": role })
}

fn open_names(view: &Value) -> Value {
    json!([
        view["files"]["scenario"]["name"],
        view["files"]["rules"]["name"]
    ])
}

#[test]
fn a_restart_opens_what_was_open_last() {
    let desk = Desk::new();
    let first = Bench::on(&desk, "");
    first.change(set("rules", "chart.base", "9", "one"));
    first.change(set("scenario", "title", "Ours", "text"));
    first.change(json!({ "do": "pin", "name": "A" }));
    first.change(json!({ "do": "keep", "key": "dice", "value": [7] }));
    first.change(save("rules"));
    let before = first.change(save("scenario"));
    drop(first);

    let again = Bench::on(&desk, "");
    let view = again.view();
    for part in ["files", "pins", "entries"] {
        assert_eq!(view[part], before[part]);
    }
    // The shipped scenario does not take the name of the saved one.
    let shipped =
        json!({ "do": "open", "role": "scenario", "choice": { "shipped": "balance.toml" } });
    assert_eq!(
        open_names(&again.change(shipped)),
        json!(["balance-2.toml", "house-rules.toml"])
    );
}

#[test]
fn rules_that_are_named_at_the_start_are_never_passed_over() {
    let desk = Desk::with(&format!("rules.chart.base = 5\n{SCENARIO}"));
    desk.write("r.toml", "chart.base = 11");
    Bench::on(&desk, "s.toml").change(set("rules", "chart.base", "2", "one"));
    for flags in [
        "--rules r.toml",
        "--set chart.base=8",
        "--rules r.toml --set chart.one_distracted=1",
    ] {
        let bench = Bench::on(&desk, &format!("s.toml {flags}"));
        let checked: Value =
            serde_json::from_str(&desk.run(&format!("check s.toml {flags} --json")).out).unwrap();
        assert_eq!(bench.targets(), checked["targets"], "{flags}");
        assert_eq!(bench.view()["set_aside"], json!(["house-rules.toml"]));
    }
}

#[test]
fn a_file_that_is_changed_or_deleted_outside_says_what_differs() {
    let desk = Desk::with(SCENARIO);
    let bench = Bench::on(&desk, "s.toml");
    desk.write("s.toml", SCENARIO.replace("0.5", "0.6"));
    let differences = json!({ "here": ["4: min = 0.5"], "there": ["4: min = 0.6"] });
    assert_eq!(bench.view()["followed"]["differences"], differences);

    bench.change(set("scenario", "target 0 min", "0.7", "one"));
    desk.write("s.toml", SCENARIO);
    let differences = json!({ "here": ["4: min = 0.7"], "there": ["4: min = 0.5"] });
    assert_eq!(
        bench.view()["files"]["scenario"]["differences"],
        differences
    );
    std::fs::remove_file(desk.path("s.toml")).unwrap();
    assert_eq!(bench.view()["files"]["scenario"]["state"], "missing");
}

#[test]
fn rules_saved_under_a_new_name_give_the_same_figures() {
    let desk = Desk::new();
    desk.write("game/s.toml", format!("rules = '../old.toml'\n{SCENARIO}"));
    desk.write("old.toml", "chart.base = 12\n");
    let bench = Bench::on(&desk, "");
    let view = bench
        .change(json!({ "do": "open", "role": "scenario", "choice": { "file": "game/s.toml" } }));
    assert_eq!(open_names(&view), json!(["game/s.toml", "old.toml"]));
    bench.change(set("rules", "chart.base", "", "one"));
    let before = bench.targets();
    is(&before[0]["value"], 0.7);

    bench.change(json!({ "do": "save", "role": "rules", "name": "new.toml" }));
    bench.change(save("scenario"));
    assert_eq!(desk.json("check game/s.toml")["targets"], before);
    assert_eq!(desk.read("old.toml"), "chart.base = 12\n");
}

#[test]
fn saving_keeps_a_byte_order_mark_and_line_ends() {
    let desk = Desk::with("\u{feff}[[training]]\r\n");
    let bench = Bench::on(&desk, "s.toml");
    bench.put("[[training]]\nfee = 1\n");
    bench.change(set("scenario", "training 0 attempts", "2", "many"));
    assert_eq!(
        bench.change(save("scenario"))["files"]["scenario"]["state"],
        "saved"
    );
    assert_eq!(
        desk.read("s.toml"),
        "\u{feff}[[training]]\r\nfee = 1\r\nattempts = 2\r\n"
    );
}

#[test]
fn a_file_that_another_program_has_locked_is_left_alone_and_the_work_is_kept() {
    let desk = Desk::with(SCENARIO);
    let bench = Bench::on(&desk, "s.toml");
    bench.change(set("scenario", "title", "Ours", "text"));
    let other_program = std::fs::File::open(desk.path("s.toml")).unwrap();
    other_program.lock().unwrap();
    let view = bench.change(save("scenario"));
    let message = view["reply"]["message"].as_str().unwrap();
    assert!(
        message.contains("s.toml") && !message.contains("os error"),
        "{message}"
    );
    assert_ne!(view["files"]["scenario"]["state"], "saved");
    drop(other_program);
    assert_eq!(desk.read("s.toml"), SCENARIO);
    assert_eq!(
        bench.change(save("scenario"))["files"]["scenario"]["state"],
        "saved"
    );
}

#[test]
fn a_change_that_is_sent_again_after_a_restart_is_made_once() {
    let desk = Desk::with(SCENARIO);
    let mut change = edit(
        "scenario",
        "training 0 teachers",
        json!({ "do": "add", "values": {} }),
    );
    for _ in 0..2 {
        let bench = Bench::on(&desk, "s.toml");
        change["seen"] = bench.view()["revision"].clone();
        change["id"] = "the same".into();
        change["tab"] = "a tab".into();
        assert_eq!(
            text_of(&bench.post("change", change.clone()), "scenario")
                .matches("{}")
                .count(),
            1
        );
    }
}

#[test]
fn a_text_typed_in_an_outdated_tab_is_kept_apart() {
    let desk = Desk::with(SCENARIO);
    let bench = Bench::on(&desk, "s.toml");
    let seen = bench.view();
    let current = bench.change(set("scenario", "title", "Ours", "text"));
    let view = bench.change_as(
        "another",
        &seen,
        json!({ "do": "type", "role": "scenario", "text": "[[lessons]]" }),
    );
    assert_eq!(view["files"], current["files"]);
    let open =
        json!({ "do": "open", "role": "scenario", "choice": { "file": view["set_aside"][0] } });
    assert_eq!(text_of(&bench.change(open), "scenario"), "[[lessons]]");
}

#[test]
fn two_workbenches_in_one_folder_lose_none_of_each_others_work() {
    let desk = Desk::with(SCENARIO);
    desk.write("t.toml", SCENARIO);
    let benches = ["s.toml", "t.toml"].map(|name| (name, Bench::on(&desk, name)));
    for title in ["one", "two"] {
        for (name, bench) in &benches {
            let view = bench.change(set("scenario", "title", &format!("{name} {title}"), "text"));
            assert_eq!(view["files"]["scenario"]["name"], *name);
        }
    }
    drop(benches);
    for name in ["s.toml", "t.toml"] {
        says(
            text_of(&Bench::on(&desk, name).view(), "scenario"),
            &[&format!("{name} two")],
        );
    }
}

#[test]
fn a_draft_that_cannot_be_read_is_put_aside_and_a_stored_one_opens() {
    let desk = Desk::new();
    desk.write(DRAFT, "{ \"files\": \"from a later version\"");
    assert!(Bench::on(&desk, "").view()["fault"].is_null());
    says(
        &desk.read("unreadable-draft.json"),
        &["from a later version"],
    );

    desk.write(
        DRAFT,
        std::fs::read(in_project("tests/promises/draft.json")).unwrap(),
    );
    let view = Bench::on(&desk, "").view();
    says(text_of(&view, "scenario"), &["An evening's work"]);
    says(text_of(&view, "rules"), &["chart.base = 7"]);
    assert_eq!(
        json!([view["pins"], view["set_aside"]]),
        json!([["A"], ["scenario.toml"]])
    );
}

#[test]
fn a_rules_file_with_a_mistake_is_listed_with_it() {
    let desk = Desk::new();
    desk.write("slip.toml", "[chart]\nbase = 'hard'");
    desk.write("broken.toml", "chart.base = = 8");
    desk.write("Cargo.toml", "[package]\nname = 'other'");
    let listed = Bench::on(&desk, "").post("files", json!({}));
    assert_eq!(listed["scenario"]["file"], json!([]));
    let rules = listed["rules"]["file"].to_string();
    says(
        &rules,
        &["broken.toml, with a mistake", "slip.toml, with a mistake"],
    );
}
