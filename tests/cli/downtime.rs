//! `tutelage downtime`: one timetable for the party, and its results.

use serde_json::{Value, json};

use crate::desk::*;

/// Both want medicine, which the surgeon teaches one of them at a time. Only Ada can pay to buy it.
pub const PAIR: &str = "[[campaign]]\nname = 'pair'\nadventures = 3\naward = '1d2'\ndowntime = '1d2 weeks'\n\
    wait_cost = 3\nskills = [{ label = 'medicine' }]\n\
    party = [{ label = 'Ada', possibilities = 5, wants = ['medicine'] },\
             { label = 'Bo, the bold', possibilities = 2, wants = ['medicine'] }]\n\
    teachers = [{ label = 'surgeon', teaches = ['medicine'], available = '50%' }, { label = 'Smith, John', teaches = [] }]\n";

fn steps(answer: &Value) -> &[Value] {
    answer["steps"].as_array().unwrap()
}

fn sessions(answer: &Value) -> Vec<&Value> {
    let steps = steps(answer).iter();
    steps.filter(|step| step["action"] == "train").collect()
}

#[test]
fn one_teacher_takes_one_student_at_a_time() {
    let answer = Desk::with(PAIR).json("downtime s.toml --length 2w");
    assert_eq!(answer["status"], "ok");
    assert_eq!(answer["campaign"], "pair");
    assert_eq!(answer["adventure"], 1);
    assert_eq!(answer["length_days"], 14);
    assert_eq!(answer["exact"], true);
    assert!(answer.get("low").is_none());
    let [first, second] = sessions(&answer)[..] else {
        panic!("{answer:#}");
    };
    assert_ne!(first["character"], second["character"]);
    assert_eq!(first["start_day"], 0);
    assert_eq!(second["start_day"], first["length_days"]);
    for session in [first, second] {
        assert_eq!(session["teacher"], "surgeon");
        assert!(session["result"].is_null() && session["paid"].is_null());
        let committed = if session["committed"] == true {
            "--committed"
        } else {
            ""
        };
        let odds = Desk::new().json(&format!("odds training --length 7d {committed}"));
        assert_eq!(session["difficulty"], odds["difficulty"]);
        is(
            &session["success_rate"],
            odds["success_rate"].as_f64().unwrap(),
        );
    }
}

#[test]
fn a_purchase_has_null_for_what_only_a_session_has() {
    let desk = Desk::with(PAIR);
    let bought = json!([{
        "character": "Ada", "skill": "medicine", "action": "buy", "start_day": 0, "teacher": null,
        "length_days": null, "committed": null, "difficulty": null, "success_rate": null,
        "result": null, "paid": 5, "rolls_before": 0,
    }]);
    for flags in [
        "--length 2w --away smith~john,Surgeon",
        "--length 0d",
        "--length 6d --away Smith,~John",
    ] {
        assert_eq!(
            desk.json(&format!("downtime s.toml {flags}"))["steps"],
            bought
        );
    }
}

#[test]
fn the_text_names_the_next_session_and_what_follows_its_failure() {
    let desk = Desk::with(PAIR);
    let text = desk.ok("downtime s.toml --length 2w");
    says(
        &text,
        &[
            "Before adventure 1 of 3, the party has 2 weeks, with surgeon and Smith, John there.",
            "1. Days 1 to 7:",
            "2. Days 8 to 14:",
            "Ada learns it anyway, but for 5",
            "Bo, the bold goes without it for now",
            "The next result is for step 1,",
            "The party can expect",
            "No other play does better",
        ],
    );
    says(
        &desk.ok("downtime s.toml --length 2w --results yes"),
        &[
            "It succeeded",
            "The next result is for step 2,",
            "Before these rolls, the party could expect",
        ],
    );
    let over = desk.ok("downtime s.toml --length 2w --results s --results S");
    says(
        &over,
        &["Ada holds 3 possibilities; knows medicine.", "--record"],
    );
    assert!(!over.contains("next result"));
}

