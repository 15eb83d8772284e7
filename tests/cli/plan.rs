//! `tutelage plan`, for one pair and for a scenario.

use serde_json::json;

use crate::desk::*;

#[test]
fn it_opens_with_the_advice_and_then_explains() {
    let text = Desk::new().ok(&format!("plan {WORKED}"));
    let advice = "Train 43 days and commit. The chance of success is 60%. \
        The expected cost is 7.0 possibilities, against 10 self-taught.";
    assert!(text.starts_with(advice), "{text}");
    says(
        &text,
        &[
            "43 days yes 10 60% 7.0 0.15 <- best",
            "Ending the teacher's distraction saves 1.0",
            "second add saves 0.5",
            "repeating a failed session saves 0.6",
        ],
    );
}

#[test]
fn it_says_which_defaults_it_used_and_which_lengths_gain_nothing() {
    let desk = Desk::new();
    says(
        &desk.ok("plan"),
        &["--unskilled-use barred", "Training value 10", "no gain"],
    );
    assert!(
        !desk
            .ok("plan --unskilled-use normal")
            .contains("--unskilled-use")
    );
}

#[test]
fn the_downtime_bounds_the_session() {
    let best = &Desk::new().json(&format!("plan {WORKED} --downtime 2w"))["best"];
    assert_eq!(
        best["sessions"],
        json!([{ "length_days": 11, "committed": true }])
    );
    is(&best["eventual_cost"], 8.3);
}

#[test]
fn a_tie_goes_to_fewer_days_and_not_to_rounding() {
    let best = &Desk::new().json("plan --training-value 11 --attempts 2")["best"];
    is(&best["eventual_cost"], 2.03);
    is(&best["days_spent"], 17.2);
}

#[test]
fn a_chance_gives_the_shortest_plan_or_the_nearest() {
    let desk = Desk::new();
    assert_eq!(
        desk.json(&format!("plan {WORKED} --chance 55%"))["best"]["sessions"][0]["length_days"],
        31
    );
    let beyond = desk.json(&format!("plan {WORKED} --chance 80%"));
    assert_eq!(beyond["status"], "out-of-reach");
    assert_eq!(beyond["best"], json!(null));
    is(&beyond["nearest"]["success_rate"], 0.6);
    says(
        &desk.ok(&format!("plan {WORKED} --chance 80%")),
        &["No plan within 8 weeks reaches 80%", "60%"],
    );
}

#[test]
fn a_student_without_the_means_plans_without_committing() {
    let desk = Desk::new();
    says(
        &desk.ok(&format!("plan {WORKED} --possibilities 6")),
        &[
            "cannot commit",
            "chance of success is 34%",
            "After a failure, save up",
        ],
    );
    assert_eq!(
        desk.json(&format!("plan {WORKED} --possibilities 4"))["status"],
        "cannot-afford"
    );
}

#[test]
fn buying_is_the_plan_when_time_is_short_or_costly() {
    let desk = Desk::new();
    says(
        &desk.ok("plan --downtime 3d"),
        &["Buy the skill self-taught", "at least 7 days"],
    );
    assert_eq!(
        desk.json("plan --week-cost 9")["best"]["sessions"],
        json!([])
    );
}

#[test]
fn it_writes_files_only_when_asked() {
    let desk = Desk::new();
    desk.ok("plan");
    assert!(desk.files(".").is_empty());
    desk.ok(&format!("plan {WORKED} --out o"));
    let chosen: Vec<Row> = desk
        .rows("o/plan-ladder.csv")
        .into_iter()
        .filter(|row| row["chosen"] == "true")
        .collect();
    assert_eq!(chosen.len(), 1);
    assert_eq!(chosen[0]["length_days"], "43");
    says(
        &svg_text(&desk.read("o/plan-cost.svg")),
        &["43 days and commit", "self-taught: 10"],
    );
}

#[test]
fn a_scenario_gives_each_student_their_best_teacher() {
    let desk = Desk::copy_of("scenarios");
    says(
        &desk.ok("plan --scenario party.toml"),
        &["outlander exile 43 days 60%"],
    );
    let rows = desk.rows("output/party/plan/plan-pairings.csv");
    let row = rows
        .iter()
        .find(|row| row["teacher"] == "wandering scholar" && row["student"] == "mage")
        .unwrap();
    is(
        &desk.json("plan --training-value 13 --teacher-distracted --unskilled-use barred")["best"]
            ["eventual_cost"],
        number(row, "eventual_cost"),
    );
    assert_eq!(rows.len(), 24);
    desk.refuses(
        "plan --scenario party.toml --training-value 9",
        &["--training-value cannot go with --scenario"],
    );
}

