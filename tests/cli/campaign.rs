//! Campaigns, through every command that takes one.

use serde_json::json;

use crate::desk::*;

pub const PAIR: &str = r#"[[campaign]]
name = "c"
adventures = 10
award = "1d4"
downtime = "1d6 weeks"
skills = [
  { label = "stealth" },
  { label = "medicine", unskilled_use = "penalty", wait_cost = 1 },
  { label = "divination", unskilled_use = "barred", native_to = ["Aysle"] },
]
party = [
  { label = "soldier", possibilities = 4, reality = "Core Earth", wants = ["medicine", "divination"], knows = ["stealth"], training_value = 10 },
  { label = "mage", reality = "Aysle", wants = ["stealth", "medicine"], knows = ["divination"], training_value = 12 },
]
teachers = [{ label = "surgeon", training_value = 13, teaches = ["medicine"], available = "40%" }]
"#;

/// With two members more, which makes the party too large to solve.
pub fn four() -> String {
    let more = r#"party = [
  { label = "pilot", wants = ["stealth", "medicine", "divination"] },
  { label = "scout", wants = ["stealth", "medicine", "divination"], training_value = 9 },"#;
    PAIR.replace("party = [", more)
}

fn alone() -> String {
    PAIR.lines()
        .filter(|line| !line.contains("\"mage\""))
        .map(|line| format!("{line}\n"))
        .collect()
}

fn of<'a>(rows: &'a [Row], strategy: &str) -> &'a Row {
    rows.iter().find(|row| row["strategy"] == strategy).unwrap()
}

/// Adds up a `value` over the rows of one strategy.
fn sum(rows: &[Row], strategy: &str, value: impl Fn(&Row) -> f64) -> f64 {
    let of_strategy = rows.iter().filter(|row| row["strategy"] == strategy);
    of_strategy.map(value).sum()
}

#[test]
fn a_party_gets_its_best_habit_in_words_and_its_files_agree() {
    let desk = Desk::with(PAIR);
    says(
        &desk.ok("run s.toml --out o"),
        &[
            "The best strategy is look-ahead",
            "The best habit is thorough",
            "saves most for soldier",
            "to patient if every wait_cost is halved",
            "exact",
        ],
    );
    let rows = desk.rows("o/c.csv");
    let characters = desk.rows("o/c-characters.csv");
    let timeline = desk.rows("o/c-timeline.csv");
    for (strategy, cost, rank) in [("look-ahead", 18.32, "1"), ("thorough", 21.09, "2")] {
        let row = of(&rows, strategy);
        assert!(
            (number(row, "total_cost_exact") - cost).abs() < 0.006,
            "{row:?}"
        );
        assert_eq!(row["rank"], rank);
        assert_eq!(row["trials"], if rank == "1" { "5000" } else { "100000" });
        let exact = sum(&characters, strategy, |row| number(row, "total_cost_exact"));
        assert!(close(exact, number(row, "total_cost_exact")));

        let total_cost = sum(&characters, strategy, |row| number(row, "total_cost"));
        assert!(close(total_cost, number(row, "total_cost")));
        let waited = sum(&timeline, strategy, |row| 1.0 - number(row, "known_rate"));
        assert!(close(waited, number(row, "adventures_waited")));
    }
    says(
        &svg_text(&desk.read("o/c-timeline-heatmap.svg")),
        &["soldier: medicine", "exact"],
    );
}

#[test]
fn what_no_trial_varied_has_no_margin_and_what_did_not_happen_is_left_out() {
    // Each buys the skill for 5 after three adventures without it, whatever the dice.
    let party: String = (0..12)
        .map(|member| format!("{{ label = 'm{member}', wants = 'stealth' }},"))
        .collect();
    let desk = Desk::with(&format!(
        "[[campaign]]
        adventures = 5
        award = 2
        downtime = '1d6 weeks'
        skills = [{{ label = 'stealth' }}]
        party = [{party}]"
    ));
    let said = desk.ok("run s.toml --trials 1000 --no-plots --out o");
    says(
        &said,
        &[
            "at a total cost of 78.0 possibilities",
            "always, in 1,000 trials",
            "never, in 1,000 trials",
        ],
    );
    assert!(!said.contains('±'), "{said}");
    assert!(!said.contains("wait_cost"), "{said}");
}

