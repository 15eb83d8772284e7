//! Use and lessons together: what is said of a routine, and that the other commands take one.

use serde_json::json;

use crate::desk::*;

#[test]
fn the_players_answer_is_in_words_and_follows_from_other_routines() {
    let desk = Desk::new();
    let weeks = |flags: &str| desk.json(&format!("odds routine {flags}"))["weeks"].clone();
    let answer = desk.json("odds routine --goal 60");
    is(&answer["weeks"], 72.0004734574);
    is(&answer["weeks_until_known"], 34.6945080379);
    for (field, flags) in [
        ("weeks_with_another_hour", "--hours-per-week 3"),
        ("weeks_by_use_alone", "--hours-per-week 0"),
        ("weeks_by_lessons_alone", "--uses-per-week 0"),
    ] {
        assert_eq!(answer[field], weeks(&format!("--goal 60 {flags}")));
    }
    let saved = 72.0004734574 - answer["weeks_with_another_hour"].as_f64().unwrap();
    let sentences = [
        "The skill is known after 34.7 weeks on average",
        "Level 60 is reached after 72 weeks on average",
        &format!("One more hour a week would save {saved:.1} weeks."),
    ];
    says(&desk.ok("odds routine --goal 60"), &sentences);
    desk.write("s.toml", "[[routine]]\ngoal = 60");
    says(
        &desk.ok("run s.toml --exact --no-plots --out o"),
        &sentences,
    );
    says(
        &desk.ok("odds routine --teacher-partial"),
        &[
            "One more hour a week would save nothing.",
            "the lessons add little or nothing",
        ],
    );
}

#[test]
fn a_learner_who_can_get_stuck_is_told_where_and_why() {
    let desk = Desk::new();
    let stuck = desk.json("odds routine --goal 101");
    assert_eq!(
        (&stuck["status"], &stuck["stuck_at"]),
        (&json!("never"), &json!(100))
    );
    for (flags, saying) in [
        (
            "--goal 101",
            "stuck at level 100, short of 101. A use is then rolled against 100",
        ),
        (
            "--goal 80 --uses-per-week 0",
            "stuck at level 75, short of 80. There are no uses",
        ),
        (
            "--default-usage none --teacher-level 30",
            "Lessons stall at 29, short of 41",
        ),
        ("--modifier -9 --teaching 60", "the effective level is -4"),
        (
            "--uses-per-week 0 --hours-per-week 0",
            "With one more hour a week it would take 92.4 weeks.",
        ),
        (
            "--student-level 50 --goal 45",
            "The student is at 50, and the goal is 45.",
        ),
    ] {
        says(&desk.ok(&format!("odds routine {flags}")), &[saying]);
    }
    desk.refuses("odds routine --goal 40", &["give a goal of 41 or more"]);
    desk.refuses("odds routine --hours-per-week 1.5", &["whole number"]);
}

#[test]
fn a_trace_shows_the_sheet_of_each_way_and_then_of_the_known_skill() {
    let desk = Desk::new();
    let routine =
        "--student-level 39 --goal 43 --default-usage 1/2 --hours-per-week 1 --uses-per-week 2";
    // An hour and two uses in each week. The second hour's success makes the skill known.
    let trace = desk.json(&format!(
        "trace routine {routine} --rolls 0,20,99,29,41,41,27"
    ));
    let changes = trace["changes"].as_array().unwrap();
    let told: Vec<_> = changes
        .iter()
        .map(|change| json!([change["week"], change["by"], change["sheet"]]))
        .collect();
    let wanted = json!([
        [1, "hour", ["0", "40", "40"]],
        [1, "use", ["41", "1/2", "20"]],
        [2, "hour", ["41", "0", "41"]],
        [2, "use", ["41", "1", "42"]],
        [3, "hour", ["41", "2", "43"]],
    ]);
    assert_eq!(json!(told), wanted);
    assert_eq!(
        json!([trace["weeks"], trace["hours"], trace["uses"]]),
        json!([3, 3, 4])
    );
    desk.refuses(
        &format!("trace routine {routine} --rolls 0,20"),
        &["too few rolls", "for a use, in week 1"],
    );
}

