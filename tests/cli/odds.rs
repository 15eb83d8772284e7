//! `tutelage odds`: the working, the figures, and the setups that the game forbids.

use crate::desk::*;

#[test]
fn the_worked_example_adds_up_line_by_line() {
    let desk = Desk::new();
    let command = format!("odds training {WORKED} --committed --length 2w");
    let odds = desk.json(&command);
    let values: Vec<i64> = odds["modifiers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line["value"].as_i64().unwrap())
        .collect();
    assert_eq!(values, [8, 2, 4, -3, 4, -2]);
    assert_eq!(odds["difficulty"], 13);
    is(&odds["success_rate"], 0.34);
    is(&odds["cost"], 8.3);
    says(
        &desk.ok(&command),
        &[
            "student committed -3",
            "difficulty 13",
            "a die total of 15 or more",
            "34%",
            "8.3",
        ],
    );
}

#[test]
fn the_answer_comes_before_the_working() {
    let desk = Desk::new();
    let opens_with = |setup: &str, answer: &str| {
        let said = desk.ok(&format!("odds {setup}"));
        assert!(said.starts_with(answer), "{said}");
    };
    opens_with(
        "training",
        "The chance of success is 70%. The expected cost is 2.9 possibilities.",
    );
    opens_with(
        "practice --per-week 20",
        "The skill takes 400 uses on average. That is 20 weeks.",
    );
    opens_with("training --length 3d", "The session is too short.");
    opens_with("lessons --teacher-level 41", "The student never finishes.");
}

#[test]
fn exploding_dice_have_no_depth_limit() {
    let desk = Desk::new();
    is(
        &desk.json("odds training --training-value 8 --modifier 16")["success_rate"],
        23311.0 / 64_000_000.0,
    );
    let tiny = desk.json("odds training --modifier 61")["success_rate"]
        .as_f64()
        .unwrap();
    assert!((5.3e-17..5.5e-17).contains(&tiny), "{tiny}");
    is(
        &desk.json("odds training --modifier 61 --attempts 1000")["success_rate"],
        1000.0 * tiny,
    );
}

#[test]
fn a_small_chance_never_reads_as_none_nor_a_large_one_as_certain() {
    let desk = Desk::new();
    says(
        &desk.ok("odds training --training-value 8 --modifier 21"),
        &["chance of success 0.00"],
    );
    says(
        &desk.ok("odds training --attempts 9"),
        &["chance of success 99.998%"],
    );
}

#[test]
fn what_can_never_end_is_answered_at_once() {
    let desk = Desk::new();
    desk.refuses(
        "odds training --set dice.sides=2 --set dice.roll_again.rated=[1,2]",
        &["every face rolls again"],
    );
    assert_eq!(
        desk.json("odds lessons --teacher-level 30")["status"],
        "never"
    );
    assert_eq!(desk.json("odds practice --modifier -6")["status"], "never");
}

#[test]
fn a_forbidden_setup_says_what_would_allow_it() {
    let desk = Desk::new();
    for (setup, remedy, mended) in [
        (
            "training --length 3d",
            "at least 7 days",
            "training --length 7d",
        ),
        (
            "training --possibilities 1",
            "With 2 in hand",
            "training --possibilities 2",
        ),
        (
            "training --possibilities 4 --committed",
            "save up to 5",
            "training --possibilities 5 --committed",
        ),
        (
            "practice --default-usage none",
            "related skill",
            "practice --default-usage none --related",
        ),
        (
            "practice --modifier -6",
            "from -5 to 79",
            "practice --modifier 79",
        ),
        (
            "lessons --teaching 74",
            "Teaching 75",
            "lessons --teaching 75",
        ),
        (
            "lessons --teacher-level 41",
            "level 42",
            "lessons --teacher-level 42",
        ),
    ] {
        let said = desk.ok(&format!("odds {setup}"));
        says(&said, &[remedy]);
        assert!(!said.contains('%'), "{said}");
        assert_ne!(desk.json(&format!("odds {setup}"))["status"], "ok");
        assert_eq!(desk.json(&format!("odds {mended}"))["status"], "ok");
    }
}

#[test]
fn per_week_gives_weeks() {
    let desk = Desk::new();
    is(&desk.json("odds practice --per-week 20")["weeks"], 20.0);
    says(
        &desk.ok("odds lessons --per-week 10"),
        &["hours for half 92 9.2 weeks"],
    );
}

#[test]
fn flag_values_read_as_people_type_them() {
    let desk = Desk::new();
    let clean = desk.json(
        "odds training --length 14d --modifier -2 --teacher-type ord-unskilled \
         --training-value 11 --committed",
    );
    // A ~ stands for a space within an argument.
    let untidy = desk.json(
        "odds training --length 2~Weeks --modifier −2 --teacher-type Ord~Unskilled \
         --training_value +11.0 --committed=YES",
    );
    assert_eq!(untidy, clean);
    desk.refuses("odds training --length 14", &["unit"]);
    desk.refuses("odds training --method time", &["no default length"]);
}

#[test]
fn a_house_row_applies_when_it_is_named() {
    let desk = Desk::new();
    let odds = desk.json("odds training --set chart.house.good_manual=-2 --house Good-Manual");
    assert_eq!(odds["difficulty"], 6);
    desk.refuses(
        "odds training --set chart.house.good_manual=-2 --house good_manaul",
        &["did you mean \"good_manual\""],
    );
}

#[test]
fn only_a_certainty_reads_100_percent_even_where_the_float_has_reached_1() {
    let desk = Desk::new();
    for attempts in [40, 1000] {
        let odds = desk.ok(&format!(
            "odds training --attempts {attempts} --on-failure give-up"
        ));
        says(
            &odds,
            &[
                "chance of success over 99.9999999%",
                "with the skill over 99.9999999%",
            ],
        );
    }
    says(
        &desk.ok("odds practice --within 1000000"),
        &["uses over 99.9999999%"],
    );
    says(
        &desk.ok("odds training --training-value 20"),
        &["chance of success 100%"],
    );
    let wanting_certainty =
        desk.json("plan --chance 100% --attempts 100 --downtime 2y --modifier 6");
    assert_eq!(wanting_certainty["status"], "out-of-reach");
}

#[test]
fn the_working_gives_the_figure_on_any_die() {
    let desk = Desk::new();
    says(
        &desk.ok("odds lessons --set percentile.sides=50"),
        &[
            "63, which covers all 50 faces of the die, so 100%",
            "30 of the die's 50 faces, or 60%",
        ],
    );
    says(&desk.ok("odds lessons"), &["rounded down: 63%"]);
    assert!(
        !desk
            .ok("odds practice --default-usage none --partially-known")
            .contains("related")
    );
    says(
        &desk.ok("plan --downtime 10d --whole-weeks --set time.minimum_days=9"),
        &["at least 14 days"],
    );
}
