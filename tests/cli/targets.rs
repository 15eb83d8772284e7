//! Design targets, through `check`, `tune` and `run`.

use serde_json::json;

use crate::desk::*;

fn target(lines: &str) -> String {
    format!("\n[[target]]\nfigure = \"success_rate\"\n{lines}\n")
}

#[test]
fn a_bound_that_is_just_reached_is_met() {
    let study = "[[training]]\ncommitted = [true, false]".to_owned();
    let gain = target(
        "where = { committed = true }\nminus = { committed = false }\nmin = \"10%\"\nmax = 0.1",
    );
    let desk = Desk::with(
        &(study + &gain + &target("of = \"every\"\nmin = 0.75") + &target("min = 0.75")),
    );
    let checked = desk.json_exiting(1, "check s.toml");
    assert_eq!(
        json!([0, 1, 2].map(|index| checked["targets"][index]["passed"].clone())),
        json!([true, false, true])
    );
    is(&checked["targets"][1]["value"], 0.7);
    says(
        &desk.exits(1, "check s.toml"),
        &["each at least 75% 70% MISSED", "1 of 3 targets missed"],
    );
    says(
        &desk.ok("run s.toml --exact --no-plots"),
        &["1 of 3 targets missed"],
    );
    assert_eq!(desk.rows("output/s/targets.csv")[1]["passed"], "false");
}

#[test]
fn a_target_that_matches_nothing_is_an_error() {
    Desk::with(&("[[training]]".to_owned() + &target("where = { training_value = 3 }\nmin = 0.5")))
        .refuses("check s.toml", &["matches no ok setup", "s.toml:2"]);
    Desk::with("[[training]]").refuses("check s.toml", &["[[target]]"]);
}

#[test]
fn check_passes_under_the_tuned_rules_and_earlier_house_rules_survive() {
    let desk = Desk::copy_of("scenarios");
    desk.exits(1, "check balance.toml");
    for flags in [
        "",
        "--rules rules/eternity.toml --rules rules/good-manual.toml",
    ] {
        let tuned = desk.json(&format!("tune balance.toml {flags} --out o"));
        assert!(tuned["found"] == true && tuned["distance"].as_i64().unwrap() > 0);
        desk.ok("check balance.toml --rules o/tuned-rules.toml");
    }
    says(
        &desk.read("o/tuned-rules.toml"),
        &["dice.mishap = [1]", "good_manual = -2"],
    );
}

#[test]
fn only_the_free_rows_move() {
    let desk = Desk::with(&("[[training]]\nteacher_adds = 1".to_owned() + &target("min = 0.7")));
    let tuned = desk.json("tune s.toml --free one_add --no-plots");
    assert_eq!(
        (&tuned["changes"], &tuned["distance"]),
        (&json!({ "one_add": 0 }), &json!(2))
    );
    assert_eq!(
        desk.json("tune s.toml --no-plots")["alternatives"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    desk.exits(1, "tune s.toml --free one_add --max-change 1 --no-plots");
    desk.refuses(
        "tune s.toml --free comitted",
        &["did you mean \"committed\""],
    );
}

#[test]
fn a_conflict_names_only_the_targets_in_it_and_leaves_no_stale_rules() {
    let study = "[[training]]".to_owned()
        + &target("name = \"easy\"\nmin = 0.8")
        + &target("name = \"bystander\"\nmin = 0.1");
    let desk = Desk::with(&study);
    desk.ok("tune s.toml --out o");
    desk.write("s.toml", study + &target("name = \"hard\"\nmax = 0.5"));
    says(
        &desk.exits(1, "tune s.toml --out o"),
        &["It is certain", "\"easy\" and \"hard\" cannot both be met"],
    );
    assert!(!desk.path("o/tuned-rules.toml").exists());
}

#[test]
fn a_near_miss_shows_enough_digits_to_be_seen() {
    let desk = Desk::with(&("[[training]]\nmodifier = 8".to_owned() + &target("min = \"13.04%\"")));
    says(
        &desk.exits(1, "check s.toml"),
        &["at least 13.04% 13% MISSED"],
    );
}

#[test]
fn a_wider_search_is_advised_only_where_it_helps() {
    let hard = "[[training]]\nmodifier = 12".to_owned();
    let desk = Desk::with(&(hard.clone() + &target("min = 0.7")));
    let said = desk.exits(1, "tune s.toml --no-plots");
    let advised = said
        .split_once("raise --max-change to ")
        .unwrap()
        .1
        .split_once(':')
        .unwrap()
        .0;
    desk.ok(&format!("tune s.toml --no-plots --max-change {advised}"));
    desk.write(
        "s.toml",
        hard + &target("min = 0.61") + &target("max = 0.6"),
    );
    assert!(
        !desk
            .exits(1, "tune s.toml --no-plots")
            .contains("--max-change")
    );
}