#[test]
fn each_further_hour_is_set_against_the_same_setups() {
    let desk =
        Desk::with("[[routine]]\nhours_per_week = [3, 0, 1]\ndefault_usage = ['1/8', 'none']");
    let printed = desk.ok("run s.toml --exact --no-plots --out o");
    let rows = desk.rows("o/routine.csv");
    let weeks = |row: usize| number(&rows[row], "weeks_exact");
    // Without lessons the second learner is stuck, so only the first counts for the first hour.
    let first = weeks(2) - weeks(4);
    let later = (weeks(4) - weeks(0) + weeks(5) - weeks(1)) / 4.0;
    says(
        &printed,
        &[
            &format!("the 1st saves {first:.2} weeks, and brings the goal within reach"),
            &format!("each from the 2nd to the 3rd saves {later:.1} weeks"),
        ],
    );
}

#[test]
fn the_map_of_ways_follows_from_the_weeks_with_and_without_each() {
    let desk =
        Desk::with("[[routine]]\nuses_per_week = [0, 1, 10, 100]\nhours_per_week = [0, 1, 2, 20]");
    desk.ok("run s.toml --exact --out o");
    let setups = desk.rows("o/routine.csv");
    let weeks = |uses: f64, hours: f64| {
        let is_it = |row: &&Row| {
            number(row, "uses_per_week") == uses && number(row, "hours_per_week") == hours
        };
        number(setups.iter().find(is_it).unwrap(), "weeks_exact")
    };
    let mut seen = std::collections::BTreeSet::new();
    for cell in desk.rows("o/routine-weeks-ways.csv") {
        let uses = number(&cell, "uses_per_week");
        let hours = number(&cell, "hours_per_week");
        let both = weeks(uses, hours);
        let wanted = if both > 0.95 * weeks(uses, 0.0) {
            "only use"
        } else if both > 0.95 * weeks(0.0, hours) {
            "only lessons"
        } else {
            "both count"
        };
        assert_eq!(cell["needed"], wanted, "{cell:?}");
        seen.insert(wanted);
    }
    assert_eq!(seen.len(), 3);
    desk.write("s.toml", "[[lessons]]\nplots = [{ kind = 'ways' }]");
    desk.refuses("run s.toml", &["only a routine"]);
}

#[test]
fn a_routine_is_checked_tuned_and_compared() {
    let desk = Desk::with("[[routine]]\ngoal = 50\n[[target]]\nfigure = 'weeks'\nmax = 25");
    let checked = desk.json_exiting(1, "check s.toml");
    assert_eq!(
        checked["targets"][0]["value"],
        desk.json("odds routine --goal 50")["weeks"]
    );
    let tuned = desk.json("tune s.toml --free percentile.points --out o");
    let points = tuned["changes"]["percentile.points"].as_i64().unwrap();
    desk.ok("check s.toml --rules o/tuned-rules.toml");
    desk.exits(
        1,
        &format!("check s.toml --set percentile.points={}", points - 1),
    );

    desk.ok("compare default o/tuned-rules.toml --scenario s.toml --out c");
    let [row] = &desk.rows("c/compare-routine.csv")[..] else {
        panic!("one setup");
    };
    is(&tuned["after"][0]["value"], number(row, "weeks_b"));
}

#[test]
fn a_teachers_level_is_not_taken_for_the_students() {
    let desk = Desk::with("[[routine]]\nteachers = [{ label = 'Ada', level = 80 }]");
    desk.refuses("run s.toml", &["teacher_level"]);
}

#[test]
fn a_skill_that_is_known_already_has_no_chance_to_become_so_by_use() {
    let odds = |flags: &str| Desk::new().ok(&format!("odds routine --goal 60 {flags}"));
    says(&odds(""), &["known by use"]);
    assert!(!odds("--student-level 50").contains("known by use"));
}

#[test]
fn lessons_that_cannot_make_the_skill_known_have_their_reason() {
    let desk = Desk::new();
    says(
        &desk.ok("odds routine --teaching 74"),
        &["as a new skill", "75"],
    );
    says(
        &desk.ok("odds routine --teaching 75 --teacher-level 10"),
        &["Lessons stall at"],
    );
}

#[test]
fn a_long_trace_lists_its_first_rolls_and_counts_the_rest() {
    let desk = Desk::new();
    let command = "trace routine --goal 60";
    let rolls = desk.json(command)["rolls"].as_array().unwrap().len();
    let said = desk.ok(command).replace(',', "");
    says(
        &said,
        &[&format!("and {} more. --json has them all", rolls - 100)],
    );
}