#[test]
fn keys_that_a_plan_decides_are_not_dropped_in_silence() {
    let desk = Desk::copy_of("scenarios");
    desk.refuses("plan --length 2w", &["takes no --length", "--downtime"]);
    says(
        &desk.ok("plan --scenario over-time.toml --no-plots"),
        &[
            "paid in possibilities",
            "ignores the scenario's hours_per_day, length and method",
        ],
    );
}

#[test]
fn a_student_who_can_only_afford_the_self_taught_price_buys_the_skill() {
    let desk = Desk::new();
    let flags = "--possibilities 5 --set cost.normal.taught=6";
    let advice = desk.json(&format!("plan {flags}"));
    assert_eq!(advice["status"], "ok");
    assert_eq!(advice["best"]["sessions"], json!([]));
    is(&advice["best"]["cost"], 5.0);
    says(
        &desk.ok(&format!("plan {flags}")),
        &["Buy the skill self-taught, for 5", "taught price is 6"],
    );
    says(
        &desk.ok(&format!("odds training {flags}")),
        &["can buy it self-taught, for 5"],
    );
}

#[test]
fn namesakes_are_told_apart_and_a_target_still_finds_both() {
    let desk = Desk::with(
        "[[training]]
        teachers = [{ label = 'Guard' }, { label = 'Guard', training_value = 8 }]
        [[target]]
        figure = 'cost'
        where.teacher = 'Guard'
        max = 9",
    );
    says(
        &desk.ok("plan --scenario s.toml --out o"),
        &["Guard 43 days", "Guard (2) 43 days"],
    );
    says(
        &svg_text(&desk.read("o/plan-training-cost.svg")),
        &["Guard (2)"],
    );
    assert_eq!(desk.json("check s.toml")["targets"][0]["setups"], 2);
}

#[test]
fn a_session_that_saves_nothing_to_speak_of_is_not_advised() {
    let desk = Desk::new();
    let plan = "plan --training-value 0 --modifier 30";
    says(
        &desk.ok(plan),
        &[
            "Buy the skill self-taught",
            "Training is not worth it",
            "1 in 40 million",
        ],
    );
    assert_eq!(desk.json(plan)["worth_training"], false);
}

#[test]
fn advice_says_when_it_depends_on_an_assumption() {
    let desk = Desk::new();
    let plan = format!("plan {WORKED}");
    says(
        &desk.ok(&plan),
        &["Train 43 days", "We had to assume which lengths"],
    );
    assert_eq!(desk.json(&plan)["rests_on"], json!(["time.values"]));
    for without in [
        "--downtime 1w",
        "--set time.values=[[7,29],[42,33],[99,34]]",
    ] {
        assert!(
            !desk.ok(&format!("{plan} {without}")).contains("assume"),
            "{without}"
        );
    }
}

#[test]
fn files_and_a_missed_chance_agree_that_training_is_not_worth_it() {
    let desk = Desk::with("[[training]]\ntraining_value = 0\nmodifier = [0, 30]");
    let hopeless = "plan --training-value 0 --modifier 30";
    says(
        &desk.ok(&format!("{hopeless} --chance 50%")),
        &["No plan", "Training is not worth it"],
    );
    desk.ok(&format!("{hopeless} --out o --no-plots"));
    assert!(
        desk.rows("o/plan-ladder.csv")
            .iter()
            .all(|row| row["chosen"] == "false")
    );
    desk.ok("plan --scenario s.toml --out o --no-plots");
    let rows = desk.rows("o/plan-training.csv");
    assert_eq!(rows[0]["worth_training"], "true");
    assert_eq!(rows[1]["worth_training"], "false");
}

#[test]
fn no_help_is_offered_that_would_not_help() {
    let desk = Desk::new();
    says(
        &desk.ok("plan --possibilities 1 --downtime 3d"),
        &[
            "Save up to buy the skill self-taught, for 5",
            "no session would be worth taking",
        ],
    );
    let too_short = desk.ok("plan --downtime 3d");
    assert!(!too_short.contains("would help most"), "{too_short}");
    assert!(!too_short.contains("--attempts"), "{too_short}");
    assert!(
        !desk
            .ok("odds lessons --level 1000 --teacher-level 1000")
            .contains("1001")
    );
}
