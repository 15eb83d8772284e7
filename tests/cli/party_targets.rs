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
