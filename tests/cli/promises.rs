//! What users stored with a release, and what their programs read, in `tests/promises`.
//!
//! Those files are never regenerated. Later versions may add fields and columns, but must still give
//! these, with these exact figures. Simulated figures are promised only by name.

use std::time::{Duration, SystemTime};

use serde_json::Value;

use crate::desk::*;

const FOLDERS: [&str; 2] = ["tests/promises", "tests/promises/campaigns"];
/// Sentences may be reworded.
const PROSE: [&str; 6] = ["advice", "reason", "findings", "label", "setup", "change"];

#[track_caller]
fn holds(found: &Value, promised: &Value, at: &str) {
    match promised {
        Value::Object(fields) => {
            for (key, promised) in fields {
                let found = found
                    .get(key)
                    .unwrap_or_else(|| panic!("{at}: {key} is gone"));
                if !PROSE.contains(&key.as_str()) {
                    holds(found, promised, &format!("{at}.{key}"));
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{at}");
            for (index, promised) in items.iter().enumerate() {
                holds(&found[index], promised, &format!("{at}[{index}]"));
            }
        }
        Value::Number(figure) => assert!(
            close(found.as_f64().unwrap(), figure.as_f64().unwrap()),
            "{at}: {found} was {figure}"
        ),
        _ => assert_eq!(found, promised, "{at}"),
    }
}

fn table_holds(desk: &Desk, found: &str, promised: &str) {
    let found = desk.rows(found);
    let promised = desk.rows(promised);
    assert_eq!(found.len(), promised.len());
    for (found, promised) in found.iter().zip(&promised) {
        for (head, cell) in promised {
            let simulated = promised.contains_key(&format!(
                "{}_exact",
                head.trim_end_matches("_low").trim_end_matches("_high")
            ));
            // Look-ahead's play may improve, so its figures may move, and its total cost may fall.
            let is_advice = promised
                .get("strategy")
                .is_some_and(|name| name == "look-ahead");
            let may_move = is_advice && head.ends_with("_exact");
            match cell.parse::<f64>() {
                Ok(cost) if is_advice && head == "total_cost_exact" => {
                    assert!(number(found, head) <= cost + 1e-9, "{found:?}")
                }
                _ if simulated || may_move || head == "plan" => {
                    assert_eq!(found[head].is_empty(), cell.is_empty(), "{head}")
                }
                Ok(figure) => assert!(close(number(found, head), figure), "{head}: {found:?}"),
                Err(_) => assert_eq!(&found[head], cell, "{head}"),
            }
        }
    }
}

#[test]
fn commands_keep_their_statuses_json_and_csv() {
    for folder in FOLDERS {
        commands_hold(&Desk::copy_of(folder));
    }
}

fn commands_hold(desk: &Desk) {
    let promised: Vec<Value> = serde_json::from_str(&desk.read("commands.json")).unwrap();
    for promise in &promised {
        let command = promise["command"].as_str().unwrap();
        let ran = desk.run(command);
        assert_eq!(
            promise["status"],
            ran.status.unwrap(),
            "{command}: {}",
            ran.err
        );
        if let Some(json) = promise.get("json") {
            holds(&serde_json::from_str(&ran.out).unwrap(), json, command);
        }
    }
    for name in desk.files("tables").into_keys() {
        table_holds(desk, &format!("o/{name}"), &format!("tables/{name}"));
    }
}

#[test]
fn a_stored_run_toml_opens_whole() {
    let desk = Desk::copy_of("tests/promises");
    desk.ok("run stored/run.toml --no-plots --out o");
    for name in ["pairs", "practice", "lessons", "targets"] {
        table_holds(
            &desk,
            &format!("o/{name}.csv"),
            &format!("tables/{name}.csv"),
        );
    }
}

#[test]
fn a_stored_campaign_and_its_workbook_open_whole() {
    let desk = Desk::copy_of(FOLDERS[1]);
    desk.ok("run stored/run.toml --no-plots --out o");
    for name in desk.files("tables").into_keys() {
        table_holds(&desk, &format!("o/{name}"), &format!("tables/{name}"));
    }
}

#[test]
fn stored_logs_open_whole_and_are_recorded_in() {
    commands_hold(&Desk::copy_of("tests/promises/logs"));
}

#[test]
fn a_stored_output_folder_is_replaced_and_loses_no_edit() {
    let desk = Desk::copy_of("tests/promises/folder");
    let stored = desk.files("results");
    // Its lists have no checksums, so only the times tell an edit, and Git does not keep those.
    let written_at = SystemTime::now() - Duration::from_secs(3600);
    for name in stored.keys() {
        desk.set_modified(&format!("results/{name}"), written_at);
    }
    let edited = ["lessons.csv", "run.toml", "sheet.md", "tuned-rules.toml"];
    for name in edited {
        let path = format!("results/{name}");
        desk.write(&path, desk.read(&path) + "# Mine\n");
    }
    let before = desk.files("results");

    let without_lessons = desk.read("scenario.toml").replace("[[lessons]]", "");
    desk.write("scenario.toml", without_lessons);
    for _ in 0..2 {
        desk.ok("run scenario.toml --trials 200 --no-plots --xlsx --out results");
        desk.ok("tune scenario.toml --free base --max-change 8 --no-plots --out results");
        desk.ok("sheet --format markdown --out results");
    }
    let mut after = desk.files("results");
    for name in edited {
        let kept = after.remove(&name.replace('.', " (edited)."));
        assert_eq!(kept.as_ref(), Some(&before[name]), "{name}");
    }
    assert!(after.keys().all(|name| !name.contains("edited")));
    assert!(!after.contains_key("lessons.csv"));
    assert_eq!(desk.rows("results/pairs.csv")[0]["trials"], "200");
}

#[test]
fn stored_casts_and_rules_with_the_levers_open_whole() {
    let desk = Desk::copy_of("tests/promises/casts");
    // As it was written; as that release repeated it; and as today's repeats that.
    for (scenario, out) in [
        ("scenario.toml", "a"),
        ("stored/run.toml", "b"),
        ("b/run.toml", "c"),
    ] {
        desk.ok(&format!("run {scenario} --no-plots --out {out}"));
        for name in desk.files("tables").into_keys() {
            table_holds(&desk, &format!("{out}/{name}"), &format!("tables/{name}"));
        }
        assert_eq!(
            desk.read(&format!("{out}/together.csv")),
            desk.read("a/together.csv")
        );
    }
}

#[test]
fn stored_columns_of_fees_are_still_notes() {
    let desk = Desk::copy_of("tests/promises/fees");
    let printed = desk.ok("run scenario.toml --no-plots --out o");
    says(&printed, &["Not used", "Fees", "Fee (gp)"]);
    for name in desk.files("tables").into_keys() {
        table_holds(&desk, &format!("o/{name}"), &format!("tables/{name}"));
    }
}

#[test]
fn a_stored_run_whose_fees_are_bare_numbers_gives_its_figures() {
    let desk = Desk::copy_of("tests/promises/fees");
    // As that release repeated it, and as today's repeats that.
    for (scenario, out) in [("stored/run.toml", "a"), ("a/run.toml", "b")] {
        desk.ok(&format!("run {scenario} --no-plots --out {out}"));
        for name in ["bare.csv", "alone.csv"] {
            table_holds(&desk, &format!("{out}/{name}"), &format!("stored/{name}"));
        }
    }
}