#[test]
fn what_is_said_to_follow_a_failure_does_follow_it() {
    let desk = Desk::with(&PAIR.replace("wait_cost", "attempts = 2\nwait_cost"));
    let planned = desk.json("downtime s.toml --length 3w");
    let key = |step: &Value| {
        format!(
            "{} {} {}",
            step["character"], step["start_day"], step["length_days"]
        )
    };
    let mut changes = 0;
    for (successes, open) in planned["to_roll"].as_array().unwrap().iter().enumerate() {
        let replanning = &open["if_it_fails"];
        let dropped = replanning["dropped"].as_array().unwrap();
        let added = replanning["added"].as_array().unwrap();
        let kept = steps(&planned)
            .iter()
            .enumerate()
            .filter(|(step, _)| !dropped.contains(&json!(step)));
        let mut wanted = Vec::from_iter(kept.map(|(_, step)| step).chain(added).map(key));
        let failed = desk.json(&format!(
            "downtime s.toml --length 3w --results {}f",
            "s,".repeat(successes)
        ));
        let mut found = Vec::from_iter(steps(&failed).iter().map(key));
        wanted.sort();
        found.sort();
        assert_eq!(found, wanted);
        assert_eq!(failed["total_cost"], planned["total_cost"]);
        changes += added.len();
    }
    assert!(changes > 0);
}

#[test]
fn a_seed_rolls_only_what_has_no_result() {
    let desk = Desk::with(PAIR);
    let rolled = desk.json("downtime s.toml --length 2w --results failure --seed 3");
    assert_eq!(sessions(&rolled)[0]["result"], "failure");
    assert!(
        sessions(&rolled)
            .iter()
            .all(|step| step["result"].is_string() && step["paid"].is_i64())
    );
    assert_eq!(
        desk.json("downtime s.toml --length 2w --results no --seed 3"),
        rolled
    );
    let text = desk.ok("downtime s.toml --length 2w --results f --seed 3");
    assert_eq!(
        text.matches("The teacher rolls").count(),
        sessions(&rolled).len() - 1
    );
}

#[test]
fn the_length_and_the_awards_may_be_left_out_where_the_campaign_fixes_them() {
    let log = "log = [{ adventure = 1, character = 'Ada' }]";
    let fixed = PAIR
        .replace("'1d2 weeks'", "['5d', '1w']")
        .replace("'1d2'", "1");
    let desk = Desk::with(&format!("{fixed}{log}"));
    says(
        &desk.ok("downtime s.toml"),
        &[
            "adventure 2 of 3",
            "5 days",
            "1 for each",
            "first of the campaign's 2 setups",
        ],
    );

    let desk = Desk::with(&format!("{PAIR}{log}"));
    desk.refuses("downtime s.toml --awards 1", &["1d2 weeks", "--length"]);
    desk.refuses("downtime s.toml --length 1w", &["adventure 1", "--awards"]);
    for (awards, saying) in [
        ("2", "2 for each"),
        ("bo,~the~bold=3", "0 for Ada and 3 for Bo, the bold"),
        (
            "Bo,~the~bold=3,~ada~=~1",
            "1 for Ada and 3 for Bo, the bold",
        ),
        (
            "ada=1 --awards bo~the~bold=4",
            "1 for Ada and 4 for Bo, the bold",
        ),
    ] {
        says(
            &desk.ok(&format!("downtime s.toml --length 1w --awards {awards}")),
            &[saying],
        );
    }
}

#[test]
fn bad_flags_are_refused_by_name() {
    let desk = Desk::with(PAIR);
    for (flags, saying) in [
        (
            "--away surgon",
            "--away: unknown teacher \"surgon\"; did you mean \"surgeon\"?",
        ),
        ("--awards Eve=1", "--awards: unknown character"),
        ("--awards ada=1,Ada=2", "given twice"),
        ("--awards 2,ada=1", "--awards"),
        ("--awards 2,3", "is no award"),
        ("--awards -1", "--awards"),
        ("--awards ada=1.5", "whole number"),
        ("--results sucess", "did you mean \"success\"?"),
        ("--results 1", "unknown result"),
        ("--results s,s,s", "result 3 has no session"),
        ("--results outstanding", "result 1 cannot happen"),
        ("--study other", "unknown campaign"),
    ] {
        desk.refuses(&format!("downtime s.toml --length 2w {flags}"), &[saying]);
    }
    desk.refuses("downtime s.toml --length 1d6~weeks", &["roll the dice"]);
    Desk::with("[[training]]").refuses("downtime s.toml", &["no [[campaign]]"]);
}