#[test]
fn threads_and_run_toml_change_no_byte() {
    let desk = Desk::copy_of("scenarios");
    desk.ok("run campaign.toml --trials 5000 --threads 1 --no-plots --out a");
    std::fs::remove_dir_all(desk.path("cast")).unwrap();
    desk.ok("run a/run.toml --threads 3 --no-plots --out b");
    assert_eq!(desk.results("a"), desk.results("b"));
}

#[test]
fn a_mixed_scenario_repeats_with_each_default() {
    let desk = Desk::with(&format!("{PAIR}[[training]]"));
    desk.ok("run s.toml --no-plots --out a");
    desk.ok("run a/run.toml --no-plots --out b");
    assert_eq!(
        [
            &desk.rows("b/c.csv")[0]["trials"],
            &desk.rows("b/training.csv")[0]["trials"]
        ],
        ["100000", "1000000"]
    );
    says(
        &desk.ok("audit s.toml --no-plots"),
        &["c: The best habit's total cost is"],
    );
}

#[test]
fn noise_puts_no_strategy_behind() {
    let strategies =
        "strategies = [{ label = 'twin', committed = true }, { label = 'hasty', length = '3d' }]";
    let desk = Desk::with(&(four() + strategies));
    says(
        &desk.ok("run s.toml --trials 12 --no-plots --out o"),
        &["not told apart", "hasty is too-short"],
    );
    let rows = desk.rows("o/c.csv");
    assert_eq!(of(&rows, "twin")["behind"], of(&rows, "thorough")["behind"]);
    assert_eq!(
        [&of(&rows, "hasty")["status"], &of(&rows, "hasty")["rank"]],
        ["too-short", ""]
    );
    for row in rows.iter().filter(|row| row["status"] == "ok") {
        assert_eq!(
            row["rank"] == "1",
            number(row, "behind_low") <= 0.0,
            "{row:?}"
        );
    }
}

#[test]
fn a_setups_strategies_stop_together_at_the_precision() {
    let desk = Desk::with(PAIR);
    desk.ok("run s.toml --precision 0.5% --no-plots --out o");
    let rows = desk.rows("o/c.csv");
    let width = |row: &Row| {
        (number(row, "total_cost_high") - number(row, "total_cost")) / number(row, "total_cost")
    };
    assert!(rows.iter().all(|row| row["stopped_by"] == "precision"));
    assert!(
        rows[..4]
            .iter()
            .all(|habit| habit["trials"] == rows[0]["trials"])
    );
    assert!((0.0045..=0.005).contains(&rows.iter().map(width).fold(0.0, f64::max)));
}

#[test]
fn a_map_and_its_finding_follow_the_csv() {
    let swept = alone()
        .replace("\"1d4\"", "[1, 3, \"1d6\"]")
        .replace("\"1d6 weeks\"", "\"0w..14w\"")
        + "chart.committed = [-3, 0]";
    let desk = Desk::with(&swept);
    let said = desk.ok("run s.toml --exact --out o");
    let rows = desk.rows("o/c.csv");
    let cost = |row: &Row| number(row, "total_cost_exact");
    // Each setup has a row for each strategy: self-taught, three more habits, and look-ahead.
    let best = |setup: &[Row]| setup[..4].iter().map(cost).fold(f64::INFINITY, f64::min);
    let pays = rows
        .chunks(5)
        .filter(|setup| best(setup) < cost(&setup[0]) - 1e-9)
        .count();
    says(
        &said,
        &[&format!(
            "beats buying every skill in {pays} of the 90 setups"
        )],
    );
    let cells = desk.rows("o/c-best-habit-map.csv");
    assert_eq!(cells.len(), 12 * 3 * 2);
    for cell in &cells {
        let has_its_keys = |setup: &&[Row]| {
            ["award", "downtime", "chart.committed"]
                .iter()
                .all(|key| setup[0][*key] == cell[*key])
        };
        let setup = rows.chunks(5).find(has_its_keys).unwrap();
        assert!(close(cost(of(setup, &cell["strategy"])), best(setup)));
        assert!((number(cell, "saving_exact") - (cost(&setup[0]) - best(setup))).abs() < 1e-9);
    }
}

