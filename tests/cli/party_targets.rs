//! Targets on a party that has to be simulated, through `check`, `run` and `tune`; and side effects.

use serde_json::{Value, json};

use crate::desk::*;

/// The shipped party of four over a short campaign, which is still past the solver.
fn party(targets: &str) -> Desk {
    let desk = Desk::copy_of("scenarios");
    let campaign = "trials = 1000
        [[campaign]]
        name = 'party'
        adventures = 6
        award = '1d4'
        downtime = '1d6 weeks'
        skills = 'cast/skills.csv'
        party = 'cast/party.csv'
        teachers = 'cast/teachers.csv'";
    desk.write("s.toml", format!("{campaign}\n{targets}"));
    desk
}

fn saving(bounds: &str) -> String {
    format!(
        "[[target]]
        name = 'saves'
        figure = 'total_cost'
        where = {{ strategy = 'best-habit' }}
        against = {{ where = {{ strategy = 'self-taught' }} }}
        {bounds}\n"
    )
}

fn field(object: &Value, name: &str) -> f64 {
    object[name].as_f64().unwrap()
}

fn saving_with(flags: &str) -> Value {
    party(&saving("max = 1")).json(&format!("check s.toml {flags}"))["targets"][0].clone()
}

#[test]
fn a_simulated_target_has_the_figures_of_the_run_and_an_interval() {
    let desk = party(&saving("max = 1"));
    let printed = desk.ok("run s.toml --trials 200 --seed 5 --no-plots --out o");
    says(
        &printed,
        &[
            "95% interval of a simulated value, from 200 trials",
            "The target is met.",
        ],
    );
    let rows = desk.rows("o/party.csv");
    let habits = rows.iter().filter(|row| row["strategy"] != "look-ahead");
    let costs: Vec<f64> = habits.map(|row| number(row, "total_cost")).collect();
    let least = costs.iter().copied().fold(f64::INFINITY, f64::min);

    let checked = saving_with("--trials 200 --seed 5");
    is(&checked["value"], least / costs[0]);
    assert!(field(&checked, "low") < field(&checked, "value"));
    assert!(field(&checked, "value") < field(&checked, "high"));
    let written = &desk.rows("o/targets.csv")[0];
    is(&checked["low"], number(written, "low"));
    is(&checked["high"], number(written, "high"));
    assert_eq!(written["undecided"], "false");
}

#[test]
fn a_bound_inside_the_interval_is_undecided_and_no_pass() {
    let desk = party(&saving(&format!("max = {}", saving_with("")["value"])));
    let checked = desk.json_exiting(1, "check s.toml");
    assert_eq!(checked["targets"][0]["undecided"], true);
    assert_eq!(checked["targets"][0]["passed"], false);
    says(
        &desk.exits(1, "check s.toml"),
        &["UNDECIDED", "1 of 1 target undecided"],
    );
}

#[test]
fn a_target_may_subtract_the_same_party_with_other_values() {
    let target = "[[target]]
        figure = 'adventures_waited'
        where = { strategy = 'best-habit' }
        minus = { award = '1d4+1' }
        min = 0";
    let checked = party(target).json("check s.toml");
    assert!(field(&checked["targets"][0], "low") > 1.0);
}

#[test]
fn tune_meets_a_partys_target_alike_on_any_threads_and_check_agrees() {
    let harder = |by: i32| {
        field(
            &saving_with(&format!("--set chart.base={}", 8 + by)),
            "value",
        )
    };
    let desk = party(&saving(&format!("min = {}", (harder(1) + harder(2)) / 2.0)));
    let command = "tune s.toml --free base --json --no-plots --out o";
    let on_threads = |threads: &str| {
        let output = desk
            .command(command)
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap();
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    };
    let tuned = on_threads("1");
    assert_eq!(tuned, on_threads("3"));
    assert_eq!(tuned["changes"], json!({ "base": 10 }));
    assert_eq!(tuned["certain"], false);
    assert_eq!(tuned["searched"]["distance"], 1);
    // The target holds only a ratio, and not the cost itself.
    assert_eq!(tuned["side_effects"][0]["figure"], "total_cost");
    for seed in [1, 77] {
        desk.ok(&format!(
            "check s.toml --rules o/tuned-rules.toml --seed {seed}"
        ));
    }
}

