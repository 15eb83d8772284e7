//! `tutelage trace`, with dice that are given and dice from a seed.

use serde_json::json;

use crate::desk::*;

#[test]
fn the_worked_example_fails_on_a_13() {
    let desk = Desk::new();
    let command = format!("trace training {WORKED} --committed --length 2w --rolls 13");
    let trace = desk.json(&command);
    let attempt = &trace["attempts"][0];
    assert_eq!(attempt["skill_total"], 12);
    assert_eq!(attempt["difficulty"], 13);
    assert_eq!(attempt["success"], false);
    assert_eq!(trace["cost"], 10);
    assert_eq!(trace["learned"], true);
    let said = desk.ok(&command);
    assert!(said.starts_with("Failure. The student buys the skill for 10 possibilities"));
    says(&said, &["a total of 12", "fails difficulty 13"]);
}

#[test]
fn a_rated_teacher_rolls_again_on_20_and_an_ord_does_not() {
    let desk = Desk::new();
    for (flags, total, bonus) in [
        ("--rolls 10,20,3", 33, 10),
        ("--teacher-type ord --rolls 10,20", 30, 9),
    ] {
        let attempt = &desk.json(&format!("trace training {flags}"))["attempts"][0];
        assert_eq!(attempt["die_total"], total);
        assert_eq!(attempt["bonus"], bonus);
    }
}

#[test]
fn the_possibilitys_die_counts_as_at_least_10() {
    says(
        &Desk::new().ok("trace training --teacher-spends --rolls 2,4"),
        &["counts as 10", "Die total 12", "taught price"],
    );
}

#[test]
fn rolls_that_do_not_fit_are_refused() {
    let desk = Desk::new();
    desk.refuses("trace training --rolls 10", &["too few"]);
    desk.refuses(
        "trace training --teacher-type ord --rolls 10,20,3",
        &["too many"],
    );
    desk.refuses("trace training --rolls 21", &["only 1 to 20"]);
    desk.refuses("trace training --rolls x", &["--rolls", "\"x\""]);
}

#[test]
fn the_sheet_changes_as_the_rules_say() {
    let desk = Desk::new();
    let sheets = |command: &str| {
        desk.json(command)["changes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|change| change["sheet"].clone())
            .collect::<Vec<_>>()
    };
    let by_use = json!([
        ["41", "1/8", "5"],
        ["41", "1/4", "10"],
        ["41", "1/2", "20"],
        ["41", "0", "41"]
    ]);
    assert_eq!(
        json!(sheets("trace practice --rolls 4,5,5,99,10,20")),
        by_use
    );
    assert_eq!(
        json!(sheets("trace lessons --student-level 39 --rolls 30,30,29")),
        json!([["0", "40", "40"], ["41", "0", "41"]])
    );
}

#[test]
fn a_seed_repeats_its_trial() {
    let desk = Desk::new();
    let trace = |seed: u32| desk.ok(&format!("trace practice --seed {seed}"));
    let first = trace(5);
    assert_eq!(trace(5), first);
    assert_ne!(trace(6), first);
}

#[test]
fn double_zero_is_100_on_dice_that_start_at_1() {
    let trace = "trace lessons --student-level 40 --rolls 00,05 --set percentile.lowest=1";
    assert_eq!(Desk::new().json(trace)["rolls"], json!([100, 5]));
}