#[test]
fn past_the_solvers_limit_look_ahead_is_an_approximation_and_is_called_one() {
    let labels: Vec<String> = (0..16).map(|skill| format!("s{skill}")).collect();
    let skills: String = labels
        .iter()
        .map(|label| format!("{{ label = '{label}' }},"))
        .collect();
    let desk = Desk::with(&format!(
        "[[campaign]]
        adventures = 30
        award = 3
        downtime = '2mo'
        skills = [{skills}]
        party = [{{ label = 'x', wants = {labels:?} }}]
        teachers = [{{ label = 'y' }}]"
    ));
    for command in [
        "run s.toml --trials 100 --out o",
        "plan --scenario s.toml",
        "trace campaign s.toml --strategy look-ahead",
    ] {
        says(&desk.ok(command), &["approximation"]);
    }
    let rows = desk.rows("o/campaign.csv");
    assert_eq!(of(&rows, "look-ahead")["status"], "ok");
    assert_eq!(of(&rows, "look-ahead")["rank"], "1");
    assert_eq!(of(&rows, "look-ahead")["total_cost_exact"], "");
    assert_eq!(number(of(&rows, "self-taught"), "cost"), 80.0);
    says(
        &desk.ok("run s.toml --exact"),
        &["too-large", "with trials"],
    );
}

#[test]
fn the_cases_of_a_plan_never_send_two_to_one_teacher_at_once() {
    let desk = Desk::with(
        "[[campaign]]
        adventures = 1
        award = 1
        downtime = '3w'
        skills = [{ label = 'stealth' }]
        teachers = [{ label = 'sergeant', training_value = 14 }]
        party = [
          { label = 'x', wants = 'stealth', possibilities = 2 },
          { label = 'y', wants = 'stealth', possibilities = 2 },
          { label = 'z', wants = 'stealth', possibilities = 2 },
        ]",
    );
    let planned = desk.json("plan --scenario s.toml --no-plots");
    let cases = planned["campaigns"][0]["plans"][0]["cases"]
        .as_array()
        .unwrap();
    let sessions: Vec<_> = cases
        .iter()
        .map(|case| &case["skills"][0]["sessions"][0])
        .collect();
    for (session, start_day) in sessions.iter().zip([0, 7, 14]) {
        assert_eq!(session["start_day"], start_day);
        assert_eq!(session["length_days"], 7);
    }

    let downtime = desk.json("downtime s.toml --seed 3");
    let story = desk.json("trace campaign s.toml --strategy look-ahead --seed 3");
    let events = story["adventures"][0]["events"].as_array().unwrap();
    let steps = downtime["steps"].as_array().unwrap();
    assert_eq!(events.len(), steps.len());
    for (event, step) in events.iter().zip(steps) {
        assert_eq!(event["character"], step["character"]);
        assert_eq!(event["cost"], step["paid"]);
    }
    let by_character = cases
        .iter()
        .map(|case| case["total_cost"].as_f64().unwrap());
    is(&downtime["total_cost"], by_character.sum());
}

#[test]
fn targets_name_a_strategy() {
    let target = "[[target]]
        name = 'pays'
        figure = 'total_cost'
        where = { strategy = 'Patient' }
        minus = { strategy = 'self-taught' }
        max = -100";
    let desk = Desk::with(&(alone() + target));
    desk.ok("run s.toml --exact --no-plots --out o");
    let cost = |strategy| number(of(&desk.rows("o/c.csv"), strategy), "total_cost_exact");
    is(
        &desk.json_exiting(1, "check s.toml")["targets"][0]["value"],
        cost("patient") - cost("self-taught"),
    );
    let tuned = desk.json_exiting(1, "tune s.toml --free base --no-plots");
    assert_eq!(tuned["conflict"][0], "pays");
    assert_eq!(tuned["certain"], true);
    desk.write("s.toml", four());
    desk.refuses("run s.toml --exact", &["party of 4 is too large to solve"]);
}

#[test]
fn both_sides_of_a_comparison_meet_the_same_luck() {
    let desk = Desk::with(PAIR);
    desk.write("b.toml", "chart.committed = 4");
    let compared = desk.json("compare default b.toml --scenario s.toml --out o");
    says(
        compared["campaigns"][0]["finding"].as_str().unwrap(),
        &[
            "best habit changes from thorough to patient",
            "rises under quick",
        ],
    );

    desk.write("s.toml", four());
    desk.ok("compare default b.toml --scenario s.toml --trials 100 --no-plots --out o");
    let rows = desk.rows("o/compare-c.csv");
    assert_eq!(number(of(&rows, "patient"), "total_cost_difference"), 0.0);
    desk.ok("run s.toml --rules b.toml --trials 100 --no-plots --out o");
    assert_eq!(
        of(&desk.rows("o/c.csv"), "quick")["total_cost"],
        of(&rows, "quick")["total_cost_b"]
    );
}