#[test]
fn a_budget_that_runs_out_is_no_proof_and_exits_1() {
    let desk = party(&saving("max = 0.01"));
    let command = "tune s.toml --budget 0.05 --no-plots --out o";
    says(
        &desk.exits(1, command),
        &["No edit was found: The budget of 0.05 seconds ran out."],
    );
    let tuned = desk.json_exiting(1, command);
    assert_eq!(
        json!([tuned["found"], tuned["certain"], tuned["conflict"]]),
        json!([false, false, []])
    );
    desk.refuses("tune s.toml --budget -1", &["--budget"]);
}

#[test]
fn a_conflict_among_the_studies_is_certain_beside_a_simulated_target() {
    let session = "[[training]]
        [[target]]
        name = 'sure'
        study = 'training'
        figure = 'success_rate'
        min = 1";
    let desk = party(&format!("{}{session}", saving("study = 'party'\nmax = 1")));
    let tuned = desk.json_exiting(1, "tune s.toml --free base --no-plots");
    assert_eq!(
        json!([tuned["certain"], tuned["conflict"]]),
        json!([true, ["sure"]])
    );
}

#[test]
fn a_campaign_that_no_target_holds_is_a_side_effect() {
    let session = "[[training]]
        [[target]]
        study = 'training'
        figure = 'success_rate'
        max = 0.55";
    let desk = party(session);
    let tuned = desk.json("tune s.toml --free base --budget 0 --no-plots");
    assert_eq!(tuned["certain"], true);
    let effects = tuned["side_effects"].as_array().unwrap();
    let names: Vec<Value> = effects
        .iter()
        .map(|effect| json!([effect["study"], effect["figure"]]))
        .collect();
    assert_eq!(
        names,
        [
            json!(["training", "eventual_cost"]),
            json!(["party", "total_cost"])
        ]
    );
    assert!(field(&effects[1], "after") > field(&effects[1], "before"));
}

#[test]
fn a_best_habits_cost_that_a_target_holds_is_no_side_effect() {
    let desk = Desk::with(
        "[[campaign]]
        adventures = 2
        award = 2
        downtime = '1w'
        skills = [{ label = 'a' }]
        party = [{ label = 'p', possibilities = 5, wants = 'a' }]
        teachers = [{ label = 'x', training_value = 10 }]
        [[target]]
        figure = 'total_cost'
        where = { strategy = 'best-habit' }
        min = 2.7",
    );
    let tuned = desk.json("tune s.toml --free base --no-plots");
    assert!(field(&tuned, "distance") > 0.0);
    assert_eq!(
        json!([tuned["certain"], tuned["side_effects"]]),
        json!([true, []])
    );
}

#[test]
fn tune_says_that_it_has_made_learning_by_use_faster() {
    let desk = Desk::with(
        "[[practice]]
        per_week = 10
        [[target]]
        figure = 'uses'
        max = 140",
    );
    let command = "tune s.toml --free percentile.window --no-plots";
    let tuned = desk.json(command);
    let effects = tuned["side_effects"].as_array().unwrap();
    assert!(effects.iter().all(|effect| effect["figure"] != "uses"));
    let weeks = effects
        .iter()
        .find(|effect| effect["figure"] == "weeks")
        .unwrap();
    is(&weeks["before"], 40.0);
    is(&weeks["after"], 40.0 / 3.0);
    let size = |effect: &Value| (field(effect, "after") / field(effect, "before") - 1.0).abs();
    assert!(
        effects
            .windows(2)
            .all(|pair| size(&pair[0]) >= size(&pair[1]) - 1e-12)
    );
    says(&desk.ok(command), &["Side effects", "40 13.3 -67%"]);
}