#[test]
fn the_page_has_a_row_for_each_person_and_keeps_names_as_text() {
    let desk = Desk::with(&PAIR.replace("Ada", "<b>&A"));
    assert!(!desk.ok("downtime s.toml --length 2w").contains("Wrote"));
    assert!(!desk.path("output").exists());
    says(
        &desk.ok("downtime s.toml --length 2w --results f --out o"),
        &["o/downtime.html"],
    );
    let picture = svg_text(&desk.read("o/timetable.svg"));
    says(
        &picture,
        &[
            "<b>&A",
            "Bo, the bold",
            "surgeon",
            "1. medicine",
            "failed",
            "14",
        ],
    );
    let page = desk.read("o/downtime.html");
    says(&page, &["<svg", "Days 8 to 14"]);
    assert!(!page.contains("<b>") && !page.contains("--results"));
    assert_eq!(desk.rows("o/timetable.csv")[0]["result"], "failure");
}

#[test]
fn a_fee_and_an_outstanding_success_are_told_and_recorded() {
    let scenario = PAIR
        .replace("available = '50%'", "fee = 1")
        .replace("possibilities = 5", "possibilities = 3");
    let desk = Desk::with(&format!("{scenario}log = 'log.csv'"));
    let command = "downtime s.toml --length 1w --set cost.outstanding_discount=2";
    says(
        &desk.ok(command),
        &[
            "The fee is 1",
            "A success costs 2; an outstanding one (",
            ") costs 0.",
            "success, outstanding or failure",
        ],
    );
    for (result, paid) in [("failure", 1), ("success", 3), ("outstanding", 1)] {
        let step = &desk.json(&format!("{command} --results {result}"))["steps"][0];
        assert_eq!(step["result"], result);
        assert_eq!(step["paid"], paid);
    }
    let told = desk.ok(&format!("{command} --results outstanding --record"));
    says(
        &told,
        &[
            "an outstanding success: learned, for 0",
            "Ada holds 2 possibilities; knows medicine",
        ],
    );
    assert_eq!(desk.rows("log.csv")[0]["paid"], "1");
}

#[test]
fn the_timetable_of_a_large_party_is_called_an_approximation() {
    let desk = Desk::copy_of("scenarios");
    let answer = desk.json("downtime campaign.toml --length 3w --out o");
    assert_eq!(answer["exact"], false);
    let figure = |name: &str| answer[name].as_f64().unwrap();
    assert!(figure("low") < figure("total_cost") && figure("total_cost") < figure("high"));
    says(&desk.read("o/downtime.html"), &["is an approximation"]);

    let days = |step: &Value| {
        let start = step["start_day"].as_u64().unwrap();
        start..start + step["length_days"].as_u64().unwrap()
    };
    let mut busy = std::collections::HashSet::new();
    for session in sessions(&answer) {
        for day in days(session) {
            assert!(day < 21);
            for person in [&session["character"], &session["teacher"]] {
                assert!(
                    busy.insert((person.to_string(), day)),
                    "{person} on day {day}"
                );
            }
        }
    }
    assert!(!busy.is_empty());
}

#[test]
fn a_skill_that_is_not_tried_again_has_its_reason() {
    let desk = Desk::with(&PAIR.replace("possibilities = 5", "possibilities = 2"));
    let gives_reason = |flags: &str| {
        let said = desk.ok(&format!("downtime s.toml {flags}"));
        said.contains("is tried no more")
    };
    assert!(gives_reason("--length 1y --results failure"));
    assert!(!gives_reason("--length 1y --results success"));
    assert!(!gives_reason("--length 1w --results failure"));
}