#[test]
fn a_plan_covers_every_first_downtime_once() {
    let desk = Desk::with(PAIR);
    let planned = desk.json("plan --scenario s.toml --out o");
    for character in ["soldier", "mage"] {
        let cases = desk
            .rows("o/plan-c.csv")
            .into_iter()
            .filter(|row| row["character"] == character);
        assert!(close(cases.map(|row| number(&row, "chance")).sum(), 1.0));
    }
    let cases = planned["campaigns"][0]["plans"][0]["cases"]
        .as_array()
        .unwrap();
    let first = cases
        .iter()
        .find(|case| case["plan"].as_str().unwrap().contains("surgeon"))
        .unwrap();
    assert_eq!(
        [
            &first["teachers_there"],
            &first["skills"][0]["sessions"][0]["teacher"]
        ],
        [&json!(["surgeon"]), &json!("surgeon")]
    );
    desk.refuses(
        "plan --scenario s.toml --downtime 2w",
        &["has its own downtime"],
    );
}

#[test]
fn a_trace_is_the_first_trial_of_the_run() {
    let desk = Desk::with(PAIR);
    desk.ok("run s.toml --trials 1 --seed 5 --no-plots --out o");
    let story = desk.json("trace campaign s.toml --study C --strategy patient --seed 5");
    is(
        &story["party"]["total_cost"],
        number(of(&desk.rows("o/c.csv"), "patient"), "total_cost"),
    );
    says(
        &desk.ok("trace campaign s.toml"),
        &["Adventure 1, after a downtime of", "The teacher rolls"],
    );
    desk.refuses(
        "trace campaign s.toml --strategy patent",
        &["did you mean \"patient\""],
    );
}

#[test]
fn kept_multiplied_and_subtracted_dice_are_rolled_as_they_are_solved() {
    let scenario = alone()
        .replace("\"1d4\"", "\"3W4kl2-1d4\"")
        .replace("\"1d6 weeks\"", "\"2d3kh1x10-5 days\"");
    let desk = Desk::with(&scenario);
    says(
        &desk.ok("run s.toml --out o --trials 4000 --no-plots"),
        &["3d4kl2-1d4", "2d3kh1x10-5 days"],
    );
    for row in desk.rows("o/c.csv") {
        let margin = number(&row, "total_cost_high") - number(&row, "total_cost_low");
        let error = number(&row, "total_cost") - number(&row, "total_cost_exact");
        assert!(error.abs() < margin, "{row:?}");
    }
}

#[test]
fn an_amount_with_two_readings_is_refused_with_both_and_each_of_them_runs() {
    for (usual, typed, readings) in [
        ("1d4", "d66", ["1d66", "1d6x10+1d6"]),
        ("1d4", "1-3", ["1d3", "1..3"]),
        ("1d6 weeks", "1-6 weeks", ["1d6 weeks", "1 week..6 weeks"]),
    ] {
        let desk = Desk::with(&alone().replace(usual, typed));
        desk.refuses("run s.toml --out o", &readings);
        for reading in readings {
            Desk::with(&alone().replace(usual, reading))
                .ok("run s.toml --out o --trials 64 --no-plots");
        }
    }
}

#[test]
fn look_ahead_is_not_advised_for_a_saving_of_next_to_nothing() {
    let desk = Desk::with(
        "[[campaign]]\nadventures = 10\naward = 2\ndowntime = '1d6 weeks'\nwait_cost = 0.001\n\
         skills = [{ label = 'stealth' }]\nteachers = [{ label = 'Bo', training_value = 12 }]\n\
         party = [{ label = 'Ada', possibilities = 5, wants = ['stealth'] }]",
    );
    says(
        &desk.ok("run s.toml --exact --no-plots"),
        &[
            "The best habit is patient",
            "Look-ahead saves under 0.01 more",
        ],
    );
}
